//! Known mistakes, as switches on a solver that is kept apart from the reference.

mod catalogue;
mod choice;
mod flaw;
mod hunt;
mod search;

use std::sync::LazyLock;

use super::board::Board;
use crate::problem::Outcome;
use crate::problem::mistake::Catalogue;
use flaw::Flaw;

pub static CATALOGUE: LazyLock<Catalogue<Flaw>> =
    LazyLock::new(|| Catalogue::new(catalogue::SINGLES, catalogue::FAMILIES));

pub fn outcome(mistake: usize, board: &Board) -> Outcome {
    hunt::outcome(CATALOGUE.flaws[mistake], board)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::CaseId;
    use crate::problem::baby_shark::{BABY_SHARK, generate, reference};
    use crate::problem::guided::checks::{boards, having};

    #[test]
    fn without_an_effective_flaw_the_faulty_solver_is_right() {
        for board in boards(&BABY_SHARK, 2).take(1000) {
            let right = Outcome::Prints(reference::solve(&board).into());
            assert_eq!(hunt::outcome(Flaw::Infinity(400), &board), right, "{board}");
        }
    }

    #[test]
    fn mistakes_of_real_programs_are_as_common_as_measured_on_those_programs() {
        let uniform = |number| generate::generate(1, CaseId { seed: 1, number });
        let boards: Vec<_> = (0..1000).map(uniform).collect();
        for (name, percent) in [
            ("bfs_order", 19),
            ("column_first", 39),
            ("manhattan", 25),
            ("eats_equal", 69),
            ("no_reset", 45),
            ("start_is_wall", 17),
            ("own_nine", 23),
            ("column_zero", 7),
            ("infinity_50", 0),
        ] {
            let fails = having::<Board>(&BABY_SHARK, name);
            let failing = boards.iter().filter(|board| fails(board)).count();
            assert!(
                failing.abs_diff(10 * percent) <= 50,
                "{name}: {failing} of 1,000"
            );
        }
    }
}
