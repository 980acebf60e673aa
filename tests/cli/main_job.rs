//! From a real submission to a small board that breaks it.

use std::fs;

use crate::common::*;

const BFS_ORDER: &str = "@/examples/baby-shark/bfs_order.rs";

#[test]
fn the_reference_gives_every_published_answer() {
    let folders = ["samples", "pitfalls"]
        .map(|kind| ["baby-shark", "teen-shark"].map(|problem| (kind, problem)));
    for (kind, problem) in folders.concat() {
        let Some(folder) = shared(&format!("{kind}/{problem}")) else {
            return;
        };
        let paths = fs::read_dir(folder)
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let inputs: Vec<_> = paths
            .filter(|path| path.extension().is_some_and(|it| it == "in"))
            .collect();
        assert!(!inputs.is_empty());
        for input in inputs {
            let answer = Sandbox::new()
                .run(&format!("solve {problem} {input:?}"))
                .exits(0)
                .stdout;
            assert_eq!(
                answer.trim(),
                fs::read_to_string(input.with_extension("ans"))
                    .unwrap()
                    .trim()
            );
        }
    }
}

#[test]
fn the_published_cpp_program_passes() {
    if let Some(program) = shared("originals/teen_shark.cpp").filter(|_| has("g++")) {
        let output = Sandbox::new().run(&format!("run teen-shark {program:?} --cases 2000"));
        output.exits(0).says("passed 2,000 cases");
    }
}

#[test]
fn the_published_java_program_ignores_its_input_because_of_one_line() {
    let Some(program) = shared("originals/BJ_G5_16236_아기상어.java").filter(|_| has("javac"))
    else {
        return;
    };
    let sandbox = Sandbox::new();
    let result = sandbox.result(&format!("run baby-shark '{}'", program.display()));
    assert_verdict(&result, "WA");
    assert_eq!(result["failure"]["input"], "2\n9 0\n0 0\n");
    assert_note(&result, "ignores-input", "always prints 39");
    let source = fs::read_to_string(program).unwrap();
    let kept: Vec<_> = source
        .lines()
        .filter(|line| !line.contains("new StringReader("))
        .collect();
    sandbox.write("mended.java", kept.join("\n"));
    sandbox
        .run("run baby-shark mended.java --cases 1000")
        .exits(0);
}

#[test]
fn the_search_order_mistake_is_shrunk_to_its_minimum_and_named() {
    let sandbox = Sandbox::new();
    let result = sandbox.result(&format!("run baby-shark {BFS_ORDER} --seed 3 --no-corpus"));
    let cells: Vec<_> = text(&result["failure"]["input"])
        .split_whitespace()
        .collect();
    let fish = cells[1..]
        .iter()
        .filter(|cell| !["0", "9"].contains(cell))
        .count();
    assert_eq!((cells[0], fish), ("3", 4));
    assert_note(&result, "likely-cause", "first");
    sandbox
        .run(&format!(
            "validate baby-shark --strict {}",
            result["failure"]["file"]
        ))
        .exits(0);
    sandbox.shell(text(&result["failure"]["replay"])).exits(1);
}

#[test]
fn an_unrelated_bug_gets_no_cause() {
    let sandbox = Sandbox::new();
    sandbox.write_script(
        "odd",
        "a=$(sharkfuzz solve baby-shark); echo $((a % 7 == 3 ? a + 2 : a))",
    );
    let result = sandbox.result("run baby-shark odd --seed 1 --shrink-runs 60");
    assert_verdict(&result, "WA");
    assert_eq!(note(&result, "likely-cause"), None);
}

#[test]
fn the_number_of_jobs_changes_nothing() {
    for (problem, program) in [
        ("baby-shark", BFS_ORDER),
        ("teen-shark", "@/examples/teen-shark/short_jump.rs"),
    ] {
        let outcome = |jobs| {
            let line = format!("run {problem} {program} --seed 11 --no-corpus --jobs {jobs}");
            let result = Sandbox::new().result(&line);
            assert_verdict(&result, "WA");
            let failure = ["original_input", "input", "shrink_runs"]
                .map(|field| result["failure"][field].clone());
            (result["cases"].clone(), failure)
        };
        let alone = outcome(1);
        assert_eq!([outcome(2), outcome(7)], [alone.clone(), alone]);
    }
}
