//! What the built-in problems share: their reference is far quicker than any program, so it can
//! search for the inputs that are worth a run.

mod alibis;
#[cfg(test)]
pub mod checks;
mod trials;
mod walk;

use std::hash::Hash;

use rand_chacha::ChaCha8Rng;

pub use alibis::Alibis;
pub use trials::Trials;
pub use walk::Walk;

/// An input with what the reference saw on it.
pub trait Specimen: Clone + Sync {
    type Input: Clone + Eq + Hash;

    fn new(input: Self::Input) -> Self;

    fn input(&self) -> &Self::Input;

    /// Ordered as the problem's sizes are.
    fn size(&self) -> impl Ord + use<Self>;

    /// About how long solving took, in a unit of the problem's own.
    fn cost(&self) -> u64;

    /// After one small random edit.
    fn mutated(&self, rng: &mut ChaCha8Rng) -> Self;
}

/// Sorted, and each once.
pub fn smallest_first<S: Specimen>(specimens: impl IntoIterator<Item = S>) -> Vec<S> {
    let mut specimens: Vec<_> = specimens.into_iter().collect();
    specimens.sort_by_cached_key(S::size);
    specimens.dedup_by(|a, b| a.input() == b.input());
    specimens
}
