//! After a failure come suspect lines, and a fix only if it holds.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::common::*;

/// The answer is the sum of the numbers from 1 to `n`.
fn triangle(range: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write(
        "p.toml",
        format!("reference = 'right.c'\ninput = 'n: {range}'"),
    );
    sandbox.write("right.c", c("", "sum = n * (n + 1LL) / 2;"));
    sandbox
}

/// `globals` is line 2, and `body` line 5.
fn c(globals: &str, body: &str) -> String {
    format!(
        "#include <stdio.h>\n{globals}\nint main(void) {{\n\
         int n; long long sum = 0; if (scanf(\"%d\", &n) != 1) return 1;\n{body}\n\
         printf(\"%lld\\n\", sum);\n}}\n"
    )
}

/// With time enough for a loaded machine.
fn fixing(sandbox: &Sandbox, line: &str) -> Command {
    let mut command = sandbox.command(&format!(
        "run p.toml --seed 1 --cases 300 --fix-time 5m {line}"
    ));
    command.env_remove("SHARKFUZZ_NO_FIX");
    command
}

fn failure(sandbox: &Sandbox, line: &str) -> Value {
    let output = Output::of(&mut fixing(sandbox, &format!("{line} --json"))).exits(1);
    output.result()["failure"].take()
}

#[test]
fn a_fix_in_a_macros_argument_keeps_every_other_byte_and_the_users_file() {
    if !has("cc") {
        return;
    }
    let source = |bound: &str| {
        let each = "#define each(i, n) for (int i = 0; i < n; i++)";
        let text = c(
            each,
            &format!("each(i, {bound}) sum += i; /* 합 \x1b[2J */"),
        );
        encoding_rs::EUC_KR
            .encode(&text.replace('\n', "\r\n"))
            .0
            .into_owned()
    };
    let sandbox = triangle("1..60");
    let path = sandbox.write("a.c", source("n"));
    let output = Output::of(fixing(&sandbox, "a.c --junit r.xml").env("GITHUB_ACTIONS", "true"));
    let output = output.exits(1).says("::error file=a.c,line=5,");
    let (_, late) = output.stdout.split_once("Replay").unwrap();
    assert_contains(late, "5 | each(i, n) sum += i; /* 합 \\x1b[2J */");
    assert_contains(
        late,
        "passed 60 cases, up to n = 60 of 60, which is evidence and no proof",
    );
    assert_contains(&sandbox.read("r.xml"), "+each(i, n + 1)");
    assert!(!output.stdout.contains('\x1b'));
    let copy = late.split_whitespace().find(|it| it.contains("/fixes/"));
    assert_eq!(
        std::fs::read(sandbox.path(copy.unwrap())).unwrap(),
        source("n + 1")
    );
    assert_eq!(std::fs::read(path).unwrap(), source("n"));
}

#[test]
#[ignore = "second tier: the matrix of toolchains"]
fn an_endless_loop_in_java_is_mended_under_the_files_own_name() {
    if !has("cc") || !has("javac") {
        return;
    }
    let sandbox = triangle("1..9");
    let source = "public class Sum { public static void main(String[] words) {\n\
                  int n = new java.util.Scanner(System.in).nextInt(), sum = 0;\n\
                  while (n > 0) { sum += n; n -= 0; }\n\
                  System.out.println(sum); } }\n";
    sandbox.write("Sum.java", source);
    let failure = failure(&sandbox, "Sum.java --time-limit 1s --no-shrink");
    assert_eq!(failure["suspects"][0]["line"], 3, "{failure:#}");
    let file = text(&failure["fix"]["file"]);
    assert!(file.ends_with("/Sum.java"), "{file}");
    assert_contains(&sandbox.read(file), "n -= 1;");
}

#[test]
fn without_a_reference_an_endless_loop_is_named_and_gets_no_fix() {
    if has("cc") {
        let sandbox = Sandbox::new();
        sandbox.write("p.toml", "input = 'n: 1..9'");
        sandbox.write(
            "a.c",
            c(
                "",
                "for (volatile int left = n; left > 0; left -= 0) sum = n;",
            ),
        );
        let failure = failure(&sandbox, "a.c --time-limit 200ms --no-shrink");
        assert_eq!(failure["suspects"][0]["line"], 5);
        assert_no_fix(&failure, "not-possible", "no answer to hold an edit to");
        assert_contains(
            text(&failure["suspects"][0]["reason"]),
            "of the time goes in this loop",
        );
    }
}

