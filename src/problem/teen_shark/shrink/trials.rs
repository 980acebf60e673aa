//! The boards that the program has been given, and how each went.

use std::collections::{HashMap, HashSet};

use crate::problem::teen_shark::board::Board;
use crate::problem::teen_shark::features::{Feature, features};
use crate::problem::teen_shark::walk::Solved;
use crate::problem::{Shrinker, Stopped};

pub struct Trials<'a> {
    shrinker: &'a mut dyn Shrinker<Board>,
    /// Never empty, and each is smaller than the one before.
    pub failed: Vec<Solved>,
    pub passed: Vec<Solved>,
    pub passes_by_feature: HashMap<Feature, u32>,
    tried: HashSet<Board>,
}

impl<'a> Trials<'a> {
    pub fn new(shrinker: &'a mut dyn Shrinker<Board>) -> Self {
        Trials {
            failed: vec![Solved::new(*shrinker.best())],
            passed: Vec::new(),
            passes_by_feature: HashMap::new(),
            tried: HashSet::new(),
            shrinker,
        }
    }

    pub fn best(&self) -> Solved {
        self.failed[self.failed.len() - 1]
    }

    /// Tries up to `runs` new boards that are smaller than the best, and tells whether one failed.
    pub fn offer(
        &mut self,
        pass: &'static str,
        boards: impl IntoIterator<Item = Solved>,
        runs: usize,
    ) -> Result<bool, Stopped> {
        let (best, mut offered) = (self.best().size(), HashSet::new());
        let boards: Vec<_> = (boards.into_iter())
            .filter(|it| it.size() < best && !self.tried.contains(&it.board))
            .filter(|it| offered.insert(it.board))
            .take(runs)
            .collect();
        let hit = (self.shrinker).try_in_order(pass, &mut boards.iter().map(|it| it.board))?;
        for passed in &boards[..hit.unwrap_or(boards.len())] {
            self.tried.insert(passed.board);
            self.passed.push(*passed);
            for feature in features(passed) {
                *self.passes_by_feature.entry(feature).or_default() += 1;
            }
        }
        self.failed.extend(hit.map(|position| boards[position]));
        Ok(hit.is_some())
    }
}
