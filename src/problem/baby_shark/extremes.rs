//! Boards that take too long to find while a program waits, found ahead of time.
//!
//! The strategies start from them, so the tables are as frozen as the strategies are.

use std::sync::LazyLock;

use super::bits::{Place, route};
use super::board::{Board, MAX_N, MIN_N};
use super::reference::Hunt;

/// How many lines of `extremes.txt` each of its two parts has.
const OF_EACH_KIND: usize = 4;

/// A line of a table holds a board's cells.
fn boards(table: &str) -> impl Iterator<Item = Board> {
    table.lines().map(|line| {
        let cells = line.bytes().map(|digit| digit - b'0').collect();
        Board::new(line.len().isqrt(), cells).expect("the tables hold valid boards")
    })
}

/// For each N, a board whose one trip is as long as any known.
static SNAKES: LazyLock<Vec<Vec<Place>>> = LazyLock::new(|| {
    let corridor = |board: Board| {
        let mut hunt = Hunt::new(&board);
        let meal = hunt.next().expect("a snake has a fish at its end");
        route(meal.from, meal.to, hunt.open)
    };
    boards(include_str!("snakes.txt")).map(corridor).collect()
});

static CLIMBED: LazyLock<Vec<Board>> =
    LazyLock::new(|| boards(include_str!("extremes.txt")).collect());

/// A path on an N×N board that never runs beside itself, so that walls make it a corridor.
pub fn snake(n: usize) -> &'static [Place] {
    &SNAKES[n - MIN_N]
}

pub fn longest_trip(n: usize) -> usize {
    snake(n).len() - 1
}

/// The smallest N with room for the trip.
pub fn side_for_trip(trip: usize) -> usize {
    (MIN_N..MAX_N)
        .find(|&n| longest_trip(n) >= trip)
        .unwrap_or(MAX_N)
}

/// The longest total times.
pub fn marathons() -> &'static [Board] {
    &CLIMBED[..OF_EACH_KIND]
}

/// Walls that put the most cells at one distance from the shark.
pub fn fans() -> &'static [Board] {
    &CLIMBED[OF_EACH_KIND..]
}

/// Climbs from generated boards, which gives the lines of `extremes.txt`.
#[cfg(feature = "internals")]
pub fn climb_to_extremes() -> impl Iterator<Item = String> {
    use super::bits::rings;
    use super::board::{LARGEST_FISH, WATER};
    use super::generate::{corridors, fields};
    use super::solved::Solved;
    use crate::problem::CaseId;
    use crate::problem::guided::{Specimen, Walk};

    let widest_ring = |it: &Solved| {
        let hunt = Hunt::new(&it.board);
        let widths = rings(hunt.shark, hunt.open).map(|ring| ring.len());
        let squares = widths.map(|width| (width as i64).pow(4)).sum::<i64>();
        // Rewards the rings beside the widest too, which gives the walk a slope.
        (squares << 24).isqrt().isqrt()
    };
    (0..2 * OF_EACH_KIND).map(move |line| {
        let rng = &mut CaseId {
            seed: 0,
            number: line as u64,
        }
        .rng();
        let is_marathon = line < OF_EACH_KIND;
        let start = match is_marathon {
            true if line % 2 == 0 => corridors::shuttle(MAX_N, rng),
            true => fields::full(MAX_N, rng),
            false => Board::from_fn(
                MAX_N,
                189,
                |cell| if cell == 0 { LARGEST_FISH } else { WATER },
            ),
        };
        let top =
            [8, 4, 2, 1]
                .into_iter()
                .fold(Solved::new(start), |best, slack| match is_marathon {
                    true => Walk {
                        effort: 600_000_000,
                        slack,
                    }
                    .run(best, rng, |it| it.profile.time.into()),
                    false => Walk {
                        effort: 150_000_000,
                        slack,
                    }
                    .run(best, rng, widest_ring),
                });
        top.board.cells().iter().map(u8::to_string).collect()
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::baby_shark::plain;

    #[test]
    fn the_snakes_are_as_long_as_their_boards_take_to_swim() {
        let swum: Vec<_> = boards(include_str!("snakes.txt"))
            .map(|it| plain::solve(&it))
            .collect();
        let listed: Vec<_> = (MIN_N..=MAX_N).map(|n| longest_trip(n) as u32).collect();
        assert_eq!(swum, listed);
        assert_eq!((side_for_trip(52), side_for_trip(53)), (9, 10));
    }
}
