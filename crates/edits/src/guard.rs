//! A missing case: once the input has been read, the answer is printed where a condition holds.

use sharkfuzz_base::text::pattern;
use tree_sitter::Node;

use super::code::{self, BLOCKS, FUNCTIONS, ParsedSource, children};
use super::site::{Choice, ChoiceForm, ChoicePoint};
use super::summary::quoted;
use super::{EditKind, Grammar, SourceEdit, Splice};
use crate::tuning::{
    CHANCE_OF_A_GUARD, LONGEST_GUARDED_ANSWER, LONGEST_SOURCE, MOST_GUARDED_NAMES,
    MOST_READ_VARIABLES, MOST_READING_STATEMENTS,
};

/// A name of the condition, or its length.
static TERM: sharkfuzz_base::text::Pattern = pattern!(r"\blen\((\w+)\)|\b([A-Za-z_]\w*)");

/// The guards for a condition in the syntax of descriptions, such as `k == 0`. Its names need not be
/// the program's, so each variable that is read is tried for each of them.
pub fn guards(text: &str, grammar: Grammar, condition: &str, answer: &str) -> Vec<SourceEdit> {
    let names = names_in(condition);
    // Only an equation with small numbers is a case that someone forgot. Any other guard would hide
    // the inputs that were seen to fail, and leave their cause.
    let is_edge_case = pattern!(
        r"^(?:(?:len\(\w+\)|\w+)(?: % (?:2|[a-zA-Z_]\w*))? (?:==|<=) (?:-?[0-3]|len\(\w+\)|[a-zA-Z_]\w*)",
        r"(?: and | or |$))+$"
    );
    let is_plain_answer = pattern!(r"^[\w .:-]+$").is_match(answer);
    if !is_edge_case.is_match(condition)
        || !is_plain_answer
        || answer.len() > LONGEST_GUARDED_ANSWER
        || names.len() > MOST_GUARDED_NAMES
        || text.len() > LONGEST_SOURCE
    {
        return Vec::new();
    }
    let Some(tree) = code::parse(text, grammar) else {
        return Vec::new();
    };
    let code = ParsedSource::new(text, grammar, &tree);
    let mut edits = Vec::new();
    let mut read = Vec::new();
    for statement in reading_statements(&code).take(MOST_READING_STATEMENTS) {
        let end = statement.end_byte();
        read.extend(
            code.inside(statement)
                .filter(|node| node.kind() == "identifier"),
        );
        let is_read = |name: &&str| read.iter().any(|node| code.of(*node) == *name);
        let visible = code.nearby(end).into_iter();
        let mut variables = Vec::from_iter(visible.map(|variable| variable.name).filter(is_read));
        variables.sort_unstable();
        variables.dedup();
        for chosen in assignments(&names, &variables) {
            let condition = in_language(&code, condition, &names, &chosen);
            let printed = [printing_text(&code, answer)].into_iter();
            let printed = printed.chain(chosen.iter().map(|name| printing_value(&code, name)));
            for print in printed {
                edits.extend(guard(&code, statement, &condition, &print));
            }
        }
    }
    let count = edits.len() as f64;
    for edit in &mut edits {
        edit.prior = CHANCE_OF_A_GUARD / count;
    }
    edits
}

fn names_in(condition: &str) -> Vec<&str> {
    let mut names = Vec::new();
    for term in TERM.captures_iter(condition) {
        let name = term.get(1).or(term.get(2)).map_or("", |name| name.as_str());
        if !["and", "or"].contains(&name) && !names.contains(&name) {
            names.push(name);
        }
    }
    names
}

/// The statements of blocks that seem to read input. A guard follows the outermost, and those at
/// the start of a loop over tests.
fn reading_statements<'t>(code: &ParsedSource<'t>) -> impl Iterator<Item = Node<'t>> {
    let reads =
        pattern!(r"(?i)scanf|\bcin\b|input|stdin|\bgets|\bnext|\bread|\bparse|\b\w{1,3}\(\)");
    let blocks = code
        .nodes
        .iter()
        .filter(|node| BLOCKS.contains(&node.kind()));
    let statements = blocks.flat_map(|block| children(*block));
    statements.filter(move |statement| {
        let is_definition =
            FUNCTIONS.contains(&statement.kind()) || statement.kind().contains("class");
        !is_definition
            && !statement.kind().contains("import")
            && reads.is_match(code.of(*statement))
    })
}

/// Each way to give the names different variables. A variable with the name itself is the only try.
fn assignments<'t>(names: &[&str], variables: &[&'t str]) -> Vec<Vec<&'t str>> {
    let mut all = vec![Vec::new()];
    for name in names {
        let namesakes = variables
            .iter()
            .filter(|own| own.eq_ignore_ascii_case(name));
        let mut options = Vec::from_iter(namesakes.copied());
        if options.is_empty() {
            options.extend(variables.iter().take(MOST_READ_VARIABLES));
        }
        let extend = |chosen: &Vec<&'t str>| {
            let new = options.iter().filter(|option| !chosen.contains(option));
            Vec::from_iter(new.map(|option| [&chosen[..], &[*option]].concat()))
        };
        all = all.iter().flat_map(extend).collect();
    }
    all
}