#[test]
fn python_is_fixed_alone_or_when_asked() {
    if !has("cc") || !has("python3") {
        return;
    }
    let sandbox = triangle("1..9");
    sandbox.write("a.py", "n = int(input())\nprint(n * (n + 1) / 2)\n");
    for flags in ["a.py --no-fix", "a.py right.c"] {
        let failure = failure(&sandbox, flags);
        for field in ["fix", "fix_search"] {
            assert_eq!(failure.get(field), Some(&Value::Null), "{failure:#}");
        }
        assert_eq!(failure["suspects"], Value::Array(vec![]));
    }
    let failure = failure(&sandbox, "a.py right.c --fix");
    assert_contains(text(&failure["fix"]["diff"]), "+print(n * (n + 1) // 2)");
}

#[test]
fn a_wrong_idea_gets_no_fix() {
    if has("cc") {
        let sandbox = triangle("1..60");
        sandbox.write("a.c", c("", "sum = n < 3 ? 2 * n - 1 : 1 << n;"));
        assert_no_fix(&failure(&sandbox, "a.c"), "none", "small edits");
    }
}

#[test]
#[ignore = "second tier: it waits out time limits"]
fn a_table_is_lengthened_past_the_limit_and_only_where_answers_are_compared() {
    if !has("cc") {
        return;
    }
    let sandbox = triangle("1..3000");
    let body =
        "for (int i = 1; i <= n && i < sizeof t / sizeof *t; i++) sum = t[i] = t[i - 1] + i;";
    sandbox.write("a.c", c("int t[100];", body));
    assert_contains(
        text(&failure(&sandbox, "a.c")["fix"]["diff"]),
        "+int t[1000005];",
    );

    let slow = c(
        "",
        "for (volatile int spins = n > 500; spins;);\nsum = n * (n + 1) / 2;",
    );
    sandbox.write("slow.c", slow);
    sandbox.write("in", "200\n");
    let shrink = "shrink p.toml a.c --input in --reference slow.c --fix --fix-time 5m --json";
    let failure = &sandbox.run(shrink).exits(1).result()["failure"];
    assert_no_fix(failure, "none", "small edits");
}

#[test]
fn an_edit_that_only_hides_undefined_behaviour_is_no_fix() {
    if has("cc") {
        let sandbox = triangle("1..60");
        // Dropping the last term would pass every case, and leave the overflow.
        let body = "volatile int big = 2147483600; big = big + n;\n\
                    sum = n * (n + 1) / 2 + (big < 0);";
        sandbox.write("a.c", c("", body));
        let failure = failure(&sandbox, "a.c");
        assert_contains(text(&failure["fix"]["diff"]), "-volatile int big");
    }
}

#[test]
fn a_fix_is_not_lost_to_undefined_behaviour_that_the_program_had_beside_it() {
    if has("cc") {
        let sandbox = triangle("1..60");
        let body =
            "for (int i = 0; i < n; i++) sum += i;\nvolatile int big = 2147483600; big += n;";
        sandbox.write("a.c", c("", body));
        let result = Output::of(&mut fixing(&sandbox, "a.c --json"))
            .exits(1)
            .result();
        assert_contains(text(&result["failure"]["fix"]["diff"]), "i <= n");
        assert_note(&result, "also-undefined", "overflow in `volatile int big");
    }
}

#[test]
fn an_interruption_ends_the_search_for_a_fix_and_keeps_the_failure() {
    if !has("cc") || !has("python3") {
        return;
    }
    let sandbox = triangle("1..9");
    let stalls = "import os, time\nif os.path.exists('sharkfuzz-edit'): time.sleep(600)\n";
    sandbox.write(
        "a.py",
        format!("{stalls}print(1 // (int(input()) - 1) * 0)\n"),
    );
    let mut command = fixing(&sandbox, "a.py --junit r.xml --time-limit 5m");
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(child.stdout.take().unwrap()).lines();
    assert!(lines.any(|line| line.unwrap().starts_with("Replay")));
    kill_process(Pid::from_child(&child), Signal::INT).unwrap();
    assert_eq!(child.wait().unwrap().code(), Some(130));
    assert_contains(&sandbox.read("r.xml"), "Replay");
}
