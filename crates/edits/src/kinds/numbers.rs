//! One more or one less.

use tree_sitter::Node;

use super::blocks::printed;
use super::resets::READS;
use super::{EditList, is_atom};
use crate::code::{
    ParsedSource, assignment, binary, call, children, comparison, field, is_chain, subscript,
};
use crate::types::{ScalarType, is_number_literal};
use crate::variables::Variable;
use crate::{EditKind, Splice};

/// What an expression's value is for.
#[derive(Clone, Copy, PartialEq)]
pub enum ValueUse {
    Compared,
    Index,
    Argument,
    /// Stored, returned or printed.
    Result,
    Operand,
}

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes {
        let Some(value_use) = value_use(code, node) else {
            continue;
        };
        let is_iterator = call(node)
            .is_some_and(|called| matches!(code.of(called.name), "begin" | "end"))
            || (value_use == ValueUse::Argument
                && binary(node).is_some_and(|parts| {
                    code.type_of(parts.left)
                        .is_some_and(|left| left.dimensions > 0)
                        || code.of(parts.left).ends_with("begin()")
                }));
        let is_bound = value_use == ValueUse::Compared
            && code
                .parent(node)
                .and_then(comparison)
                .is_some_and(|parts| code.is_number(parts.left) || code.is_number(parts.right));
        let is_position = binary(node).is_some_and(|parts| parts.operator.kind() == "-")
            && code.type_of(node).is_none();
        if code.is_number(node)
            || is_iterator
            || is_bound
            || is_position
            || code.is_macro_argument(node) && code.place_of(node).is_some()
        {
            shift_by_one(edits, node, value_use);
        }
    }
}

pub fn value_use<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Option<ValueUse> {
    let parent = code.parent(node)?;
    if code.is_written(node) {
        return None;
    } else if comparison(parent).is_some() || is_chain(parent) || code.is_macro_argument(node) {
        return Some(ValueUse::Compared);
    } else if let Some(parts) = binary(parent) {
        let is_printed = parts.operator.kind() == "<<" && !code.is_number(parts.left);
        return Some(if is_printed {
            ValueUse::Result
        } else {
            ValueUse::Operand
        });
    }
    let is_reference =
        |variable: &Variable| code.text[variable.declarator.start_byte()..].starts_with('&');
    let is_value = || {
        code.starting_as(node)
            .is_some_and(|variable| !is_reference(variable))
    };
    Some(match parent.kind() {
        "argument_list" if may_write_argument(code, parent, node) => return None,
        "argument_list"
            if code
                .parent(parent)
                .is_some_and(|call| printed(code, call).is_some()) =>
        {
            ValueUse::Result
        }
        "subscript_argument_list" | "slice" | "dimensions_expr" => ValueUse::Index,
        _ if subscript(parent).is_some_and(|(_, index)| index == node) => ValueUse::Index,
        "argument_list" | "initializer_list" | "array_initializer" | "tuple" | "list" => {
            ValueUse::Argument
        }
        "return_statement" | "expression_list" => ValueUse::Result,
        "lambda" | "lambda_expression" if field(parent, "body") == Some(node) => ValueUse::Result,
        "conditional_expression" | "ternary_expression"
            if field(parent, "condition") != Some(node) =>
        {
            ValueUse::Result
        }
        _ if assignment(parent).is_some() || is_value() => ValueUse::Result,
        _ => return None,
    })
}

/// Whether a function of C++ takes this argument by reference, so that it must stay a variable.
fn may_write_argument<'t>(code: &ParsedSource<'t>, list: Node<'t>, argument: Node<'t>) -> bool {
    let Some(called) = code
        .parent(list)
        .and_then(call)
        .filter(|_| code.grammar.is_c_or_cpp())
    else {
        return false;
    };
    let function = code.variable(called.name).filter(|named| named.is_function);
    let parameters = function.and_then(|function| field(function.declarator, "parameters"));
    let mut pairs = called
        .arguments
        .iter()
        .zip(parameters.map(children).unwrap_or_default());
    matches!(code.of(called.name), "chmin" | "chmax") && called.arguments.first() == Some(&argument)
        || matches!(code.of(called.name), "swap" | "tie")
        || pairs.any(|(own, parameter)| {
            *own == argument
                && code.of(parameter).contains('&')
                && !code.of(parameter).contains("const")
        })
}

