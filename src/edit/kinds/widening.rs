//! A wider type for a variable and for all that its value flows into, or for one operation.

use std::collections::{BTreeMap, BTreeSet};

use tree_sitter::Node;

use super::{Edits, is_atom};
use crate::edit::code::{
    Code, FUNCTIONS, array_of, assignment, binary, call, children, comparison, field, holds,
    subscript,
};
use crate::edit::types::{Scalar, is_number_literal};
use crate::edit::variables::Variable;
use crate::edit::{Change, Grammar, Kind};
use crate::text::pattern;

/// A value on its way into a variable, or out of a function.
struct Flow<'t> {
    value: Node<'t>,
    sources: Vec<usize>,
    target: usize,
    /// It adds to or multiplies something, so the target may grow.
    grows: bool,
}

pub fn add(edits: &mut Edits) {
    let code = edits.code;
    if code.grammar == Grammar::Python {
        return;
    }
    code.nodes.iter().for_each(|it| _ = cast(edits, *it));
    let flows = flows(code);
    let is_narrow = |place: &usize| {
        let variable = &code.variables[*place];
        variable.name != "main"
            && variable
                .type_node
                .is_some_and(|it| wider(code, it).is_some())
    };
    let mut growing = BTreeSet::new();
    for place in (0..code.variables.len()).filter(is_narrow) {
        let own = || flows.iter().filter(|it| it.target == place);
        let is_counter = code.parent_kind(code.variables[place].declaration) == "for_statement";
        let weight = match own().any(|it| it.grows) {
            _ if is_counter => 0.05,
            true => 1.0,
            false => 0.15,
        };
        growing.extend((weight == 1.0).then_some(place));
        widen(
            edits,
            weight,
            &reached(code, &flows, [place].into()),
            &flows,
        );
    }
    // The operands too, since a product overflows before it is stored.
    let operands = flows
        .iter()
        .filter(|it| growing.contains(&it.target))
        .flat_map(|it| &it.sources);
    let is_value =
        |it: &usize| code.parent_kind(code.variables[*it].declaration) != "for_statement";
    let all = operands
        .copied()
        .filter(is_value)
        .chain(growing.iter().copied())
        .filter(is_narrow);
    widen(edits, 1.0, &reached(code, &flows, all.collect()), &flows);
}

/// The type with a wider word in it.
fn wider(code: &Code, type_node: Node) -> Option<String> {
    let long = if code.grammar == Grammar::Java {
        "long"
    } else {
        "long long"
    };
    let text = code.of(type_node);
    let is_wide = text.contains("long")
        || code.aliases.contains_key("int")
        || (code.grammar == Grammar::Java && text.contains('<'));
    let words = [(r"\b(int|short)\b", long), (r"\bfloat\b", "double")];
    let mut widened = words
        .iter()
        .map(|(narrow, wide)| pattern(narrow).replace_all(text, *wide).into_owned());
    widened.find(|it| it != text && !is_wide)
}

fn flows<'t>(code: &Code<'t>) -> Vec<Flow<'t>> {
    let place_named = |name: Node| code.variables.iter().position(|it| it.node == name);
    let declared = code
        .variables
        .iter()
        .enumerate()
        .filter_map(|(place, it)| Some((it.value?, place, false)));
    let mut ends: Vec<_> = declared.collect();
    for &node in &code.nodes {
        if let Some(parts) = assignment(node) {
            ends.extend(code.place_of(array_of(parts.left)).map(|it| {
                (
                    parts.right,
                    it,
                    matches!(parts.operator.kind(), "+=" | "*="),
                )
            }));
        } else if node.kind() == "return_statement" {
            let function = code.enclosing(node, &FUNCTIONS);
            let place = code
                .variables
                .iter()
                .position(|it| Some(it.declaration) == function);
            ends.extend(
                node.named_child(0)
                    .zip(place)
                    .map(|(value, place)| (value, place, false)),
            );
        } else if let Some(called) = call(node) {
            let function = code
                .variable(called.name)
                .filter(|it| it.is_function)
                .map(|it| it.declaration);
            let is_parameter = |it: &&Variable| {
                it.declaration.kind().contains("parameter")
                    && function.is_some_and(|function| holds(function, it.node))
            };
            let parameters = code
                .variables
                .iter()
                .filter(is_parameter)
                .filter_map(|it| place_named(it.node));
            ends.extend(
                called
                    .arguments
                    .into_iter()
                    .zip(parameters)
                    .map(|(value, place)| (value, place, false)),
            );
        }
    }
    let flow = |(value, target, is_update)| {
        let parts = parts_of_value(code, value);
        let operators = parts.iter().filter_map(|it| binary(*it));
        let mut operators = operators
            .filter(|it| code.of(it.right) != "1")
            .map(|it| it.operator.kind());
        Flow {
            value,
            sources: parts.iter().filter_map(|it| code.place_of(*it)).collect(),
            target,
            grows: is_update || operators.any(|it| matches!(it, "+" | "*" | "<<")),
        }
    };
    ends.into_iter().map(flow).collect()
}

