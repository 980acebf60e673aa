//! Boards with what the reference sees on them, and the random steps between boards.

use rand::RngExt;
use rand::seq::IndexedRandom;
use rand_chacha::ChaCha8Rng;

use super::bits::{Place, READING_STEPS};
use super::board::{Board, LARGEST_FISH, WATER};
use super::reference::Hunt;
use crate::problem::guided::Specimen;

#[derive(Debug, Clone, Copy, Default)]
pub struct Profile {
    pub time: u32,
    pub meals: u32,
    pub longest_trip: u32,
    /// The most fish that were ever equally near.
    pub widest_tie: u32,
    /// A hash of the trips and ties, which edits far from the shark's way leave alone.
    pub story: u64,
}

#[derive(Debug, Clone)]
pub struct Solved {
    pub board: Board,
    pub profile: Profile,
}

impl Specimen for Solved {
    type Input = Board;

    fn new(board: Board) -> Solved {
        let mut profile = Profile::default();
        for meal in Hunt::new(&board) {
            let (trip, tie) = (meal.trip as u32, meal.nearest.len() as u32);
            profile.time += trip;
            profile.meals += 1;
            profile.longest_trip = profile.longest_trip.max(trip);
            profile.widest_tie = profile.widest_tie.max(tie);
            let entry = u64::from(trip << 8 | tie);
            profile.story = (profile.story ^ entry).wrapping_mul(0x0100_0000_01b3);
        }
        Solved { board, profile }
    }

    fn input(&self) -> &Board {
        &self.board
    }

    fn size(&self) -> impl Ord + use<> {
        self.board.clone()
    }

    /// Cells read and steps searched.
    fn cost(&self) -> u64 {
        (self.board.cells().len() + 20) as u64 + 3 * u64::from(self.profile.time)
    }

    fn mutated(&self, rng: &mut ChaCha8Rng) -> Solved {
        Solved::new(mutated(self.board.clone(), rng))
    }
}

/// The board after one small random edit.
pub fn mutated(mut board: Board, rng: &mut ChaCha8Rng) -> Board {
    let (n, cells) = (board.n(), board.cells().len());
    let anywhere = rng.random_range(0..cells);
    // The shark or a fish, even where they are few.
    let from = rng.random_range(0..cells);
    let taken = (from..cells)
        .chain(0..from)
        .find(|&cell| board.cells()[cell] != WATER);
    let taken = taken.unwrap_or(from);
    match rng.random_range(0..8) {
        0 => board.set(taken, WATER),
        1 => board.set(taken, rng.random_range(1..=LARGEST_FISH)),
        2 => board.set(anywhere, board.fish_at(taken).max(1)),
        3 | 4 => board.swap(taken, anywhere),
        _ => {
            let mut to = Place::of(taken, n);
            for _ in 0..rng.random_range(1..=2) {
                to = READING_STEPS
                    .choose(rng)
                    .and_then(|&step| to.step(step, n))
                    .unwrap_or(to);
            }
            board.swap(taken, to.cell(n));
        }
    }
    board
}
