//! How many cases it takes to find each mistake.

use crate::{Bench, CASES, SEEDS, Subject, heading, median};

const MISSED: u64 = u64::MAX;

/// By subject and seed, the cases up to and including the first that fails.
fn cases_needed(bench: &Bench, strategy: &str, subjects: &[&Subject]) -> Vec<Vec<u64>> {
    let mut needed = vec![Vec::new(); subjects.len()];
    for seed in 1..=SEEDS {
        let cases: Vec<_> = bench.cases(strategy, seed).take(CASES as usize).collect();
        for (subject, needed) in subjects.iter().zip(&mut needed) {
            let first = cases.iter().position(&subject.fails);
            needed.push(first.map_or(MISSED, |it| it as u64 + 1));
        }
    }
    needed
}

fn median_and_worst(needed: &[Vec<u64>]) -> String {
    let all = || needed.iter().flatten().copied();
    let shown = |cases: Option<u64>| match cases {
        None | Some(MISSED) => "missed".into(),
        Some(cases) => cases.to_string(),
    };
    format!("{} / {}", shown(median(all())), shown(all().max()))
}

pub fn print(bench: &Bench) {
    let title = &bench.problem.info.title;
    heading(&[
        title,
        "`mix`: found",
        "median / worst",
        "`uniform`: found",
        "median / worst",
    ]);
    let mut rows: Vec<_> = bench
        .of_real_programs()
        .map(|it| (format!("`{}`", it.name), vec![it]))
        .collect();
    rows.extend(
        bench
            .sets()
            .map(|(name, set)| (format!("**{name}**"), set.iter().collect())),
    );
    let mut misses = Vec::new();
    for (name, subjects) in rows {
        let columns = ["mix", "uniform"].map(|strategy| {
            let needed = cases_needed(bench, strategy, &subjects);
            let seeds =
                |needed: &Vec<u64>| needed.iter().filter(|&&it| it != MISSED).count() as u64;
            let short = subjects
                .iter()
                .zip(needed.iter().map(seeds))
                .filter(|it| it.1 < SEEDS);
            let short: Vec<_> = short
                .map(|(it, seeds)| format!("`{}` ({seeds} seeds)", it.name))
                .collect();
            let found = match &needed[..] {
                [one] => format!("{} seeds", seeds(one)),
                all => format!("{} of {}", all.len() - short.len(), all.len()),
            };
            if strategy == "mix" {
                misses.extend(short);
            }
            format!("{found} | {}", median_and_worst(&needed))
        });
        println!("| {name} | {} |", columns.join(" | "));
    }
    if !misses.is_empty() {
        println!(
            "\nFound by `mix` on only some seeds: {}.",
            misses.join(", ")
        );
    }
}
