//! What is said beside a fix, or in its place: when the program fails, where, and how the search ended.

use serde_json::Value;

use crate::common::*;

/// With time enough for a loaded machine.
fn explained(sandbox: &Sandbox, line: &str) -> Output {
    let flags = "--seed 1 --cases 300 --fix --fix-time 5m";
    sandbox.run(&format!("stress {line} {flags}")).exits(1)
}

fn failure(sandbox: &Sandbox, line: &str) -> Value {
    explained(sandbox, &format!("{line} --json")).result()["failure"].take()
}

const SHARES: &str = "n, k = map(int, input().split())\nprint(n // k if k else -1)\n";
const SHARES_INPUT: &str = "--describe 'n: 1..50, k: 0..9'";

#[test]
fn a_missing_case_is_named_and_gets_a_guard() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", SHARES);
    let source = "x, y = map(int, input().split())\nprint(len(range(y, x + 1, y)))\n";
    sandbox.write("a.py", source);
    let failure = failure(&sandbox, &format!("a.py right.py {SHARES_INPUT}"));
    assert_eq!(failure["fails_when"], "k == 0");
    assert_contains(
        text(&failure["fix"]["diff"]),
        "+if y == 0: print(-1); exit()",
    );
}

#[test]
fn a_language_without_edits_gets_its_condition_and_a_generator_gets_names() {
    if !has("python3") || !has("node") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print((int(input()) + 1) // 2)\n");
    sandbox.write("gen.py", "import random\nprint(random.randint(1, 90))\n");
    sandbox.write(
        "a.js",
        "console.log(require('fs').readFileSync(0, 'utf8') >> 1);\n",
    );
    explained(&sandbox, "a.js right.py gen.py")
        .says("Fails when x % 2 == 1 (")
        .says("above, x = 1")
        .says("only C, C++, Java and Python are edited");
}

#[test]
fn a_comparison_that_is_off_at_the_limit_gets_the_small_fix() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(2 * int(input()))\n");
    sandbox.write(
        "a.py",
        "n = int(input())\nprint(n + n if n < 1000 else 0)\n",
    );
    let failure = failure(&sandbox, "a.py right.py --describe 'n: 1..1000'");
    assert_contains(text(&failure["fix"]["diff"]), "n <= 1000");
}

#[test]
fn failures_that_nothing_short_separates_get_no_condition() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", SHARES);
    let noise = "(pow(7, 10 * n + k, 1009) % 3 == 0)";
    sandbox.write(
        "a.py",
        SHARES.replace("-1)", &format!("-1, *[0] * {noise})")),
    );
    let failure = failure(&sandbox, &format!("a.py right.py {SHARES_INPUT}"));
    assert_eq!(failure.get("fails_when"), Some(&Value::Null), "{failure:#}");
}

const TRIANGLE: &str = "n = int(input())\nprint(n * (n + 1) // 2)\n";

/// Checks that the library's line is blamed, and that only its copy is mended.
fn assert_library_is_mended(sandbox: &Sandbox, program: &str, library: &str, line: u64) {
    sandbox.write("right.py", TRIANGLE);
    let before = sandbox.read(library);
    let failure = failure(
        sandbox,
        &format!("{program} right.py --describe 'n: 1..60'"),
    );
    let suspect = &failure["suspects"][0];
    assert_eq!(
        (text(&suspect["file"]), &suspect["line"]),
        (library, &Value::from(line)),
        "{failure:#}"
    );
    assert_contains(text(&failure["fix"]["diff"]), &format!("+++ {library}"));
    let copy = sandbox.read(text(&failure["fix"]["file"]));
    assert_eq!(copy, before.replace("i < n", "i <= n"));
    assert_eq!(sandbox.read(library), before);
}

#[test]
fn a_slip_in_the_users_header_is_blamed_and_mended_there() {
    if !has("cc") || !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "lib/sum.h",
        "#pragma once\r\nint sum(int n) {\r\n  int all = 0;\r\n  \
         for (int i = 1; i < n; i++) all += i;\r\n  return all;\r\n}\r\n",
    );
    sandbox.write(
        "p/a.c",
        "#include <stdio.h>\n#include \"../lib/sum.h\"\n\
         int main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", sum(n)); }\n",
    );
    assert_library_is_mended(&sandbox, "p/a.c", "lib/sum.h", 4);
}

#[test]
fn a_slip_in_the_users_module_is_blamed_and_mended_there() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "sums.py",
        "def total(n):\n    all = i = 0\n    while i < n:\n        all += i\n        i += 1\n    \
         return all\n\nif __name__ == '__main__':\n    print(total(3))\n",
    );
    sandbox.write("a.py", "import sums\nprint(sums.total(int(input())))\n");
    assert_library_is_mended(&sandbox, "a.py", "sums.py", 3);
}

#[test]
#[ignore = "second tier: the matrix of toolchains"]
fn a_slip_in_the_users_class_is_blamed_and_mended_there() {
    if !has("javac") || !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "Sums.java",
        "public class Sums {\n  static int total(int n) {\n    int all = 0;\n    \
         for (int i = 1; i < n; i++) all += i;\n    return all;\n  }\n}\n",
    );
    sandbox.write(
        "Main.java",
        "public class Main { public static void main(String[] words) {\n\
         System.out.println(Sums.total(new java.util.Scanner(System.in).nextInt())); } }\n",
    );
    assert_library_is_mended(&sandbox, "Main.java", "Sums.java", 4);
}

