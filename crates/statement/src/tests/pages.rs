//! One problem as each judge would give it, saved or copied.

use std::time::Duration;

use sharkfuzz_base::limits::MIB;

use super::*;
use crate::Sample;

const LANTERNS: &str = "N: 1..2e5, Q: 1..2e5; A: ints(N, -1e9..1e9); repeat Q { L: 1..N, R: L..N }";

fn page(name: &str) -> String {
    std::fs::read_to_string(format!("{}/pages/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

/// Gives what is unread.
fn check(name: &str, text: &str) -> Vec<String> {
    let statement = read(text, &[]).unwrap();
    assert_eq!(bare(&statement), LANTERNS, "{name}: {:?}", statement.unread);
    let sample = Sample {
        input: "3 2\n5 -1 7\n1 2\n2 3\n".into(),
        output: Some("5\n7\n".into()),
    };
    assert_eq!(statement.samples, [sample], "{name}");
    let limits = (statement.time_limit, statement.memory_limit);
    assert_eq!(
        limits,
        (Some(Duration::from_secs(2)), Some(1024 * MIB)),
        "{name}"
    );
    let title = statement.title.unwrap_or_default();
    assert!(
        ["Lantern Rows", "등불", "提灯の列"]
            .iter()
            .any(|own| title.ends_with(own)),
        "{name}: {title}"
    );
    statement.unread
}

#[test]
fn every_judge_is_read_whole() {
    let saved = [
        "atcoder.md",
        "atcoder.html",
        "codeforces.html",
        "baekjoon.html",
        "kattis.html",
        "cses.html",
    ];
    let copied = [
        "atcoder.txt",
        "atcoder.ja.txt",
        "baekjoon.txt",
        "kattis.txt",
        "cses.txt",
    ];
    for name in saved.into_iter().chain(copied) {
        let text = page(name);
        let from_windows = format!("\u{feff}{}", text.replace('\n', "\r\n"));
        for text in [text, from_windows] {
            assert_eq!(check(name, &text), [""; 0], "{name}");
        }
    }
}

#[test]
fn a_flattened_exponent_is_raised_and_reported() {
    for name in ["codeforces.txt", "codeforces-doubled.txt"] {
        let unread = check(name, &page(name));
        assert!(
            matches!(&unread[..], [first, second] if first.contains("`105` was read as 10^5") && second.contains("`109`")),
            "{unread:?}"
        );
    }
}

#[test]
fn a_number_in_a_marked_formula_is_itself() {
    assert_whole(&templated("", "$1 \\le N \\le 105$", "N", "3"), "N: 1..105");
}

#[test]
fn a_copied_output_with_its_explanation_is_not_an_answer() {
    let text = page("atcoder.txt") + "The first lantern is the brightest.\n";
    assert_eq!(read(&text, &[]).unwrap().samples[0].output, None);
}

#[test]
fn a_figure_after_an_output_is_not_the_next_answer() {
    let blocks = [
        ("input1", 1),
        ("output1", 2),
        ("output1", 9),
        ("input2", 3),
        ("output2", 4),
    ];
    let text = blocks.map(|(label, value)| format!("```{label}\n{value}\n```\n\n"));
    let samples = crate::read(&text.concat(), &[]).unwrap().samples;
    assert_eq!(samples[1].output.as_deref(), Some("4\n"));
}

#[test]
fn each_rule_has_its_sentence_beside_it() {
    let description = read(&page("atcoder.md"), &[]).unwrap().description.unwrap();
    assert!(
        description.contains("A: ints(N, -1e9..1e9)  # |A_i| ≤ 10^9\n"),
        "{description}"
    );
}

#[test]
fn the_way_of_judging_is_read() {
    let with =
        |output: &str| read(&page("atcoder.md").replace("Print $Q$ lines.", output), &[]).unwrap();
    let plain = with("Print the answers.");
    assert!(
        !plain.any_case
            && !plain.interactive
            && plain.several_answers.is_none()
            && plain.tolerance.is_none()
    );
    for text in [
        "An absolute or relative error of at most $10^{-6}$ is accepted.",
        "절대/상대 오차는 10<sup>-6</sup>까지 허용한다.",
        "誤差が $0.000001$ 以下なら正解とする。",
    ] {
        assert_eq!(with(text).tolerance, Some(1e-6), "{text}");
    }
    for text in [
        "If there are several answers, print any of them.",
        "답이 여러 가지라면 아무거나 출력한다.",
        "複数ある場合、どれを出力してもよい。",
    ] {
        assert_eq!(with(text).several_answers.as_deref(), Some(text));
    }
    assert!(with("You may print each letter in any case.").any_case);
    let interactive = with("This is an interactive problem.");
    assert!(interactive.interactive && !interactive.is_read_whole());
}

#[test]
fn a_free_choice_in_the_story_leaves_the_answer_unique() {
    let allows_several = |story: &str, output: &str| {
        let text = format!("{story}\nConstraints\n1≤N≤9\nInput\nN\nOutput\n{output}");
        read(&text, &["3"]).unwrap().several_answers.is_some()
    };
    assert!(!allows_several(
        "He eats the pies in any order.",
        "Print the time."
    ));
    assert!(!allows_several(
        "She may take any of the pies.",
        "Print the time."
    ));
    assert!(!allows_several(
        "Find the number of plans that break none of the rules, nor any of the laws.",
        "Print the number."
    ));
    assert!(allows_several(
        "He walks.",
        "Print a good path that satisfies the rules."
    ));
    assert!(allows_several(
        "You may print the pies in any order.",
        "Print N lines."
    ));
    assert!(allows_several(
        "He eats pies.",
        "The pies may come in any order."
    ));
}

#[test]
fn the_word_for_no_answer_is_read() {
    let word = |output: &str| {
        let text = format!("Pies\nConstraints\n1≤N≤9\nInput\nN\nOutput\n{output}");
        read(&text, &["3"]).unwrap().no_answer
    };
    assert_eq!(word("If no such plan exists, print -1.").unwrap(), "-1");
    assert_eq!(
        word("If the plan doesn't exist, print $-1$.").unwrap(),
        "-1"
    );
    assert_eq!(
        word("Otherwise print \"Impossible\".").unwrap(),
        "Impossible"
    );
    assert_eq!(
        word("Print -1 for a step to the left, and 1 for one to the right."),
        None
    );
    assert_eq!(word("No line may be empty in the output."), None);
    assert_eq!(word("If there is no way, print N-1."), None);
}

#[test]
fn a_page_that_keeps_its_tags_has_entities_in_its_samples() {
    let answer = |story: &str| {
        let text = format!("## Input\n\n{story}\n\n```input1\n1\n```\n\n```output1\n&lt;\n```\n");
        read(&text, &[]).unwrap().samples.remove(0).output.unwrap()
    };
    assert_eq!(answer("<p>One integer.</p>").trim(), "<");
    assert_eq!(answer("One integer.").trim(), "&lt;");
}

#[test]
fn copied_letters_have_no_quotes() {
    for (rule, letters) in [
        ("consists of A and B.", "AB"),
        ("consists of #, A, and B.", "#AB"),
    ] {
        let text = format!("Constraints\n1≤∣S∣≤9\nS {rule}\nInput\nS\nOutput\nPrint it.");
        let statement = read(&text, &["BA"]).unwrap();
        assert_whole(&statement, &format!("S: string(1..9, \"{letters}\")"));
    }
    let statement = read("Output\nThe absolute error may be 10−6.", &[]).unwrap();
    assert_eq!(statement.tolerance, Some(1e-6));
}

#[test]
fn a_flattened_subscript_is_reported() {
    let text = "Input\nThe first line contains n (1≤n≤9).\nThe next line contains n integers a1,…,an (1≤ai≤min(n,103); ai≤ai+1).";
    let statement = read(text, &["2\n1 2"]).unwrap();
    assert_eq!(
        bare(&statement),
        "n: 1..9; a: ints(n, 1..min(n, 1000), sorted)"
    );
    assert!(statement.unread[0].starts_with("`ai+1` was read as a_{i+1}"));
    assert_eq!(statement.other_readings, None);
}

#[test]
fn a_flattened_power_is_also_read_as_a_number_unless_a_sample_is_beyond_that() {
    let text = "Constraints\n1≤N≤105\n1≤K≤109\nInput\nN K\nOutput\nPrint it.";
    let accepts = |sample: &str, input: &str| {
        let readings = read(text, &[sample]).unwrap().other_readings.unwrap();
        readings
            .iter()
            .all(|reading| crate::accepts(reading, &[input]))
    };
    assert!(accepts("1 2", "105 109"));
    assert!(!accepts("1 2", "106 1") && !accepts("1 2", "1 110"));
    assert!(accepts("1 500", "1 1000000000") && !accepts("1 500", "106 1"));
}
