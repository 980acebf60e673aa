//! Decides how large a case is, and in what spirit its values are drawn.

use rand::RngExt;

use super::{Rng, pick};
use crate::problem::Strategy;
use crate::problem::described::plan::Survey;
use crate::problem::described::plan::cost::{Cost, NUMBERS};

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
const NUMBERS_PER_SCALE: i128 = 12;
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
}

#[derive(Debug, Clone, Copy)]
pub struct Recipe {
    pub sizes: Sizes,
    /// How far above its least value a count may go.
    pub scale: i64,
    pub mood: Mood,
    pub room: Cost,
}

impl Recipe {
    pub fn of_case(survey: &Survey, strategy: usize, number: u64, rng: &mut Rng) -> Self {
        let mood = pick(rng, &[(2, Mood::Mixed), (1, Mood::Extreme)]);
        let at_limits = |sizes, mood| Recipe {
            sizes,
            scale: i64::MAX,
            mood,
            room: survey.room,
        };
        match STRATEGIES[strategy].name {
            "uniform" => return at_limits(Sizes::Uniform, Mood::Uniform),
            "largest" if number == 0 => return at_limits(Sizes::Full, Mood::Extreme),
            "largest" if number == 1 => return at_limits(Sizes::Full, Mood::Uniform),
            "largest" => return at_limits(Sizes::Full, mood),
            _ => {}
        }
        let (rung, limit) = (number / RUNG_EVERY, survey.longest.saturating_mul(2).max(8));
        // 2, 3, 4, 6, 8, 12 and so on.
        let reach = (2 + rung as i64 % 2) << (rung / 2).min(60);
        let (sizes, scale, mood) = if number % RUNG_EVERY == RUNG_EVERY - 1 && reach <= limit {
            (Sizes::Full, reach, mood)
        } else {
            // Each doubling is about half as likely, so every size gets a like share of the time.
            let mut scale: i64 = rng.random_range(2..=7);
            while scale < limit && rng.random_ratio(if scale < 16 { 8 } else { 11 }, 20) {
                scale *= 2;
            }
            let sizes = pick(rng, &[(2, Sizes::Varied), (1, Sizes::Full)]);
            let mood = if number < PLAIN_CASES {
                Mood::Small
            } else {
                any_mood(rng)
            };
            (sizes, scale.min(reach), mood)
        };
        if scale >= survey.longest && scale > 64 {
            return Recipe {
                scale,
                ..at_limits(sizes, mood)
            };
        }
        let room = survey.room_for((i128::from(scale) + 4) * NUMBERS_PER_SCALE);
        Recipe {
            sizes,
            scale,
            mood,
            room,
        }
    }

    /// For an input of at most `numbers` numbers, or else one of the smallest.
    pub fn within(survey: &Survey, numbers: usize, rng: &mut Rng) -> Self {
        let most = (numbers as i128).max(survey.least.0[NUMBERS]);
        let scale = rng.random_range(1..=most.max(1) as i64);
        Recipe {
            sizes: pick(rng, &[(1, Sizes::Varied), (1, Sizes::Full)]),
            scale: pick(rng, &[(2, scale), (1, scale.isqrt())]),
            mood: any_mood(rng),
            room: survey.room.with(NUMBERS, most),
        }
    }
}

fn any_mood(rng: &mut Rng) -> Mood {
    pick(
        rng,
        &[
            (9, Mood::Small),
            (8, Mood::Mixed),
            (2, Mood::Extreme),
            (1, Mood::Uniform),
        ],
    )
}
