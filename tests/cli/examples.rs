//! Each example submission gets the verdict that its first line names, warm and cold.

use std::fs;

use crate::common::*;

fn check_examples(problem: &str) {
    let tools = [
        ("c", "gcc"),
        ("cpp", "g++"),
        ("java", "javac"),
        ("py", "python3"),
        ("js", "node"),
        ("rs", "rustc"),
        ("go", "go"),
        ("kt", "kotlinc"),
    ];
    for entry in fs::read_dir(in_repository(&format!("examples/{problem}"))).unwrap() {
        let path = entry.unwrap().path();
        let (_, tool) = tools
            .iter()
            .find(|(ending, _)| path.extension().unwrap() == *ending)
            .unwrap();
        if !has(tool) {
            continue;
        }
        let source = fs::read_to_string(&path).unwrap();
        let verdict = source
            .split_once("expect: ")
            .unwrap()
            .1
            .split('.')
            .next()
            .unwrap();
        // A slow machine must not change a verdict, so only a timeout is looked for under a tight limit.
        let budget = match verdict {
            "AC" => "--cases 25 --time-limit 20s",
            "TLE" => "--cases 100 --time-limit 500ms",
            _ => "--cases 1500 --time-limit 20s",
        };
        let line = format!("run {problem} {path:?} --seed 1 --no-shrink {budget}");
        let [warm, cold] =
            ["", "--cold"].map(|mode| Sandbox::new().result(&format!("{line} {mode}")));
        assert_verdict(&warm, verdict);
        assert_verdict(&cold, verdict);
        assert_eq!(note(&warm, "cold-fallback"), None, "{path:?}");
        if verdict != "TLE" {
            assert_eq!(warm["cases"], cold["cases"], "{path:?}");
        }
    }
}

#[test]
fn baby_shark_examples_get_their_verdicts() {
    check_examples("baby-shark");
}

#[test]
fn teen_shark_examples_get_their_verdicts() {
    check_examples("teen-shark");
}
