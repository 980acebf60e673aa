//! The inputs that the program has been given while shrinking, and how each went.

use std::collections::HashSet;

use super::Specimen;
use crate::problem::{Shrinker, Stopped};

/// Candidates are made in batches that double, so that few are made in vain after a failure.
const FIRST_BATCH: usize = 8;

pub struct Trials<'a, S: Specimen> {
    shrinker: &'a mut dyn Shrinker<S::Input>,
    /// Never empty, and each is smaller than the one before.
    pub failed: Vec<S>,
    pub passed: Vec<S>,
    tried: HashSet<S::Input>,
}

impl<'a, S: Specimen> Trials<'a, S> {
    pub fn new(shrinker: &'a mut dyn Shrinker<S::Input>) -> Self {
        Trials {
            failed: vec![S::new(shrinker.best().clone())],
            passed: Vec::new(),
            tried: HashSet::new(),
            shrinker,
        }
    }

    pub fn best(&self) -> &S {
        &self.failed[self.failed.len() - 1]
    }

    /// Tries up to `runs` new inputs that are smaller than the best, and tells whether one failed.
    pub fn offer(
        &mut self,
        pass: &'static str,
        specimens: impl IntoIterator<Item = S>,
        runs: usize,
    ) -> Result<bool, Stopped> {
        let best = self.best().size();
        let mut specimens = specimens.into_iter().filter(|it| it.size() < best);
        let (mut runs_left, mut batch_size) = (runs, FIRST_BATCH);
        loop {
            let mut batch: Vec<_> = (specimens.by_ref())
                .filter(|it| self.tried.insert(it.input().clone()))
                .take(batch_size.min(runs_left))
                .collect();
            if batch.is_empty() {
                return Ok(false);
            }
            (runs_left, batch_size) = (runs_left - batch.len(), 2 * batch_size);
            let mut inputs = batch.iter().map(|it| it.input().clone());
            let hit = self.shrinker.try_in_order(pass, &mut inputs)?;
            let mut rest = batch.split_off(hit.unwrap_or(batch.len())).into_iter();
            self.passed.extend(batch);
            if let Some(failed) = rest.next() {
                self.failed.push(failed);
                for untried in rest {
                    self.tried.remove(untried.input());
                }
                return Ok(true);
            }
        }
    }

    /// Whether the trait is in every input that failed and in none that passed.
    pub fn are_explained_by(&self, has_trait: impl Fn(&S) -> bool) -> bool {
        // Late inputs are the smallest, and so the quickest to rule a trait out.
        has_trait(self.best())
            && !self.passed.iter().rev().any(&has_trait)
            && self.failed.iter().rev().all(&has_trait)
    }

    /// If the measure is higher on every failure than on every pass: its least value on a failure,
    /// and the value halfway down to the passes, whose trial halves the range of the threshold.
    pub fn threshold(&self, measure: impl Fn(&S) -> u32) -> Option<(u32, u32)> {
        let passes = self.passed.iter().map(&measure).max()?;
        let fails = self.failed.iter().map(&measure).min()?;
        (passes < fails).then(|| (fails, (passes + fails).div_ceil(2)))
    }
}