fn in_language(code: &ParsedSource, condition: &str, names: &[&str], chosen: &[&str]) -> String {
    let variable = |name: &str| {
        let place = names.iter().position(|known| *known == name);
        place.map(|place| chosen[place])
    };
    let is_python = code.grammar == Grammar::Python;
    let translated = TERM.replace_all(condition, |term: &regex_lite::Captures| {
        let Some(text) = term.get(1).and_then(|name| variable(name.as_str())) else {
            return match &term[0] {
                "and" if !is_python => "&&".to_owned(),
                "or" if !is_python => "||".to_owned(),
                word => variable(word).unwrap_or(word).to_owned(),
            };
        };
        match code.grammar {
            Grammar::Python => format!("len({text})"),
            Grammar::C => format!("strlen({text})"),
            Grammar::Cpp | Grammar::Java => format!("{text}.length()"),
        }
    });
    translated.into_owned()
}

fn uses_streams(code: &ParsedSource) -> bool {
    code.grammar == Grammar::Cpp && code.text.contains("cout")
}

fn printing_text(code: &ParsedSource, answer: &str) -> String {
    let is_number = answer
        .parse::<i32>()
        .is_ok_and(|number| number.to_string() == answer);
    match code.grammar {
        Grammar::C | Grammar::Cpp if !uses_streams(code) => format!("printf(\"{answer}\\n\");"),
        _ if is_number => printing_value(code, answer),
        _ => printing_value(code, &format!("\"{answer}\"")),
    }
}

fn printing_value(code: &ParsedSource, value: &str) -> String {
    match code.grammar {
        Grammar::Python => format!("print({value})"),
        Grammar::Java => format!("System.out.println({value});"),
        _ if !uses_streams(code) => format!("printf(\"%lld\\n\", (long long){value});"),
        _ if code.text.contains("std::cout") => format!("std::cout << {value} << \"\\n\";"),
        _ => format!("cout << {value} << \"\\n\";"),
    }
}

/// The statement that leaves the test which is being read.
fn leaving<'t>(code: &ParsedSource<'t>, statement: Node<'t>) -> &'static str {
    let mut outwards = code.around(statement).skip(1);
    let owner = outwards.find(|outer| code.is_loop(*outer) || FUNCTIONS.contains(&outer.kind()));
    match (owner, code.grammar) {
        (None, _) => "exit()",
        (Some(owner), Grammar::Python) if code.is_loop(owner) => "continue",
        (Some(_), Grammar::Python) => "return",
        (Some(owner), _) if code.is_loop(owner) => "continue;",
        (Some(_), Grammar::Java) => "return;",
        (Some(owner), _) if code.of(owner).starts_with("void") => "return;",
        (Some(_), _) => "return 0;",
    }
}

fn guard<'t>(
    code: &ParsedSource<'t>,
    after: Node<'t>,
    condition: &str,
    print: &str,
) -> Option<SourceEdit> {
    let leave = leaving(code, after);
    let end = after.end_byte();
    let line = code.text[..after.start_byte()].rsplit('\n').next()?;
    let indent = &line[..line.len() - line.trim_start().len()];
    let guard = if code.grammar == Grammar::Python {
        code.indent(after)?;
        format!("if {condition}: {print}; {leave}")
    } else {
        format!("if ({condition}) {{ {print} {leave} }}")
    };
    let point = ChoicePoint {
        range: end..end,
        form: ChoiceForm::Statement,
    };
    Some(SourceEdit {
        kind: EditKind::Branch,
        prior: 0.0,
        is_guess: false,
        line: code.line_at(end),
        threshold: None,
        summary: format!("Adding {} after this line", quoted(&guard)),
        changes: vec![Splice::insert(end, format!("\n{indent}{guard}"))],
        choices: vec![Choice { point, code: guard }],
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn guarded(text: &str, grammar: Grammar, condition: &str, answer: &str) -> Vec<String> {
        let all = guards(text, grammar, condition, answer);
        Vec::from_iter(all.iter().map(|edit| edit.apply(text)))
    }

    #[test]
    fn a_guard_uses_the_programs_own_names_and_way_to_leave() {
        let script = "n, K = map(int, input().split())\nprint(n // K)\n";
        let expected = script.replace("\nprint", "\nif K == 0: print(-1); exit()\nprint");
        assert_eq!(
            guarded(script, Grammar::Python, "k == 0", "-1")[0],
            expected
        );

        let c = "int main() {\n  int t, x;\n  while (t--) {\n    scanf(\"%d\", &x);\n  }\n}\n";
        let guard = "&x);\n    if (x == 1 || x == 2) { printf(\"No\\n\"); continue; }\n";
        let all = guarded(c, Grammar::C, "n == 1 or n == 2", "No");
        assert!(all.iter().any(|text| text.contains(guard)), "{all:#?}");
    }

    #[test]
    fn only_an_edge_case_with_a_plain_answer_gets_one() {
        let script = "n = int(input())\nprint(n)\n";
        for (condition, answer) in [("n == 4817", "1"), ("n >= 2", "1"), ("n == 1", "\"a\"")] {
            assert!(guarded(script, Grammar::Python, condition, answer).is_empty());
        }
    }
}
