//! Prints that should not be there, and output that never comes.

use tree_sitter::Node;

use super::EditList;
use super::blocks::{self, is_print, is_statement, only_prints, print_of, printed, statements_of};
use super::branches::is_open;
use super::names::can_stand_at;
use super::strings::is_plain_word;
use crate::code::{FUNCTIONS, ParsedSource, call, children, field, holds};
use crate::draft::Part;
use crate::summary::listed;
use crate::tuning::{MOST_PRINTED_VARIABLES, MOST_PRINTS, MOST_WORDS};
use crate::types::ScalarType;
use crate::{EditKind, Grammar, Splice};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    let mut prints: Vec<Node> = Vec::new();
    for &node in edits.nodes.iter().filter(|node| is_statement(**node)) {
        if !prints.last().is_some_and(|last| holds(*last, node)) && only_prints(code, node) {
            prints.push(node);
        }
    }
    remove_several(edits, &prints[prints.len().saturating_sub(MOST_PRINTS)..]);
    let is_silent = prints.is_empty();
    for &node in edits.nodes {
        if is_open(code, node) {
            print_otherwise(edits, node);
        } else if node.kind() == "expression_statement" {
            print_result(edits, node, if is_silent { 10.0 } else { 0.5 });
        } else if let Some(values) = printed(code, node) {
            print_other_variable(edits, node, &values);
        } else if matches!(code.of(node), "System.err" | "cerr") {
            let output = code.of(node).replace("err", "out");
            edits.replace(
                EditKind::Output,
                if is_silent { 20.0 } else { 0.1 },
                node,
                output,
            );
        }
    }
    // A search that finds nothing may end without a word.
    let is_in_branch = |print: &Node| {
        code.around(*print)
            .any(|outer| outer.kind() == "if_statement")
    };
    if is_silent || prints.iter().all(is_in_branch) {
        print_at_end(edits, if is_silent { 3.0 } else { 0.1 });
    }
    match code.grammar {
        Grammar::Java => flush(edits),
        Grammar::Python => {
            call_entry(edits);
            remove_prompts(edits);
        }
        _ => {}
    }
}

/// Debug prints come in runs and in pairs, and before the answer.
fn remove_several<'t>(edits: &mut EditList<'_, 't>, prints: &[Node<'t>]) {
    for (start, &first) in prints.iter().enumerate() {
        for end in start + 1..prints.len() {
            let run = &prints[start..=end];
            let follows = |pair: &[Node<'t>]| blocks::next(edits.code, pair[0]) == Some(pair[1]);
            if run.len() == prints.len() {
                continue;
            } else if run.windows(2).all(follows) {
                remove_all(edits, 10.0, run);
            } else if start == 0 {
                remove_all(edits, 2.5, run);
            } else {
                remove_all(edits, 0.2, run);
            }
            if run.len() > 2 {
                remove_all(edits, 0.1, &[first, prints[end]]);
            }
        }
    }
}

fn remove_all<'t>(edits: &mut EditList<'_, 't>, weight: f64, statements: &[Node<'t>]) {
    let code = edits.code;
    let remove = |&statement: &Node<'t>| {
        let block = code
            .parent(statement)
            .filter(|_| code.grammar == Grammar::Python);
        let begun = block.filter(|block| block.start_byte() == statement.start_byte());
        match begun.map(children) {
            Some(all) if all.iter().all(|inner| statements.contains(inner)) => {
                Part::replacing(statement, "pass")
            }
            _ => blocks::removal(code, statement),
        }
    };
    let mut lines = Vec::from_iter(
        statements
            .iter()
            .map(|node| code.line_at(node.start_byte()).to_string()),
    );
    lines.dedup();
    let noun = if lines.len() == 1 { "line" } else { "lines" };
    let summary = format!(
        "Removing the {} prints on {noun} {}",
        statements.len(),
        listed(&lines)
    );
    edits.add_as(
        EditKind::Removal,
        weight,
        statements.iter().map(remove).collect(),
        summary,
    );
}

