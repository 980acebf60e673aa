//! Statements removed, swapped or indented otherwise, and loops that run the other way.

use tree_sitter::Node;

use super::EditList;
use super::blocks::{self, is_needed_by_java, is_statement};
use super::resets::READS;
use crate::code::{BLOCKS, ParsedSource, binary, call, children, comparison, field};
use crate::draft::Part;
use crate::summary::statement;
use crate::tuning::MOST_REMOVED_LINES;
use crate::{EditKind, Grammar, Splice};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes.iter().filter(|node| is_statement(**node)) {
        remove(edits, node);
        if node.kind() == "if_statement" && !code.is_loop_macro(node) {
            remove_part(edits, node);
        }
        if node.kind() == "for_statement" {
            reverse(edits, node);
        }
        if let Some(next) = blocks::next(code, node).filter(|next| is_statement(*next)) {
            reorder(edits, node, next);
        }
        if code.grammar == Grammar::Python {
            reindent(edits, node);
        }
    }
}

fn remove<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let lines = 1 + code.line_at(node.end_byte()) - code.line_at(node.start_byte());
    if lines > MOST_REMOVED_LINES {
        return;
    }
    let owner = code
        .around(node)
        .skip(1)
        .find(|outer| !BLOCKS.contains(&outer.kind()));
    let is_guarded = owner.is_some_and(|owner| {
        owner.kind() == "if_statement" && field(owner, "alternative").is_none()
    });
    let returns = code
        .inside(node)
        .any(|part| part.kind() == "return_statement");
    let ends_function = returns
        && !is_guarded
        && (node.kind() != "if_statement" || field(node, "alternative").is_some());
    if ends_function || is_needed_by_java(code, node) {
        return;
    }
    let weight = match node.kind() {
        _ if blocks::only_prints(code, node) => 3.0,
        _ if calls_printer(code, node) => 1.5,
        "break_statement" | "continue_statement" => 0.6,
        "if_statement" => 0.5,
        _ => 0.1,
    };
    edits.add(EditKind::Removal, weight, [blocks::removal(code, node)]);
}

/// Whether the statement calls a function that prints and reads nothing, such as a board's dump.
fn calls_printer<'t>(code: &ParsedSource<'t>, statement: Node<'t>) -> bool {
    let called = statement.named_child(0).and_then(call);
    let function = called.and_then(|called| code.variable(called.name));
    function.is_some_and(|function| {
        let mut parts = code.inside(function.declaration);
        parts.any(|part| blocks::is_print(code, part))
            && !READS.is_match(code.of(function.declaration))
    })
}

/// Removes the test of an `if`, its `else`, or a semicolon that has become its body.
fn remove_part<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let Some(body) = field(node, "consequence").filter(|_| !is_needed_by_java(code, node)) else {
        return;
    };
    let returns = code.grammar == Grammar::Java && blocks::may_jump(node);
    match (field(node, "alternative"), &blocks::statements_of(body)[..]) {
        (None, _) if code.of(body) == ";" => {
            let Some(next) = blocks::next(code, node).filter(|next| {
                is_statement(*next) && !blocks::may_jump(*next)
                    || next.kind() == "compound_statement"
            }) else {
                return;
            };
            let change = Splice::new(body.byte_range(), "");
            let part = Part::of_statements(&[node.byte_range(), next.byte_range()], vec![change]);
            edits.add_as(
                EditKind::Removal,
                10.0,
                vec![part],
                "Removing the `;` after `if`".into(),
            );
        }
        (None, &[only]) if only.kind() == "expression_statement" => {
            edits.replace(EditKind::Removal, 0.15, node, code.of(only));
        }
        (Some(_), _)
            if !returns
                && code.line_at(node.end_byte()) - code.line_at(body.end_byte())
                    <= MOST_REMOVED_LINES =>
        {
            let change = Splice::new(body.end_byte()..node.end_byte(), "");
            let part = Part::of_statements(&[node.byte_range()], vec![change]);
            edits.add(EditKind::Removal, 0.15, [part]);
        }
        _ => {}
    }
}