/// The nodes of an expression that bear on its type, so not its indexes or conditions.
fn parts_of_value<'t>(code: &Code<'t>, value: Node<'t>) -> Vec<Node<'t>> {
    let (mut parts, mut pending) = (Vec::new(), vec![value]);
    while let Some(node) = pending.pop() {
        parts.push(node);
        pending.extend(match (subscript(node), call(node)) {
            (Some((array, _)), _) => vec![array],
            (_, Some(called)) if code.variable(called.name).is_some() => vec![called.name],
            (_, Some(called)) if matches!(code.of(called.name), "max" | "min" | "abs") => {
                called.arguments
            }
            (_, Some(_)) => Vec::new(),
            _ if comparison(node).is_some()
                || matches!(
                    node.kind(),
                    "cast_expression" | "array_creation_expression" | "argument_list"
                ) =>
            {
                Vec::new()
            }
            _ => children(node),
        });
    }
    parts
}

fn reached(code: &Code, flows: &[Flow], mut places: BTreeSet<usize>) -> BTreeSet<usize> {
    loop {
        let before = places.len();
        for flow in flows {
            if flow.sources.iter().any(|it| places.contains(it)) {
                places.insert(flow.target);
            }
            // C++ takes the larger of two values only if they have one type.
            let is_template = code.grammar == Grammar::Cpp
                && call(flow.value).is_some_and(|it| matches!(code.of(it.name), "max" | "min"));
            if is_template && places.contains(&flow.target) {
                let arguments = call(flow.value).into_iter().flat_map(|it| it.arguments);
                let is_wide = |it: &Node| {
                    code.inside(*it)
                        .filter_map(|it| code.place_of(it))
                        .any(|it| places.contains(&it))
                };
                let narrow: Vec<_> = arguments.filter(|it| !is_wide(it)).collect();
                places.extend(narrow.into_iter().filter_map(|it| {
                    parts_of_value(code, it)
                        .into_iter()
                        .find_map(|it| code.place_of(it))
                }));
            }
        }
        if places.len() == before {
            return places;
        }
    }
}

fn widen(edits: &mut Edits, weight: f64, places: &BTreeSet<usize>, flows: &[Flow]) -> Option<()> {
    let code = edits.code;
    let mut declarations: BTreeMap<_, Vec<_>> = BTreeMap::new();
    for (place, variable) in code
        .variables
        .iter()
        .enumerate()
        .filter(|it| it.1.name != "main")
    {
        let declared = declarations.entry(variable.declaration.id()).or_default();
        declared.push((variable, places.contains(&place)));
    }
    let mut changes: Vec<_> = declarations
        .values()
        .flat_map(|it| redeclare(code, it).unwrap_or_default())
        .collect();
    (!changes.is_empty()).then_some(())?;
    changes.extend(formats(code, places));
    let mut renamed = vec![
        (r"\bnew int\b", "new long"),
        (r"\bInteger\.parseInt\b", "Long.parseLong"),
        (r"\bvector<int>", "vector<long long>"),
    ];
    renamed.extend((!code.by_name.contains_key("nextInt")).then_some((r"\bnextInt\b", "nextLong")));
    for flow in flows.iter().filter(|it| places.contains(&it.target)) {
        let (start, text) = (flow.value.start_byte(), code.of(flow.value));
        for (old, new) in &renamed {
            changes.extend(
                pattern(old)
                    .find_iter(text)
                    .map(|it| Change::new(start + it.start()..start + it.end(), *new)),
            );
        }
    }
    changes.sort_by_key(|it| it.range.start);
    changes.dedup();
    let span = changes.first()?.range.start..changes.last()?.range.end;
    let node = code
        .nodes
        .iter()
        .rfind(|it| it.start_byte() <= span.start && span.end <= it.end_byte())?;
    edits.change(Kind::WiderType, weight, *node, changes);
    None
}

