//! The strategies. A shaped one picks an aim, and spends a little reference time on nearing it.

use rand::RngExt;
use rand_chacha::ChaCha8Rng;

use super::aim::Aim;
use super::board::Board;
use super::extremes;
use super::solved::{Solved, lively, mutated};
use crate::problem::guided::{Specimen, Walk};
use crate::problem::{CaseId, Strategy};

#[derive(Debug, Clone, Copy)]
enum Shape {
    Mix,
    Uniform,
    Lively,
    Deep,
    HighScore,
    Endings,
    Wide,
    Late,
    Ties,
    Narrow,
}

#[rustfmt::skip]
const SHAPES: [(Shape, &str, &str); 10] = [
    (Shape::Mix, "mix", "all the others in turn"),
    (Shape::Uniform, "uniform", "every board is equally likely"),
    (Shape::Lively, "lively", "uniform, but the hunt never ends at the first meal"),
    (Shape::Deep, "deep", "best hunts of each length, up to all 16 fish"),
    (Shape::HighScore, "high-score", "each exact answer, up to 136"),
    (Shape::Endings, "endings", "a single best hunt that stops at the edge or before 1, 2 or 3 empty cells"),
    (Shape::Wide, "wide", "the most states to search, the worst case for slow programs"),
    (Shape::Late, "late", "a single best hunt that a search meets late, after many worse ones"),
    (Shape::Ties, "ties", "several hunts with the best score"),
    (Shape::Narrow, "narrow", "long hunts on the largest fish, with few choices on the way"),
];

pub const STRATEGIES: [Strategy; SHAPES.len()] = Strategy::all_in(&SHAPES);

/// Enough for twenty to a hundred edits, and still far quicker than a run of a program.
const WALK: Walk = Walk {
    effort: 800,
    slack: 0,
};

/// By this round of a shape, each of its extremes has been shown a few times.
const EXTREMES_ARE_STALE: u64 = 600;

pub fn generate(strategy: usize, case: CaseId) -> Board {
    make(SHAPES[strategy].0, case.number, case.seed, &mut case.rng())
}

/// `round` counts the cases of this shape.
fn make(shape: Shape, round: u64, seed: u64, rng: &mut ChaCha8Rng) -> Board {
    let aim = match shape {
        Shape::Mix => {
            let others = &SHAPES[1..];
            let count = others.len() as u64;
            return make(others[(round % count) as usize].0, round / count, seed, rng);
        }
        Shape::Uniform => return Board::uniform(rng),
        Shape::Lively => return lively(rng),
        Shape::Deep => Aim::Meals(rng.random_range(2..=14)),
        Shape::HighScore => Aim::Score(rng.random_range(3..=110)),
        Shape::Endings => Aim::Ending {
            water: rng.random_range(0..=3),
            meals: rng.random_range(3..=8),
        },
        Shape::Wide => Aim::Wide,
        Shape::Late => Aim::Late,
        Shape::Ties => Aim::Tie(rng.random_range(2..=3)),
        Shape::Narrow => Aim::Narrow(rng.random_range(2..=10)),
    };
    let (aim, start) = match round % 3 {
        0 if round < EXTREMES_ARE_STALE || round.is_multiple_of(30) => extreme(aim, round, seed),
        2 => shaken(extreme(aim, round, seed), rng),
        _ => (aim, Solved::new(lively(rng))),
    };
    WALK.run(start, rng, |it| aim.merit(&it.profile)).board
}

/// Goes through the extremes of the aim's kind, from a place that the seed picks.
fn extreme(aim: Aim, round: u64, seed: u64) -> (Aim, Solved) {
    let entries = extremes::like(aim);
    entries[((round / 3).wrapping_add(seed) % entries.len() as u64) as usize]
}

/// A few edits leave much of a long hunt standing, and lead to long hunts that no table holds.
fn shaken((aim, extreme): (Aim, Solved), rng: &mut ChaCha8Rng) -> (Aim, Solved) {
    let edits = rng.random_range(2..=4u32);
    let board = (0..edits).fold(extreme.board, |board, _| mutated(board, rng));
    (aim, Solved::new(board))
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::problem::teen_shark::features::{Feature, features};

    fn cases(seed: u64, numbers: std::ops::Range<u64>) -> Vec<Solved> {
        let boards = numbers.map(|number| generate(0, CaseId { seed, number }));
        boards.map(Solved::new).collect()
    }

    #[test]
    fn the_mix_reaches_the_extremes_early() {
        use Feature::*;
        for seed in [1, u64::MAX] {
            let seen =
                |count| -> HashSet<_> { cases(seed, 0..count).iter().flat_map(features).collect() };
            assert!(seen(10).contains(&States(256)));
            let endings = (0..=3).map(|water| EndsBeforeWater {
                water,
                is_only_best: true,
            });
            let seen = seen(1000);
            for feature in (1..=16).map(Meals).chain(endings).chain([
                Heavy,
                Score(136),
                BestHunts(4),
                FoundAt(128),
            ]) {
                assert!(seen.contains(&feature), "{feature}, seed {seed}");
            }
        }
    }

    #[test]
    fn late_in_a_run_long_hunts_are_still_new_boards() {
        let long_hunts = |numbers| -> HashSet<_> {
            let long = cases(1, numbers)
                .into_iter()
                .filter(|it| it.profile.route.meals >= 12);
            long.map(|it| it.board).collect()
        };
        let (early, late) = (long_hunts(0..5000), long_hunts(1_000_000..1_005_000));
        let new = late.difference(&early).count();
        assert!(new >= 200, "{new}");
    }
}
