//! Known mistakes, as switches on a solver that shares nothing with the reference but the steps.

mod catalogue;
mod flaw;
mod hunt;
mod world;

use std::sync::LazyLock;

use super::board::Board;
use crate::problem::Outcome;
use crate::problem::mistake::Catalogue;

pub static CATALOGUE: LazyLock<Catalogue<flaw::Flaw>> =
    LazyLock::new(|| Catalogue::new(catalogue::SINGLES, catalogue::FAMILIES));

pub fn outcome(mistake: usize, board: &Board) -> Outcome {
    hunt::outcome(CATALOGUE.flaws[mistake], board)
}

/// Whether a program with the mistake fails on a board whose answer is `score`.
pub fn shows(mistake: usize, board: &Board, score: u8) -> bool {
    outcome(mistake, board) != Outcome::Prints(score.into())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::problem::CaseId;
    use crate::problem::guided::checks::mistake_named;
    use crate::problem::teen_shark::TEEN_SHARK;
    use crate::problem::teen_shark::generate::generate;
    use crate::problem::teen_shark::solve::solve;

    #[test]
    fn without_an_effective_flaw_the_faulty_solver_is_right() {
        for number in 0..1000 {
            let board = generate(0, CaseId { seed: 2, number });
            let right = Outcome::Prints(solve(&board).score.into());
            assert_eq!(hunt::outcome(flaw::Flaw::JumpLimit(3), &board), right);
        }
    }

    #[test]
    fn mistakes_of_real_programs_are_as_common_as_measured_on_those_programs() {
        let mut rng = CaseId { seed: 1, number: 0 }.rng();
        let boards: Vec<_> = (0..10_000).map(|_| Board::uniform(&mut rng)).collect();
        for (name, expected) in [
            ("saves_only_at_edge", 0..6),
            ("stops_at_empty", 1000..1400),
            ("short_jump", 700..1100),
            ("avoids_empty", 2200..2600),
            ("turn_forgotten", 2700..3100),
            ("clockwise", 3400..3800),
        ] {
            let mistake = mistake_named(&TEEN_SHARK, name);
            let failing = boards
                .iter()
                .filter(|board| shows(mistake, board, solve(board).score));
            let failing = failing.count();
            assert!(expected.contains(&failing), "{name}: {failing}");
        }
    }
}
