//! The named ways to make boards.

mod dice;

use super::board::{Board, LARGEST_FISH, MAX_N, MIN_N, WATER};
use crate::problem::{CaseId, Strategy};
use dice::Dice;

pub const STRATEGIES: [Strategy; 2] = [
    Strategy {
        name: "mix",
        about: "Boards with fish up to a random size",
    },
    Strategy {
        name: "uniform",
        about: "Draws N, then every cell, uniformly",
    },
];

pub fn generate(strategy: usize, case: CaseId) -> Board {
    let dice = &mut Dice::new(case);
    let n = dice.between(MIN_N, MAX_N);
    let largest = match strategy {
        0 => dice.value(1, LARGEST_FISH),
        _ => LARGEST_FISH,
    };
    Board::from_fn(n, dice.below(n * n), |_| dice.value(WATER, largest))
}
