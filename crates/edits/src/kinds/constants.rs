//! Other values for constants: near ones, usual ones, and far larger sentinels and array lengths.

use tree_sitter::Node;

use super::names::numbers_near;
use super::numbers::is_left_to_operator;
use super::{EditList, bracketed};
use crate::code::{
    FUNCTIONS, ParsedSource, assignment, binary, call, comparison, field, holds, subscript,
};
use crate::draft::Part;
use crate::tuning::{
    AMPLE_LENGTH, LARGE_CONSTANT, LEAST_MODULUS, LEAST_SENTINEL, MOST_NEW_CONSTANTS, MOST_TERMS,
    SHORTEST_LENGTH,
};
use crate::types::{ScalarType, is_number_literal, number};
use crate::{EditKind, Grammar};

const NAMED_LIMITS: [(&str, &str); 4] = [
    ("INT_MAX", "LLONG_MAX"),
    ("INT_MIN", "LLONG_MIN"),
    ("Integer.MAX_VALUE", "Long.MAX_VALUE"),
    ("Integer.MIN_VALUE", "Long.MIN_VALUE"),
];

pub fn add(edits: &mut EditList) {
    let (code, mut lengths) = (edits.code, Vec::new());
    for &node in edits.nodes {
        if let Some((name, wider)) = NAMED_LIMITS
            .iter()
            .find(|(limit, _)| *limit == code.of(node))
        {
            if holds_long(code, node) {
                edits.replace(EditKind::Bound, 2.0, node, *wider);
            }
            // Adding to the type's limit overflows.
            let half = format!("{name} / 2");
            edits.replace(EditKind::Constant, 1.0, node, half);
        }
        if node.kind() == "identifier" {
            continue;
        }
        let Some(value) = code.constant(node) else {
            continue;
        };
        let text = code.of(node);
        if is_number_literal(node) || node.kind() == "preproc_arg" && number(text).is_some() {
            let digits = text.trim_end_matches(['l', 'L']);
            if digits
                .trim_start_matches('-')
                .bytes()
                .all(|byte| byte.is_ascii_digit() || byte == b'_')
            {
                nudge(edits, node, value as i64, &text[digits.len()..]);
            } else if value.abs() < 1.0 || text.ends_with(".0") {
                change_real(edits, node, value);
            }
        }
        let is_part = code
            .parent(node)
            .is_some_and(|parent| code.constant(parent).is_some());
        if is_part || code.of(node).contains("//") {
            continue;
        } else if is_modulus(code, node) && value > LEAST_MODULUS {
            for modulus in &edits.stock.moduli {
                edits.replace(EditKind::Constant, 40.0, node, modulus.to_string());
            }
        } else if is_length(edits, node) {
            lengthen(edits, node, value as u64);
            lengths.push((node, value as u64));
        } else {
            raise(edits, node, value);
            rescale(edits, node, value);
        }
    }
    // Arrays that are too short are mostly so together.
    lengths.retain(|(_, length)| (SHORTEST_LENGTH..AMPLE_LENGTH).contains(length));
    if lengths.len() > 1 {
        let parts = lengths
            .into_iter()
            .map(|(node, length)| Part::replacing(node, tenfold(length).to_string()));
        edits.add(EditKind::Size, 0.7, parts);
    }
}

/// Tries other tolerances for a tiny number, and its neighbours for a whole one.
fn change_real<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value: f64) {
    let others = match value {
        _ if value.fract() == 0.0 => {
            [value + 1.0, (value - 1.0).abs()].map(|other| format!("{other:.1}"))
        }
        ..0.01 => ["1e-7", "1e-12"].map(String::from),
        _ => return,
    };
    for other in others {
        edits.replace(EditKind::Constant, 0.5, node, other);
    }
}

