//! A value that lacks a term, a factor, a limit or an index, or has an index too many.

use tree_sitter::Node;

use super::blocks::printed;
use super::names::{can_stand_at, numbers_near};
use super::numbers::{ValueUse, value_use};
use super::{EditList, bracketed, is_atom, is_pure};
use crate::code::{ParsedSource, assignment, binary, call, comparison, field, subscript};
use crate::tuning::MOST_TERMS;
use crate::types::{ScalarType, Type, is_number_literal};
use crate::{EditKind, Grammar};

const KIND: EditKind = EditKind::Term;

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes {
        let is_walked = code.parent(node).is_some_and(|parent| {
            parent.kind() == "list_splat"
                || parent.kind() == "for_statement" && field(parent, "right") == Some(node)
        });
        let Some(value_use) = value_use(code, node).or(is_walked.then_some(ValueUse::Argument))
        else {
            continue;
        };
        let known = code.type_of(node);
        if code.is_number(node) && code.constant(node).is_none() && !is_walked {
            let scalar = known.map_or(ScalarType::Int, |known| known.scalar);
            let weight = match value_use {
                ValueUse::Result => 1.0,
                ValueUse::Compared | ValueUse::Argument => 0.6,
                ValueUse::Index => 0.2,
                ValueUse::Operand => 0.15,
            };
            // The literal is the one to change.
            let is_held_to_literal = (code.parent(node).and_then(comparison))
                .is_some_and(|parts| is_number_literal(parts.right) && is_atom(node));
            if value_use != ValueUse::Operand && !is_held_to_literal {
                extend(edits, weight, node, &scalar);
            }
            if value_use == ValueUse::Result {
                keep_from_negative(edits, node);
            }
            if code.grammar == Grammar::Python && value_use != ValueUse::Index && is_atom(node) {
                edits.wrap(KIND, 0.1 * weight, node, ["int(", ")"]);
            }
            change_indexing(edits, node, &scalar);
        } else if code.grammar == Grammar::Python
            && (is_walked || known.is_some() && !code.is_number(node))
        {
            convert(edits, node);
        }
    }
}

fn extend<'t>(edits: &mut EditList<'_, 't>, weight: f64, node: Node<'t>, scalar: &ScalarType) {
    let code = edits.code;
    let operator = binary(node).map(|parts| parts.operator.kind());
    let is_product = is_atom(node) || matches!(operator, Some("*" | "/" | "//" | "%" | "**"));
    let is_sum = is_product || matches!(operator, Some("+" | "-"));
    let (own, enclosed) = (code.of(node), bracketed(code, node));
    let term = if is_sum { own } else { &enclosed };
    let factor = if is_product { own } else { &enclosed };
    let is_whole = *scalar != ScalarType::Real;
    let divided = code.grammar.spelling("//", "/");
    edits.replace(KIND, 0.7 * weight, node, format!("2 * {enclosed}"));
    edits.replace(KIND, 0.7 * weight, node, format!("{factor} {divided} 2"));
    edits.replace(KIND, 0.5 * weight, node, format!("{term} + 2"));
    edits.replace(KIND, 0.3 * weight, node, format!("{term} - 2"));
    edits.replace(KIND, 0.5 * weight, node, format!("-{enclosed}"));
    let cycles = edits
        .stock
        .numbers
        .iter()
        .filter(|number| (2..=360).contains(*number));
    for cycle in cycles.take(MOST_TERMS).filter(|_| is_whole) {
        edits.replace(KIND, 0.2 * weight, node, format!("{factor} % {cycle}"));
    }
    // An answer often counts a few things too many, or the opposite of what is asked for.
    let mut calls = code.around(node).skip(1).take(2);
    if calls.any(|outer| printed(code, outer).is_some()) {
        for name in numbers_near(code, node, scalar.clone())
            .into_iter()
            .take(MOST_TERMS * 2)
        {
            edits.replace(KIND, 0.7 * weight, node, format!("{term} - {name}"));
            edits.replace(KIND, 0.3 * weight, node, format!("{name} - {factor}"));
        }
    }
}

fn keep_from_negative<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let (own, enclosed) = (code.of(node), bracketed(code, node));
    let limited = match code.grammar {
        Grammar::Python => format!("max({own}, 0)"),
        Grammar::Java => format!("Math.max({own}, 0)"),
        // C has no `max`, and that of C++ takes no mixed types.
        _ if is_pure(code, node) => format!("({enclosed} < 0 ? 0 : {enclosed})"),
        _ => return,
    };
    edits.replace(
        KIND,
        if own.contains('-') { 1.0 } else { 0.2 },
        node,
        limited,
    );
}

/// Takes an element for its index, or an index for its element.
fn change_indexing<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, scalar: &ScalarType) {
    let code = edits.code;
    if let Some((_, index)) = subscript(node) {
        if code.grammar == Grammar::Python {
            let end = index.end_byte();
            edits.splice(KIND, 0.15, node, end..end, ":");
            if code.parent(node).and_then(assignment).is_some() {
                edits.wrap(KIND, 1.0, node, ["", ".copy()"]);
            }
        }
        if *scalar == ScalarType::Int || !code.grammar.is_c_or_cpp() {
            edits.replace(KIND, 0.6, node, bracketed(code, index));
        }
    } else if node.kind() == "identifier" && *scalar == ScalarType::Int {
        let name = code.of(node);
        for array in arrays_near(code, node).into_iter().take(2) {
            edits.replace(KIND, 0.15, node, format!("{array}[{name}]"));
        }
        edits.replace(EditKind::Constant, 0.04, node, "0");
        edits.replace(EditKind::Constant, 0.04, node, "1");
    }
}

fn arrays_near<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Vec<&'t str> {
    let row = Type {
        scalar: ScalarType::Int,
        dimensions: 1,
    };
    let arrays = code
        .nearby(node.start_byte())
        .into_iter()
        .filter(|variable| {
            let first_use = code.uses(variable).iter().take(4);
            let is_indexed = first_use
                .filter_map(|used| subscript(code.parent(*used)?))
                .any(|(array, _)| code.of(array) == variable.name);
            let fits = code.grammar == Grammar::Python
                || code.declared_type(variable).as_ref() == Some(&row);
            is_indexed && fits && can_stand_at(code, variable, node)
        });
    arrays.map(|variable| variable.name).collect()
}

/// Makes something else of a list or a string of Python.
fn convert<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let name = call(node).map(|called| code.of(called.name));
    if let Some((whole, _)) = subscript(node) {
        edits.replace(KIND, 1.0, node, code.of(whole));
    }
    if node.kind() == "identifier" {
        edits.wrap(KIND, 0.3, node, ["len(", ")"]);
        if code.parent(node).and_then(assignment).is_some() {
            edits.wrap(KIND, 1.0, node, ["", ".copy()"]);
        }
    }
    if node.kind() == "identifier" || matches!(name, Some("list" | "map" | "set" | "split")) {
        edits.wrap(KIND, 0.5, node, ["sorted(", ")"]);
        edits.wrap(KIND, 0.3, node, ["set(", ")"]);
    }
    match name {
        Some("map") => edits.wrap(KIND, 0.5, node, ["list(", ")"]),
        Some("input") => edits.wrap(KIND, 0.5, node, ["int(", ")"]),
        Some("split") => edits.wrap(KIND, 0.5, node, ["list(map(int, ", "))"]),
        _ => {}
    }
}
