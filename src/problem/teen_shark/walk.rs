//! Local search over boards. It uses whole numbers only, so every platform takes the same steps.

use rand::Rng;

use super::board::{Board, CELLS};
use super::profile::Profile;

#[derive(Debug, Clone, Copy)]
pub struct Solved {
    pub board: Board,
    pub profile: Profile,
}

impl Solved {
    pub fn new(board: Board) -> Solved {
        let profile = Profile::of(&board);
        Solved { board, profile }
    }

    /// All boards are as large, so smaller means a shorter story, and then a plainer board.
    pub fn size(&self) -> (u32, u32, Board) {
        (self.profile.states, self.board.changes(), self.board)
    }
}

/// A uniform board among those where the shark's first direction lets it hunt.
pub fn lively(rng: &mut impl Rng) -> Board {
    let board = Board::uniform(rng);
    let direction = 5 + (rng.next_u32() % 3) as u8;
    board.facing(0, direction)
}

/// The board after one small random edit.
pub fn mutated(board: Board, rng: &mut impl Rng) -> Board {
    let bits = rng.next_u32() as usize;
    let (cell, other) = (bits % CELLS, (bits >> 4) % CELLS);
    match (bits >> 8) % 8 {
        0..=3 => board.turned(cell, 1 + ((bits >> 11) % 7) as u8),
        4 | 5 => board.numbers_swapped(cell, other),
        // Numbers are also the order of moves, so close numbers disturb a hunt least.
        _ => {
            let number = board.fish()[cell].number + 1 + (other % 2) as u8;
            let close = board.fish().iter().position(|fish| fish.number == number);
            board.numbers_swapped(cell, close.unwrap_or(other))
        }
    }
}

#[derive(Debug, Clone, Copy)]
pub struct Walk {
    /// How many search states to spend on solving.
    pub effort: u64,
    /// A step may lose about this much merit, which lets the walk leave a local best.
    pub slack: u32,
}

impl Walk {
    /// The last board with the highest merit that the walk meets.
    pub fn run(self, start: Solved, rng: &mut impl Rng, merit: impl Fn(&Solved) -> i64) -> Solved {
        self.run_among(|_| true, start, rng, merit)
    }

    /// Steps only to allowed boards. `is_allowed` may be slow, so it is asked last.
    pub fn run_among(
        self,
        is_allowed: impl Fn(&Solved) -> bool,
        start: Solved,
        rng: &mut impl Rng,
        merit: impl Fn(&Solved) -> i64,
    ) -> Solved {
        let mut current = (start, merit(&start));
        let mut best = current;
        let mut spent = 0;
        while spent < self.effort {
            let next = Solved::new(mutated(current.0.board, rng));
            spent += u64::from(next.profile.states) + 1;
            let merit = merit(&next);
            let loss = current.1 - merit;
            // Each further `slack` of loss halves the chance, as in annealing.
            let is_worth_it =
                loss <= 0 || loss <= i64::from(self.slack * rng.next_u32().trailing_zeros());
            if is_worth_it && is_allowed(&next) {
                current = (next, merit);
                if merit >= best.1 {
                    best = current;
                }
            }
        }
        best.0
    }
}
