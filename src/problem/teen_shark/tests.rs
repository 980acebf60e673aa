use super::{TEEN_SHARK, plain};
use crate::problem::guided::checks;

#[test]
fn both_solvers_give_the_known_answers() {
    checks::assert_known_answers(&TEEN_SHARK, plain::solve);
}

#[test]
fn both_solvers_agree_on_generated_boards_and_those_read_back_as_printed() {
    checks::assert_solvers_agree(&TEEN_SHARK, plain::solve);
}

#[test]
fn mistakes_of_real_programs_show_on_their_known_boards() {
    checks::assert_mistakes_show_on_their_known_boards(&TEEN_SHARK);
}

#[test]
fn the_mix_shows_every_mistake_within_1000_cases_on_20_seeds() {
    checks::assert_mix_shows_every_mistake_within_1000_cases(&TEEN_SHARK);
}

#[test]
fn a_strategy_never_changes_its_boards() {
    let pinned = [
        "mix fea3ea6f",
        "uniform 92bdac9a",
        "lively ed3c4a4a",
        "deep 4d5957ea",
        "high-score 4deaebb5",
        "endings 73b27eea",
        "wide 5a85592d",
        "late 406a57b7",
        "ties 93664665",
        "narrow 9565d97a",
    ];
    assert_eq!(checks::strategy_hashes(&TEEN_SHARK), pinned);
}
