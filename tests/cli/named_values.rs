//! A counterexample in the terms of its description.

use serde_json::json;

use crate::scripted::{RUN, problem};

const TESTS: &str = "input = 't: 1..5; repeat t { n: 1..9 }'";

#[test]
fn the_report_names_the_values_and_the_test_that_fails() {
    let reference = "read t; while read n; do echo $n; done";
    let keeps_sum = "read t; while read n; do echo $((s += n)); echo sum $s >&2; done";
    let sandbox = problem(TESTS, &[("reference", reference), ("program", keeps_sum)]);
    (sandbox.run(RUN).exits(1))
        .says("Values    t = 2, (n = 1), (n = 1)")
        .says("Test      2 of 2 fails (n = 1). It passes on its own")
        .says("Standard error\n  sum 1\n  sum 2");
}

#[test]
fn the_failing_test_is_found_in_an_input_that_was_not_shrunk() {
    let reference = "read t; while read n; do echo $n; done";
    let misses_seven = "read t; while read n; do echo $((n % 7)); done";
    let sandbox = problem(
        TESTS,
        &[("reference", reference), ("program", misses_seven)],
    );
    sandbox.write("tests/1.in", "4\n1\n7\n8\n2\n");
    let result = sandbox.result("run p.toml program --samples tests --no-shrink");
    let test = json!({ "number": 2, "of": 4, "passes_alone": false });
    assert_eq!(result["failure"]["test"], test);
}

#[test]
fn the_rounds_of_a_list_are_not_called_tests() {
    let sum = "read t; while read n; do : $((s += n)); done; echo $s";
    let last = "tail -n 1";
    let sandbox = problem(TESTS, &[("reference", sum), ("program", last)]);
    let failure = &sandbox.result(RUN)["failure"];
    assert_eq!(failure["input"], "2\n1\n1\n");
    assert!(failure["test"].is_null());
}
