//! Boards as people type or paste them.

use crate::common::*;

const BABY: &str = "3\n9 0 2\n3 0 0\n1 0 1\n";
const TEEN: &str = "1 7 2 1 3 1 4 1\n5 1 6 1 7 1 8 1\n9 1 10 1 11 1 12 1\n13 1 14 1 15 1 16 1\n";

fn spellings(clean: &str) -> Vec<Vec<u8>> {
    let with_bom = format!("\u{feff}{clean}");
    let texts = [
        clean.replace('\n', "\r\n"),
        clean.replace(' ', "\t"),
        clean.replace(' ', "\u{a0}"),
        format!("\n{}", clean.replace('\n', " \n\n")),
        clean.replace('\n', " "),
        clean.trim_end().into(),
        with_bom.clone(),
    ];
    let utf16 = [u16::to_le_bytes, u16::to_be_bytes]
        .map(|order| with_bom.encode_utf16().flat_map(order).collect());
    texts
        .into_iter()
        .map(String::into_bytes)
        .chain(utf16)
        .collect()
}

#[test]
fn every_spelling_reaches_the_program_as_the_clean_board() {
    let sandbox = Sandbox::new();
    for (problem, clean) in [("baby-shark", BABY), ("teen-shark", TEEN)] {
        sandbox.write("board", clean);
        sandbox
            .run(&format!("validate {problem} board --strict"))
            .exits(0);
        for spelling in spellings(clean) {
            sandbox.write("board", spelling);
            sandbox.run(&format!("validate {problem} board")).exits(0);
            sandbox
                .run(&format!("validate {problem} board --strict"))
                .exits(1)
                .says("line ");
            let result = sandbox.result(&format!(
                "shrink {problem} --cmd cat --input board --no-shrink"
            ));
            assert_eq!(result["failure"]["actual"], clean);
        }
    }
}

#[test]
fn a_wrong_board_gets_its_line_and_column() {
    let boards = [
        (
            "baby-shark",
            BABY.replace("3 0 0", "3 9 0"),
            "line 3, column 3",
        ),
        ("baby-shark", BABY.replace('2', "7"), "line 2, column 5"),
        ("baby-shark", BABY.replace(" 1\n", ""), "line 4"),
        ("baby-shark", format!("{BABY}0\n"), "line 5, column 1"),
        ("baby-shark", TEEN.into(), "teen-shark"),
        ("teen-shark", TEEN.replace("16", "15"), "line 4, column 16"),
        ("teen-shark", BABY.into(), "baby-shark"),
        ("teen-shark", String::new(), "line 1, column 1"),
    ];
    let sandbox = Sandbox::new();
    for (problem, board, message) in boards {
        sandbox.write("board", board);
        sandbox
            .run(&format!("validate {problem} board"))
            .exits(1)
            .says(message);
        sandbox
            .run(&format!("solve {problem} board"))
            .exits(2)
            .says("board: line")
            .says(message);
    }
}

#[test]
fn a_huge_or_endless_board_is_refused() {
    let sandbox = Sandbox::new();
    sandbox.write("huge", format!("{BABY}{}", " ".repeat(1 << 20)));
    sandbox
        .run("validate baby-shark huge")
        .exits(1)
        .says("too large");
    sandbox
        .run("solve baby-shark /dev/zero")
        .exits(2)
        .says("too large");
    sandbox
        .shell("yes 0 | sharkfuzz solve teen-shark")
        .exits(2)
        .says("too large");
}
