//! The strategies.

use super::board::Board;
use super::solve::solve;
use crate::problem::{CaseId, Strategy};

pub const STRATEGIES: &[Strategy] = &[
    Strategy {
        name: "mix",
        about: "the board with the widest search among many",
    },
    Strategy {
        name: "uniform",
        about: "every board is equally likely",
    },
];

pub fn generate(strategy: usize, case: CaseId) -> Board {
    let mut rng = case.rng();
    let draws = if strategy == 0 { case.number % 128 } else { 0 };
    (0..draws).fold(Board::uniform(&mut rng), |best, _| {
        std::cmp::max_by_key(best, Board::uniform(&mut rng), |board| solve(board).states)
    })
}
