use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::RngExt;
use rand::seq::SliceRandom;

use super::draft;
use crate::described::Description;
use crate::problem::CaseId;

/// The draft on one line and without comments. In a sample, `|` ends a line.
fn drafted(samples: &[&str]) -> String {
    let samples: Vec<_> = samples
        .iter()
        .map(|sample| sample.replace('|', "\n"))
        .collect();
    let text = draft(&samples).unwrap();
    let code = text
        .lines()
        .filter_map(|line| line.split("  # guess: ").next());
    code.map(str::trim).collect::<Vec<_>>().join("; ")
}

#[track_caller]
fn assert_has(samples: &[&str], part: &str) {
    let text = drafted(samples);
    assert!(text.contains(part), "no `{part}` in `{text}`");
}

#[test]
fn counts_are_joined_to_what_they_count() {
    assert_eq!(drafted(&["5|40 -7 13 13 2"]), "n: 3..8; a: ints(n, -7..40)");
    assert_has(&["2 4|..#.|#..."], "chars(n, m, \"#.\")");
    assert_has(
        &["4|4 1 2 0|0 0 0 0|0 3 9 0|1 0 2 4"],
        "grid(n, n, 0..4, once 9)",
    );
    assert_has(&["4|0110", "6|100101"], "string(n, \"01\")");
    assert_has(
        &["3|2 50 60|4 70 20 10 90|1 30"],
        "repeat n {; m: 1..8, a: ints(m,",
    );
    assert_has(
        &["2|3|70 10 90|4|50 80 80 20"],
        "t: 1..3; repeat t {; n: 3..8; a: ints(n,",
    );
    assert_has(
        &["2||3|70 10 90||4|50 80 80 20"],
        "repeat t {; ints(0, 0); n:",
    );
    assert_has(&["4|add 50|pop|add 70|pop"], "either {; \"add\", x:");
}

#[test]
fn rounds_without_a_count_go_on_to_a_closing_line_or_the_end() {
    assert_has(&["3|70 10 90|4|50 80 80 20|0"], "a: ints(n, 1..90); }; 0");
    assert_has(&["10 25|31 7", "5 9|12 4|8 30|3 3"], "repeat 1..4 {");
}

#[test]
fn edges_become_trees_and_graphs() {
    assert_has(&["6|2 1|2 3|5 3|4 2|6 5"], "tree(n)");
    assert_has(&["6|1 1 2 2 4", "5|1 2 2 1"], "tree(n, parents)");
    assert_has(
        &["4 5|0 1 70|2 1 20|2 3 90|3 0 20|0 2 40"],
        "graph(n, m, simple, connected, weights 1..90, from 0)",
    );
}

#[test]
fn a_rule_needs_enough_evidence() {
    let cases = [
        ("perm(n)", &["6|3 1 6 2 5 4"][..], "3|2 3 1"),
        ("sorted", &["6|10 25 25 40 71 90"], "3|10 25 90"),
        (
            "distinct",
            &["7|9 2 7 4 1 8 5", "6|3 8 1 6 2 7"],
            "4|900 20 750 41",
        ),
        (
            "require x <= y",
            &["9 5|1 4|2 2|3 9|5 8|1 7"],
            "9 2|1 4|2 2",
        ),
        (
            "once \"S\"",
            &["3 4|..#.|.S..|#..#", "2 5|#..#S|....."],
            "1 4|.S#.",
        ),
        (
            "symmetric",
            &["4|0 5 7 2|5 0 9 4|7 9 0 1|2 4 1 0"],
            "2|0 5|5 0",
        ),
    ];
    for (rule, enough, too_little) in cases {
        assert_has(enough, rule);
        let text = drafted(&[too_little]);
        assert!(!text.contains(rule), "`{rule}` in `{text}`");
    }
}

#[test]
fn numbers_that_happen_to_be_equal_do_not_decide_the_layout() {
    assert_has(&["5 3|10110|70 1 2|50 2 3|60 2 4"], "repeat m {");
    assert_has(&["2 3 9|5 4 6|4 7 2"], "grid(n, m,");
    assert_has(&["3|0 1 8|1 0 90|4 70 0"], "grid(n, n,");
    assert_has(&["6|2 6 4|1 2|2 3|3 4|3 5|5 6"], "tree(n");
    assert_has(
        &["6|put A xy|put A y|put B xyx|get xy|put B x|get yy"],
        "or {; \"put\", ",
    );
    let text = drafted(&["7|2 1 2 3 1 1 2|4|1 4|2 6|3 3|5 7"]);
    assert!(text.starts_with("n: 3..8; a: ints(n,"), "{text}");
}

