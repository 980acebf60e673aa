//! The search for worst cases, against real programs.

use crate::common::{Sandbox, assert_contains, assert_verdict, has, text};

const KEYS: &str = "--describe 'n: 1..8000; a: ints(n, 1..1e9)' --seed 1 --no-shrink";

/// It fails on a crowded bucket, so that the test does not depend on time.
const CROWDED: &str = "#include <cstdio>\n#include <unordered_set>\n\
    int main() {\n\
        std::unordered_set<int> keys;\n\
        int n, key;\n\
        for (scanf(\"%d\", &n); n--; keys.insert(key)) scanf(\"%d\", &key);\n\
        return keys.bucket_size(keys.bucket(key)) > 2000;\n\
    }\n";

#[test]
fn keys_collide_in_the_compilers_own_unordered_set_without_a_reference() {
    let Some(sandbox) = has("g++").then(Sandbox::new) else {
        return;
    };
    sandbox.write("a.cpp", CROWDED);
    let result = sandbox.result(&format!(
        "stress a.cpp {KEYS} --no-sanitize --strategy worst --time 5m"
    ));
    assert_verdict(&result, "RE");
    assert_contains(
        text(&result["failure"]["origin"]),
        "keys in a that collide in unordered_map",
    );
}

#[test]
fn a_timed_search_has_worst_cases_and_a_counted_one_has_none() {
    let Some(sandbox) = has("python3").then(Sandbox::new) else {
        return;
    };
    // No constant in it leads to the largest prime.
    let source = "x = int(input())\nassert pow(3, x, 2**61 - 1) != 963187862566879786\n";
    sandbox.write("a.py", source);
    let stress = "stress a.py --describe 'x: 1..1e9' --seed 1 --no-shrink";
    let counted = sandbox.result(&format!("{stress} --cases 50"));
    assert_verdict(&counted, "AC");
    assert!(counted["worst_case"].is_null());
    let timed = sandbox.result(stress);
    assert_contains(text(&timed["failure"]["origin"]), "the largest primes");
}

#[test]
fn a_pass_names_its_slowest_shape() {
    let Some(sandbox) = has("python3").then(Sandbox::new) else {
        return;
    };
    sandbox.write("a.py", "print(input())\n");
    let stress = "stress a.py --describe 'x: 1..1e9' --strategy worst --cases 5";
    sandbox.run(stress).exits(0).says("Worst case: ");
}