/// Splits the declaration where only some of its variables become wide.
fn redeclare(code: &Code, variables: &[(&Variable, bool)]) -> Option<Vec<Change>> {
    variables.iter().find(|it| it.1)?;
    let (first, is_first_wide) = variables[0];
    let type_node = first.type_node?;
    let wide = wider(code, type_node)?;
    let can_split = code.parent_kind(first.declaration) != "for_statement";
    let mut changes = Vec::from_iter(
        (is_first_wide || !can_split).then(|| Change::new(type_node.byte_range(), &wide)),
    );
    let modifiers = &code.text[first.declaration.start_byte()..type_node.start_byte()];
    for pair in variables
        .windows(2)
        .filter(|it| it[0].1 != it[1].1 && can_split)
    {
        let comma = pair[0].0.declarator.end_byte()..pair[1].0.declarator.start_byte();
        let name = if pair[1].1 { &wide } else { code.of(type_node) };
        changes.extend(
            (!comma.is_empty()).then(|| Change::new(comma, format!("; {modifiers}{name} "))),
        );
    }
    Some(changes)
}

/// `%d` becomes `%lld` wherever a wide value is printed or read.
fn formats(code: &Code, places: &BTreeSet<usize>) -> Vec<Change> {
    let (mut changes, conversion) = (Vec::new(), pattern(r"%[\d.]*[a-z]+"));
    let calls = code
        .nodes
        .iter()
        .filter(|_| code.grammar.is_c_or_cpp())
        .filter_map(|it| call(*it));
    for called in calls.filter(|it| matches!(code.of(it.name), "printf" | "scanf")) {
        let [format, values @ ..] = &called.arguments[..] else {
            continue;
        };
        for (found, value) in conversion.find_iter(code.of(*format)).zip(values) {
            let mut used = parts_of_value(code, *value)
                .into_iter()
                .filter_map(|it| code.place_of(it));
            let length = match found.as_str() {
                "%d" => "ll",
                "%f" if code.of(called.name) == "scanf" => "l",
                _ => continue,
            };
            changes.extend(
                used.any(|it| places.contains(&it))
                    .then(|| Change::insert(format.start_byte() + found.start() + 1, length)),
            );
        }
    }
    changes
}

fn cast<'t>(edits: &mut Edits<'_, 't>, node: Node<'t>) -> Option<()> {
    let code = edits.code;
    let (long, suffix) = if code.grammar == Grammar::Java {
        ("(long) ", "L")
    } else {
        ("(long long)", "LL")
    };
    if let Some(called) = call(node).filter(|it| code.of(it.name) == "accumulate") {
        edits.wrap(
            Kind::WiderType,
            3.0,
            *called.arguments.get(2).filter(|it| code.of(**it) == "0")?,
            ["", suffix],
        );
    } else if call(node).is_some_and(|it| code.of(it.name) == "size")
        && code.grammar == Grammar::Cpp
    {
        // An unsigned length that is taken from wraps around.
        binary(code.parent(node)?).filter(|it| it.operator.kind() == "-")?;
        edits.wrap(Kind::Arithmetic, 1.0, node, ["(int)", ""]);
    }
    let parts = binary(node)
        .filter(|it| is_atom(it.left) && code.type_of(node) == Some(Scalar::Int.into()))?;
    let is_index = code.around(node).any(|it| {
        matches!(it.kind(), "subscript_argument_list" | "dimensions_expr")
            || field(it, "index").is_some_and(|index| holds(index, node))
    });
    let (weight, before, after) = match parts.operator.kind() {
        _ if is_index || code.constant(node).is_some() || code.of(parts.right) == "1" => {
            return None;
        }
        "<<" | "*" if is_number_literal(parts.left) => (2.0, "", suffix),
        "*" | "<<" => (2.0, long, ""),
        "+" | "-" => (0.4, long, ""),
        "/" if code.text.contains("double") => {
            edits.wrap(Kind::Arithmetic, 1.0, parts.left, ["(double)", ""]);
            return None;
        }
        _ => return None,
    };
    edits.wrap(Kind::WiderType, weight, parts.left, [before, after]);
    None
}
