//! Which edits are left out, and which come first.

use std::collections::BTreeSet;

use super::*;

fn edited_lines(grammar: Grammar, text: &str) -> Vec<usize> {
    let all = edits(text, grammar, &MATERIAL);
    Vec::from_iter(BTreeSet::from_iter(all.iter().map(|edit| edit.line)))
}

#[test]
fn code_that_nothing_reaches_gets_no_edits() {
    let cpp = "const int UNUSED = 100;
        #define twice(x) helper(x)
        int helper(int x) { return x + 1; }
        int only_for_sets(int x) { return x * 2; }
        struct Sets { int find(int x) { return only_for_sets(x) + find(x - 1); } };
        struct Pair { int a; bool operator<(Pair b) const { return a < b.a; }
            int never() { return a + 1; } };
        int main() { Pair p; return twice(3); }";
    assert_eq!(edited_lines(Grammar::Cpp, cpp), [3, 6, 8]);
    let java = "class Main { public static void main(String[] args) { new Item(1); }
        static int unused(int x) { return unused(x + 1); } }
        class Item implements Comparable<Item> { int a; Item(int b) { a = b; }
        public int compareTo(Item other) { return a - 1; } }
        class Tree { int size() { return 2; } }";
    assert_eq!(edited_lines(Grammar::Java, java), [1, 3, 4]);
    let python = "BIG = 100\ndef f(x): return x + 1\ndef g(x): return g(x - 1)\nprint(f(2))\n";
    assert_eq!(edited_lines(Grammar::Python, python), [2, 4]);
}

#[test]
fn a_source_without_an_entry_is_edited_throughout() {
    let header = "int f(int x) { return x + 1; }\nstruct S { int g(int x) { return x * 2; } };";
    assert_eq!(edited_lines(Grammar::Cpp, header), [1, 2]);
    let function = "class Solution:\n    def solve(self, x):\n        return x + 1\n";
    assert_eq!(edited_lines(Grammar::Python, function), [3]);
}

#[test]
fn a_templates_reader_comes_after_the_solution() {
    let java = "class Main { public static void main(String[] args) {
        if (new FastScanner().digit(7) < 3) return; } }
        class FastScanner { int digit(int b) { return b < 3 ? 0 : 1; } }";
    let all = edits(java, Grammar::Java, &MATERIAL);
    let chance = |line| {
        let own = all.iter().filter(|edit| edit.line == line);
        own.map(|edit| edit.prior).sum::<f64>()
    };
    assert!(chance(3) > 0.0 && chance(2) > 5.0 * chance(3));
}

#[test]
fn a_line_that_the_reference_has_too_is_less_suspect() {
    let text = "a = b = 5\nc = a * 3 + b\nd = c - a // 2\ne = d\nprint(e)\n";
    let chance = |reference| {
        let material = Material {
            reference,
            ..MATERIAL
        };
        let own = edits(text, Grammar::Python, &material).into_iter();
        own.filter(|edit| edit.line == 2)
            .map(|edit| edit.prior)
            .sum::<f64>()
    };
    assert!(chance("x = y * 3 + z") < 0.7 * chance("x = y * 3 - z"));
}

#[test]
fn a_comparison_is_changed_where_a_person_would() {
    let text = "n = int(input())\nprint(n >= 43)\n";
    let all = edits(text, Grammar::Python, &MATERIAL);
    let has = |piece: &str| all.iter().any(|edit| edit.apply(text).contains(piece));
    assert!(has("n >= 42") && !has("n + 1 >= 43") && !has("n // 2 >= 43"));
}

#[test]
fn a_loop_keeps_a_condition_that_changes() {
    let text = "int main() { int i, x = 0, n = 9;
        for (i = 1; i < 4; i++) { x = i; if (n == i) break; }
        while (x < n) x++; }";
    let all = edits(text, Grammar::C, &MATERIAL);
    let results = Vec::from_iter(all.iter().map(|edit| edit.apply(text)));
    let rank = |piece: &str| results.iter().position(|result| result.contains(piece));
    for stalled in ["; x < 4; i++", "; i < 4; n++", "while (i < n) x++"] {
        assert_eq!(rank(stalled), None, "{stalled}");
    }
    assert!(rank("i <= 4").unwrap() < rank("i < n; i++").unwrap());
}

#[test]
fn a_source_with_many_variables_gets_a_bounded_number_of_edits() {
    let lines = (0..1000).map(|number| format!("v{number} = t + n * {number}\nt += v{number}\n"));
    let text = format!("n = t = 1\n{}print(t - 1)\n", String::from_iter(lines));
    let all = edits(&text, Grammar::Python, &MATERIAL);
    assert!(all.len() <= tuning::MOST_EDITS);
    assert!(
        all.iter()
            .any(|edit| edit.apply(&text).ends_with("print(t)\n"))
    );
}

#[test]
fn faults_are_single_slips_and_add_no_clauses() {
    let text = "n = int(input())\nif 0 < n and n < 9:\n    print(n)\n";
    let results = Vec::from_iter(
        faults(text, Grammar::Python)
            .into_iter()
            .map(|edit| edit.apply(text)),
    );
    assert!(
        results
            .iter()
            .any(|result| result.contains("0 <= n and n < 9"))
    );
    assert!(
        !results
            .iter()
            .any(|result| result.matches("<=").count() > 1)
    );
    assert!(
        !results
            .iter()
            .any(|result| result.matches(" and ").count() > 1)
    );
}
