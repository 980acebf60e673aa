//! The case source that does not look at the program: stored inputs, then one generator's.

use std::time::{Duration, Instant};

use super::{Batch, Case, CaseSource, Outcome, Shard};
use crate::problem::{AnyInput, CaseId, Generator, Problem};

/// Workers wait for each other once a batch.
const BATCH: usize = 4096;
/// A growing generator that runs out of time before this many cases has hardly reached the limits.
const CASES_TO_REACH_LIMITS: u64 = 1500;
const CASES_AT_LIMITS: u64 = 5;

pub struct Plan {
    /// Lists of named inputs, tried before any new case.
    pub stored: Vec<Vec<(String, AnyInput)>>,
    pub generator: Generator,
    /// Follows `generator` if time runs out before that has reached the limits.
    at_limits: Option<Generator>,
    pub seed: u64,
    /// Stored ones included, and counted over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
}

impl Plan {
    /// Only generated cases, without a limit.
    pub fn new(problem: &Problem, strategy: Option<&str>, seed: u64) -> anyhow::Result<Self> {
        let generator = problem.generator(strategy)?.clone();
        let at_limits = generator.at_limits.map(|it| problem.generator(Some(it)));
        Ok(Plan {
            stored: Vec::new(),
            at_limits: at_limits.transpose()?.cloned(),
            generator,
            seed,
            cases: None,
            time: None,
            shard: Shard::WHOLE,
        })
    }

    /// Starts the clock.
    pub fn source(&self) -> impl CaseSource<'_> {
        // Each list is dealt out by its own numbers, so shards agree on the generated cases even
        // where they have different saved failures.
        let stored = self.stored.iter();
        let stored = stored.flat_map(|list| (0u64..).zip(list.iter().map(Case::Stored)));
        let cases = (stored.chain((0u64..).zip(self.generated(&self.generator))))
            .take(self.cases.map_or(usize::MAX, |cases| cases as usize))
            .filter_map(|(number, case)| self.shard.owns(number).then_some(case));
        Planned {
            plan: self,
            cases: Box::new(cases),
            deadline: self.time.map(|time| Instant::now() + time),
            handed_out: 0,
            done: 0,
        }
    }

    fn generated<'a>(&self, generator: &'a Generator) -> impl Iterator<Item = Case<'a>> + use<'a> {
        let seed = self.seed;
        (0..).map(move |number| Case::Generated(generator, CaseId { seed, number }))
    }
}

struct Planned<'a> {
    plan: &'a Plan,
    cases: Box<dyn Iterator<Item = Case<'a>> + 'a>,
    deadline: Option<Instant>,
    handed_out: u64,
    done: u64,
}

impl<'a> CaseSource<'a> for Planned<'a> {
    fn next_batch(&mut self) -> Option<Batch<'a>> {
        let cases: Vec<_> = self.cases.by_ref().take(BATCH).collect();
        self.handed_out += cases.len() as u64;
        let deadline = self.deadline;
        (!cases.is_empty()).then_some(Batch { cases, deadline })
    }

    fn learn(&mut self, outcomes: &[Outcome]) {
        self.done += outcomes.len() as u64;
        if self.done < self.handed_out {
            let plan = self.plan;
            let wanted = (plan.at_limits.as_ref()).filter(|_| self.done < CASES_TO_REACH_LIMITS);
            let last = wanted.into_iter().flat_map(|it| plan.generated(it));
            self.cases = Box::new(last.take(CASES_AT_LIMITS as usize));
            (self.deadline, self.handed_out) = (None, self.done);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::judge::fake::PROBLEM;

    fn origins(shard: &str) -> Vec<String> {
        let list = |names: &str| {
            let stored = |name: char| (name.to_string(), AnyInput::new(()));
            names.chars().map(stored).collect()
        };
        let plan = Plan {
            stored: vec![list("a"), list("bcde")],
            cases: Some(20),
            shard: shard.parse().unwrap(),
            ..Plan::new(&PROBLEM, None, 1).unwrap()
        };
        let cases = plan.source().next_batch().unwrap().cases;
        cases.iter().map(|it| it.origin().to_string()).collect()
    }

    #[test]
    fn shards_together_hold_exactly_the_unsharded_cases() {
        let (mut together, mut whole) =
            (["1/3", "2/3", "3/3"].map(origins).concat(), origins("1/1"));
        assert_eq!(whole[..6], ["a", "b", "c", "d", "e", "`mix` case 0"]);
        together.sort();
        whole.sort();
        assert_eq!(together, whole);
    }
}
