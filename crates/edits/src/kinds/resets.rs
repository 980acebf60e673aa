//! State that is not cleared between tests or rounds, never set at all, or hidden by a declaration.

use std::collections::BTreeSet;

use sharkfuzz_base::text::{Pattern, pattern};
use tree_sitter::Node;

use super::{EditList, blocks};
use crate::code::{BLOCKS, ParsedSource, array_of, assignment, call, children, field, holds};
use crate::tuning::MOST_NEAR_VARIABLES;
use crate::types::ScalarType;
use crate::variables::Variable;
use crate::{EditKind, Grammar, Splice};

pub static READS: Pattern = pattern!(r"\b(cin|scanf|input|read\w*|next[A-Z]\w*|next|stdin)\b");

pub fn add(edits: &mut EditList) {
    let code = edits.code;
    let changed = changed_variables(code);
    for &round in edits.nodes.iter().filter(|node| code.is_loop(**node)) {
        let Some(body) = field(round, "body").or(field(round, "consequence")) else {
            continue;
        };
        let called = code
            .inside(body)
            .filter_map(call)
            .filter_map(|called| code.variable(called.name));
        let mut called: Vec<_> = called
            .filter(|variable| variable.is_function)
            .map(|function| function.declaration)
            .collect();
        called.dedup();
        called.truncate(MOST_NEAR_VARIABLES);
        let parts = || called.iter().chain([&body]);
        let has_inner_loop =
            parts().any(|part| code.inside(*part).any(|inner| code.is_loop(inner)));
        let is_test = has_inner_loop && parts().any(|part| READS.is_match(code.of(*part)));
        // `while (t--) solve();` leaves each test to the function.
        let start = match called[..] {
            [only]
                if code
                    .of(body)
                    .trim_matches(['{', '}', ' ', '\t', '\n'])
                    .ends_with("();")
                    && code.of(body).matches(';').count() == 1 =>
            {
                field(only, "body").unwrap_or(body)
            }
            _ => body,
        };
        if !BLOCKS.contains(&start.kind()) || (!has_inner_loop && called.is_empty()) {
            continue;
        }
        let Some(&first) = children(start).first() else {
            continue;
        };
        for variable in candidates(code, first, &called) {
            let is_used = is_test || parts().any(|part| is_used_in(code, variable, *part));
            if is_used && changed.contains(&variable.node.id()) && !holds(round, variable.node) {
                reset_before(edits, first, variable, if is_test { 1.0 } else { 0.3 });
            }
        }
    }
    for variable in code.variables.iter().filter(|variable| {
        !variable.is_global && !variable.is_function && variable.type_node.is_some()
    }) {
        if matches!(
            variable.declaration.kind(),
            "declaration" | "local_variable_declaration"
        ) {
            initialise(edits, variable);
            unhide(edits, variable);
        }
    }
}

fn is_used_in<'t>(code: &ParsedSource<'t>, variable: &Variable, part: Node) -> bool {
    let uses = code.uses(variable);
    let first = uses.partition_point(|used| used.start_byte() < part.start_byte());
    uses.get(first).is_some_and(|used| holds(part, *used))
}

/// The variables that are known at a round's first statement, and used near it or by its functions.
fn candidates<'a, 't>(
    code: &'a ParsedSource<'t>,
    first: Node,
    called: &[Node],
) -> Vec<&'a Variable<'t>> {
    let at = first.start_byte();
    let offsets = called.iter().map(|function| function.end_byte() - 1);
    let mut all = Vec::from_iter(offsets.chain([at]).flat_map(|offset| code.nearby(offset)));
    all.retain(|variable| {
        (code.look_up(variable.name, at))
            .is_some_and(|place| code.variables[place].node == variable.node)
    });
    all.sort_by_key(|variable| variable.node.start_byte());
    all.dedup_by_key(|variable| variable.node);
    all
}

/// The variables that are written, or have a method called, other than by reading input. Each is
/// given by the id of its name's node.
fn changed_variables(code: &ParsedSource) -> BTreeSet<usize> {
    let is_read_in = |target: &Node| {
        code.parent(*target)
            .is_some_and(|parent| READS.is_match(code.of(parent)))
    };
    let written = code
        .nodes
        .iter()
        .copied()
        .filter(|node| code.is_written(*node) && !is_read_in(node));
    let calls = code.nodes.iter().filter_map(|node| call(*node));
    let used = calls.filter_map(|called| match called.receiver {
        Some(receiver) => Some(receiver),
        // Python's `heappush(heap, item)` and its kin.
        None if code.of(called.name).starts_with("heap") => called.arguments.first().copied(),
        None => None,
    });
    let variables = written.chain(used).filter_map(|target| {
        let variable = code.variable(array_of(target));
        variable.filter(|variable| variable.node != target)
    });
    variables
        .filter(|variable| {
            !variable.is_constant(code) || variable.dimensions > 0 || code.grammar == Grammar::Java
        })
        .map(|variable| variable.node.id())
        .collect()
}

fn reset_before<'t>(
    edits: &mut EditList<'_, 't>,
    first: Node<'t>,
    variable: &Variable<'t>,
    weight: f64,
) {
    let (code, at) = (edits.code, first.start_byte());
    if let Some(statement) = reset(code, variable, at) {
        edits.add(
            EditKind::Reset,
            weight,
            [blocks::put_before(code, first, &statement)],
        );
    }
}

