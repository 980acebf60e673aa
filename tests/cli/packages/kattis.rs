use super::contents;
use crate::common::*;

const LIMITED: &str = "limits:\n  time_limit: 2";

#[test]
fn stored_tests_alone_are_run_and_an_invalid_one_accuses_nobody() {
    let sandbox = Sandbox::with_programs();
    sandbox.kattis("p", "name: Double\nlimits:\n  time_multiplier: 3");
    let more = [
        ("data/secret/invalid.in", "500"),
        ("data/secret/invalid.ans", "0"),
        ("input_validators/format.viva", "<n>"),
        (
            "submissions/accepted/a.py",
            "#!/usr/bin/env python2\nprint 1",
        ),
    ];
    sandbox.package("p", &more);
    let run = sandbox.run("run p right.sh --json").exits(0);
    let result = run
        .says("invalid.in is left out")
        .says("3 times their")
        .result();
    assert_eq!(result["slowest"]["limit_seconds"], 1.0);
    assert_note(&result, "left-out", "format.viva");
    assert_note(&result, "left-out", "a.py: Python 2");
    assert_note(&result, "weak-pass", "stored tests");
    // The stored answers will do where no reference does.
    std::fs::remove_dir_all(sandbox.path("p/submissions")).unwrap();
    let failure = sandbox.result("run p wrong.sh --no-shrink")["failure"].take();
    assert_eq!(failure["origin"], "test data/secret/group/large.in");
    sandbox.shell(text(&failure["replay"])).exits(1);
}

#[test]
fn the_default_comparison_follows_its_flags() {
    let sandbox = Sandbox::new();
    sandbox.package(
        "p",
        &[("data/secret/1.in", "1"), ("data/secret/1.ans", "Yes 1000")],
    );
    for (flags, output, verdict) in [
        ("", "YES  1000", "AC"),
        ("case_sensitive", "YES 1000", "WA"),
        ("space_change_sensitive", "yes 1000", "AC"),
        ("space_change_sensitive", "Yes  1000", "WA"),
        ("float_relative_tolerance 1e-2", "Yes 1009", "AC"),
        ("float_absolute_tolerance 1e-2", "Yes 1009", "WA"),
        ("float_tolerance 1e-2", "Yes 1011", "WA"),
    ] {
        sandbox.write(
            "p/problem.yaml",
            format!("validator_flags: {flags}\n{LIMITED}"),
        );
        let result = sandbox.result(&format!("judge p --cmd 'echo \"{output}\"'"));
        assert_eq!(result["verdict"], verdict, "{flags}: {output}");
    }
}

#[test]
fn an_output_validator_is_a_folder_with_arguments_and_a_message() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::with_programs();
    sandbox.kattis(
        "p",
        &format!("problem_format_version: 2025-09\nconstants: {{TWO: 2}}\n{LIMITED}"),
    );
    let main = "import sys, rule\nn, said = int(open(sys.argv[1]).read()), input()\n\
                if said == str(rule.of(n)): sys.exit(int(sys.argv[4]))\n\
                open(sys.argv[3] + 'judgemessage.txt', 'w').write('not the double')\nsys.exit(43)";
    let more = [
        ("output_validator/main.py", main),
        ("output_validator/rule.py", "def of(n): return {{TWO}} * n"),
        ("data/test_group.yaml", "output_validator_args: ['42']"),
        ("data/secret/group/large.ans", "no output looks like this"),
    ];
    sandbox.package("p", &more);
    let before = contents(&sandbox.path("p"));
    sandbox.run("judge p right.sh").exits(0);
    sandbox
        .run("judge p wrong.sh")
        .exits(1)
        .says("not the double");
    assert_eq!(contents(&sandbox.path("p")), before);
    sandbox.write("p/data/test_group.yaml", "output_validator_args: ['0']");
    sandbox
        .run("judge p right.sh")
        .exits(2)
        .says("not 42 or 43");
}

#[test]
fn a_validator_is_built_by_its_script_and_gets_its_groups_arguments() {
    let sandbox = Sandbox::with_programs();
    sandbox.kattis("p", LIMITED);
    let more = [
        ("input_validators/built/build", "#!/bin/sh\necho 42 > code"),
        (
            "input_validators/built/run",
            "#!/bin/sh\nread n; [ $n -le $1 ] && exit $(cat ${0%/*}/code)",
        ),
        ("data/testdata.yaml", "input_validator_flags: 100"),
        ("data/secret/a/testdata.yaml", "input_validator_flags: 10"),
        ("data/secret/a/over.in", "11"),
    ];
    sandbox.package("p", &more);
    let run = sandbox.run("judge p right.sh").exits(0);
    run.says("over.in is left out").says("passed 2 cases");
    assert!(!sandbox.path("p/input_validators/built/code").exists());
}

#[test]
fn bapctools_plans_tests_and_its_seeded_generators_search() {
    let sandbox = Sandbox::with_programs();
    sandbox.kattis("p", LIMITED);
    std::fs::remove_dir_all(sandbox.path("p/data")).unwrap();
    let plan = "data:\n  sample:\n    data:\n      - ~: {in: '3', ans: '6'}\n  secret:\n    data:\n      \
                copied: {copy: manual/a}\n      written: {generate: 'write.sh {name} {count}', count: 4..=5}\n      \
                random: random.sh \"{seed:1}\"";
    let more = [
        ("generators/generators.yaml", plan),
        ("generators/manual/a.in", "9"),
        ("generators/write.sh", "echo $2 > $1.in"),
        ("generators/random.sh", "echo $(($1 % 100 + 1))"),
    ];
    sandbox.package("p", &more);
    let judged = sandbox.run("judge p right.sh").exits(0);
    judged.says("data/secret/written-5").says("passed 5 cases");
    let result = sandbox.result("run p wrong.sh --no-corpus --seed 1 --cases 40 --no-shrink");
    assert_verdict(&result, "WA");
}
