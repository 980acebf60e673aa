//! A clause that a condition lacks.

use tree_sitter::Node;

use super::names::{numbers_near, replacements};
use super::numbers::{ValueUse, value_use};
use super::{EditList, is_atom, is_pure};
use crate::code::{ParsedSource, binary, comparison, field, is_chain, subscript};

use crate::tuning::{LONGEST_QUOTE, MOST_SUBJECTS, MOST_TERMS};
use crate::types::{ScalarType, is_number_literal};
use crate::{EditKind, Grammar, Splice, changed};

#[derive(Clone, Copy, PartialEq)]
pub enum Joint {
    And,
    Or,
}
use Joint::{And, Or};

/// The tests of one value that conditions most often lack.
const EDGE_CASES: [(f64, Joint, &str); 11] = [
    (1.0, And, "!= 0"),
    (0.6, And, "> 0"),
    (0.7, Or, "== 0"),
    (0.3, And, ">= 0"),
    (0.15, Or, "< 0"),
    (0.3, And, "!= 1"),
    (0.3, Or, "== 1"),
    (0.2, And, "!= 2"),
    (0.1, Or, "== 2"),
    (0.15, And, "% 2 == 0"),
    (0.1, Or, "% 2 != 0"),
];

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes {
        if let Some(condition) = condition_of(code, node) {
            add_clauses(edits, condition, if code.is_loop(node) { 0.1 } else { 1.0 });
        }
        if comparison(node).is_some() && is_pure(code, node) {
            add_alike_clause(edits, node);
        }
    }
}

/// Whether this is the `true` of an endless loop. Java would miss a `return` after any other.
pub fn is_endless<'t>(code: &ParsedSource<'t>, condition: Node<'t>) -> bool {
    let mut owners = code.around(condition).skip(1).take(2);
    code.of(condition).eq_ignore_ascii_case("true") && owners.any(|owner| code.is_loop(owner))
}

/// The condition of a branch or a loop, or the node itself if it is a test whose result is kept.
pub fn condition_of<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Option<Node<'t>> {
    let is_test = comparison(node).is_some()
        || is_chain(node)
        || binary(node)
            .is_some_and(|parts| matches!(parts.operator.kind(), "&&" | "||" | "and" | "or"));
    let condition = match (node.kind(), code.grammar) {
        _ if is_test => {
            return value_use(code, node)
                .is_some_and(|it| matches!(it, ValueUse::Result | ValueUse::Index))
                .then_some(node);
        }
        ("conditional_expression", Grammar::Python) => node.named_child(1)?,
        ("switch_statement" | "switch_expression" | "preproc_if" | "preproc_elif", _) => {
            return None;
        }
        _ if code.is_loop_macro(node) => return None,
        _ => field(node, "condition")?,
    };
    let inner = match condition.kind() {
        "condition_clause" => field(condition, "value")?,
        "parenthesized_expression" => condition.named_child(0)?,
        _ => condition,
    };
    let is_loose = matches!(
        inner.kind(),
        "declaration" | "comma_expression" | "assignment_expression"
    );
    (!is_loose && !inner.has_error() && !is_endless(code, inner)).then_some(inner)
}

pub fn is_integer<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    code.is_number(node) && code.type_of(node) != Some(ScalarType::Real.into())
}

/// The values that an expression is about, with weights: its variables, elements and sums.
pub fn subjects<'t>(code: &ParsedSource<'t>, expression: Node<'t>) -> Vec<(f64, Node<'t>)> {
    let mut subjects: Vec<(f64, Node)> = Vec::new();
    for part in code.inside(expression) {
        let is_compared = code.parent(part).and_then(comparison).is_some();
        let is_sum = binary(part).is_some_and(|parts| matches!(parts.operator.kind(), "+" | "-"));
        let weight = match is_atom(part) {
            true if is_compared || subscript(part).is_none() => 1.0,
            true => 0.7,
            false if is_sum && is_compared => 0.3,
            false => continue,
        };
        let is_new = subjects
            .iter()
            .all(|(_, known)| code.of(*known) != code.of(part));
        if is_new && is_integer(code, part) && code.constant(part).is_none() && is_pure(code, part)
        {
            subjects.push((weight, part));
        }
        if subjects.len() == MOST_SUBJECTS {
            break;
        }
    }
    subjects
}

fn add_clauses<'t>(edits: &mut EditList<'_, 't>, condition: Node<'t>, weight: f64) {
    let code = edits.code;
    let own = subjects(code, condition).into_iter();
    let own = Vec::from_iter(own.map(|(weight, subject)| (weight, code.of(subject))));
    add_mirrored(edits, condition, weight);
    if let Some(parts) =
        comparison(condition).filter(|parts| parts.operator.kind().starts_with(['<', '>']))
        && [parts.left, parts.right].iter().all(|side| {
            is_atom(*side)
                && is_integer(code, *side)
                && code.constant(*side).is_none()
                && is_pure(code, *side)
        })
    {
        // What is left over must often be used up in pairs.
        let clause = format!(
            "({} - {}) % 2 == 0",
            code.of(parts.right),
            code.of(parts.left)
        );
        join(edits, 0.3 * weight, condition, And, &clause);
    }
    let near = numbers_near(code, condition, ScalarType::Long);
    let others = near
        .iter()
        .filter(|name| own.iter().all(|(_, known)| known != *name));
    let others = Vec::from_iter(others.take(MOST_TERMS).map(|name| (0.35, *name)));
    let all = [&own[..], &others].concat();
    for (share, subject) in all {
        for (own_weight, joint, test) in EDGE_CASES {
            if !(test.starts_with('%') && subject.contains(['+', '-'])) {
                join(
                    edits,
                    weight * share * own_weight,
                    condition,
                    joint,
                    &format!("{subject} {test}"),
                );
            }
        }
    }
}