/// Python's `input("n? ")` prints its prompt to standard output.
fn remove_prompts(edits: &mut EditList) {
    let code = edits.code;
    let calls = edits.nodes.iter().filter_map(|&node| call(node));
    let reads = calls.filter(|called| called.receiver.is_none() && code.of(called.name) == "input");
    let prompts = reads.flat_map(|called| called.arguments);
    let removals = Vec::from_iter(prompts.map(|prompt| Part::replacing(prompt, "")));
    let summary = "Removing each prompt of `input`".to_owned();
    edits.add_as(EditKind::Output, 20.0, removals, summary);
}

/// The statements that print a word of the answer, or a variable that is near.
fn likely_prints<'t>(edits: &EditList<'_, 't>, after: Node<'t>) -> Vec<(f64, String)> {
    let code = edits.code;
    let mut prints = Vec::new();
    let at = after.end_byte() - 1;
    let variables = code.nearby(at).into_iter().filter(|variable| {
        variable.scope.end >= after.end_byte()
            && (code.grammar == Grammar::Python
                || variable.declaration == after
                || !holds(after, variable.node) && can_stand_at(code, variable, after))
    });
    for variable in variables.take(MOST_PRINTED_VARIABLES) {
        let known = code.declared_type(variable);
        let conversion = match known.map(|known| (known.scalar, known.dimensions)) {
            Some((ScalarType::Int, 0)) => "%d",
            Some((ScalarType::Long, 0)) => "%lld",
            Some((ScalarType::Real, 0)) => "%.10f",
            Some((ScalarType::Char, 1)) => "%s",
            _ if code.grammar.is_c_or_cpp() => continue,
            _ => "",
        };
        prints.push((1.0, print_of(code, variable.name, conversion)));
    }
    let stock = edits.stock;
    let words = stock.words.iter().take(2).map(|word| (2.0, word));
    let words = words.chain(
        stock
            .strings
            .iter()
            .filter(|word| word.len() > 1)
            .map(|word| (0.5, word)),
    );
    let words = words
        .chain([(1.0, &"-1"), (0.5, &"0")])
        .filter(|(_, word)| is_plain_word(word));
    for (weight, word) in words.take(MOST_WORDS) {
        prints.push((weight, print_of(code, &format!("\"{word}\""), "%s")));
    }
    prints
}

/// Gives an `else` to an `if` that prints, and has none.
fn print_otherwise<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let last = field(node, "consequence").and_then(|body| statements_of(body).pop());
    if !last.is_some_and(|last| is_print(code, last)) || !blocks::is_in_block(code, node) {
        return;
    }
    let keyword = code.grammar.spelling("else: ", "else ");
    for (weight, print) in likely_prints(edits, node) {
        let added = format!("{}{keyword}{print}", blocks::separator(code, node));
        let change = Splice::insert(node.end_byte(), added);
        let part = Part::of_statements(&[node.byte_range()], vec![change]);
        edits.add(EditKind::Branch, 0.25 * weight, [part]);
    }
}

/// Prints what a call of the program's own function gives, where that is thrown away.
fn print_result<'t>(edits: &mut EditList<'_, 't>, statement: Node<'t>, weight: f64) {
    let code = edits.code;
    let Some(value) = statement.named_child(0) else {
        return;
    };
    let function = call(value).and_then(|called| code.variable(called.name));
    let gives_value = function.is_some_and(|function| {
        let mut parts = code.inside(function.declaration);
        parts.any(|part| part.kind() == "return_statement" && part.named_child_count() > 0)
    });
    let is_bare = matches!(
        value.kind(),
        "identifier" | "binary_operator" | "conditional_expression"
    );
    if gives_value || is_bare && code.grammar == Grammar::Python {
        let print = print_of(code, code.of(value), "%d");
        edits.replace(EditKind::Output, weight, statement, print);
    }
}

/// Java prints a value of any type, so any variable may be the one that was meant.
fn print_other_variable<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, values: &[Node<'t>]) {
    let code = edits.code;
    let closing = print.end_byte() - 1;
    let range = match values {
        _ if code.grammar != Grammar::Java => return,
        [] => closing..closing,
        [only] if only.kind() == "identifier" => only.byte_range(),
        _ => return,
    };
    let near = code.nearby(print.start_byte()).into_iter();
    let known = near.filter(|variable| can_stand_at(code, variable, print));
    for variable in known.take(2 * MOST_PRINTED_VARIABLES) {
        edits.splice(EditKind::Output, 0.2, print, range.clone(), variable.name);
    }
}

