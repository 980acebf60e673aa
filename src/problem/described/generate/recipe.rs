//! Decides how large a case is, and in what spirit its values are drawn.

use rand::RngExt;

use super::{Rng, generate, pick};
use crate::problem::described::Description;
use crate::problem::described::plan::Survey;
use crate::problem::described::plan::cost::{Cost, NUMBERS};
use crate::problem::{CaseId, Strategy};

pub const STRATEGIES: [Strategy; 3] = [
    Strategy {
        name: "mix",
        about: "Tiny inputs first, growing to the limits, in shapes that break programs",
    },
    Strategy {
        name: "uniform",
        about: "Every size and value drawn evenly from its range",
    },
    Strategy {
        name: "largest",
        about: "Sizes at their limits, in varied shapes",
    },
];

/// Every so many cases one is as large as any so far may be, until the limits are reached. So a
/// slow reference first times out just above the size that it can manage.
const RUNG_EVERY: u64 = 8;
/// Numbers that an input may hold for each unit of its scale.
const NUMBERS_PER_SCALE: i64 = 12;
/// Inputs up to this scale are made without a look at the limits.
const SMALL_SCALE: i64 = 32;
/// Until this case, single values get one more bit every two cases, for the same reason.
const LAST_BOUNDED_CASE: u64 = 118;
/// An input of this many numbers takes a program about as long as starting does.
const NUMBERS_PER_START: u64 = 1500;
/// These first cases have only small values.
const PLAIN_CASES: u64 = 12;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Sizes {
    Uniform,
    /// Anything up to the scale.
    Varied,
    /// At the scale.
    Full,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mood {
    Uniform,
    /// Values near the simplest.
    Small,
    /// Each item has a style of its own.
    Mixed,
    /// Values at or near the far ends of their ranges.
    Extreme,
    /// Sorted values, and trees that are one path from the first vertex.
    Rising,
    /// Values in reverse order, and trees that are stars.
    Falling,
}

impl Mood {
    /// Whether values are drawn evenly, and at most put in order.
    pub fn is_plain(self) -> bool {
        matches!(self, Mood::Uniform | Mood::Rising | Mood::Falling)
    }
}

/// Large inputs are few, so they take the worst cases of usual mistakes in turn.
const BOLD_MOODS: [Mood; 9] = [
    Mood::Extreme,
    Mood::Uniform,
    Mood::Rising,
    Mood::Falling,
    Mood::Mixed,
    Mood::Extreme,
    Mood::Mixed,
    Mood::Mixed,
    Mood::Mixed,
];

#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub sizes: Sizes,
    /// How far above its least value a count may go.
    pub scale: i64,
    /// How far from the simplest any other single value may go.
    pub reach: i64,
    pub mood: Mood,
    pub room: Cost,
}

impl Recipe {
    pub fn of_case(description: &Description, strategy: usize, number: u64, rng: &mut Rng) -> Self {
        let survey = &description.survey;
        match STRATEGIES[strategy].name {
            "mix" => Recipe::of_mix(description, number, rng),
            "uniform" => Recipe::at_limits(survey, Sizes::Uniform, Mood::Uniform),
            _ => Recipe::at_limits(survey, Sizes::Full, bold_mood(number)),
        }
    }

    fn at_limits(survey: &Survey, sizes: Sizes, mood: Mood) -> Self {
        Recipe {
            sizes,
            scale: i64::MAX,
            reach: i64::MAX,
            mood,
            room: survey.room,
        }
    }

    fn of_mix(description: &Description, number: u64, rng: &mut Rng) -> Self {
        let survey = &description.survey;
        let is_at_limits = |scale| scale > SMALL_SCALE && scale >= top_scale(description);
        // 2, 3, 4, 6, 8, 12 and so on.
        let height = |rung: u64| (2 + rung as i64 % 2) << (rung / 2).min(60);
        let rung = number / RUNG_EVERY;
        let has_climbed = rung > 0 && is_at_limits(height(rung - 1));
        let every = if has_climbed {
            peak_every(description)
        } else {
            RUNG_EVERY
        };
        let (sizes, scale, mood) = if number % every == every - 1 {
            let turn = if has_climbed {
                number / every
            } else {
                rng.random_range(0..BOLD_MOODS.len() as u64)
            };
            (Sizes::Full, height(rung), bold_mood(turn))
        } else {
            let mut scale: i64 = rng.random_range(2..=7);
            while scale < height(rung) && rng.random_ratio(doubling_odds(scale), 10) {
                scale *= 2;
            }
            let sizes = pick(rng, &[(2, Sizes::Varied), (1, Sizes::Full)]);
            let mood = match number < PLAIN_CASES {
                true => Mood::Small,
                false => any_mood(rng),
            };
            (sizes, scale.min(height(rung)), mood)
        };
        if is_at_limits(scale) && sizes == Sizes::Full {
            return Recipe::at_limits(survey, sizes, mood);
        }
        Recipe {
            sizes,
            scale,
            reach: i64::MAX >> (LAST_BOUNDED_CASE.saturating_sub(number) / 2),
            mood,
            room: survey.room_for((i128::from(scale) + 4) * i128::from(NUMBERS_PER_SCALE)),
        }
    }

    /// For an input of at most `numbers` numbers, or else one of the smallest.
    pub fn within(survey: &Survey, numbers: usize, rng: &mut Rng) -> Self {
        let most = (numbers as i128).max(survey.least.0[NUMBERS]);
        let scale = rng.random_range(1..=most.max(1) as i64);
        Recipe {
            sizes: pick(rng, &[(1, Sizes::Varied), (1, Sizes::Full)]),
            scale: pick(rng, &[(2, scale), (1, scale.isqrt())]),
            reach: i64::MAX,
            mood: any_mood(rng),
            room: survey.room.with(NUMBERS, most),
        }
    }
}

/// How many numbers an input at the limits has. Finding out takes making some.
fn peak(description: &Description) -> usize {
    *description.peak.get_or_init(|| {
        let recipe = Recipe::at_limits(&description.survey, Sizes::Full, Mood::Small);
        let rng = |number| CaseId { seed: 0, number }.rng();
        let tries = if description.survey.rivals.is_empty() {
            1
        } else {
            3
        };
        let lengths =
            (0..tries).map(|number| generate(description, recipe, rng(number)).numbers.len());
        lengths.max().unwrap_or(0)
    })
}

/// The scale that leaves room for every count to be at its limit.
fn top_scale(description: &Description) -> i64 {
    let longest = description.survey.longest;
    longest.max(peak(description) as i64 / NUMBERS_PER_SCALE)
}

/// Inputs at the limits keep coming, since only some shapes are slow, but get under half the time.
fn peak_every(description: &Description) -> u64 {
    (peak(description) as u64 / NUMBERS_PER_START).clamp(32, 1024)
}

/// Out of ten. Most bugs show on tiny inputs, middling ones cost little more, and from there on
/// every size gets a like share of the time.
fn doubling_odds(scale: i64) -> u32 {
    match scale {
        ..16 => 4,
        16..256 => 6,
        _ => 5,
    }
}

fn bold_mood(turn: u64) -> Mood {
    BOLD_MOODS[(turn % BOLD_MOODS.len() as u64) as usize]
}

fn any_mood(rng: &mut Rng) -> Mood {
    pick(
        rng,
        &[
            (9, Mood::Small),
            (8, Mood::Mixed),
            (2, Mood::Extreme),
            (1, Mood::Uniform),
            (1, Mood::Rising),
            (1, Mood::Falling),
        ],
    )
}
