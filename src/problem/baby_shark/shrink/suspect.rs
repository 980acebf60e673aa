//! Guesses at what makes the program fail, and small boards that put a guess to the test.
//!
//! The reference is far quicker than the program, so it does the searching. A wrong guess costs
//! one run and nothing else: only the program decides whether a board fails.

use rand_chacha::ChaCha8Rng;

use super::candidates::Stock;
use super::{SMALL_N, edits, listing};
use crate::problem::baby_shark::bits::rings;
use crate::problem::baby_shark::board::{Board, MIN_N};
use crate::problem::baby_shark::mistakes;
use crate::problem::baby_shark::reference::Hunt;
use crate::problem::baby_shark::solved::Solved;
use crate::problem::guided::{Specimen, Trials, Walk};
use crate::problem::{Outcome, Shrinker, Stopped};

/// The [`Specimen::cost`] of one walk: some tens of milliseconds.
const EFFORT: u64 = 2_000_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suspect {
    /// A catalogued mistake shows.
    Mistake(usize),
    AtLeast(Measure, u32),
    Trip(usize),
    /// The shark makes the same trips and meets the same ties.
    Story(u64),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    LongestTrip,
    Meals,
    WidestTie,
    Time,
    /// The most cells at one distance from the start.
    WidestRing,
}

impl Measure {
    const ALL: [Measure; 5] = [
        Measure::LongestTrip,
        Measure::Meals,
        Measure::WidestTie,
        Measure::Time,
        Measure::WidestRing,
    ];

    /// A board of this size with a high value, if there are boards of this size.
    fn climbed(self, n: usize, stock: &mut Stock, rng: &mut ChaCha8Rng) -> Option<Solved> {
        let stocked = (n >= MIN_N).then(|| stock.of_side(n))?;
        let start = stocked.iter().max_by_key(|it| self.of(it))?.clone();
        let walk = Walk {
            effort: EFFORT,
            slack: 1,
        };
        Some(walk.run(start, rng, |it| 4 * i64::from(self.of(it))))
    }

    fn of(self, Solved { board, profile }: &Solved) -> u32 {
        match self {
            Measure::LongestTrip => profile.longest_trip,
            Measure::Meals => profile.meals,
            Measure::WidestTie => profile.widest_tie,
            Measure::Time => profile.time,
            Measure::WidestRing => {
                let hunt = Hunt::new(board);
                rings(hunt.shark, hunt.open)
                    .map(|ring| ring.len() as u32)
                    .max()
                    .unwrap_or(0)
            }
        }
    }
}

/// What the failing boards share and the passing ones lack, the likeliest first.
pub fn suspects(trials: &Trials<Solved>) -> impl Iterator<Item = Suspect> {
    let fits = |suspect: &Suspect| trials.are_explained_by(|it| suspect.is_in(it));
    let mistakes = (0..mistakes::CATALOGUE.listed().len()).map(Suspect::Mistake);
    let thresholds = Measure::ALL.into_iter().flat_map(|measure| {
        let values = trials
            .threshold(|it| measure.of(it))
            .into_iter()
            .flat_map(<[u32; 2]>::from);
        values.map(move |least| Suspect::AtLeast(measure, least))
    });
    let trips = Hunt::new(&trials.best().board).map(|meal| Suspect::Trip(meal.trip));
    let story = Suspect::Story(trials.best().profile.story);
    mistakes
        .chain(trips)
        .filter(fits)
        .chain(thresholds)
        .chain([story])
}

impl Suspect {
    fn is_in(self, it: &Solved) -> bool {
        match self {
            Suspect::Mistake(mistake) => {
                mistakes::outcome(mistake, &it.board) != Outcome::Prints(it.profile.time.into())
            }
            Suspect::AtLeast(measure, least) => measure.of(it) >= least,
            Suspect::Trip(trip) => Hunt::new(&it.board).any(|meal| meal.trip == trip),
            Suspect::Story(story) => it.profile.story == story,
        }
    }

    /// Shrinks `best` as if every board with this trait failed.
    pub fn small_board(
        self,
        best: &Solved,
        stock: &mut Stock,
        rng: &mut ChaCha8Rng,
    ) -> Result<Solved, Stopped> {
        let mut rehearsal = Rehearsal {
            suspect: self,
            best: best.board.clone(),
        };
        let trials = &mut Trials::new(&mut rehearsal);
        // A story says little of why the program fails, so only the failing board is edited.
        if matches!(self, Suspect::Story(_)) {
            edits::simplify(trials)?;
            return Ok(trials.best().clone());
        }
        let has_trait = |it: &Solved| self.is_in(it);
        let mut sides = MIN_N..=best.board.n();
        let stocked = sides.find_map(|n| stock.of_side(n).iter().find(|it| has_trait(it)).cloned());
        trials.offer("", stocked, 1)?;
        if let Suspect::AtLeast(measure, _) = self {
            while trials.offer(
                "",
                measure.climbed(trials.best().board.n() - 1, stock, rng),
                1,
            )? {}
        }
        loop {
            edits::simplify(trials)?;
            let (n, fish, _) = trials.best().board.class();
            if n <= SMALL_N && first_listed(trials, has_trait)? {
                break;
            }
            let lightness =
                |it: &Solved| -((8 * it.board.fish_count() + it.board.fish_sum()) as i64);
            let walk = Walk {
                effort: EFFORT,
                slack: 4,
            };
            let walked = walk.run_among(has_trait, trials.best().clone(), rng, lightness);
            trials.offer("", [walked], 1)?;
            edits::tidy(trials)?;
            if trials.best().board.class() >= (n, fish, 0) {
                break;
            }
        }
        Ok(trials.best().clone())
    }
}

/// Goes through the very smallest boards in order. With so few meals, a 4 is as good a wall as a 6.
fn first_listed(
    trials: &mut Trials<Solved>,
    has_trait: impl Fn(&Solved) -> bool,
) -> Result<bool, Stopped> {
    let best = trials.best().board.clone();
    let three_by_three = (0..=4).flat_map(|fish| listing::with_fish(3, fish, 4));
    let boards = listing::all_of_side(MIN_N).chain(three_by_three);
    let found = boards
        .take_while(|board| *board <= best)
        .map(Solved::new)
        .find(has_trait);
    let is_found = found.is_some();
    trials.offer("", found, 1)?;
    Ok(is_found)
}

/// Stands in for the program.
struct Rehearsal {
    suspect: Suspect,
    best: Board,
}

impl Shrinker<Board> for Rehearsal {
    fn best(&self) -> &Board {
        &self.best
    }

    fn try_in_order(
        &mut self,
        _pass: &'static str,
        candidates: &mut (dyn Iterator<Item = Board> + Send),
    ) -> Result<Option<usize>, Stopped> {
        let hit = candidates
            .map(Solved::new)
            .enumerate()
            .find(|(_, it)| self.suspect.is_in(it));
        Ok(hit.map(|(position, it)| {
            self.best = it.board;
            position
        }))
    }

    fn runs_left(&self) -> u64 {
        u64::MAX
    }
}
