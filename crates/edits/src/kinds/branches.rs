//! Branches and ways out: another keyword, a missing `else`, a missing `break` or `return`.

use tree_sitter::Node;

use super::EditList;
use super::blocks::{self, is_in_block, is_needed_by_java, is_print, is_statement, statements_of};
use crate::code::{ParsedSource, children, field, words};
use crate::draft::Part;
use crate::summary::quoted;
use crate::{EditKind, Grammar, Splice};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes.iter().filter(|node| is_statement(**node)) {
        change_keyword(edits, node);
        if node.kind() == "if_statement" && !code.is_loop_macro(node) {
            change_else(edits, node);
            add_else(edits, node);
        } else if node.kind() == "expression_statement" {
            add_jump(edits, node);
        }
    }
}

fn is_in_loop<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let outwards = code.around(node).skip(1);
    let mut in_function = outwards.take_while(|outer| outer.kind() != "function_definition");
    in_function.any(|outer| code.is_loop(outer))
}

fn has_jump<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    words(code.of(node)).any(|word| matches!(word, "break" | "continue" | "return"))
}

fn change_keyword<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let keyword = |old: &str| node.start_byte()..node.start_byte() + old.len();
    let (is_in_loop, kind) = (is_in_loop(code, node), EditKind::Branch);
    match node.kind() {
        "break_statement" if is_in_loop => {
            edits.splice(kind, 0.5, node, keyword("break"), "continue");
            if let Some(exit) = blocks::exit_from(code, node) {
                edits.replace(kind, 0.7, node, exit);
            }
        }
        "return_statement" if is_in_loop && node.named_child_count() == 0 => {
            edits.splice(kind, 0.5, node, keyword("return"), "continue")
        }
        "if_statement"
            if code.of(node).starts_with("if")
                && !code.is_loop_macro(node)
                && field(node, "alternative").is_none()
                && !has_jump(code, node) =>
        {
            edits.splice(kind, 0.2, node, keyword("if"), "while")
        }
        _ => {}
    }
}

/// Makes an `else if` an `if` of its own or a plain `else`.
fn change_else<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let mut cursor = node.walk();
    let branches = Vec::from_iter(node.children_by_field_name("alternative", &mut cursor));
    for &branch in &branches {
        let start = branch.start_byte();
        let (chained, keyword) = match branch.kind() {
            "elif_clause" => (Some(branch), Some(start..start + 2)),
            "if_statement" => (
                Some(branch),
                (branch.prev_sibling()).map(|word| word.start_byte()..start),
            ),
            _ if code.grammar == Grammar::Python => {
                give_else_to_loop(edits, node, branch);
                continue;
            }
            _ => {
                let inner = children(branch).pop();
                let inner = inner.filter(|inner| inner.kind() == "if_statement");
                let inner = inner.filter(|_| branch.kind() == "else_clause");
                (inner, inner.map(|inner| start..inner.start_byte()))
            }
        };
        let (Some(chained), Some(keyword)) = (chained, keyword) else {
            continue;
        };
        // In a chain, the edit splits the whole of it in two.
        let is_link = |outer: &Node| matches!(outer.kind(), "if_statement" | "else_clause");
        let chain = code.around(node).take_while(is_link).last().unwrap_or(node);
        if is_in_block(code, chain) && !is_needed_by_java(code, chain) && !blocks::may_jump(chain) {
            let line = code.line_at(keyword.start);
            let summary = format!(
                "Making the `{}` on line {line} an `if` of its own",
                code.grammar.spelling("elif", "else if")
            );
            let part = Part::inside(chain, vec![Splice::new(keyword, "")]);
            edits.add_as(EditKind::Branch, 1.5, vec![part], summary);
        }
        let is_last = branches.last() == Some(&branch) && field(chained, "alternative").is_none();
        if let Some(condition) = field(chained, "condition").filter(|_| is_last) {
            let test = chained.start_byte()..condition.end_byte();
            let summary = format!(
                "Making {} a plain `else`",
                quoted(&code.text[start.min(test.start)..test.end])
            );
            let part = Part::inside(
                node,
                vec![Splice::new(test, code.grammar.spelling("else", ""))],
            );
            edits.add_as(EditKind::Branch, 1.5, vec![part], summary);
        }
    }
}