fn shift_by_one<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value_use: ValueUse) {
    let code = edits.code;
    if is_number_literal(node)
        || code.type_of(node) == Some(ScalarType::Real.into())
        || node.kind() == "preproc_arg"
        || is_shifted_by_other_side(code, node)
    {
        return;
    }
    let parts = binary(node);
    let operator = parts.map(|parts| parts.operator.kind());
    if let Some(parts) = parts
        && matches!(operator, Some("+" | "-"))
        && is_number_literal(parts.right)
    {
        // A change of the literal covers the rest.
        if code.of(parts.right) == "1" {
            edits.change(
                EditKind::OffByOne,
                4.0,
                node,
                vec![Splice::new(parts.left.end_byte()..node.end_byte(), "")],
            );
        }
        return;
    }
    let outer = code
        .parent(node)
        .and_then(binary)
        .map(|parts| parts.operator.kind());
    let in_loop_head = code
        .around(node)
        .find(|outer| outer.kind().ends_with("_statement"))
        .is_some_and(|statement| code.is_loop(statement));
    let called = code.around(node).nth(2).and_then(call);
    let bounds_range = called.is_some_and(|called| code.of(called.name) == "range");
    let weight = match value_use {
        _ if (in_loop_head || bounds_range) && value_use != ValueUse::Operand => 1.2,
        // A person would rather mend the formula than the value that it starts from.
        ValueUse::Result | ValueUse::Argument if reads(code, node) => 0.05,
        ValueUse::Result | ValueUse::Index => 0.25,
        ValueUse::Compared => 0.5,
        ValueUse::Argument => 0.25,
        // A change of the whole sum covers it.
        ValueUse::Operand if matches!(outer, Some("+" | "-")) => return,
        ValueUse::Operand => 0.15,
    };
    let is_bracketed_sum = node.kind() == "parenthesized_expression"
        && (node.named_child(0).and_then(binary))
            .is_some_and(|parts| matches!(parts.operator.kind(), "+" | "-"));
    for step in [" + 1", " - 1"] {
        if is_left_to_operator(code, node, step == " + 1") {
            continue;
        }
        let closed = format!("{step})");
        match value_use {
            ValueUse::Operand if is_bracketed_sum => {
                let end = node.end_byte() - 1;
                edits.splice(EditKind::OffByOne, weight, node, end..end, step);
            }
            ValueUse::Operand if is_atom(node) => {
                edits.wrap(EditKind::OffByOne, weight, node, ["(", &closed])
            }
            ValueUse::Operand => {}
            _ if is_atom(node)
                || matches!(operator, Some("+" | "-" | "*" | "/" | "//" | "%" | "**")) =>
            {
                edits.wrap(EditKind::OffByOne, weight, node, ["", step]);
            }
            _ => {}
        }
    }
}

/// Whether a person would change the other side of the comparison: `i < n - 1` and not `i + 1 < n`.
fn is_shifted_by_other_side<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let Some(parts) = code.parent(node).and_then(comparison) else {
        return false;
    };
    parts.left == node && is_atom(node) && code.is_number(parts.right)
        || parts.right == node && is_number_literal(parts.left)
}

/// Whether another operator does the same as this step, as `i <= n` does for `i < n + 1`.
pub fn is_left_to_operator<'t>(code: &ParsedSource<'t>, node: Node<'t>, is_up: bool) -> bool {
    let parts = code.parent(node).and_then(comparison);
    parts.is_some_and(|parts| {
        let same = if is_up { ["<", ">="] } else { ["<=", ">"] };
        parts.right == node
            && same.contains(&parts.operator.kind())
            && code.type_of(parts.left) != Some(ScalarType::Real.into())
    })
}

/// Whether the node is a call that reads a number, such as `int(input())`.
fn reads(code: &ParsedSource, node: Node) -> bool {
    code.of(node).ends_with(')') && READS.is_match(code.of(node))
}
