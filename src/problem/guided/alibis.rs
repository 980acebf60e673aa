//! Which features of the failing inputs the passing ones have too, and so are not to blame.

use std::collections::BTreeMap;

use super::{Specimen, Trials};

pub struct Alibis<Feature> {
    passes_with: BTreeMap<Feature, u32>,
    passes_counted: usize,
}

impl<Feature> Default for Alibis<Feature> {
    fn default() -> Self {
        Alibis {
            passes_with: BTreeMap::new(),
            passes_counted: 0,
        }
    }
}

impl<Feature: Ord> Alibis<Feature> {
    /// The features of every failing input, each after its number of passing ones, fewest first.
    pub fn of_shared_features<S: Specimen>(
        &mut self,
        trials: &Trials<S>,
        features: fn(&S) -> Vec<Feature>,
    ) -> Vec<(u32, Feature)> {
        for feature in trials.passed[self.passes_counted..]
            .iter()
            .flat_map(features)
        {
            *self.passes_with.entry(feature).or_default() += 1;
        }
        self.passes_counted = trials.passed.len();
        let mut shared = features(trials.best());
        for own in trials.failed.iter().map(features) {
            shared.retain(|it| own.contains(it));
        }
        let counted = |it| (self.passes_with.get(&it).copied().unwrap_or(0), it);
        let mut shared: Vec<_> = shared.into_iter().map(counted).collect();
        shared.sort();
        shared
    }
}
