//! Runs a problem's shrink passes against a test, within a budget.
//!
//! Candidates are tested in parallel, but the first in order is accepted and only the runs up to it
//! are counted or remembered. So the result does not depend on the number of jobs.

use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::Instant;

use crate::parallel::{Cancel, first_hit};
use crate::problem::{Minimality, Problem, Shrinker, Size, Stopped};

pub const DEFAULT_RUNS: u64 = 10_000;

#[derive(Debug, Clone, Copy)]
pub struct Budget {
    pub runs: u64,
    pub deadline: Option<Instant>,
    pub jobs: usize,
}

impl Default for Budget {
    fn default() -> Self {
        Budget {
            runs: DEFAULT_RUNS,
            deadline: None,
            jobs: 1,
        }
    }
}

/// The program under test, as shrinking sees it.
pub trait Test<Input>: Sync {
    /// Whether the input fails as the original did.
    fn still_fails(&self, input: &Input, cancel: Cancel) -> Result<bool, Stopped>;

    /// Called when a pass starts and when it improves the best input.
    fn progress(&self, _pass: &'static str, _best: &Input, _runs: u64) {}
}

impl<Input, F: Fn(&Input) -> bool + Sync> Test<Input> for F {
    fn still_fails(&self, input: &Input, _cancel: Cancel) -> Result<bool, Stopped> {
        Ok(self(input))
    }
}

#[derive(Debug, Clone)]
pub struct Shrunk<Input> {
    pub input: Input,
    pub runs: u64,
    /// An error if the passes were cut short.
    pub end: Result<Minimality, Stopped>,
}

pub fn shrink<P: Problem + ?Sized>(
    problem: &P,
    failing: P::Input,
    budget: Budget,
    test: &dyn Test<P::Input>,
) -> Shrunk<P::Input> {
    let mut state = State {
        problem,
        test,
        budget,
        best_size: problem.size(&failing),
        best: failing,
        passed: HashSet::new(),
        runs: 0,
    };
    let end = problem.shrink(&mut state);
    Shrunk {
        input: state.best,
        runs: state.runs,
        end,
    }
}

struct State<'a, P: Problem + ?Sized> {
    problem: &'a P,
    test: &'a dyn Test<P::Input>,
    budget: Budget,
    best: P::Input,
    best_size: Size,
    /// Hashes of sizes, which identify inputs. Whole inputs can be megabytes each.
    passed: HashSet<u64>,
    runs: u64,
}

impl<P: Problem + ?Sized> Shrinker<P::Input> for State<'_, P> {
    fn best(&self) -> &P::Input {
        &self.best
    }

    fn try_in_order(
        &mut self,
        pass: &'static str,
        candidates: &mut (dyn Iterator<Item = P::Input> + Send),
    ) -> Result<Option<usize>, Stopped> {
        self.test.progress(pass, &self.best, self.runs);
        let (runs_left, deadline) = (self.runs_left(), self.budget.deadline);
        let mut drawn = Vec::new();
        let worth_a_run = candidates.enumerate().filter_map(|(position, input)| {
            let late = deadline.is_some_and(|deadline| Instant::now() > deadline);
            let size = self.problem.size(&input);
            if !late && size >= self.best_size {
                return None;
            }
            let key = hash(&size);
            if !late && self.passed.contains(&key) {
                return None;
            }
            if late || drawn.len() as u64 >= runs_left {
                return Some(Err(Stopped));
            }
            self.passed.insert(key);
            drawn.push(key);
            Some(Ok((position, input, size)))
        });
        let test = self.test;
        let hit = first_hit(worth_a_run, self.budget.jobs, |candidate, cancel| {
            let tested = candidate.and_then(|candidate| {
                Ok(test.still_fails(&candidate.1, cancel)?.then_some(candidate))
            });
            tested.transpose()
        });
        let Some((number, hit)) = hit else {
            self.runs += drawn.len() as u64;
            return Ok(None);
        };
        for key in drawn.iter().skip(number as usize) {
            self.passed.remove(key);
        }
        self.runs += number;
        let (position, input, size) = hit?;
        self.runs += 1;
        (self.best, self.best_size) = (input, size);
        self.test.progress(pass, &self.best, self.runs);
        Ok(Some(position))
    }

    fn runs_left(&self) -> u64 {
        self.budget.runs.saturating_sub(self.runs)
    }
}

fn hash(size: &Size) -> u64 {
    let mut hasher = DefaultHasher::new();
    size.hash(&mut hasher);
    hasher.finish()
}
