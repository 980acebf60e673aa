//! A statement in place of a description: what is taken from it, and what it vouches for.

use crate::common::{Sandbox, assert_contains, assert_doubt, assert_verdict, note, text};

const STRESS: &str = "stress first second --seed 1 --cases 60 --no-fix";
const UNREAD: &str = "The number of pebbles never ends in a digit that the raven dislikes.";

/// The statement of a problem whose answer is `X`, with more of its rules and of its output.
fn statement(rule: &str, output: &str) -> String {
    format!(
        "# Pebbles

Time Limit: 3 sec / Memory Limit: 512 MB

### Problem Statement

A raven has $X$ pebbles. Print how many it has.

### Constraints

- $1 \\leq X \\leq 50$
- $X$ is an integer.
{rule}

### Input

The input is given from Standard Input in the following format:

```
$X$
```

### Output

Print the answer. {output}

### Sample Input 1

```
4
```

### Sample Output 1

```
4
```
"
    )
}

/// `first` is wrong from 7 on.
fn pebbles(rule: &str, output: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write_script("first", "read x; echo $((x < 7 ? x : 0))");
    sandbox.write_script("second", "read x; echo $x");
    sandbox.write("page.md", statement(rule, output));
    sandbox
}

#[test]
fn a_statement_that_is_read_whole_vouches() {
    let sandbox = pebbles("", "");
    let result = sandbox.result(&format!("{STRESS} --statement page.md"));
    assert_verdict(&result, "WA");
    assert_eq!(result["failure"]["input"], "7\n");
    assert_contains(text(&result["description"]), "1..50");
    assert_eq!(result["unread"], serde_json::json!([]));
    sandbox.shell(text(&result["failure"]["replay"])).exits(1);
}

#[test]
fn a_pasted_statement_is_saved_for_the_replay() {
    let sandbox = pebbles("", "");
    let pasted = sandbox.shell(&format!(
        "sharkfuzz {STRESS} --statement - --json < page.md"
    ));
    let result = pasted.exits(1).says("The statement is saved as").result();
    std::fs::remove_file(sandbox.path("page.md")).unwrap();
    sandbox.shell(text(&result["failure"]["replay"])).exits(1);
    let both = sandbox.run(&format!("{STRESS} --statement - --input -"));
    both.exits(2).says("cannot both come from standard input");
}

#[test]
fn an_unread_sentence_is_quoted_until_a_rule_is_assumed() {
    let sandbox = pebbles(&format!("- {UNREAD}"), "");
    let stress = format!("{STRESS} --statement page.md");
    let result = sandbox.result(&stress);
    assert_doubt(&result, "input-legal", UNREAD);
    assert_contains(text(&result["unread"][0]), UNREAD);
    let assumed = sandbox.result(&format!("{stress} --assume 'X % 10 != 7'"));
    assert_verdict(&assumed, "WA");
    assert_eq!(assumed["failure"]["input"], "8\n");
    let described = sandbox.run("describe --statement page.md").exits(0);
    described.says("1..50").says("# not understood: The number");
    sandbox.run("gen --statement page.md").exits(0).says(UNREAD);
}

#[test]
fn a_generator_vouches_beside_a_statement_that_is_read_in_part() {
    let sandbox = pebbles(&format!("- {UNREAD}"), "");
    sandbox.write_script("gen", "echo $(($1 % 2 + 8))");
    let result = sandbox.result(&format!("{STRESS} --generator gen --statement page.md"));
    assert_verdict(&result, "WA");
}

#[test]
fn another_answer_is_in_doubt_and_a_crash_is_not() {
    let sandbox = pebbles(
        "",
        "If there are multiple solutions, you may print any of them.",
    );
    let stress = format!("{STRESS} --statement page.md");
    // The reference need not print the sample's answer either.
    sandbox.write_script("second", "read x; echo -$x");
    assert_doubt(&sandbox.result(&stress), "several-answers", "--checker");
    sandbox.write_script("check", "[ $(tr -d - < $2) = $(cat $1) ]");
    assert_verdict(&sandbox.result(&format!("{stress} --checker check")), "WA");
    sandbox.write_script("first", "read x; [ $x -lt 7 ] && echo $x");
    assert_verdict(&sandbox.result(&stress), "RE");
}

#[test]
fn whether_there_is_an_answer_is_certain_among_several() {
    let output =
        "If there are multiple solutions, print any of them. If there is none, print `No`.";
    let sandbox = pebbles("", output);
    let stress = format!("{STRESS} --statement page.md");
    sandbox.write_script("first", "read x; [ $x -lt 7 ] && echo 0 || echo No");
    let result = sandbox.result(&stress);
    assert_verdict(&result, "WA");
    assert_eq!(result["failure"]["input"], "7\n");

    // A checker may take any case.
    sandbox.write_script("second", "read x; [ $x -lt 7 ] && echo $x || echo NO");
    assert_doubt(&sandbox.result(&stress), "several-answers", "--checker");

    // The reference is held to the samples in this.
    sandbox.write_script("second", "echo No");
    sandbox.run(&stress).exits(2);
}

