//! The cost of a case: solving it, and making it with each strategy.

use std::hint::black_box;

use criterion::{Criterion, Throughput, criterion_group, criterion_main};
use sharkfuzz::internals::problem::{CaseId, built_in};

/// Strategies take turns among shapes, so one measurement spans many cases.
const CASES: u64 = 300;

fn sharks(criterion: &mut Criterion) {
    for problem in built_in() {
        let cases = |strategy: usize| {
            let problem = &problem;
            (0..CASES)
                .flat_map(move |number| problem.generate(strategy, CaseId { seed: 1, number }))
        };
        let mut group = criterion.benchmark_group(&problem.info().name);
        group.throughput(Throughput::Elements(CASES));
        for (index, strategy) in problem.strategies().iter().enumerate() {
            group.bench_function(format!("generate/{}", strategy.name), |bencher| {
                bencher.iter(|| cases(index).for_each(|input| drop(black_box(input))));
            });
            let inputs: Vec<_> = cases(index).collect();
            group.bench_function(format!("solve/{}", strategy.name), |bencher| {
                bencher.iter(|| {
                    inputs
                        .iter()
                        .for_each(|input| drop(black_box(problem.solve(input))))
                });
            });
        }
        group.finish();
    }
}

criterion_group!(benches, sharks);
criterion_main!(benches);