#[test]
fn usual_rules_are_taken_unless_a_sample_breaks_them() {
    let cases = [
        (
            "distinct(x, y)",
            &["3|10 70|40 20|10 30"][..],
            &["3|10 70|40 20|10 70"][..],
        ),
        (
            "x != y",
            &["6 2|4 1 70 20|2 5 30 90"],
            &["6 2|4 1 70 20|5 5 30 90"],
        ),
        ("require x <= y", &["2 9", "30 30"], &["2 9", "30 20"]),
        (
            "acyclic",
            &["4 5|2 1|2 3|1 3|4 3|2 4"],
            &["4 5|2 1|3 2|1 3|4 3|2 4"],
        ),
        (
            "count(s, \"x\") >= 1",
            &["3 5|..#x.|#.x..|x..#."],
            &["3 5|..#x.|#.x..|x..#.", "2 4|.#..|..##"],
        ),
        (
            "n: 5..8",
            &["5|9 40 7 7 30", "6|8 8 50 1 20 3"],
            &["5|9 40 7 7 30", "2|8 50"],
        ),
    ];
    for (rule, keeping, breaking) in cases {
        assert_has(keeping, rule);
        let text = drafted(breaking);
        assert!(!text.contains(rule), "`{rule}` in `{text}`");
    }
}

#[test]
fn text_keeps_its_alphabet_and_form() {
    assert_has(&["thequickbrownfox"], "\"a-z\"");
    assert_has(&["2|09:45|13:10"], "pattern(\"[0-1][3-9]:[1-4][0-5]\")");
    assert_has(&["ABC349", "ABC316"], "pattern(\"ABC[0-9]{3}\")");
    assert_has(&["3|0.50 2.25 1.75"], "reals(n, 0.50..2.25, decimals 2)");
}

#[test]
fn tuples_on_a_line_are_told_apart() {
    let samples = [
        "5 2 9 1 1 3|8 3 2 2 4 1|7 1 3 3 6 2",
        "2 1 6 3 7 2|9 2 1 1 5 3|3 3 8 1 4 2",
        "4 3 1 2 8 1|6 1 7 3 2 2|9 3 5 2 3 1",
    ];
    assert_eq!(
        drafted(&samples),
        "repeat 9, 3 per line {; a: 1..9, b: 1..3; }; require distinct(a)"
    );
}

#[test]
fn every_line_that_guesses_says_so() {
    let text = draft(&["4 2\n7 1 9 3\n1 3\n2 4\n"]).unwrap();
    assert!(
        text.lines()
            .all(|line| line == "}" || line.contains("# guess: ")),
        "{text}"
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 60,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_draft_loads_and_reads_its_samples(
        samples in prop::collection::vec(
            "(([0-4]|[0-4]|-1|9223372036854775807|-9223372036854775808|[ab#\"'가-]{1,3}|0?1\\.5)[ \n\n]){0,14}",
            1..3,
        )
    ) {
        if let Ok(text) = draft(&samples) {
            let description = Description::parse(&text).unwrap();
            prop_assert!(samples.iter().all(|sample| description.accepts(sample)), "{text}");
        }
    }
}

#[test]
fn several_large_trees_are_drafted_like_one() {
    let tree = |number: u64| {
        let mut rng = CaseId { seed: 1, number }.rng();
        let mut names = Vec::from_iter(1..=260 + 10 * number as usize);
        names.shuffle(&mut rng);
        let mut text = format!("{}\n", names.len());
        for child in (1..names.len()).rev() {
            let parent = rng.random_range(0..child);
            text += &format!("{} {}\n", names[parent], names[child]);
        }
        text
    };
    let drafted = super::draft(&Vec::from_iter((0..8).map(tree))).unwrap();
    assert!(drafted.contains("tree(n)"), "{drafted}");
}
