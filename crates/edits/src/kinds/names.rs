//! One variable, function or member for another of the same type.

use tree_sitter::Node;

use super::EditList;
use super::blocks::is_statement;
use crate::code::{ParsedSource, binary, call, field, holds, member, subscript};
use crate::draft::Part;
use crate::summary::quoted;
use crate::tuning::{MOST_EXCHANGED_NAMES, MOST_NEAR_VARIABLES, MOST_REPLACEMENTS};
use crate::types::ScalarType;
use crate::variables::Variable;
use crate::{EditKind, Grammar};

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    for &node in edits.nodes {
        let name = member(node).map_or(node, |(_, name)| name);
        for (weight, other) in replacements(code, node) {
            edits.replace(EditKind::Name, weight, name, other);
        }
        if is_statement(node) {
            exchange(edits, node);
        }
    }
}

/// The names that can stand for the variable, function or member in the node, the likeliest first.
pub fn replacements<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Vec<(f64, &'t str)> {
    let (own, others): (_, Vec<_>) = match (code.variable(node), member(node)) {
        (Some(own), _) if own.node == node => return Vec::new(),
        (Some(own), _) if own.is_function => return other_functions(code, own),
        (Some(own), _) => (own, code.nearby(node.start_byte())),
        (None, Some((_, name)))
            if let Some([place, ..]) = code.by_name.get(code.of(name)).map(Vec::as_slice) =>
        {
            let own = &code.variables[*place];
            let is_sibling = |other: &&Variable| {
                other.declaration.kind() == "field_declaration" && !other.is_function
            };
            (own, neighbours(code, own).filter(is_sibling).collect())
        }
        _ => return Vec::new(),
    };
    let fits = |other: &&Variable<'t>| {
        other.name != own.name
            && have_one_type(code, node, own, other)
            && (member(node).is_some() || can_stand_at(code, other, node))
            && !is_other_operand(code, node, other.name)
    };
    let weigh = |(rank, other): (usize, &Variable<'t>)| {
        let is_alike = other.declaration == own.declaration
            || (own.name.len() == 1 && other.name.len() == 1)
            || strsim::levenshtein(own.name, other.name) <= own.name.len() / 2;
        let mut weight: f64 = if rank < 4 { 1.0 } else { 0.5 };
        if !is_alike {
            weight *= 0.3;
        }
        // A variable that is never read was probably meant to be.
        if code
            .uses(other)
            .iter()
            .take(3)
            .all(|used| code.is_written(*used))
        {
            weight *= 3.0;
        }
        if code.is_written(node) {
            weight *= 0.25;
        }
        (weight, other.name)
    };
    let mut weighed = Vec::from_iter(others.into_iter().filter(fits).enumerate().map(weigh));
    weighed.sort_by(|a, b| b.0.total_cmp(&a.0));
    weighed.truncate(MOST_REPLACEMENTS);
    weighed
}

/// The names that are declared near this one, in its scope.
fn neighbours<'a, 't>(
    code: &'a ParsedSource<'t>,
    own: &'a Variable,
) -> impl Iterator<Item = &'a Variable<'t>> {
    let place = code
        .declared_by(own.declaration)
        .first()
        .copied()
        .unwrap_or(0);
    let near = code
        .variables
        .iter()
        .skip(place.saturating_sub(MOST_NEAR_VARIABLES));
    near.take(2 * MOST_NEAR_VARIABLES)
        .filter(|other| other.scope.end == own.scope.end)
}

/// The functions with the same parameters and result.
fn other_functions<'t>(code: &ParsedSource<'t>, own: &Variable<'t>) -> Vec<(f64, &'t str)> {
    let signature = |function: &Variable<'t>| {
        let list =
            field(function.declaration, "parameters").or(field(function.declarator, "parameters"));
        [function.type_node, list].map(|part| part.map(|part| code.of(part)))
    };
    let alike = neighbours(code, own).filter(|other| {
        other.is_function && other.name != "main" && signature(other) == signature(own)
    });
    alike
        .map(|other| (0.3, other.name))
        .take(MOST_REPLACEMENTS)
        .collect()
}

/// Whether the name would be compared with itself, or taken from itself.
fn is_other_operand(code: &ParsedSource, node: Node, name: &str) -> bool {
    code.parent(node).and_then(binary).is_some_and(|parts| {
        !matches!(parts.operator.kind(), "*" | "+" | "**")
            && [parts.left, parts.right]
                .iter()
                .any(|side| code.of(*side) == name)
    })
}

