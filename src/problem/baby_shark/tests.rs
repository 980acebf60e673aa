use super::{BABY_SHARK, plain};
use crate::problem::guided::checks;

#[test]
fn both_solvers_give_the_known_answers() {
    checks::assert_known_answers(&BABY_SHARK, plain::solve);
}

#[test]
fn both_solvers_agree_on_generated_boards_and_those_read_back_as_printed() {
    checks::assert_solvers_agree(&BABY_SHARK, plain::solve);
}

#[test]
fn mistakes_of_real_programs_show_on_their_known_boards() {
    checks::assert_mistakes_show_on_their_known_boards(&BABY_SHARK);
}

#[test]
fn the_mix_shows_every_mistake_within_1000_cases_on_20_seeds() {
    checks::assert_mix_shows_every_mistake_within_1000_cases(&BABY_SHARK);
}

#[test]
fn a_strategy_never_changes_its_boards() {
    let pinned = [
        "mix f97a5a6d",
        "uniform ae88a7c7",
        "small 0b04ac19",
        "full 5cb0ccf9",
        "open 535d2d18",
        "ties 04db2875",
        "far-ties e5505837",
        "feast 86c9e255",
        "gates 64910e23",
        "maze 3ce639c5",
        "shuttle 4f7c6f39",
        "marathon 88c4139b",
        "trips 4bbd7044",
    ];
    assert_eq!(checks::strategy_hashes(&BABY_SHARK), pinned);
}