/// The statement that gives the variable its first value again.
fn reset<'t>(code: &ParsedSource<'t>, variable: &Variable<'t>, at: usize) -> Option<String> {
    let name = variable.name;
    let assigned = || {
        let earlier = code
            .uses(variable)
            .iter()
            .copied()
            .take(MOST_NEAR_VARIABLES)
            .filter(|used| {
                used.end_byte() < at && !code.around(*used).any(|outer| code.is_loop(outer))
            });
        let assignments = earlier
            .filter_map(|used| assignment(code.parent(used)?).filter(|parts| parts.left == used));
        assignments
            .filter(|parts| parts.operator.kind() == "=")
            .last()
            .map(|parts| parts.right)
    };
    let value = variable.value.or_else(assigned);
    let text = value.map(|value| code.of(value));
    if text.is_some_and(|text| {
        READS.is_match(text) || text.contains("System.") || text.contains("StringTokenizer")
    }) {
        return None;
    } else if code.grammar == Grammar::Python {
        return Some(match text? {
            "[]" | "{}" | "set()" | "dict()" | "deque()" => format!("{name}.clear()"),
            text if variable.is_global && text.starts_with('[') && code.has("def ") => {
                format!("{name}[:] = {text}")
            }
            text => format!("{name} = {text}"),
        });
    }
    let (declared, spelling) = (
        code.declared_type(variable)?,
        code.type_name(variable.type_node?),
    );
    let is_plain = !matches!(declared.scalar, ScalarType::Other(_))
        && declared.dimensions == variable.dimensions;
    let zero = if declared.scalar == ScalarType::Bool {
        "false"
    } else {
        "0"
    };
    let clear = match spelling.split('<').next()? {
        "queue" | "stack" | "priority_queue" => " = {}",
        _ => ".clear()",
    };
    Some(match (code.grammar, text, variable.dimensions) {
        (_, _, 0) if is_plain && code.is_captured(variable) => return None,
        (_, _, 0) if is_plain => format!("{name} = {};", text.unwrap_or(zero)),
        (Grammar::Java, ..) if let Some(element) = spelling.strip_suffix(">[]") => {
            format!("for ({element}> each : {name}) each.clear();")
        }
        (Grammar::Java, Some(text), _)
            if !variable.is_constant(code)
                && !code.is_captured(variable)
                && !text.starts_with('{') =>
        {
            format!("{name} = {text};")
        }
        (Grammar::Java, ..) if declared.dimensions == 1 && spelling.ends_with(']') => {
            format!("java.util.Arrays.fill({name}, {zero});")
        }
        (Grammar::Java, ..) => return spelling.contains('<').then(|| format!("{name}.clear();")),
        (_, None | Some("{}" | "{0}" | "{0,}"), 1..) if is_plain => {
            let prefix = if code.has_header(&["string.h", "cstring"]) {
                ""
            } else {
                "__builtin_"
            };
            format!("{prefix}memset({name}, 0, sizeof {name});")
        }
        _ if !spelling.contains('<') && !declared.is_string() || spelling.starts_with("pair") => {
            return None;
        }
        (_, None, 0) => format!("{name}{clear};"),
        (_, None, 1) => format!("for (auto &each : {name}) each{clear};"),
        (_, Some(text), 0) if text.starts_with('(') => {
            format!("{name} = {}{text};", code.of(variable.type_node?))
        }
        (_, Some(text), 0) => format!("{name} = {text};"),
        _ => return None,
    })
}

/// Gives a first value to a local variable of C or C++ that has none, and is not read in.
fn initialise<'t>(edits: &mut EditList<'_, 't>, variable: &Variable<'t>) {
    let code = edits.code;
    let is_plain = code.declared_type(variable).is_some_and(|declared| {
        !matches!(declared.scalar, ScalarType::Other(_))
            && declared.dimensions == variable.dimensions
    });
    if variable.value.is_some() || !is_plain || !code.grammar.is_c_or_cpp() {
        return;
    }
    let Some(&first_use) = code.uses(variable).first() else {
        return;
    };
    let statement = code
        .around(first_use)
        .find(|outer| outer.kind().ends_with("_statement"));
    if statement.is_some_and(|statement| !READS.is_match(code.of(statement))) {
        let value = if variable.dimensions == 0 {
            " = 0"
        } else {
            " = {0}"
        };
        if variable.dimensions == 0 {
            edits.wrap(EditKind::Reset, 0.7, variable.declarator, ["", " = 1"]);
        }
        let change = Splice::insert(variable.declarator.end_byte(), value);
        edits.change(EditKind::Reset, 2.0, variable.declarator, vec![change]);
    }
}

/// Removes a declaration that hides an outer variable, and keeps any assignment in it.
fn unhide<'t>(edits: &mut EditList<'_, 't>, variable: &Variable<'t>) {
    let (code, declaration) = (edits.code, variable.declaration);
    let hidden = code.look_up(variable.name, declaration.start_byte());
    let is_alone = code.declared_by(declaration).len() == 1;
    if hidden.is_some() && is_alone && code.parent_kind(declaration) != "for_statement" {
        let is_assigned = code.of(variable.declarator).contains('=') && variable.dimensions == 0;
        let end = if is_assigned {
            variable.node.start_byte()
        } else {
            declaration.end_byte()
        };
        edits.change(
            EditKind::Reset,
            4.0,
            declaration,
            vec![Splice::new(declaration.start_byte()..end, "")],
        );
    }
}
