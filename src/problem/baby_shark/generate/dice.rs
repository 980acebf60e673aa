//! Random choices that are the same on every platform and with every version of `rand`.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use crate::problem::CaseId;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(case: CaseId) -> Self {
        Dice(case.rng())
    }

    /// From 0 to `bound - 1`. The bias is below one in a million for the bounds in use.
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        ((u64::from(self.0.next_u32()) * bound as u64) >> 32) as usize
    }

    /// Both ends are included.
    #[inline]
    pub fn between(&mut self, low: usize, high: usize) -> usize {
        low + self.below(high - low + 1)
    }

    /// A cell's value from `low` to `high`.
    #[inline]
    pub fn value(&mut self, low: u8, high: u8) -> u8 {
        self.between(low.into(), high.into()) as u8
    }
}
