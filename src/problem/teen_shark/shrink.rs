//! Looks for a failing board with a shorter story.

use super::board::{Board, CELLS};
use crate::problem::{Minimality, Shrinker, Stopped};

pub fn shrink(shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
    shrinker.try_in_order("the plain board", &mut [Board::PLAIN].into_iter())?;
    while *shrinker.best() != Board::PLAIN {
        let best = *shrinker.best();
        let mut edits = (0..CELLS).flat_map(|cell| {
            let turns = (1..8).map(move |eighths| best.turned(cell, eighths));
            turns.chain((0..cell).map(move |other| best.numbers_swapped(cell, other)))
        });
        if shrinker.try_in_order("single edits", &mut edits)?.is_none() {
            return Ok(Minimality::SmallestFound);
        }
    }
    Ok(Minimality::Proved)
}
