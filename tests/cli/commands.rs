//! The smaller commands, and requests that cannot be carried out.

use crate::common::*;

#[test]
fn gen_writes_the_cases_that_it_prints_with_their_answers() {
    let sandbox = Sandbox::new();
    sandbox
        .run("gen 아기상어 --seed 5 --case 2 --count 3 --strategy uniform --out cases")
        .exits(0);
    assert_eq!(sandbox.names("cases").len(), 6);
    let board = sandbox
        .run("gen 16236 --seed 5 --case 4 --strategy uniform")
        .stdout;
    assert_eq!(sandbox.read("cases/uniform-5-0004.in"), board);
    let answer = sandbox
        .shell("sharkfuzz solve baby-shark < cases/uniform-5-0004.in")
        .stdout;
    assert_eq!(sandbox.read("cases/uniform-5-0004.ans"), answer);
    let case = &sandbox
        .run("gen baby-shark --seed 5 --case 4 --strategy uniform --json")
        .json()["cases"][0];
    assert!(case["input"] == board && case["answer"] == answer);
}

#[test]
fn gen_overwrites_nothing() {
    let sandbox = Sandbox::new();
    sandbox.write("cases/uniform-5-0000.in", "mine");
    sandbox
        .run("gen baby-shark --seed 5 --strategy uniform --out cases")
        .exits(2);
    assert_eq!(sandbox.read("cases/uniform-5-0000.in"), "mine");
}

#[test]
fn every_listed_strategy_gives_valid_boards() {
    let sandbox = Sandbox::new();
    let listing = sandbox.run("problems --json").json();
    assert_eq!(listing["problems"].as_array().unwrap().len(), 2);
    for problem in listing["problems"].as_array().unwrap() {
        for strategy in problem["strategies"].as_array().unwrap() {
            let (problem, strategy) = (text(&problem["name"]), text(&strategy["name"]));
            let generate = format!(
                "sharkfuzz gen {problem} --strategy {strategy} --seed 1 --count 20 --out {problem}"
            );
            sandbox
                .shell(&format!(
                    "{generate} && sharkfuzz validate --strict {problem} {problem}/{strategy}-*.in"
                ))
                .exits(0);
        }
    }
}

#[test]
fn an_explanation_ends_with_the_answer() {
    let sandbox = Sandbox::new();
    sandbox.write("board", "3\n9 0 2\n3 0 0\n1 0 1\n");
    let answer = sandbox.run("solve baby-shark board").stdout;
    let explanation = sandbox
        .run("solve baby-shark board --explain")
        .exits(0)
        .says("(3, 3)")
        .stdout;
    assert!(explanation.ends_with(&format!("\n{answer}")) && !explanation.contains('\x1b'));
}

#[test]
fn misspelt_names_get_suggestions() {
    let requests = [
        ("gen baby-shrak", "did you mean `baby-shark`"),
        (
            "gen baby-shark --strategy unifrom",
            "did you mean `uniform`",
        ),
        ("run baby-shark --cmd true --expect TEL", "TLE"),
        (
            "run baby-shark --cmd true --lang pyhton",
            "did you mean `python`",
        ),
        ("shrnk", "shrink"),
    ];
    for (line, suggestion) in requests {
        Sandbox::new().run(line).exits(2).says(suggestion);
    }
}

#[test]
fn running_no_case_is_never_a_success() {
    let sandbox = Sandbox::new();
    for flags in [
        "--cases 0",
        "--time 0s",
        "--jobs 0",
        "--shard 0/2",
        "--cases 1 --shard 2/2",
    ] {
        sandbox
            .run(&format!("run baby-shark --cmd true {flags}"))
            .exits(2);
    }
}

#[test]
fn an_error_is_one_json_object_too() {
    let output = Sandbox::new()
        .run("run baby-shark absent.cpp --json")
        .exits(2);
    assert_contains(text(&output.json()["error"]), "absent.cpp");
}

#[test]
fn completions_and_the_man_page_know_the_flags() {
    let sandbox = Sandbox::new();
    for shell in ["bash", "zsh", "fish"] {
        sandbox
            .run(&format!("completions {shell}"))
            .exits(0)
            .says("no-shrink");
    }
    sandbox
        .shell("sharkfuzz completions bash | bash -n")
        .exits(0);
    sandbox
        .run("man")
        .exits(0)
        .says(".TH sharkfuzz 1")
        .says("\\-\\-no\\-shrink");
}