/// `suffix` gives the literal its type.
fn nudge<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value: i64, suffix: &str) {
    let code = edits.code;
    let follows_sign = code.text[..node.start_byte()]
        .trim_end()
        .ends_with(['-', '+']);
    let is_divisor = code.parent(node).and_then(binary).is_some_and(|parts| {
        parts.right == node && matches!(parts.operator.kind(), "/" | "%" | "//")
    });
    let is_length = is_length(edits, node);
    let is_setting = code
        .enclosing(node, &["expression_statement", "return_statement"])
        .is_some_and(|statement| {
            let text = code.of(statement);
            ["sync_with_stdio", ".tie("]
                .iter()
                .any(|name| text.contains(name))
        });
    let least = if is_length || is_divisor {
        1
    } else if follows_sign {
        0
    } else {
        i64::MIN
    };
    if is_setting || value.unsigned_abs() > 1 << 30 {
        return;
    }
    let weight = if value.abs() <= 2 { 0.9 } else { 0.8 };
    for near in [value + 1, value - 1]
        .into_iter()
        .filter(|near| *near >= least && (!is_length || *near > value))
        .filter(|near| !is_left_to_operator(code, node, *near > value))
    {
        // Nobody writes `-0`.
        let negation = code
            .parent(node)
            .filter(|outer| near == 0 && code.of(*outer) == "-1");
        edits.replace(
            EditKind::OffByOne,
            if near < 0 { weight / 3.0 } else { weight },
            negation.unwrap_or(node),
            format!("{near}{suffix}"),
        );
    }
    let others = match value.abs() {
        ..=2 => vec![0, 1, -1, 2, value + 2],
        3..10 => vec![value + 2, value - 2, value + 3, value * 2, 0, 1],
        _ => vec![value * 10, value / 10, value * 2, value + 2, value - 2, 0],
    };
    let fits =
        |other: &i64| *other >= least && other.abs_diff(value) > 1 && i32::try_from(*other).is_ok();
    for other in others.into_iter().filter(|other| !is_length && fits(other)) {
        edits.replace(EditKind::Constant, 0.2, node, format!("{other}{suffix}"));
    }
    if is_divisor
        && code.grammar != Grammar::Python
        && (code.has("double") || code.has("ceil"))
        && suffix.is_empty()
        && code
            .parent(node)
            .is_some_and(|quotient| !code.of(quotient).contains('%'))
        && !code.around(node).any(|outer| subscript(outer).is_some())
    {
        edits.wrap(EditKind::Arithmetic, 0.5, node, ["", ".0"]);
    }
    if !is_length {
        put_variable(edits, node);
        put_from_reference(edits, node, value);
    }
}

/// Puts a variable where a number stands.
fn put_variable<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    if edits.sites.is_compile_time(node)
        || code.grammar != Grammar::Python && code.enclosing(node, &FUNCTIONS).is_none()
    {
        return;
    }
    let is_argument = code.grammar == Grammar::Cpp && code.parent_kind(node) == "argument_list";
    let names = numbers_near(code, node, ScalarType::Int);
    for name in names
        .into_iter()
        .take(MOST_TERMS + 2)
        .filter(|_| !is_argument || !code.aliases.contains_key("int"))
    {
        edits.replace(EditKind::Constant, 0.12, node, name);
    }
}

/// Puts the reference's numbers in place of one, those of its size first.
fn put_from_reference<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value: i64) {
    let distance = |other: &i64| {
        ((*other as f64 + 1.0) / (value.abs() as f64 + 1.0))
            .ln()
            .abs()
    };
    let mut others = edits.stock.numbers.clone();
    others.retain(|other| other.abs_diff(value) > 1 && (3..=i32::MAX.into()).contains(other));
    others.sort_by(|a, b| distance(a).total_cmp(&distance(b)));
    for other in others.into_iter().take(MOST_NEW_CONSTANTS) {
        let weight = match distance(&other) {
            _ if value.abs() <= 2 => 0.05,
            ..0.3 => 2.0,
            _ => 0.15,
        };
        edits.replace(EditKind::Constant, weight, node, other.to_string());
    }
}

/// Where the constant is used: itself, or the uses of the name that it defines.
fn uses<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Vec<Node<'t>> {
    let named = code.starting_as(node).filter(|variable| {
        variable.is_constant(code)
            || !variable.name.contains(char::is_lowercase)
            || variable.name.starts_with("mod")
    });
    named.map_or(vec![node], |variable| code.uses(variable).to_vec())
}

fn is_modulus<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    uses(code, node).into_iter().any(|used| {
        let operation = code
            .parent(used)
            .and_then(|parent| binary(parent).or(assignment(parent)));
        operation.is_some_and(|parts| parts.operator.kind().starts_with('%') && parts.right == used)
    })
}

