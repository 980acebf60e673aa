use std::fs;
use std::path::Path;

use super::*;

/// The name, board and answer of each case in a folder of outside cases, if that is present.
pub fn outside_cases(folder: &str) -> Vec<(String, Board, u32)> {
    let shared = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared");
    let Ok(files) = fs::read_dir(shared.join(folder).join("baby-shark")) else {
        eprintln!("skipped: no {folder} folder");
        return Vec::new();
    };
    let read = |path: &Path| fs::read_to_string(path).unwrap();
    let cases: Vec<_> = files
        .map(|file| file.unwrap().path())
        .filter(|path| path.extension().is_some_and(|extension| extension == "in"))
        .map(|path| {
            let name = path.file_stem().unwrap().to_string_lossy().into_owned();
            let answer = read(&path.with_extension("ans")).trim().parse().unwrap();
            (name, BabyShark.parse(&read(&path)).unwrap(), answer)
        })
        .collect();
    assert!(!cases.is_empty());
    cases
}

#[test]
fn both_solvers_give_every_known_answer() {
    for (name, board, answer) in ["samples", "pitfalls"].into_iter().flat_map(outside_cases) {
        assert_eq!(reference::solve(&board), answer, "{name}");
        assert_eq!(plain::solve(&board), answer, "{name}");
    }
}

#[test]
fn both_solvers_agree_on_generated_boards_and_those_read_back_as_printed() {
    let cases = std::env::var("SHARKFUZZ_AGREEMENT_CASES").map_or(2_000, |k| k.parse().unwrap());
    let strategies = BabyShark.strategies().len() as u64;
    for case in 0..cases {
        let (strategy, number) = ((case % strategies) as usize, case / strategies);
        let board = generate::generate(strategy, CaseId { seed: 1, number });
        assert_eq!(reference::solve(&board), plain::solve(&board), "{board}");
        assert_eq!(BabyShark.parse(&board.to_string()), Ok(board));
    }
}
