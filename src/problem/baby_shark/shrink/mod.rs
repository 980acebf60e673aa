//! Looks for a smaller failing board.
//!
//! Editing the failing board soon gets stuck, as the smallest board seldom looks like it. So most
//! gains come from new boards: a ladder of them, boards that the reference finds for a suspect
//! trait, and boards that share features with those that failed.

mod candidates;
mod edits;
mod listing;
mod suspect;
#[cfg(test)]
mod tests;

use rand_chacha::ChaCha8Rng;

use super::board::{Board, MAX_N, MIN_N, WATER};
use super::features::{Feature, features};
use super::solved::Solved;
use crate::problem::guided::{Alibis, Specimen, Trials};
use crate::problem::{CaseId, Minimality, Shrinker, Stopped};
use candidates::Stock;
use suspect::Suspect;

/// Up to this N, a board has few edits, and new boards have a fair chance to fail.
const SMALL_N: usize = 5;
/// With no more smaller boards than this, all are tried.
const PROOF_RUNS: usize = 700;
/// New boards are ranked afresh after this many runs.
const RUNS_A_RANKING: usize = 100;

pub fn shrink(shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
    let mut passes = Passes {
        trials: Trials::new(shrinker),
        rng: CaseId { seed: 0, number: 0 }.rng(),
        stock: Stock::default(),
        alibis: Alibis::default(),
        followed: Vec::new(),
    };
    let empty = Solved::new(Board::filled(MIN_N, 0, WATER));
    passes.trials.offer("the empty board", [empty], 1)?;
    // Early, because a program that is merely slow leaves time for only a few runs.
    let full = (4..=MAX_N)
        .step_by(2)
        .map(|n| Solved::new(Board::filled(n, 0, 1)));
    passes.trials.offer("full boards", full, usize::MAX)?;
    let ladder = candidates::ladder(&mut passes.rng);
    passes
        .trials
        .offer("small boards of every kind", ladder, usize::MAX)?;
    loop {
        // Edits of a small board are cheap, and rule out most suspects.
        if passes.best().n() <= SMALL_N {
            edits::simplify(&mut passes.trials)?;
        }
        if passes.try_every_smaller_board()? {
            return Ok(Minimality::Proved);
        }
        let has_gained = passes.follow_suspects()?
            || edits::simplify(&mut passes.trials)?
            || passes.search_afresh()?
            || edits::tidy(&mut passes.trials)?;
        if !has_gained {
            return Ok(Minimality::SmallestFound);
        }
    }
}

struct Passes<'a> {
    trials: Trials<'a, Solved>,
    rng: ChaCha8Rng,
    stock: Stock,
    alibis: Alibis<Feature>,
    /// Suspects whose smallest known board has been tried.
    followed: Vec<Suspect>,
}

impl Passes<'_> {
    fn best(&self) -> &Board {
        &self.trials.best().board
    }

    /// Tells whether it could. They go smallest first, so the first to fail is the minimum.
    fn try_every_smaller_board(&mut self) -> Result<bool, Stopped> {
        let smaller = listing::all_of_side(MIN_N).take_while(|board| board < self.best());
        let smaller: Vec<_> = smaller.map(Solved::new).collect();
        let is_affordable = self.best().n() == MIN_N && smaller.len() <= PROOF_RUNS;
        if is_affordable {
            self.trials
                .offer("every smaller board", smaller, usize::MAX)?;
        }
        Ok(is_affordable)
    }

    /// Tells whether it found a smaller failing board, as the next pass does.
    fn follow_suspects(&mut self) -> Result<bool, Stopped> {
        loop {
            let is_new = |it: &Suspect| !self.followed.contains(it);
            let Some(suspect) = suspect::suspects(&self.trials).find(is_new) else {
                return Ok(false);
            };
            self.followed.push(suspect);
            let board = suspect.small_board(self.trials.best(), &mut self.stock, &mut self.rng)?;
            if self
                .trials
                .offer("boards like the failing ones", [board], 1)?
            {
                return Ok(true);
            }
        }
    }

    fn search_afresh(&mut self) -> Result<bool, Stopped> {
        // Where a known mistake accounts for every run, its search has looked much further.
        let is_explained = matches!(
            suspect::suspects(&self.trials).next(),
            Some(Suspect::Mistake(_))
        );
        let rankings = match self.best().n() {
            _ if is_explained => 1,
            ..=SMALL_N => 9,
            _ => 3,
        };
        for _ in 0..rankings {
            let shared = self.alibis.of_shared_features(&self.trials, features);
            let pool = candidates::with_fewer_fish(&self.trials, &mut self.rng);
            let boards = candidates::most_alike_first(pool, &shared, &self.trials.passed);
            if self.trials.offer("new boards", boards, RUNS_A_RANKING)? {
                return Ok(true);
            }
        }
        Ok(false)
    }
}