/// Exchanges two names throughout a statement, or throughout its head if it has a body.
fn exchange<'t>(edits: &mut EditList<'_, 't>, statement: Node<'t>) {
    let code = edits.code;
    let body = field(statement, "body").or(field(statement, "consequence"));
    let end = body.map_or(statement.end_byte(), |body| body.start_byte());
    let head = code
        .inside(statement)
        .take_while(|part| part.start_byte() < end);
    let named = head.filter_map(|part| Some((part, code.variable(part)?)));
    let named = Vec::from_iter(named.filter(|(_, variable)| !variable.is_function));
    let mut firsts: Vec<(Node, &Variable)> = Vec::new();
    for &(node, variable) in &named {
        if firsts.len() < MOST_EXCHANGED_NAMES
            && firsts.iter().all(|(_, known)| known.name != variable.name)
        {
            firsts.push((node, variable));
        }
    }
    for (place, &(_, first)) in firsts.iter().enumerate() {
        for &(_, second) in &firsts[place + 1..] {
            let other_of = |own: &Variable| match own.name {
                name if name == first.name => Some(second),
                name if name == second.name => Some(first),
                _ => None,
            };
            let places = named
                .iter()
                .filter_map(|&(node, own)| Some((node, own, other_of(own)?)));
            let fits = |(node, own, other): (Node<'t>, &Variable<'t>, &Variable<'t>)| {
                have_one_type(code, node, own, other)
                    && (code.grammar == Grammar::Python
                        || other.scope.contains(&node.start_byte())
                            && can_stand_at(code, other, node))
            };
            if places.clone().all(fits) {
                let parts = places.map(|(node, _, other)| Part::replacing(node, other.name));
                let summary = format!(
                    "Exchanging {} and {} in {}",
                    quoted(first.name),
                    quoted(second.name),
                    quoted(&code.text[statement.start_byte()..end])
                );
                let weight = if first.declaration == second.declaration {
                    1.5
                } else {
                    0.3
                };
                edits.add_as(EditKind::Name, weight, parts.collect(), summary);
            }
        }
    }
}

/// The integer variables that can stand at the node and are no wider than `widest`, the nearest first.
pub fn numbers_near<'t>(
    code: &ParsedSource<'t>,
    node: Node<'t>,
    widest: ScalarType,
) -> Vec<&'t str> {
    let fits = |variable: &&Variable<'t>| {
        let is_number = match code.declared_type(variable) {
            Some(known) => {
                known == ScalarType::Int.into() || known.is_integer() && widest != ScalarType::Int
            }
            None => code.grammar == Grammar::Python,
        };
        is_number && can_stand_at(code, variable, node)
    };
    let near = code.nearby(node.start_byte()).into_iter().filter(fits);
    near.map(|variable| variable.name).collect()
}

fn is_taken_apart(code: &ParsedSource, node: Node) -> bool {
    code.parent(node).is_some_and(|parent| {
        let whole = subscript(parent).or(member(parent)).map(|(whole, _)| whole);
        whole.or(call(parent).and_then(|called| called.receiver)) == Some(node)
    })
}

pub fn can_stand_at<'t>(code: &ParsedSource<'t>, variable: &Variable<'t>, node: Node<'t>) -> bool {
    let is_earlier = variable.node.end_byte() < node.start_byte();
    let uses = code.uses(variable);
    match code.grammar {
        Grammar::Python => {
            is_earlier
                || variable.is_global && code.enclosing(node, &["function_definition"]).is_some()
                || code.parent_kind(variable.node) == "for_in_clause"
        }
        _ if variable.is_constant(code) && code.is_written(node) => false,
        // What a lambda can capture is hard to tell.
        _ if (code.has("->") || code.has("]("))
            && let Some(lambda) = code.enclosing(node, &["lambda_expression"]) =>
        {
            let first_inside = uses.partition_point(|used| used.start_byte() < lambda.start_byte());
            variable.is_global
                || uses
                    .get(first_inside)
                    .is_some_and(|used| holds(lambda, *used))
        }
        Grammar::Java if variable.declaration.kind() == "local_variable_declaration" => {
            let is_set = |used: &Node| used.end_byte() < node.start_byte();
            (variable.value.is_some() || uses.first().is_some_and(is_set))
                && !(code.is_written(node) && code.is_captured(variable))
        }
        Grammar::Java if variable.is_global && !variable.has_modifier(code, &["static"]) => {
            let method = code.enclosing(node, &["method_declaration"]);
            !method.is_some_and(|method| {
                code.of(method)
                    .split('(')
                    .next()
                    .is_some_and(|head| head.contains("static"))
            })
        }
        _ => !holds(variable.declarator, node),
    }
}

fn have_one_type<'t>(
    code: &ParsedSource<'t>,
    node: Node<'t>,
    own: &Variable<'t>,
    other: &Variable<'t>,
) -> bool {
    let types = (code.declared_type(own), code.declared_type(other));
    if code.grammar == Grammar::Python {
        let [own, other] =
            [types.0, types.1].map(|known| known.is_some_and(|known| !known.is_number()));
        return own == other || own && !is_taken_apart(code, node);
    }
    let (Some(own_type), Some(other_type)) = types else {
        return own.declarator == other.declarator;
    };
    if own_type == other_type {
        let spelling =
            |variable: &Variable<'t>| variable.type_node.map(|type_node| code.of(type_node));
        let is_indexed = || {
            code.parent(node)
                .and_then(subscript)
                .is_some_and(|(array, _)| array == node)
        };
        return own_type.dimensions == 0
            || spelling(own) == spelling(other)
            || code.grammar != Grammar::Java && is_indexed();
    } else if !own_type.is_integer() || !other_type.is_integer() {
        return false;
    }
    // Templates such as `max` take no mixed types, and Java does not narrow.
    let is_strict =
        code.around(node).take(4).any(|outer| call(outer).is_some()) || code.is_written(node);
    let is_narrowed = code.grammar == Grammar::Java && own_type.scalar == ScalarType::Int;
    !is_strict && !is_narrowed
}
