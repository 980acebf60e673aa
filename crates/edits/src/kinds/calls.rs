//! One part of the library for another, and arguments in another order.

use tree_sitter::Node;

use super::{EditList, bracketed, is_atom};
use crate::code::{CallParts, ParsedSource, binary, call, comparison, field, member, subscript};
use crate::{EditKind, Grammar, Splice};

/// The names that are taken for each other, in pairs.
fn library_pairs(code: &ParsedSource) -> Vec<(&'static str, &'static str)> {
    let own = match code.grammar {
        Grammar::C | Grammar::Cpp => {
            "min_element/max_element lower_bound/upper_bound first/second INT_MAX/INT_MIN \
             LLONG_MAX/LLONG_MIN"
        }
        Grammar::Java => {
            "pollFirst/pollLast peekFirst/peekLast addFirst/addLast first/last firstKey/lastKey \
             floorKey/lowerKey ceilingKey/higherKey indexOf/lastIndexOf print/println \
             MAX_VALUE/MIN_VALUE nextLine/next contains/equals startsWith/endsWith"
        }
        Grammar::Python => {
            "bisect_left/bisect_right bisect_left/bisect pop/popleft append/appendleft find/rfind \
             any/all sort/reverse set/sorted combinations/permutations"
        }
    };
    let mut lists = vec!["min/max floor/ceil floor/round ceil/round", own];
    if code.grammar == Grammar::Cpp && code.has("deque") {
        lists.push("front/back pop_front/pop_back push_front/push_back");
    }
    let pairs = lists.into_iter().flat_map(str::split_whitespace);
    let pairs = pairs.filter_map(|pair| pair.split_once('/'));
    pairs.flat_map(|(a, b)| [(a, b), (b, a)]).collect()
}

pub fn add(edits: &mut EditList) {
    let (code, pairs) = (edits.code, library_pairs(edits.code));
    for &node in edits.nodes {
        if let Some(name) = library_name(code, node) {
            // Java has no `print()`, and only a scanner has both `next` and `nextLine`.
            let is_odd = code.of(node).ends_with("println()")
                || code.of(name) == "next" && !code.has("Scanner");
            for (_, other) in pairs
                .iter()
                .filter(|(own, _)| *own == code.of(name) && !is_odd)
            {
                edits.change(
                    EditKind::Call,
                    1.0,
                    node,
                    vec![Splice::new(name.byte_range(), *other)],
                );
            }
        }
        match call(node) {
            Some(called) => change_call(edits, node, called),
            None => add_abs(edits, node),
        }
    }
}

/// The name in a node that calls a function, takes a member or uses a macro.
fn library_name<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> Option<Node<'t>> {
    let is_called = code
        .parent(node)
        .and_then(|parent| field(parent, "function"))
        == Some(node);
    let is_macro = code.grammar.is_c_or_cpp() && code.of(node).starts_with(char::is_uppercase);
    if let Some(called) = call(node) {
        Some(called.name)
    } else if let Some((_, name)) = member(node)
        && !is_called
    {
        Some(name)
    } else if node.kind() == "identifier" && is_macro {
        Some(node)
    } else {
        None
    }
}

fn add_abs<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let is_difference = binary(node)
        .is_some_and(|parts| parts.operator.kind() == "-" && code.constant(parts.right).is_none());
    // A length is unsigned in C++, where `abs` does not take it.
    let is_compared = code
        .parent(node)
        .and_then(comparison)
        .is_some_and(|parts| parts.left == node)
        && node.kind() == "identifier";
    if (is_difference || is_compared)
        && code.is_number(node)
        && code.parent(node).and_then(subscript).is_none()
        && !code.of(node).contains("size()")
        && code.has_header(&["stdlib", "iostream"])
    {
        let abs = if code.grammar == Grammar::Java {
            "Math.abs("
        } else {
            "abs("
        };
        edits.wrap(
            EditKind::Call,
            if is_difference { 0.3 } else { 0.03 },
            node,
            [abs, ")"],
        );
    }
}

fn change_call<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, called: CallParts<'t>) {
    let (code, arguments) = (edits.code, called.arguments);
    let name = code.of(called.name);
    if let ("abs" | "sorted" | "set" | "reversed" | "round" | "int" | "float" | "tuple", [only]) =
        (name, &arguments[..])
    {
        edits.replace(EditKind::Call, 0.3, node, bracketed(code, *only));
    }
    if let ("min" | "max", &[first, second]) = (name, &arguments[..]) {
        for kept in [first, second] {
            edits.replace(EditKind::Call, 0.15, node, bracketed(code, kept));
        }
    }
    match (code.grammar, name, &arguments[..]) {
        // Python rounds halves to the even number.
        (Grammar::Python, "round", &[value] | &[value, _]) => {
            edits.wrap(EditKind::Call, 1.0, value, ["", " + 1e-9"])
        }
        // A whole number may come out a hair too high or too low.
        (_, "ceil", &[value]) => edits.wrap(EditKind::Call, 0.5, value, ["", " - 1e-9"]),
        (_, "floor", &[value]) => edits.wrap(EditKind::Call, 0.5, value, ["", " + 1e-9"]),
        (Grammar::Python, "pop", []) => edits.splice(
            EditKind::Call,
            0.5,
            node,
            node.end_byte() - 1..node.end_byte(),
            "0)",
        ),
        (Grammar::C | Grammar::Cpp, "scanf", [_, targets @ ..]) => {
            let values = targets.iter().filter(|target| code.is_number(**target));
            let changes = values.map(|value| Splice::insert(value.start_byte(), "&"));
            edits.change(EditKind::Call, 20.0, node, changes.collect());
        }
        _ => {}
    }
    // A real quotient loses the last digits of a large number.
    if let (Grammar::Python, "int" | "floor", &[quotient]) = (code.grammar, name, &arguments[..])
        && let Some(parts) = binary(quotient).filter(|parts| parts.operator.kind() == "/")
    {
        edits.splice(
            EditKind::Arithmetic,
            2.0,
            node,
            parts.operator.byte_range(),
            "//",
        );
    }
    if let (Grammar::Python, "range", [start, end]) = (code.grammar, name, &arguments[..]) {
        edits.splice(
            EditKind::OffByOne,
            4.0,
            node,
            start.start_byte()..end.start_byte(),
            "",
        );
    }
    if let (Grammar::Python, "range", [end]) = (code.grammar, name, &arguments[..]) {
        let from_one = Splice::insert(end.start_byte(), "1, ");
        if is_atom(*end) {
            edits.wrap(EditKind::OffByOne, 0.6, *end, ["1, ", " + 1"]);
        }
        edits.change(EditKind::OffByOne, 0.5, node, vec![from_one]);
    }
    if matches!(name, "min" | "max") {
        return;
    }
    for pair in arguments.windows(2) {
        if pair.iter().all(|argument| code.is_number(*argument)) {
            edits.swap(EditKind::Name, 1.2, node, [pair[0], pair[1]]);
        }
    }
}
