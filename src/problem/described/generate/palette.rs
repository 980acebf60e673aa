//! Which of the allowed values an item favours.

use rand::RngExt;

use super::recipe::Mood;
use super::{Rng, pick};
use crate::problem::described::tree::Domain;

/// Where squares overflow, usual moduli, and usual stand-ins for infinity.
const LANDMARKS: [i64; 6] = [
    46_341,
    3_037_000_500,
    998_244_353,
    1_000_000_007,
    987_654_321,
    0x3f3f_3f3f,
];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Palette {
    Uniform,
    /// So many values round the simplest.
    Simplest(i64),
    Lowest(i64),
    Highest(i64),
    /// Both ends, zero and their neighbours.
    Bounds,
    /// Every number of digits is as likely.
    Magnitudes,
    /// Powers of two and ten, [`LANDMARKS`] and their neighbours.
    Thresholds,
}

impl Palette {
    pub fn choose(mood: Mood, scale: i64, rng: &mut Rng) -> Self {
        let scale = scale.min(1 << 20);
        let widths = [
            (2, 2),
            (2, 3),
            (2, 5),
            (2, 10),
            (2, scale + 1),
            (1, 3 * scale),
            (1, 100),
        ];
        let (width, few) = (
            pick(rng, &widths),
            pick(rng, &[(2, 1), (1, 2), (1, scale + 1)]),
        );
        match mood {
            Mood::Uniform | Mood::Rising | Mood::Falling => Palette::Uniform,
            Mood::Small => Palette::Simplest(width),
            Mood::Extreme => pick(rng, &[(6, Palette::Highest(few)), (1, Palette::Bounds)]),
            Mood::Mixed => {
                let palettes = [
                    (5, Palette::Uniform),
                    (4, Palette::Simplest(width)),
                    (2, Palette::Lowest(few)),
                    (2, Palette::Highest(few)),
                    (2, Palette::Bounds),
                    (2, Palette::Magnitudes),
                    (1, Palette::Thresholds),
                ];
                pick(rng, &palettes)
            }
        }
    }

    pub fn draw(self, domain: &Domain, rng: &mut Rng) -> i64 {
        let count = domain.count();
        let mut among =
            |width: i128| rng.random_range(0..=(width.min(count) - 1).max(0) as u64) as i128;
        let rank = match self {
            Palette::Uniform => among(count),
            Palette::Lowest(width) => among(width.into()),
            Palette::Highest(width) => count - 1 - among(width.into()),
            Palette::Simplest(width) => {
                let width = count.min(width.into());
                let first = domain.rank(domain.simplest()) - (width - 1) / 2;
                first.clamp(0, count - width) + among(width)
            }
            Palette::Bounds => {
                let centre = pick(rng, &[(2, 0), (2, count - 1), (1, domain.rank(0))]);
                centre + pick(rng, &[(4, 0), (1, 1), (1, -1)])
            }
            Palette::Magnitudes => {
                let bits = rng.random_range(0..=count.max(1).ilog2().min(61));
                return Palette::Simplest(2 << bits).draw(domain, rng);
            }
            Palette::Thresholds => return threshold(domain, rng),
        };
        domain.at(rank)
    }
}

fn threshold(domain: &Domain, rng: &mut Rng) -> i64 {
    let (low, high) = (domain.at(0), domain.highest());
    let most = high.max(low.saturating_neg()).max(1);
    let landmark = LANDMARKS[rng.random_range(0..LANDMARKS.len())];
    let two = 1 << rng.random_range(0..=most.ilog2());
    let ten = 10i64.pow(rng.random_range(0..=most.ilog10()));
    let size = pick(rng, &[(3, two), (2, ten), (1, landmark)]) + rng.random_range(-1..=1);
    let is_negative = low < 0 && (high <= 0 || rng.random());
    domain.nearest(if is_negative { -size } else { size })
}