fn is_length<'t>(edits: &EditList<'_, 't>, node: Node<'t>) -> bool {
    let code = edits.code;
    let sets_length = |used: Node<'t>, outer: Node<'t>| match outer.kind() {
        "array_declarator" => field(outer, "size").is_some_and(|size| holds(size, used)),
        "dimensions_expr" | "template_argument_list" => true,
        "binary_operator" => binary(outer)
            .is_some_and(|parts| parts.left.kind() == "list" && holds(parts.right, used)),
        _ => call(outer).is_some_and(|called| code.of(called.name) == "setrecursionlimit"),
    };
    let name = code.starting_as(node).map(|variable| variable.name);
    name.is_some_and(|name| edits.sites.is_fixed(name))
        || uses(code, node).into_iter().any(|used| {
            code.around(used)
                .take(4)
                .any(|outer| sets_length(used, outer))
        })
}

/// A round length that is about ten times as long, with a few places to spare.
fn tenfold(length: u64) -> u64 {
    let stem = if length < 10 {
        length
    } else {
        length / 10 * 10
    };
    stem * 10 + 5
}

fn lengthen<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, length: u64) {
    if !(SHORTEST_LENGTH..100 * AMPLE_LENGTH).contains(&length) {
        return;
    }
    if length < AMPLE_LENGTH / 20 {
        edits.replace(EditKind::Size, 0.6, node, AMPLE_LENGTH.to_string());
    }
    edits.replace(EditKind::Size, 1.0, node, tenfold(length).to_string());
}

/// Whether the statement around the constant deals in 64-bit numbers.
fn holds_long<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let is_long = |variable: &_| {
        code.declared_type(variable)
            .is_some_and(|declared| declared.scalar == ScalarType::Long)
    };
    let is_whole = |outer: &Node| {
        outer.kind().ends_with("_statement")
            || outer.kind().ends_with("declarator")
            || comparison(*outer).is_some()
    };
    uses(code, node).into_iter().chain([node]).any(|used| {
        let whole = code.around(used).find(is_whole).unwrap_or(used);
        let parts = code.inside(whole);
        parts
            .filter_map(|part| code.variable(part).or(code.declared_as(part)))
            .any(is_long)
    })
}

/// Doubles a limit that is too tight, and halves a sentinel that is at its type's end.
fn rescale<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value: f64) {
    if value < LEAST_SENTINEL || node.kind() == "preproc_arg" {
        return;
    }
    let own = bracketed(edits.code, node);
    if value >= 2e9 && edits.code.grammar != Grammar::Python {
        edits.replace(EditKind::Constant, 1.0, node, format!("{own} / 2"));
    } else if !is_number_literal(node) {
        edits.replace(EditKind::Constant, 1.0, node, format!("2 * {own}"));
    }
}

fn raise<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, value: f64) {
    let code = edits.code;
    let is_start = code.parent(node).is_some_and(|parent| {
        assignment(parent).is_some_and(|parts| parts.operator.kind() == "=")
            || matches!(
                parent.kind(),
                "init_declarator" | "variable_declarator" | "list"
            )
    }) && !code.around(node).take(4).any(|outer| {
        outer.kind() == "for_statement"
            && field(outer, "body").is_none_or(|body| !holds(body, node))
    });
    let is_fill = code.parent_kind(node) == "argument_list"
        && node.next_named_sibling().is_none()
        && node.prev_named_sibling().is_some();
    let (signs, weight): (&[&str], _) = match value {
        LARGE_CONSTANT.. => (&[""], 1.0),
        _ if value <= -LARGE_CONSTANT => (&["-"], 1.0),
        // The start of a search for the highest or the lowest.
        -1.0..=0.0 if is_start || is_fill => (&["-", ""], 0.1),
        _ => return,
    };
    let limits = match (code.grammar, holds_long(code, node)) {
        (Grammar::Python, _) => vec![("10**18", 1e18), ("10**30", 1e30)],
        (Grammar::Java, true) => vec![("4000000000000000000L", 4e18)],
        (_, true) => vec![("4000000000000000000LL", 4e18), ("1000000001", 1e9)],
        (_, false) => vec![("2147483647", 2e9), ("1000000001", 1e9)],
    };
    for (rank, (limit, _)) in (1..).zip(limits.iter().filter(|(_, size)| *size > value.abs())) {
        for sign in signs {
            edits.replace(
                EditKind::Bound,
                weight / f64::from(rank),
                node,
                format!("{sign}{limit}"),
            );
        }
    }
}