#[test]
fn flags_and_problem_files_win_over_a_statement() {
    let sandbox = pebbles(
        "",
        "An absolute or relative error of at most $10^{-2}$ is accepted.",
    );
    sandbox.write_script("first", "read x; echo $x.001");
    let limit = |command: &str| {
        let result = sandbox.result(&format!("{command} --cases 20"));
        assert_verdict(&result, "AC");
        result["slowest"]["limit_seconds"].as_f64()
    };
    let stress = "stress first second --statement page.md";
    assert_eq!(limit(stress), Some(3.0));
    assert_eq!(limit(&format!("{stress} --time-limit 4s")), Some(4.0));
    sandbox
        .run(&format!("{stress} --tolerance 1e-9 --no-fix"))
        .exits(1);
    let keys = "statement = 'page.md'\nreference = 'second'\n";
    sandbox.write("p.toml", keys);
    assert_eq!(limit("run p.toml first"), Some(3.0));
    sandbox.write("p.toml", format!("{keys}time_limit = '2s'\ninput = '4..5'"));
    assert_eq!(limit("run p.toml first"), Some(2.0));
    sandbox.shell("echo 9 | sharkfuzz validate p.toml").exits(1);
}

#[test]
fn stress_finds_a_statement_unless_it_has_other_rules() {
    let sandbox = pebbles("", "");
    sandbox.write("statement.pdf", "%PDF-1.4");
    sandbox.write("problem.md", sandbox.read("page.md"));
    let found = sandbox.run(STRESS).exits(1);
    found.says("Using the statement problem.md");
    let described = sandbox.result(&format!("{STRESS} --describe 1..3"));
    assert_verdict(&described, "AC");
    let named = sandbox.run(&format!("{STRESS} --statement statement.pdf"));
    named.exits(2).says("statement.pdf is not text");
}

#[test]
fn without_a_layout_the_samples_are_a_guess() {
    let sandbox = pebbles("", "");
    sandbox.write("page.md", "A raven sorts its pebbles.\n");
    let stress = format!("{STRESS} --statement page.md");
    let bare = sandbox.run(&stress).exits(2);
    bare.says("was not found in page.md").says("--describe");
    sandbox.write("1.in", "6\n");
    sandbox.write_script("first", "read x; echo $((x == 6 ? x : 0))");
    let result = sandbox.result(&stress);
    assert_doubt(&result, "input-legal", "--assume");
    assert_eq!(note(&result, "guessed-input"), None);
}

#[test]
fn an_interactive_statement_asks_for_an_interactor() {
    let sandbox = pebbles("", "This is an interactive problem.");
    let run = sandbox.run(&format!("{STRESS} --statement page.md"));
    run.exits(2)
        .says("page.md says that the problem is interactive");
}

#[test]
fn rules_stand_for_the_problem_of_gen_and_validate() {
    let sandbox = pebbles("", "");
    sandbox.write("a.txt", "50\n");
    sandbox.run("validate --statement page.md a.txt").exits(0);
    let assumed = sandbox.run("validate --statement page.md --assume 'X < 50' a.txt");
    assumed.exits(1).says("a.txt: invalid");
    sandbox.run("validate --describe 1..9 a.txt").exits(1);
    let made = sandbox.run("gen --statement page.md --assume 'X == 4' --seed 1");
    assert_eq!(made.exits(0).stdout, "4\n");
    assert_eq!(
        sandbox.run("gen --describe 7 --seed 1").exits(0).stdout,
        "7\n"
    );
}

#[test]
fn new_saves_the_statement_and_what_was_read() {
    for (rule, code) in [(String::new(), 1), (format!("- {UNREAD}"), 3)] {
        let sandbox = pebbles(&rule, "");
        sandbox
            .shell("sharkfuzz new raven --statement - < page.md")
            .exits(0);
        assert_eq!(sandbox.read("raven/statement.txt"), sandbox.read("page.md"));
        assert_contains(&sandbox.read("raven/problem.toml"), "1..50");
        let run = "run raven first --reference second --cases 60 --seed 1 --no-fix";
        sandbox.run(run).exits(code);
    }
}

#[test]
fn a_flattened_power_leaves_only_an_input_beyond_the_plain_number_in_doubt() {
    let sandbox = pebbles("", "");
    let copied = "Constraints\n1≤X≤105\nInput\nX\nOutput\nPrint it.\nSample Input 1\n4\nSample Output 1\n4\n";
    sandbox.write("page.txt", copied);
    let stress = format!("{STRESS} --statement page.txt");
    let result = sandbox.result(&stress);
    assert_verdict(&result, "WA");
    assert_eq!(result["failure"]["input"], "7\n");
    sandbox.write_script("first", "read x; echo $((x <= 105 ? x : 0))");
    assert_doubt(
        &sandbox.result(&stress),
        "input-legal",
        "`105` was read as 10^5",
    );
}
