//! The edits that only suspect lines get.

use super::*;

/// `body` is the suspect third line.
#[track_caller]
fn guessed(grammar: Grammar, body: &str) {
    let source = match grammar {
        Grammar::Python => format!("n, k, m = map(int, input().split())\ns = input()\n{body}\n"),
        Grammar::Java => format!(
            "class Main {{ static int n, k, m; static int[] a;\n\
             public static void main(String[] args) {{ m = n + k;\n{body}\n}} }}"
        ),
        _ => {
            format!("int main() {{ int n, k, m, a[9];\nscanf(\"%d%d%d\", &n, &k, &m);\n{body}\n}}")
        }
    };
    let edit = assert_mended_by(&source, |wrong| guesses(wrong, grammar, &MATERIAL, &[3]));
    assert!(edit.share_of_schema(grammar).is_some(), "{source}");
}

#[test]
fn a_condition_gets_clauses_about_any_value_at_hand() {
    guessed(Grammar::Python, "if m == 1«¦ and k <= n»: print(0)");
    guessed(Grammar::Python, "if m«¦ or len(s) < 3»: print(0)");
    guessed(
        Grammar::Python,
        "print(0 if k < n«¦ and k % 2 == n % 2» else 1)",
    );
    guessed(Grammar::Java, "boolean fits = m > 0«¦ && k > n»;");
    guessed(Grammar::C, "«¦if (a[k] != -1) »m += a[k];");
}

#[test]
fn the_references_formulas_are_put_into_the_sources_language() {
    guessed(Grammar::C, "if (m«¦ && (n - k) % 3 != 1») m++;");
    guessed(Grammar::Java, "m = «n * n¦n * (n + 1) / 2»;");
    guessed(Grammar::Python, "print(«k * k¦k * (k + 1) // 2»)");
}

#[test]
fn a_number_gets_other_values_and_terms() {
    guessed(Grammar::Java, "m = a[«a.length¦k»];");
    guessed(Grammar::Java, "m «+=¦= n +» k;");
    guessed(Grammar::C, "«a[k] += m¦m += a[k]»;");
    guessed(Grammar::C, "m = (n + k)«¦ % m»;");
    guessed(Grammar::Python, "m = «¦min(»n + 1«¦, k)»");
}

#[test]
fn a_statement_gets_a_step_beside_it() {
    guessed(Grammar::C, "a[k] = n;«¦\nk++;»");
    guessed(Grammar::Python, "«¦m = 0\n»print(m)");
}

#[test]
fn other_lines_get_none() {
    let text = "n = int(input())\nk = n + 1\nprint(k * n)\n";
    let all = guesses(text, Grammar::Python, &MATERIAL, &[2]);
    assert!(!all.is_empty() && all.iter().all(|edit| edit.line == 2));
}
