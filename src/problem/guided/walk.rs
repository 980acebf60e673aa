//! Local search over inputs. It uses whole numbers only, so every platform takes the same steps.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::Specimen;

#[derive(Debug, Clone, Copy)]
pub struct Walk {
    /// How much [`Specimen::cost`] to spend.
    pub effort: u64,
    /// A step may lose about this much merit, which lets the walk leave a local best.
    pub slack: u32,
}

impl Walk {
    /// The last input with the highest merit that the walk meets.
    pub fn run<S: Specimen>(self, start: S, rng: &mut ChaCha8Rng, merit: impl Fn(&S) -> i64) -> S {
        self.run_among(|_| true, start, rng, merit)
    }

    /// Steps only to allowed inputs. `is_allowed` may be slow, so it is asked last.
    pub fn run_among<S: Specimen>(
        self,
        is_allowed: impl Fn(&S) -> bool,
        start: S,
        rng: &mut ChaCha8Rng,
        merit: impl Fn(&S) -> i64,
    ) -> S {
        let mut current = (merit(&start), start);
        let mut best = current.clone();
        let mut spent = 0;
        while spent < self.effort {
            let next = current.1.mutated(rng);
            spent += next.cost();
            let merit = merit(&next);
            let loss = current.0 - merit;
            // Each further `slack` of loss halves the chance, as in annealing.
            let is_worth_it =
                loss <= 0 || loss <= i64::from(self.slack * rng.next_u32().trailing_zeros());
            if is_worth_it && is_allowed(&next) {
                current = (merit, next);
                if merit >= best.0 {
                    best = current.clone();
                }
            }
        }
        best.1
    }
}
