//! A test that a condition or a statement lacks.

use tree_sitter::Node;

use super::operands::{Supply, fillings};
use crate::code::comparison;
use crate::draft::Part;
use crate::kinds::blocks::{is_needed_by_java, is_print};
use crate::kinds::borrowing::means_the_same;
use crate::kinds::conditions::{Joint, join};
use crate::kinds::{EditList, is_pure};
use crate::summary::quoted;
use crate::tuning::guesses::{LONGEST_FORMULA, MOST_GUARDS, MOST_TESTS};
use crate::types::ScalarType;
use crate::{EditKind, Grammar, Splice};

/// Each relation, and its opposite.
const OPPOSITES: [[&str; 2]; 6] = [
    ["==", "!="],
    ["!=", "=="],
    ["<", ">="],
    ["<=", ">"],
    [">", "<="],
    [">=", "<"],
];

struct Test {
    weight: f64,
    text: String,
    /// The relation, which says how the test is mostly joined to a condition.
    relation: &'static str,
}

pub fn extend<'t>(
    edits: &mut EditList<'_, 't>,
    supply: &Supply<'_, 't>,
    condition: Node<'t>,
    weight: f64,
) {
    for test in tests(edits, supply, condition) {
        // A clause mostly adds a few cases, or takes a few away.
        let [and, or] = match test.relation {
            "==" => [0.4, 1.0],
            "!=" => [1.0, 0.2],
            _ => [1.0, 0.7],
        };
        let weight = weight * test.weight;
        join(edits, and * weight, condition, Joint::And, &test.text);
        join(edits, or * weight, condition, Joint::Or, &test.text);
        if is_pure(edits.code, condition) {
            edits.replace(EditKind::Clause, 0.2 * weight, condition, test.text);
        }
    }
    keep_in_range(edits, supply, condition, weight);
}

/// Adds both ends of a range that the reference may check.
fn keep_in_range<'t>(
    edits: &mut EditList<'_, 't>,
    supply: &Supply<'_, 't>,
    condition: Node<'t>,
    weight: f64,
) {
    let grammar = edits.code.grammar;
    let (and, or) = (grammar.spelling("and", "&&"), grammar.spelling("or", "||"));
    let limits = Vec::from_iter(supply.limits());
    for operand in supply.operands(condition, ScalarType::Long) {
        let (value, weight) = (&operand.text, 0.03 * weight * operand.weight);
        for low in &limits {
            for high in limits.iter().filter(|high| *high > low) {
                let inside = format!("{low} <= {value} {and} {value} <= {high}");
                join(edits, weight, condition, Joint::And, &inside);
                let outside = format!("{value} < {low} {or} {value} > {high}");
                join(edits, weight, condition, Joint::Or, &outside);
            }
        }
    }
}

/// Lets a statement run only if a test holds.
pub fn guard<'t>(edits: &mut EditList<'_, 't>, supply: &Supply<'_, 't>, statement: Node<'t>) {
    let code = edits.code;
    if statement.kind() != "expression_statement"
        || is_print(code, statement)
        || is_needed_by_java(code, statement)
    {
        return;
    }
    for test in tests(edits, supply, statement)
        .into_iter()
        .take(MOST_GUARDS)
    {
        let head = match code.grammar {
            Grammar::Python => format!("if {}: ", test.text),
            _ => format!("if ({}) ", test.text),
        };
        let part = Part::inside(
            statement,
            vec![Splice::insert(statement.start_byte(), head)],
        );
        let summary = format!(
            "Running {} only if {}",
            quoted(code.of(statement)),
            quoted(&test.text)
        );
        let weight = if test.relation == "==" { 0.1 } else { 0.3 };
        edits.add_as(EditKind::Clause, weight * test.weight, vec![part], summary);
    }
}

/// The tests that can stand at a place, the likeliest first.
fn tests<'t>(edits: &EditList<'_, 't>, supply: &Supply<'_, 't>, place: Node<'t>) -> Vec<Test> {
    let code = edits.code;
    let operands = supply.operands(place, ScalarType::Long);
    let constants = supply.constants(place);
    let mut tests = Vec::new();
    let mut add = |weight, left: &str, relation, right: &str| {
        tests.push(Test {
            weight,
            text: format!("{left} {relation} {right}"),
            relation,
        })
    };
    for (rank, first) in operands.iter().enumerate() {
        let later = &operands[rank + 1..];
        for second in constants.iter().chain(later) {
            for [relation, _] in OPPOSITES {
                add(
                    first.weight * second.weight,
                    &first.text,
                    relation,
                    &second.text,
                );
            }
        }
        for relation in ["==", "!="] {
            let parity = format!("{} % 2", first.text);
            add(0.5 * first.weight, &parity, relation, "0");
            for second in later {
                let (weight, other) = (0.15 * first.weight * second.weight, &second.text);
                add(weight, &parity, relation, &format!("{other} % 2"));
                add(weight, &format!("{} % {other}", first.text), relation, "0");
                add(weight, &format!("{other} % {}", first.text), relation, "0");
            }
        }
    }
    for &node in edits.nodes {
        if let Some(parts) = comparison(node)
            && code.of(node).len() <= 2 * LONGEST_FORMULA
            && is_pure(code, node)
            && means_the_same(code, node, place)
        {
            for relation in with_opposite(parts.operator.kind()) {
                add(0.3, code.of(parts.left), relation, code.of(parts.right));
            }
        }
    }
    for formula in supply.formulas {
        for relation in formula.relation().into_iter().flat_map(with_opposite) {
            tests.extend(
                fillings(formula, &operands)
                    .into_iter()
                    .map(|(weight, chosen)| Test {
                        weight: 3.0 * weight,
                        text: formula.filled(&chosen, relation),
                        relation,
                    }),
            );
        }
    }
    tests.sort_by(|a, b| b.weight.total_cmp(&a.weight));
    tests.truncate(MOST_TESTS);
    tests
}

fn with_opposite(relation: &str) -> impl Iterator<Item = &'static str> {
    let pair = OPPOSITES.into_iter().find(|[own, _]| *own == relation);
    pair.into_iter().flatten()
}
