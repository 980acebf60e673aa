//! Looks for a smaller failing board.

use super::board::{Board, MIN_N, WATER};
use crate::problem::{Minimality, Shrinker, Stopped};

pub fn shrink(shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
    let empty = Board::filled(MIN_N, 0, WATER);
    shrinker.try_in_order("the empty board", &mut [empty.clone()].into_iter())?;
    if *shrinker.best() == empty {
        return Ok(Minimality::Proved);
    }
    loop {
        let best = shrinker.best().clone();
        let n = best.n();
        let crops = (MIN_N..n).flat_map(|m| (0..4).map(move |corner| (m, corner)));
        let crops = crops.filter_map(|(m, corner)| {
            let (top, left) = (corner / 2 * (n - m), corner % 2 * (n - m));
            let cell = |i| best.cells()[(top + i / m) * n + left + i % m];
            Board::new(m, (0..m * m).map(cell).collect()).ok()
        });
        let lowered = (0..n * n).flat_map(|cell| (0..best.fish_at(cell)).map(move |v| (cell, v)));
        let lowered = lowered.map(|(cell, value)| {
            let mut board = best.clone();
            board.set(cell, value);
            board
        });
        let moved = (1..n * n).map(|cell| {
            let mut board = best.clone();
            board.swap(cell - 1, cell);
            board
        });
        let mut candidates = crops.chain(lowered).chain(moved);
        if shrinker.try_in_order("edits", &mut candidates)?.is_none() {
            return Ok(Minimality::SmallestFound);
        }
    }
}