#[test]
#[ignore = "second tier: the matrix of toolchains"]
fn an_overflow_in_java_is_blamed_where_no_edit_mends_it() {
    if !has("javac") || !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(int(input()) ** 4 % 7)\n");
    sandbox.write(
        "Main.java",
        "public class Main { public static void main(String[] words) {\n\
         long n = new java.util.Scanner(System.in).nextLong();\n\
         long square = n * n;\n\
         long last = square * square;\n\
         System.out.println(\"\" + \"0123456\".charAt(Math.floorMod(last, 7))); } }\n",
    );
    let line = "stress Main.java right.py --describe 'n: 1..1e9' --seed 1 --fix --fix-time 5m";
    let mut command = sandbox.command(&format!("{line} --json"));
    let output = Output::of(command.env_remove("SHARKFUZZ_NO_SANITIZE")).exits(1);
    let failure = &output.result()["failure"];
    let suspects = failure["suspects"].as_array().unwrap();
    let is_blamed = |it: &Value| it["line"] == 4 && text(&it["reason"]).contains("overflow");
    assert!(
        suspects.iter().any(is_blamed) || !failure["fix"].is_null(),
        "{failure:#}"
    );
}

#[test]
#[ignore = "second tier: it waits out time limits"]
fn a_fix_is_not_lost_to_slowness_that_the_program_had_before() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", TRIANGLE);
    let source = "n = int(input())\nwhile n == 200: pass\nprint(sum(range(n)))\n";
    sandbox.write("a.py", source);
    let line = "a.py right.py --describe 'n: 1..200' --time-limit 500ms --json";
    let result = explained(&sandbox, line).result();
    assert_contains(text(&result["failure"]["fix"]["diff"]), "range(n + 1)");
    assert_note(&result, "also-slow", "n = 200");
}

#[test]
fn a_suspect_line_gets_a_clause_from_the_reference() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    let source = |test: &str| {
        format!(
            "n, k = map(int, input().split())\nif {test}:\n    print('Yes')\nelse:\n    print('No')\n"
        )
    };
    sandbox.write("right.py", source("(n - k) % 3 == 1 and n > k"));
    sandbox.write("a.py", source("n > k"));
    let failure = failure(&sandbox, &format!("a.py right.py {SHARES_INPUT}"));
    let diff = text(&failure["fix"]["diff"]);
    assert_contains(diff, "+if n > k and (n - k) % 3 == 1:");
}

#[test]
fn a_slip_that_two_lines_can_mend_names_both() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(int(input()) ** 2)\n");
    sandbox.write(
        "a.py",
        "n = int(input())\nlast = n - 1\nside = last + 2\nprint(side * side)\n",
    );
    let line = "stress a.py right.py --describe 'n: 1..60' --seed 1 --fix --fix-time 5m";
    let output = Output::of(&mut sandbox.command_as_typed(line)).exits(1);
    assert_contains(&output.stdout, "+ side = last + 1");
    assert_contains(&output.stdout, "The slip itself may be on line 2");
}

#[test]
fn variables_of_java_without_a_first_value_lose_no_edits() {
    if !has("javac") || !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write(
        "right.py",
        "n, k = map(int, input().split())\nprint(n - 2 * k)\n",
    );
    let source = "public class Main { public static void main(String[] args) {
        java.util.Scanner in = new java.util.Scanner(System.in);
        int n, k;
        n = in.nextInt();
        k = in.nextInt();
        System.out.println(k - 2 * n);
    } }";
    sandbox.write("Main.java", source);
    let failure = failure(&sandbox, &format!("Main.java right.py {SHARES_INPUT}"));
    assert_contains(text(&failure["fix"]["diff"]), "println(n - 2 * k)");
}

#[test]
fn a_recursion_that_is_too_deep_for_python_gets_its_limit() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(int(input()))\n");
    let source =
        "def depth(n):\n    return depth(n - 1) + 1 if n else 0\nprint(depth(int(input())))\n";
    sandbox.write("a.py", source);
    let failure = failure(&sandbox, "a.py right.py --describe 'n: 1..3000'");
    assert_contains(
        text(&failure["fix"]["diff"]),
        "+sys.setrecursionlimit(10**6)",
    );
}

#[test]
fn an_output_of_the_wrong_form_is_named() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", "print(*range(int(input())))\n");
    sandbox.write("a.py", "print(list(range(int(input()))))\n");
    let result = sandbox.result("stress a.py right.py --describe 'n: 1..9' --seed 1");
    assert_note(&result, "output-form", "as a list");
}

#[test]
fn a_search_that_runs_out_of_time_says_so() {
    if !has("python3") {
        return;
    }
    let sandbox = Sandbox::new();
    sandbox.write("right.py", TRIANGLE);
    sandbox.write("a.py", TRIANGLE.replace("+ 1", "- 1"));
    let line = "stress a.py right.py --describe 'n: 1..60' --seed 1 --fix --fix-time 1s";
    let result = sandbox.result(line);
    assert_no_fix(&result["failure"], "out-of-time", "--fix-time allows more");
}
