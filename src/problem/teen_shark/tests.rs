use std::fs;
use std::path::Path;

use super::*;

/// Names, boards and answers from a folder beside the checkout; none if it is absent.
pub fn shared_cases(folder: &str) -> Vec<(String, Board, u8)> {
    let folder =
        Path::new(env!("CARGO_MANIFEST_DIR")).join(format!("../shared/{folder}/teen-shark"));
    let Ok(entries) = fs::read_dir(&folder) else {
        eprintln!("skipped: {} is absent", folder.display());
        return Vec::new();
    };
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let cases: Vec<_> = entries
        .map(|entry| entry.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let answer = read(&path.with_extension("ans")).trim().parse().unwrap();
            (name, parse::parse(&read(&path)).unwrap(), answer)
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn both_solvers_give_the_known_answers() {
    for (name, board, answer) in ["samples", "pitfalls"].into_iter().flat_map(shared_cases) {
        assert_eq!(solve(&board).score, answer, "{name}");
        assert_eq!(plain::solve(&board), u32::from(answer), "{name}");
    }
}

#[test]
fn both_solvers_agree_on_generated_boards() {
    let cases = std::env::var("SHARKFUZZ_AGREEMENT_CASES").map_or(3000, |n| n.parse().unwrap());
    for number in 0..cases {
        let strategy = number as usize % generate::STRATEGIES.len();
        let board = generate::generate(strategy, CaseId { seed: 7, number });
        assert_eq!(Board::new(*board.fish()), Ok(board));
        assert_eq!(
            plain::solve(&board),
            u32::from(solve(&board).score),
            "{board}"
        );
    }
}

pub fn mistake_named(name: &str) -> usize {
    let position = mistakes::all().iter().position(|it| it.name == name);
    position.unwrap_or_else(|| panic!("no mistake is named {name}"))
}
