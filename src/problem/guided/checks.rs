//! Tests that both built-in problems must pass, and helpers for their own.

use std::fs;
use std::path::Path;

use sha2::{Digest, Sha256};

use crate::problem::{AnyInput, CaseId, Generator, Minimality, Outcome, Problem};
use crate::shrink::{Budget, shrink_by};
use crate::stop::{Halt, Stop};

/// Names, inputs and answers from a folder beside the checkout; none if it is absent.
fn outside_cases(problem: &Problem, folder: &str) -> Vec<(String, AnyInput, String)> {
    let folder = format!("../shared/{folder}/{}", problem.info.name);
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
            (name, problem.format.parse(&read(&path)).unwrap(), answer)
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

/// A problem's own type of input.
pub trait Board: Clone + Send + Sync + 'static {}

impl<B: Clone + Send + Sync + 'static> Board for B {}

fn case(generator: &Generator, seed: u64, number: u64) -> AnyInput {
    (generator.make)(CaseId { seed, number }, Stop::never()).unwrap()
}

/// The cases of the default strategy.
pub fn mix(problem: &Problem, seed: u64) -> impl Iterator<Item = AnyInput> {
    (0..).map(move |number| case(&problem.generators[0], seed, number))
}

pub fn boards<B: Board>(problem: &Problem, seed: u64) -> impl Iterator<Item = B> {
    mix(problem, seed).map(|input| input.get::<B>().clone())
}

pub fn right_outcome(problem: &Problem, input: &AnyInput) -> Outcome {
    problem.right_outcome(input).unwrap()
}

pub fn mistaken_outcome(problem: &Problem, mistake: usize, input: &AnyInput) -> Outcome {
    (problem.mistakes.unwrap().outcome)(mistake, input)
}

pub fn mistake_named(problem: &Problem, name: &str) -> usize {
    let mut variants = problem.mistakes.unwrap().variants.iter();
    let position = variants.position(|it| it.name == name);
    position.unwrap_or_else(|| panic!("no mistake is named {name}"))
}

fn shows(problem: &Problem, mistake: usize, input: &AnyInput) -> bool {
    mistaken_outcome(problem, mistake, input) != right_outcome(problem, input)
}

/// Whether a program with the named mistake fails.
pub fn having<B: Board>(problem: &Problem, name: &str) -> impl Fn(&B) -> bool + Sync {
    let mistake = mistake_named(problem, name);
    move |board| shows(problem, mistake, &AnyInput::new(board.clone()))
}

pub struct Shrunk<B> {
    pub input: B,
    pub runs: u64,
    pub end: Result<Minimality, Halt>,
}

impl<B: Board> Shrunk<B> {
    pub fn of(
        problem: &Problem,
        failing: AnyInput,
        budget: Budget,
        fails: impl Fn(&B) -> bool + Sync,
    ) -> Self {
        let shrunk = shrink_by(problem, failing, budget, |input| fails(input.get()));
        let (input, runs, end) = (shrunk.input.get::<B>().clone(), shrunk.runs, shrunk.end);
        Shrunk { input, runs, end }
    }
}

/// Shrinks the first failing case of `seed`.
pub fn shrunk<B: Board>(
    problem: &Problem,
    seed: u64,
    jobs: usize,
    fails: impl Fn(&B) -> bool + Sync,
) -> Shrunk<B> {
    let failing = mix(problem, seed).take(1000).find(|it| fails(it.get()));
    let budget = Budget {
        jobs,
        ..Budget::default()
    };
    let shrunk = Shrunk::of(problem, failing.unwrap(), budget, &fails);
    assert!(fails(&shrunk.input));
    shrunk
}

pub fn assert_known_answers<B: Board>(problem: &Problem, plain: fn(&B) -> u32) {
    for folder in ["samples", "pitfalls"] {
        for (name, input, answer) in outside_cases(problem, folder) {
            assert_eq!(
                problem.solver.unwrap()(&input).trim(),
                answer.trim(),
                "{name}"
            );
            assert_eq!(plain(input.get()).to_string(), answer.trim(), "{name}");
        }
    }
}

pub fn assert_mistakes_show_on_their_known_boards(problem: &Problem) {
    for (name, input, _) in outside_cases(problem, "pitfalls") {
        assert!(
            shows(problem, mistake_named(problem, &name), &input),
            "{name}"
        );
    }
}

pub fn assert_solvers_agree<B: Board>(problem: &Problem, plain: fn(&B) -> u32) {
    let cases = std::env::var("SHARKFUZZ_AGREEMENT_CASES").map_or(1_500, |k| k.parse().unwrap());
    let all = (0..).flat_map(|number| problem.generators.iter().map(move |it| case(it, 1, number)));
    for text in all.take(cases).map(|input| problem.format.print(&input)) {
        let input = problem.format.parse(&text).unwrap();
        assert_eq!(problem.format.print(&input), text);
        let answer = Outcome::Prints(plain(input.get()).into());
        assert_eq!(right_outcome(problem, &input), answer, "{text}");
    }
}

pub fn assert_mix_shows_every_mistake_within_1000_cases(problem: &Problem) {
    let listed = problem.mistakes.unwrap().listed;
    for seed in 1..=20 {
        let mut unseen: Vec<_> = (0..listed.len()).collect();
        for input in mix(problem, seed).take(1000) {
            let right = right_outcome(problem, &input);
            unseen.retain(|&mistake| mistaken_outcome(problem, mistake, &input) == right);
        }
        let names: Vec<_> = unseen.iter().map(|&it| &listed[it].name).collect();
        assert!(names.is_empty(), "seed {seed}: {names:?}");
    }
}

/// Each strategy's name, with a hash of some early and some late cases.
pub fn strategy_hashes(problem: &Problem) -> Vec<String> {
    let hash = |generator: &Generator| {
        let mut hash = Sha256::new();
        for (seed, numbers) in [(1, 0..200), (u64::MAX, 99_000..99_200)] {
            for number in numbers {
                hash.update(problem.format.print(&case(generator, seed, number)));
            }
        }
        let hash = u32::from_be_bytes(hash.finalize()[..4].try_into().unwrap());
        format!("{} {hash:08x}", generator.strategy.name)
    };
    problem.generators.iter().map(hash).collect()
}
