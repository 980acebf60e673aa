use serde_json::Value;

use crate::common::{Sandbox, assert_note, assert_verdict, text};
use crate::double::{PROBLEM, c};

/// A folder `cases` with the inputs 1 to `last`.
pub fn with_cases(last: u32) -> Sandbox {
    let sandbox = Sandbox::new();
    for n in 1..=last {
        sandbox.write(&format!("cases/t{n}.in"), format!("{n}\r\n"));
        sandbox.write(&format!("cases/t{n}.out"), format!("{}\r\n", 2 * n));
    }
    sandbox
}

fn verdicts(result: &Value) -> Vec<&str> {
    let cases = result["case_results"].as_array().unwrap().iter();
    cases
        .map(|case| case["verdict"].as_str().unwrap_or("-"))
        .collect()
}

#[test]
fn every_case_gets_its_own_verdict_time_and_memory() {
    let sandbox = with_cases(10);
    sandbox.write("a.c", c("if (n == 3) n++; if (n == 10) abort();"));
    let line = format!("judge {PROBLEM} a.c --corpus cases");
    let result = sandbox.result(&line);
    assert_verdict(&result, "WA");
    assert_eq!(verdicts(&result).join(" "), "AC AC WA AC AC AC AC AC AC RE");
    assert_eq!(
        (&result["cases"], text(&result["failure"]["input"])),
        (&3.into(), "3\n")
    );
    assert!(result["case_results"][0]["memory_bytes"].as_u64().unwrap() > 0);
    sandbox
        .run(&line)
        .exits(1)
        .says("t10.in  RE ")
        .says("passed 8 of 10 cases");
}

#[test]
fn a_program_that_always_hangs_is_given_up_on() {
    let sandbox = with_cases(6);
    sandbox.write("a.c", c("while (n > 1);"));
    let result = sandbox.result(&format!(
        "judge {PROBLEM} a.c --corpus cases --time-limit 100ms"
    ));
    assert_eq!(verdicts(&result).join(" "), "AC TLE TLE TLE - -");
    assert_note(&result, "stopped-early", "3 timeouts");
}

#[test]
fn a_folder_of_programs_gets_a_table() {
    let sandbox = with_cases(3);
    sandbox.write("all/right.c", c(""));
    sandbox.write("all/wrong.c", c("n %= 3;"));
    sandbox.write("all/broken.c", "int main( {");
    sandbox.write("all/notes.md", "");
    let judged = sandbox.run(&format!("judge {PROBLEM} all --corpus cases"));
    judged
        .exits(1)
        .says("broken.c  CE\n")
        .says("right.c   AC       3/3")
        .says("wrong.c   WA       2/3");
}

#[test]
fn the_default_cases_are_the_saved_failures_and_then_the_corpus() {
    let sandbox = Sandbox::new();
    sandbox.write(
        "sharkfuzz-out/teen-shark/old.in",
        sandbox.run("gen teen-shark").stdout,
    );
    sandbox.write("sharkfuzz-out/teen-shark/old.ans", "an outdated answer");
    let result = sandbox.result("judge teen-shark @/examples/teen-shark/correct.cpp");
    assert_verdict(&result, "AC");
    assert!(text(&result["case_results"][0]["name"]).ends_with("old.in"));
    assert!(text(&result["case_results"][1]["name"]).starts_with("corpus case 001-"));
}

#[test]
fn shards_split_the_cases() {
    let sandbox = with_cases(7);
    let names = ["1/2", "2/2"].map(|shard| {
        let result = sandbox.result(&format!(
            "judge {PROBLEM} --cmd cat --corpus cases --shard {shard}"
        ));
        let cases = result["case_results"].as_array().unwrap().iter();
        cases
            .map(|case| text(&case["name"]).to_owned())
            .collect::<Vec<_>>()
    });
    let mut names = names.concat();
    names.sort();
    assert_eq!(names, Vec::from_iter((1..=7).map(|n| format!("t{n}.in"))));
}

#[test]
fn a_bad_folder_blames_no_program() {
    let sandbox = Sandbox::new();
    let judge = "judge baby-shark --cmd 'echo 1' --corpus cases";
    sandbox.run(judge).exits(2).says("cannot read cases");
    sandbox.write("cases/notes.txt", "");
    sandbox.run(judge).exits(2).says("has no cases");
    sandbox.write("cases/a.in", "2 9 1 0 0");
    sandbox.run(judge).exits(0).says("a.ans is missing");
    sandbox.write("cases/a.ans", "5");
    sandbox.run(judge).exits(2).says("a.ans is wrong");
    sandbox.write("cases/a.in", "2 9 9 0 0");
    sandbox.run(judge).exits(2).says("a.in: line 1, column 5");
}
