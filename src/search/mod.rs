//! Which cases a run tries, and in which order.

mod planned;
mod shard;
mod tests_first;

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::time::{Duration, Instant};

pub use planned::{CASES_AT_LIMITS, CASES_TO_REACH_LIMITS, Plan};
pub use shard::Shard;
pub use tests_first::LazyCase;

use crate::judge::Trial;
use crate::problem::{AnyInput, CaseId, Extent, Format, Generator};
use crate::stop::Stop;
use crate::text::thousands;
use crate::verdict::compare::is_blank;

pub const DEFAULT_CASES: u64 = 10_000;
pub const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Workers share a batch, and the source hears of it only afterwards and in order. So what a source
/// learns cannot depend on the number of workers.
pub trait CaseSource<'a> {
    /// `None` ends the search.
    fn next_batch(&mut self) -> Option<Batch<'a>>;

    /// The outcomes of the last batch. There are fewer than its cases if its time ran out.
    fn learn(&mut self, outcomes: &[Outcome]);
}

pub struct Batch<'a> {
    pub cases: Vec<Case<'a>>,
    /// No case starts after this, except the first of a search.
    pub deadline: Option<Instant>,
}

/// An input that may be yet to make, so that workers can make theirs in parallel.
#[derive(Clone, Copy)]
pub enum Case<'a> {
    Stored(&'a (String, AnyInput)),
    Lazy(&'a LazyCase),
    Generated(&'a Generator, CaseId),
}

/// How a case went on which no failure was confirmed.
#[derive(Default)]
pub struct Outcome {
    /// Of the printed input, as is `bytes`.
    pub hash: u64,
    pub bytes: usize,
    pub extents: Vec<Extent>,
    pub was_generated: bool,
    pub was_compared: bool,
    pub has_output: bool,
}

impl Outcome {
    pub fn of(trial: &Trial, format: &dyn Format) -> Self {
        Outcome {
            hash: hash_of(&trial.text),
            bytes: trial.text.len(),
            extents: format.extents(&trial.input),
            was_generated: false,
            was_compared: trial.was_checked,
            has_output: !is_blank(&trial.run.stdout),
        }
    }
}

/// Tells inputs apart within one run, by their text or their size.
pub fn hash_of(value: &(impl Hash + ?Sized)) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Case<'_> {
    pub fn input(self, stop: Stop) -> anyhow::Result<AnyInput> {
        match self {
            Case::Stored((_, input)) => Ok(input.clone()),
            Case::Lazy(test) => (test.make)(stop),
            Case::Generated(generator, case) => (generator.make)(case, stop),
        }
    }

    pub fn origin(self) -> Origin {
        match self {
            Case::Stored((name, _)) => Origin::Stored(name.clone()),
            Case::Lazy(test) => Origin::Stored(test.name.clone()),
            Case::Generated(generator, case) => Origin::Generated {
                strategy: generator.strategy.name,
                number: case.number,
            },
        }
    }
}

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

impl serde::Serialize for Origin {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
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