fn reorder<'t>(edits: &mut EditList<'_, 't>, first: Node<'t>, second: Node<'t>) {
    let code = edits.code;
    let is_short = |statement: &Node| {
        code.of(*statement).lines().nth(3).is_none()
            && matches!(statement.kind(), "expression_statement" | "if_statement")
    };
    if ![first, second].iter().all(is_short)
        || is_needed_by_java(code, first)
        || blocks::may_jump(second)
    {
        return;
    }
    let is_in_second = |name: Node| {
        code.inside(second)
            .any(|other| code.of(other) == code.of(name))
    };
    if code
        .inside(first)
        .any(|part| code.variable(part).is_some() && is_in_second(part))
    {
        let put = |place: Node<'t>, other| Part::replacing(place, code.of(other));
        let summary = match [first, second].map(|node| statement(code, node)) {
            [a, b] if a.starts_with("line") && b.starts_with("line") => {
                format!(
                    "Swapping lines {} and {}",
                    &a["line ".len()..],
                    &b["line ".len()..]
                )
            }
            [a, b] => format!("Swapping {a} and {b}"),
        };
        let parts = vec![put(first, second), put(second, first)];
        edits.add_as(EditKind::Order, 1.0, parts, summary);
    }
}

/// Moves a statement out of the block that it ends, or into the one before it.
fn reindent<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let Some(own) = code.indent(node) else {
        return;
    };
    let ends_block = node.next_named_sibling().is_none() && node.prev_named_sibling().is_some();
    let outer = if ends_block {
        code.around(node)
            .nth(2)
            .filter(|outer| outer.kind() != "try_statement")
    } else {
        None
    };
    let before = node
        .prev_named_sibling()
        .and_then(|previous| children(previous).pop());
    let inner = before
        .map(|last| {
            field(last, "body")
                .or(field(last, "consequence"))
                .filter(|_| last.kind().ends_with("_clause"))
                .unwrap_or(last)
        })
        .filter(|last| last.kind() == "block");
    for other in outer
        .into_iter()
        .chain(inner)
        .filter_map(|other| code.indent(other))
    {
        let part = blocks::reindented(code, node, own, other);
        let way = if other.len() < own.len() {
            "less"
        } else {
            "more"
        };
        let summary = format!("Indenting {} {way}", statement(code, node));
        edits.add_as(EditKind::Order, 1.0, vec![part], summary);
    }
}

/// Makes a `for` loop run the other way.
fn reverse<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    if let Some(range) = field(node, "right") {
        if call(range).is_some_and(|called| code.of(called.name) == "range") {
            edits.wrap(EditKind::Order, 1.0, range, ["reversed(", ")"]);
        }
    } else if let Some(change) = reversed_head(code, node) {
        edits.change(EditKind::Order, 1.0, node, vec![change]);
    }
}

/// Returns `None` unless the loop counts its own variable by ones towards a bound.
fn reversed_head<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Option<Splice> {
    let (test, step) = (
        comparison(field(node, "condition")?)?,
        field(node, "update")?,
    );
    let first = code
        .variable(test.left)
        .filter(|counter| counter.scope.end == node.end_byte())?
        .value?;
    let (name, bound) = (code.of(test.left), code.of(test.right));
    let starts_with_shift = binary(first).is_some_and(|parts| parts.operator.kind() == "<<");
    if step.kind() != "update_expression" || !code.is_number(first) || starts_with_shift {
        return None;
    }
    let (last, operator, back) = match test.operator.kind() {
        "<" => (format!("{bound} - 1"), ">=", "--"),
        "<=" => (bound.into(), ">=", "--"),
        ">" => (format!("{bound} + 1"), "<=", "++"),
        ">=" => (bound.into(), "<=", "++"),
        _ => return None,
    };
    let head = format!("{last}; {name} {operator} {}; {name}{back}", code.of(first));
    Some(Splice::new(first.start_byte()..step.end_byte(), head))
}
