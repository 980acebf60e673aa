//! The reference: a full search of the shark's choices.

use super::board::Board;
use super::sea::Sea;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub struct Solution {
    pub score: u8,
    /// Positions in the search: one for each meal of each branch.
    pub states: u32,
}

pub fn solve(board: &Board) -> Solution {
    best_from(Sea::start(board))
}

/// From just after a meal.
pub fn best_from(sea: Sea) -> Solution {
    let mut solution = Solution::default();
    search(sea, &mut solution);
    solution
}

fn search(mut sea: Sea, solution: &mut Solution) {
    solution.states += 1;
    solution.score = solution.score.max(sea.score);
    sea.swim(|_, _| {});
    for cell in sea.prey() {
        search(sea.after_meal(cell), solution);
    }
}
