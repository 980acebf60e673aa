//! Looks for a failing board with a shorter story, and then for a plainer one.
//!
//! One edit can change a whole hunt, so editing the failing board rarely keeps the failure. Most
//! gains come from new boards: random ones for a common mistake, and for a rare one, boards that
//! share a suspect trait with those that failed.

mod candidates;
mod suspect;
#[cfg(test)]
mod tests;

use rand_chacha::ChaCha8Rng;

use super::board::Board;
use super::features::Feature;
use super::solved::Solved;
use crate::problem::guided::{Alibis, Specimen, Trials};
use crate::problem::{CaseId, Minimality, Shrinker, Stopped};
use suspect::Suspect;

/// Runs for each number of states, on the way up from one state.
const RUNS_A_RUNG: usize = 6;
/// Runs without a gain after which a pass gives up.
const PATIENCE: usize = 250;

pub fn shrink(shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
    let mut trials = Trials::new(shrinker);
    let plain = Solved::new(Board::PLAIN);
    if trials.offer("the plain board", [plain], 1)? || trials.best().board == Board::PLAIN {
        return Ok(Minimality::Proved);
    }
    let mut rng = CaseId { seed: 0, number: 0 }.rng();
    let mut passes = Passes {
        stock: candidates::stock(&mut rng),
        followed: Vec::new(),
        alibis: Alibis::default(),
        trials,
        rng,
    };
    passes.climb_from_one_state()?;
    loop {
        while passes.follow_suspects()? || passes.shorten()? || passes.follow_suspects()? {}
        let states = passes.trials.best().profile.states;
        while passes.make_plainer()? {}
        if passes.trials.best().profile.states == states {
            break;
        }
    }
    // With one state and one change, only single edits of the plain board are smaller, and
    // `make_plainer` has tried them all.
    Ok(match passes.trials.best().rank() {
        (1, 1, _) => Minimality::Proved,
        _ => Minimality::SmallestFound,
    })
}

struct Passes<'a> {
    trials: Trials<'a, Solved>,
    rng: ChaCha8Rng,
    /// Boards of every kind, smallest first.
    stock: Vec<Solved>,
    /// Suspects that led nowhere, with the best board's number of states at the time.
    followed: Vec<(Suspect, u32)>,
    alibis: Alibis<Feature>,
}

/// A pass tells whether it found a smaller failing board.
impl Passes<'_> {
    fn climb_from_one_state(&mut self) -> Result<bool, Stopped> {
        // Rungs are a quarter apart, so that a failure that needs hundreds of states costs few.
        let rungs = (self.stock).chunk_by(|a, b| {
            let rung = |it: &Solved| u64::from(it.profile.states).pow(3).ilog2();
            rung(a) == rung(b)
        });
        let boards = rungs.flat_map(|rung| {
            let spread = rung.iter().step_by(rung.len().div_ceil(RUNS_A_RUNG));
            spread.copied()
        });
        self.trials.offer("short hunts", boards, PATIENCE)
    }

    fn follow_suspects(&mut self) -> Result<bool, Stopped> {
        loop {
            let best = *self.trials.best();
            // No story is shorter, and plain boards are few enough to try.
            if best.profile.states == 1 {
                return Ok(false);
            }
            let is_new = |&it: &Suspect| !self.followed.contains(&(it, best.profile.states));
            let Some(suspect) = suspect::suspects(&self.trials, &mut self.alibis).find(is_new)
            else {
                return Ok(false);
            };
            let boards = suspect.small_boards(best, &self.stock, &mut self.rng);
            if (self.trials).offer("boards like the failing ones", boards, PATIENCE)? {
                return Ok(true);
            }
            self.followed.push((suspect, best.profile.states));
        }
    }

    fn shorten(&mut self) -> Result<bool, Stopped> {
        let best = *self.trials.best();
        // Boards on which the shark never moves are much alike.
        let runs = match best.profile.states {
            ..=candidates::FEWEST_STATES_OF_A_HUNT => PATIENCE / 8,
            _ => PATIENCE,
        };
        let near = candidates::shorter_nearby(best, &mut self.rng);
        if self
            .trials
            .offer("edits that shorten the search", near, runs)?
        {
            return Ok(true);
        }
        if best.profile.states > candidates::FEWEST_STATES_OF_A_HUNT {
            let thinner = candidates::thinner_searches(best, &self.stock, &mut self.rng);
            if self.trials.offer("thinner searches", thinner, usize::MAX)? {
                return Ok(true);
            }
        }
        let fresh = candidates::shorter_afresh(best, &self.stock, &mut self.rng);
        self.trials.offer("new boards", fresh, 2 * runs)
    }

    fn make_plainer(&mut self) -> Result<bool, Stopped> {
        let best = *self.trials.best();
        let resets = candidates::resets(best.board).map(Solved::new);
        let near_plain = candidates::single_edits_of_plain(best.profile.states);
        let traded = candidates::traded_resets(best, &mut self.rng);
        Ok(self
            .trials
            .offer("nearly plain boards", near_plain, usize::MAX)?
            || self.trials.offer("plainer fish", resets, usize::MAX)?
            || self.trials.offer("plainer fish", traded, PATIENCE / 2)?)
    }
}
