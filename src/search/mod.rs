//! Which cases a run tries, in which order, and the loop that finds the first one that fails.

mod shard;

use std::fmt;
use std::sync::atomic::{AtomicU64, Ordering};
use std::time::{Duration, Instant};

pub use shard::Shard;

use crate::parallel::{Cancel, first_hit};
use crate::problem::{CaseId, Problem};
use crate::text::thousands;

pub const DEFAULT_CASES: u64 = 10_000;
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Where a case came from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Origin {
    /// A saved failure, a case of a corpus or the user's file, as it should be shown.
    Stored(String),
    Generated {
        strategy: &'static str,
        number: u64,
    },
}

impl fmt::Display for Origin {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Origin::Stored(name) => out.write_str(name),
            Origin::Generated { strategy, number } => {
                write!(out, "`{strategy}` case {}", thousands(*number))
            }
        }
    }
}

#[derive(Clone)]
pub struct Plan<Input> {
    /// Lists of named inputs, tried before any new case.
    pub stored: Vec<Vec<(String, Input)>>,
    pub strategy: usize,
    pub seed: u64,
    /// Stored ones included, and counted over all shards.
    pub cases: Option<u64>,
    pub time: Option<Duration>,
    pub shard: Shard,
}

/// A case that is yet to be made, so that workers can make theirs in parallel.
pub enum Slot<'a, Input> {
    Stored(&'a (String, Input)),
    Generated(u64),
}

pub struct Searched<Hit> {
    pub hit: Option<Hit>,
    /// Up to and including the hit, and with those that were skipped.
    pub cases: u64,
    pub ran_out_of_time: bool,
}

impl<Input: Clone + Sync> Plan<Input> {
    /// Only generated cases, without a limit.
    pub fn new(strategy: usize, seed: u64) -> Self {
        Plan {
            stored: Vec::new(),
            strategy,
            seed,
            cases: None,
            time: None,
            shard: Shard::WHOLE,
        }
    }

    /// Each list is dealt out by its own numbers, so shards agree on the generated cases even
    /// where they have different saved failures.
    pub fn slots(&self) -> impl Iterator<Item = Slot<'_, Input>> + Send {
        let stored = self.stored.iter();
        let stored = stored.flat_map(|list| (0u64..).zip(list.iter().map(Slot::Stored)));
        let generated = (0u64..).map(|number| (number, Slot::Generated(number)));
        let all = stored.chain(generated);
        all.take(self.cases.map_or(usize::MAX, |cases| cases as usize))
            .filter_map(|(number, slot)| self.shard.owns(number).then_some(slot))
    }

    pub fn make<P>(&self, problem: &P, slot: Slot<Input>) -> anyhow::Result<(Origin, Input)>
    where
        P: Problem<Input = Input> + ?Sized,
    {
        Ok(match slot {
            Slot::Stored((name, input)) => (Origin::Stored(name.clone()), input.clone()),
            Slot::Generated(number) => {
                let (strategy, seed) = (problem.strategies()[self.strategy].name, self.seed);
                let input = problem.generate(self.strategy, CaseId { seed, number })?;
                (Origin::Generated { strategy, number }, input)
            }
        })
    }

    /// Tests the cases after the first `skip`, until one gives a hit or the budget is spent.
    /// The time budget counts from `start`, and allows at least one case.
    pub fn search<Hit: Send>(
        &self,
        skip: u64,
        start: Instant,
        jobs: usize,
        test: impl Fn(Slot<Input>, Cancel) -> Option<Hit> + Sync,
    ) -> Searched<Hit> {
        let drawn = AtomicU64::new(skip);
        let mut ran_out_of_time = false;
        let slots = self.slots().skip(skip as usize).take_while(|_| {
            let is_late = self.time.is_some_and(|time| start.elapsed() >= time);
            ran_out_of_time = is_late && drawn.load(Ordering::Relaxed) > 0;
            drawn.fetch_add(u64::from(!ran_out_of_time), Ordering::Relaxed);
            !ran_out_of_time
        });
        let (cases, hit) = match first_hit(slots, jobs, test) {
            Some((position, hit)) => (skip + position + 1, Some(hit)),
            None => (drawn.into_inner(), None),
        };
        Searched {
            hit,
            cases,
            ran_out_of_time,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn plan(shard: &str) -> Plan<()> {
        let list = |names: &[&str]| names.iter().map(|name| (name.to_string(), ())).collect();
        Plan {
            stored: vec![list(&["a"]), list(&["b", "c", "d", "e"])],
            cases: Some(20),
            shard: shard.parse().unwrap(),
            ..Plan::new(0, 1)
        }
    }

    fn names(plan: &Plan<()>) -> Vec<String> {
        let name = |slot: Slot<()>| match slot {
            Slot::Stored((name, ())) => name.clone(),
            Slot::Generated(number) => number.to_string(),
        };
        plan.slots().map(name).collect()
    }

    #[test]
    fn shards_together_hold_exactly_the_unsharded_cases() {
        let mut together = ["1/3", "2/3", "3/3"]
            .map(|shard| names(&plan(shard)))
            .concat();
        let mut whole = names(&plan("1/1"));
        assert_eq!(whole[..7], ["a", "b", "c", "d", "e", "0", "1"]);
        together.sort();
        whole.sort();
        assert_eq!(together, whole);
    }

    #[test]
    fn the_count_ends_at_the_first_hit_for_any_number_of_jobs() {
        for jobs in [1, 2, 7] {
            let is_hit =
                |slot: Slot<()>, _: Cancel| matches!(slot, Slot::Generated(3..)).then_some(());
            assert_eq!(plan("1/1").search(0, Instant::now(), jobs, is_hit).cases, 9);
            let none = plan("1/1").search(4, Instant::now(), jobs, |_, _| None::<()>);
            assert_eq!((none.cases, none.ran_out_of_time), (20, false));
        }
    }
}
