//! Tests that both built-in problems must pass, and helpers for their own.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::problem::{CaseId, Outcome, Problem};
use crate::shrink::{Budget, Shrunk, shrink};

/// Names, inputs and answers from a folder beside the checkout; none if it is absent.
fn outside_cases<P: Problem>(problem: &P, folder: &str) -> Vec<(String, P::Input, String)> {
    let folder = format!("../shared/{folder}/{}", problem.info().name);
    let Ok(entries) = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join(&folder)) else {
        eprintln!("skipped: {folder} is absent");
        return Vec::new();
    };
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let cases: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let answer = read(&path.with_extension("ans"));
            (name, problem.parse(&read(&path)).unwrap(), answer)
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

/// The cases of the default strategy.
pub fn mix<P: Problem>(problem: &P, seed: u64) -> impl Iterator<Item = P::Input> {
    (0..).map(move |number| problem.generate(0, CaseId { seed, number }).unwrap())
}

pub fn right_outcome<P: Problem>(problem: &P, input: &P::Input) -> Outcome {
    Outcome::of_output(&problem.solve(input).unwrap()).unwrap()
}

pub fn mistake_named(problem: &impl Problem, name: &str) -> usize {
    let position = problem
        .mistake_variants()
        .iter()
        .position(|it| it.name == name);
    position.unwrap_or_else(|| panic!("no mistake is named {name}"))
}

/// Whether a program with the named mistake fails.
pub fn having<P: Problem>(problem: &P, name: &str) -> impl Fn(&P::Input) -> bool + Sync {
    let mistake = mistake_named(problem, name);
    move |input| problem.mistaken_outcome(mistake, input) != right_outcome(problem, input)
}

/// Shrinks the first failing case of `seed`.
pub fn shrunk<P: Problem>(
    problem: &P,
    seed: u64,
    jobs: usize,
    fails: impl Fn(&P::Input) -> bool + Sync,
) -> Shrunk<P::Input> {
    let failing = mix(problem, seed).take(1000).find(&fails).unwrap();
    let budget = Budget {
        jobs,
        ..Budget::default()
    };
    let shrunk = shrink(problem, failing, budget, &fails);
    assert!(fails(&shrunk.input));
    shrunk
}

pub fn assert_known_answers<P: Problem>(problem: &P, plain: fn(&P::Input) -> u32) {
    for folder in ["samples", "pitfalls"] {
        for (name, input, answer) in outside_cases(problem, folder) {
            assert_eq!(
                problem.solve(&input).unwrap().trim(),
                answer.trim(),
                "{name}"
            );
            assert_eq!(plain(&input).to_string(), answer.trim(), "{name}");
        }
    }
}

pub fn assert_mistakes_show_on_their_known_boards(problem: &impl Problem) {
    for (name, input, _) in outside_cases(problem, "pitfalls") {
        assert!(having(problem, &name)(&input), "{name}");
    }
}

pub fn assert_solvers_agree<P: Problem>(problem: &P, plain: fn(&P::Input) -> u32) {
    let cases = std::env::var("SHARKFUZZ_AGREEMENT_CASES").map_or(1_500, |k| k.parse().unwrap());
    let strategies = problem.strategies().len() as u64;
    for case in 0..cases {
        let (strategy, number) = ((case % strategies) as usize, case / strategies);
        let input = problem.generate(strategy, CaseId { seed: 1, number });
        let text = problem.print(&input.unwrap());
        let input = problem.parse(&text).unwrap();
        assert_eq!(problem.print(&input), text);
        let answer = Outcome::Prints(plain(&input).into());
        assert_eq!(right_outcome(problem, &input), answer, "{text}");
    }
}

pub fn assert_mix_shows_every_mistake_within_1000_cases(problem: &impl Problem) {
    for seed in 1..=20 {
        let mut unseen: Vec<_> = (0..problem.mistakes().len()).collect();
        for input in mix(problem, seed).take(1000) {
            let right = right_outcome(problem, &input);
            unseen.retain(|&mistake| problem.mistaken_outcome(mistake, &input) == right);
        }
        let names: Vec<_> = unseen
            .iter()
            .map(|&it| &problem.mistakes()[it].name)
            .collect();
        assert!(names.is_empty(), "seed {seed}: {names:?}");
    }
}

/// Each strategy's name, with a hash of some early and some late cases.
pub fn strategy_hashes(problem: &impl Problem) -> Vec<String> {
    let hash = |strategy: usize| {
        let mut hash = Sha256::new();
        for (seed, numbers) in [(1, 0..200), (u64::MAX, 99_000..99_200)] {
            for number in numbers {
                hash.update(
                    problem.print(&problem.generate(strategy, CaseId { seed, number }).unwrap()),
                );
            }
        }
        u32::from_be_bytes(hash.finalize()[..4].try_into().unwrap())
    };
    let strategies = problem.strategies().iter().enumerate();
    strategies
        .map(|(index, it)| format!("{} {:08x}", it.name, hash(index)))
        .collect()
}