/// The last statement that runs in a block, but for a `return`.
fn last_of(body: Node) -> Option<Node> {
    let mut statements = children(body);
    statements.pop_if(|last| last.kind() == "return_statement");
    let is_whole = |last: &Node| is_statement(*last) || last.kind().ends_with("declaration");
    statements
        .pop()
        .filter(|last| is_whole(last) && !blocks::may_jump(*last))
}

fn entry_body<'t>(code: &ParsedSource<'t>) -> Option<Node<'t>> {
    match code.main() {
        Some(main) => field(main, "body"),
        None => code
            .nodes
            .first()
            .copied()
            .filter(|root| root.kind() == "module"),
    }
}

fn print_at_end(edits: &mut EditList, weight: f64) {
    let code = edits.code;
    let Some(last) = entry_body(code).and_then(last_of) else {
        return;
    };
    for (own_weight, print) in likely_prints(edits, last) {
        edits.add(
            EditKind::Output,
            weight * own_weight,
            [blocks::put_after(code, last, &print)],
        );
    }
}

/// Calls a function of Python that holds the whole program, and is never called.
fn call_entry(edits: &mut EditList) {
    let code = edits.code;
    for function in code
        .variables
        .iter()
        .filter(|variable| variable.is_function)
    {
        let has_parameters = field(function.declaration, "parameters")
            .is_none_or(|list| list.named_child_count() > 0);
        if !has_parameters
            && code.uses(function).len() == 1
            && code.of(function.declaration).contains("print")
        {
            let end = code.text.trim_end().len();
            let (gap, call) = (end..end, format!("\n\n{}()", function.name));
            edits.add(
                EditKind::Output,
                10.0,
                [Part::of_statements(&[gap], vec![Splice::insert(end, call)])],
            );
        }
    }
}

/// Lets out what Java's writers and builders hold, where a method ends and before it returns early.
fn flush(edits: &mut EditList) {
    let code = edits.code;
    for variable in code
        .variables
        .iter()
        .filter(|variable| !variable.is_function)
    {
        let name = variable.name;
        let spelling = variable
            .type_node
            .map_or("", |type_node| code.of(type_node));
        let made = variable.value.and_then(|value| field(value, "type"));
        let release = match made.map_or(spelling, |made| code.of(made)) {
            class if class.ends_with("Writer") || class.ends_with("PrintStream") => {
                format!("{name}.flush();")
            }
            "StringBuilder" | "StringBuffer" | "StringJoiner" => {
                format!("System.out.print({name});")
            }
            _ => continue,
        };
        let uses = code.uses(variable);
        let is_released = uses.iter().any(|used| {
            let called = code.parent(*used).and_then(call);
            called
                .is_none_or(|called| matches!(code.of(called.name), "flush" | "close" | "toString"))
        });
        let last_user = uses
            .last()
            .and_then(|used| code.enclosing(*used, &FUNCTIONS));
        let is_static = variable.has_modifier(code, &["static"]);
        let function = code.main().filter(|_| is_static).or(last_user);
        if let Some(last) = function.and_then(|function| last_of(field(function, "body")?))
            && code.look_up(name, last.end_byte() - 1).is_some()
        {
            let weight = if is_released { 0.1 } else { 20.0 };
            edits.add(
                EditKind::Output,
                weight,
                [blocks::put_after(code, last, &release)],
            );
        }
        let last_writes = uses
            .iter()
            .filter_map(|used| code.enclosing(*used, &["expression_statement"]));
        let early = last_writes.filter(|write| {
            let next = blocks::next(code, *write).map_or("", |next| code.of(next));
            is_print(code, *write)
                && (next.starts_with("return") || next.starts_with("System.exit"))
        });
        let flushes = early.map(|write| blocks::put_after(code, write, &release));
        edits.add(EditKind::Output, 5.0, flushes);
    }
}
