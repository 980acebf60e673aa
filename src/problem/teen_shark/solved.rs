//! Boards with their profiles, and the random steps between them.

use rand::Rng;
use rand_chacha::ChaCha8Rng;

use super::board::{Board, CELLS};
use super::profile::Profile;
use crate::problem::guided::Specimen;

#[derive(Debug, Clone, Copy)]
pub struct Solved {
    pub board: Board,
    pub profile: Profile,
}

impl Solved {
    /// All boards are as large, so smaller means a shorter story, and then a plainer board.
    pub fn rank(&self) -> (u32, u32, Board) {
        (self.profile.states, self.board.changes(), self.board)
    }
}

impl Specimen for Solved {
    type Input = Board;

    fn new(board: Board) -> Solved {
        let profile = Profile::of(&board);
        Solved { board, profile }
    }

    fn input(&self) -> &Board {
        &self.board
    }

    fn size(&self) -> impl Ord + use<> {
        self.rank()
    }

    fn cost(&self) -> u64 {
        u64::from(self.profile.states) + 1
    }

    fn mutated(&self, rng: &mut ChaCha8Rng) -> Solved {
        Solved::new(mutated(self.board, rng))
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
