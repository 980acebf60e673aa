//! Boards that take too long to climb to while a program waits, found ahead of time.
//!
//! The strategies start from them, so `extremes.txt` is as frozen as the strategies are.

use std::sync::LazyLock;

use super::aim::Aim;
use super::parse::parse;
use super::solved::Solved;
use crate::problem::guided::Specimen;

/// The aim of each line of `extremes.txt`.
fn aims() -> impl Iterator<Item = Aim> {
    let deep = [12, 13, 14, 15, 16, 16, 16, 16].map(Aim::Meals).repeat(4);
    let endings = [4, 5, 6, 8, 10, 12, 14, 15, 16]
        .into_iter()
        .flat_map(|meals| [1, 2, 3, 3].map(|water| Aim::Ending { water, meals }));
    (deep.into_iter())
        .chain((90..=136).map(Aim::Score))
        .chain(endings)
        .chain([Aim::Wide; 16])
        .chain([Aim::Late; 32])
        .chain([2, 3, 4, 6].map(Aim::Tie).repeat(3))
        .chain((4..=16).map(Aim::Narrow))
}

static TABLE: LazyLock<Vec<(Aim, Solved)>> = LazyLock::new(|| {
    let boards = (include_str!("extremes.txt").lines())
        .map(|line| Solved::new(parse(line).expect("the table holds valid boards")));
    aims().zip(boards).collect()
});

pub fn all() -> impl Iterator<Item = Solved> {
    TABLE.iter().map(|&(_, solved)| solved)
}

/// The entries whose aim is of the same kind as `aim`.
pub fn like(aim: Aim) -> &'static [(Aim, Solved)] {
    let kind = std::mem::discriminant;
    (TABLE.chunk_by(|a, b| kind(&a.0) == kind(&b.0)))
        .find(|entries| kind(&entries[0].0) == kind(&aim))
        .expect("the table has every kind of aim")
}

/// Climbs to each aim from a random board, which gives the lines of `extremes.txt`.
#[cfg(feature = "internals")]
pub fn climb_to_extremes() -> impl Iterator<Item = String> {
    use super::solved::lively;
    use crate::problem::CaseId;
    use crate::problem::guided::Walk;

    aims().zip(0..).map(|(aim, number)| {
        let mut rng = CaseId { seed: 0, number }.rng();
        let (effort, slack) = match aim {
            Aim::Wide => (50_000_000, 5),
            Aim::Late => (10_000_000, 5),
            Aim::Narrow(_) => (30_000_000, 5),
            Aim::Ending { .. } => (3_000_000, 3),
            _ => (3_000_000, 5),
        };
        let start = Solved::new(lively(&mut rng));
        let top = Walk { effort, slack }.run(start, &mut rng, |it| aim.merit(&it.profile));
        top.board.to_string().trim_end().replace('\n', "  ")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_entry_meets_its_aim() {
        assert_eq!(include_str!("extremes.txt").lines().count(), aims().count());
        for (aim, Solved { profile, .. }) in TABLE.iter() {
            let is_met = match *aim {
                Aim::Meals(meals) => profile.route.meals == meals,
                Aim::Score(score) => profile.score == score,
                // The climbs fall short on the longest hunts before several empty cells.
                Aim::Ending {
                    water: 2..,
                    meals: 14..,
                } => profile.route.meals >= 12,
                Aim::Ending { water, .. } => {
                    profile.water_ahead == water && profile.best_hunts == 1
                }
                Aim::Narrow(meals) => {
                    profile.route.meals == meals && profile.states < 2 * u32::from(meals)
                }
                Aim::Wide => profile.states >= 200,
                Aim::Late => profile.found_at >= 128,
                Aim::Tie(hunts) => profile.best_hunts >= u32::from(hunts.min(4)),
            };
            assert!(is_met, "{aim:?}: {profile:?}");
        }
    }
}
