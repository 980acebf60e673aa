//! Guesses at what makes the program fail, and small boards that put a guess to the test.
//!
//! The reference is far quicker than the program, so it does the searching. A wrong guess costs
//! a few runs and nothing else: only the program decides whether a board fails.

use rand_chacha::ChaCha8Rng;

use crate::problem::guided::{Alibis, Trials, Walk, smallest_first};
use crate::problem::teen_shark::features::{Feature, features};
use crate::problem::teen_shark::mistakes;
use crate::problem::teen_shark::profile::Profile;
use crate::problem::teen_shark::solved::Solved;

/// A feature that this many passing boards have is no longer suspect.
const ALIBIS: u32 = 12;
/// While more mistakes than this fit, the runs have said too little to be worth a search.
const MOST_MISTAKES: usize = 4;
/// A few milliseconds a walk.
const EFFORT: u64 = 40_000;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Suspect {
    /// A catalogued mistake shows.
    Mistake(usize),
    AtLeast(Measure, u32),
    Has(Feature),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Measure {
    Depth,
    Score,
    States,
    FoundAt,
}

impl Measure {
    fn of(self, profile: &Profile) -> u32 {
        match self {
            Measure::Depth => profile.longest.into(),
            Measure::Score => profile.score.into(),
            Measure::States => profile.states,
            Measure::FoundAt => profile.found_at,
        }
    }
}

/// What the failing boards share and the passing ones lack, the likeliest first.
pub fn suspects(
    trials: &Trials<Solved>,
    alibis: &mut Alibis<Feature>,
) -> impl Iterator<Item = Suspect> {
    let mistakes = (0..mistakes::CATALOGUE.listed().len()).map(Suspect::Mistake);
    let mut mistakes: Vec<_> = mistakes
        .filter(|suspect| trials.are_explained_by(|it| suspect.is_in(it)))
        .take(MOST_MISTAKES + 1)
        .collect();
    if mistakes.len() > MOST_MISTAKES {
        mistakes.clear();
    }
    let measures = [
        Measure::Depth,
        Measure::Score,
        Measure::States,
        Measure::FoundAt,
    ];
    let thresholds = measures.into_iter().filter_map(|measure| {
        let (_, halfway) = trials.threshold(|it| measure.of(&it.profile))?;
        Some(Suspect::AtLeast(measure, halfway))
    });
    let shared = alibis.of_shared_features(trials, features).into_iter();
    let shared = shared.filter_map(|(alibis, it)| (alibis < ALIBIS).then_some(Suspect::Has(it)));
    mistakes.into_iter().chain(thresholds).chain(shared)
}

impl Suspect {
    fn is_in(self, it: &Solved) -> bool {
        match self {
            Suspect::Mistake(mistake) => mistakes::shows(mistake, &it.board, it.profile.score),
            Suspect::AtLeast(measure, least) => measure.of(&it.profile) >= least,
            Suspect::Has(feature) => features(it).contains(&feature),
        }
    }

    /// Walks downhill from the best board and from the stock, among boards with this trait.
    pub fn small_boards(self, best: Solved, stock: &[Solved], rng: &mut ChaCha8Rng) -> Vec<Solved> {
        let has_trait = |it: &Solved| self.is_in(it);
        let states = |it: &Solved| -i64::from(it.profile.states);
        let changes = |it: &Solved| -i64::from(it.board.changes());
        let like = (stock.iter().copied())
            .take_while(|it| it.profile.states <= 2 * best.profile.states)
            .filter(has_trait);
        let ends = like.take(3).chain([best]).map(|start| {
            let (effort, slack) = (EFFORT, 1);
            let short =
                Walk { effort, slack }.run_among(has_trait, start, rng, |it| 2 * states(it));
            let effort = EFFORT / 2;
            Walk { effort, slack }.run_among(has_trait, short, rng, |it| {
                256 * states(it) + 4 * changes(it)
            })
        });
        smallest_first(ends)
    }
}
