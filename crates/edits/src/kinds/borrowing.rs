//! An expression that the source has elsewhere, in place of one that is much like it.

use std::collections::HashSet;

use tree_sitter::Node;

use super::names::can_stand_at;
use super::numbers::{ValueUse, value_use};
use super::{EditList, is_atom, is_pure};
use crate::EditKind;
use crate::code::{ParsedSource, binary, call, holds, subscript};
use crate::tuning::{LONGEST_BORROWED, MOST_TERMS};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    let mut stock = expressions(edits);
    for &node in edits.nodes {
        let Some(value_use) = value_use(code, node) else {
            continue;
        };
        if !code.is_number(node) || code.is_written(node) || edits.sites.is_compile_time(node) {
            continue;
        }
        let fits = |other: &&Node<'_>| {
            code.of(**other) != code.of(node)
                && !holds(**other, node)
                && !holds(node, **other)
                && code.type_of(**other) == code.type_of(node)
                && means_the_same(code, **other, node)
        };
        stock.sort_by_key(|other| other.start_byte().abs_diff(node.start_byte()));
        let nearest = stock.iter().take(4 * MOST_TERMS);
        for &other in nearest.filter(fits).take(MOST_TERMS) {
            let text = match value_use == ValueUse::Operand && !is_atom(other) {
                true => format!("({})", code.of(other)),
                false => code.of(other).to_owned(),
            };
            edits.replace(EditKind::Name, 0.1, node, text);
        }
    }
}

/// The short expressions of the source that give a number, each once.
pub fn expressions<'t>(edits: &EditList<'_, 't>) -> Vec<Node<'t>> {
    let (code, mut seen) = (edits.code, HashSet::new());
    let is_new = |node: &Node<'t>| can_be_borrowed(code, *node) && seen.insert(code.of(*node));
    edits.nodes.iter().copied().filter(is_new).collect()
}

fn can_be_borrowed<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let is_compound = binary(node).is_some() || subscript(node).is_some() || call(node).is_some();
    is_compound
        && code.of(node).len() <= LONGEST_BORROWED
        && code.is_number(node)
        && code.constant(node).is_none()
        && is_pure(code, node)
}

/// Whether each name in the expression means at `place` what it means where it is.
pub fn means_the_same<'t>(code: &ParsedSource<'t>, expression: Node<'t>, place: Node<'t>) -> bool {
    // A lambda's parameters have no types, and are not among the variables.
    let lambda = code.enclosing(expression, &["lambda_expression"]);
    lambda.is_none_or(|lambda| holds(lambda, place))
        && code.inside(expression).all(|name| {
            code.variable(name).is_none_or(|variable| {
                code.look_up(variable.name, place.start_byte()) == code.place_of(name)
                    && can_stand_at(code, variable, place)
            })
        })
}