/// Makes the `else` of an `if` that breaks, at the end of a loop of Python, that of the loop.
fn give_else_to_loop<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, branch: Node<'t>) {
    let code = edits.code;
    let round = code
        .around(node)
        .nth(2)
        .filter(|round| code.is_loop(*round) && round.end_byte() == node.end_byte());
    let indents = round
        .and_then(|round| code.indent(round))
        .zip(code.indent(branch));
    if let Some((outer, own)) = indents.filter(|_| has_jump(code, node)) {
        let summary = format!(
            "Giving the `else` on line {} to the loop",
            code.line_at(branch.start_byte())
        );
        let part = blocks::reindented(code, branch, own, outer);
        edits.add_as(EditKind::Branch, 2.0, vec![part], summary);
    }
}

/// Whether an `if` with all its `else if` has no `else` at its end.
pub fn is_open(code: &ParsedSource, statement: Node) -> bool {
    let mut cursor = statement.walk();
    let last = (statement.children_by_field_name("alternative", &mut cursor)).last();
    let is_if = statement.kind() == "if_statement" && !code.is_loop_macro(statement);
    is_if
        && last.is_none_or(|branch| match branch.kind() {
            "elif_clause" => true,
            "else_clause" if code.grammar == Grammar::Python => false,
            "else_clause" => (children(branch).pop()).is_some_and(|inner| is_open(code, inner)),
            _ => is_open(code, branch),
        })
}

/// Makes the statement after an `if` its `else`.
fn add_else<'t>(edits: &mut EditList<'_, 't>, first: Node<'t>) {
    let code = edits.code;
    let Some(second) = blocks::next(code, first).filter(|_| is_open(code, first)) else {
        return;
    };
    let (keyword, weight) = match second.kind() {
        "if_statement" if !code.is_loop_macro(second) => {
            (code.grammar.spelling("el", "else "), 1.0)
        }
        "expression_statement" => (code.grammar.spelling("else: ", "else "), 0.4),
        _ => return,
    };
    let returns = code.grammar == Grammar::Java && has_jump(code, second);
    if !second.has_error() && !returns && !is_needed_by_java(code, second) {
        let added = vec![Splice::insert(second.start_byte(), keyword)];
        let part = Part::of_statements(&[first.byte_range(), second.byte_range()], added);
        let head = code.of(second).lines().next().unwrap_or_default();
        let summary = format!("Adding `else` before {}", quoted(head));
        edits.add_as(EditKind::Branch, weight, vec![part], summary);
    }
}

/// Leaves the loop, the round or the program after the last statement of a branch.
fn add_jump<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let body = if is_in_block(code, node) {
        code.parent(node)
    } else {
        Some(node)
    };
    let Some(body) = body.filter(|_| blocks::next(code, node).is_none()) else {
        return;
    };
    if !matches!(
        code.parent_kind(body),
        "if_statement" | "elif_clause" | "else_clause"
    ) || code
        .parent(body)
        .is_some_and(|owner| code.is_loop_macro(owner))
    {
        return;
    }
    let prints = (statements_of(body).into_iter()).any(|statement| is_print(code, statement));
    let mut jumps = Vec::new();
    if is_in_loop(code, node) {
        jumps.push((0.5, blocks::ended(code, "break")));
        if prints {
            jumps.push((0.2, blocks::ended(code, "continue")));
        }
    }
    if let Some(exit) = blocks::exit_from(code, node) {
        jumps.push((if prints { 1.0 } else { 0.1 }, exit.into()));
    }
    for (weight, jump) in jumps {
        let summary = format!("Adding {} after {}", quoted(&jump), quoted(code.of(node)));
        let part = blocks::put_after(code, node, &jump);
        edits.add_as(EditKind::Branch, weight, vec![part], summary);
    }
}