/// Adds the condition itself with two of its variables exchanged, as `y < z < x` to `x < z < y`.
fn add_mirrored<'t>(edits: &mut EditList<'_, 't>, condition: Node<'t>, weight: f64) {
    let code = edits.code;
    let mut names = subjects(code, condition);
    names.retain(|(_, subject)| subject.kind() == "identifier");
    if names.len() < 3 || code.of(condition).len() > LONGEST_QUOTE || !is_pure(code, condition) {
        return;
    }
    for (place, (_, first)) in names.iter().enumerate() {
        for (_, second) in &names[place + 1..] {
            let (first, second) = (code.of(*first), code.of(*second));
            let changes = code.inside(condition).filter_map(|part| {
                let other = match code.of(part) {
                    name if name == first => second,
                    name if name == second => first,
                    _ => return None,
                };
                Some(Splice::new(part.byte_range(), other))
            });
            let mirrored = changed(code.text, condition.byte_range(), &Vec::from_iter(changes));
            join(edits, 0.4 * weight, condition, Or, &mirrored);
        }
    }
}

pub fn join<'t>(
    edits: &mut EditList<'_, 't>,
    weight: f64,
    condition: Node<'t>,
    joint: Joint,
    clause: &str,
) {
    let grammar = edits.code.grammar;
    let operator = binary(condition).map(|parts| parts.operator.kind());
    let is_looser = joint == And && matches!(operator, Some("||" | "or"))
        || matches!(
            condition.kind(),
            "conditional_expression" | "ternary_expression" | "named_expression"
        );
    let (open, close) = if is_looser { ("(", ")") } else { ("", "") };
    let word = match joint {
        And => grammar.spelling("and", "&&"),
        Or => grammar.spelling("or", "||"),
    };
    // A test of an index or a divisor must come before its use.
    let text = edits.code.of(condition);
    let guards = |name: &str| {
        [format!("[{name}"), format!("/ {name}"), format!("/{name}")]
            .iter()
            .any(|used| text.contains(used))
    };
    if clause.split(' ').next().is_some_and(guards) {
        edits.wrap(
            EditKind::Clause,
            weight,
            condition,
            [&format!("{clause} {word} {open}"), close],
        );
    } else {
        edits.wrap(
            EditKind::Clause,
            weight,
            condition,
            [open, &format!("{close} {word} {clause}")],
        );
    }
}

/// Repeats a comparison for another variable, or for a constant of the reference.
fn add_alike_clause<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let outer = code
        .parent(node)
        .and_then(binary)
        .map(|parts| parts.operator.kind());
    let is_chained = code
        .parent(node)
        .and_then(binary)
        .is_some_and(|parts| parts.right == node);
    let joints: &[Joint] = match outer {
        Some("&&" | "and") => &[And],
        Some("||" | "or") => &[Or],
        Some(_) => return,
        None => &[And, Or],
    };
    let mut copies = Vec::new();
    for part in code.inside(node).take(MOST_SUBJECTS * 3) {
        let letters = edits
            .stock
            .strings
            .iter()
            .filter(|text| text.len() == 1 && !text.contains(['\'', '"', '\\']));
        let is_letter = code.of(part).len() == 3 && code.of(part).starts_with(['\'', '"']);
        if is_letter && is_chained {
            let inner = part.start_byte() + 1..part.end_byte() - 1;
            copies.extend(letters.map(|letter| (0.15, Splice::new(inner.clone(), *letter))));
        } else if is_number_literal(part)
            && code.parent(part) == Some(node)
            && comparison(node).is_some_and(|parts| parts.operator.kind() == "==")
            && code.of(part) != "0"
            && !is_chained
        {
            copies.push((0.1, Splice::insert(part.start_byte(), "-")));
        } else if is_number_literal(part) && is_chained && code.of(part) != "0" {
            let numbers = edits
                .stock
                .numbers
                .iter()
                .filter(|number| (3..=1000).contains(*number));
            copies.extend(
                numbers.map(|number| (0.05, Splice::new(part.byte_range(), number.to_string()))),
            );
        } else if part.kind() == "identifier" {
            let names = replacements(code, part).into_iter().take(2);
            copies.extend(
                names.map(|(weight, name)| (0.15 * weight, Splice::new(part.byte_range(), name))),
            );
        }
    }
    for (weight, change) in copies {
        let clause = changed(code.text, node.byte_range(), &[change]);
        for &joint in joints.iter().filter(|_| clause != code.of(node)) {
            join(edits, weight, node, joint, &clause);
        }
    }
}
