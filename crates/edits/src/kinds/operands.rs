//! Operands dropped, swapped or grouped otherwise.

use tree_sitter::Node;

use super::{EditList, bracketed};
use crate::code::{BinaryParts, binary, subscript};
use crate::{EditKind, Grammar, Splice, enclosed};

pub fn add(edits: &mut EditList) {
    for &node in edits.nodes {
        if let Some(parts) = binary(node) {
            change_operands(edits, node, parts);
        } else if let Some((inner, second)) = subscript(node)
            && let Some((_, first)) = subscript(inner)
        {
            edits.swap(EditKind::Name, 1.0, node, [first, second]);
        }
    }
}

fn change_operands<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, parts: BinaryParts<'t>) {
    let (code, operator) = (edits.code, parts.operator.kind());
    let is_logic = |operator: &str| matches!(operator, "&&" | "||" | "and" | "or");
    if is_logic(operator)
        || (matches!(operator, "+" | "-" | "*" | "/" | "//" | "%") && code.is_number(node))
    {
        let kind = if is_logic(operator) {
            EditKind::Logic
        } else {
            EditKind::Arithmetic
        };
        let without_right = Splice::new(parts.left.end_byte()..node.end_byte(), "");
        let without_left = Splice::new(node.start_byte()..parts.right.start_byte(), "");
        for (weight, kept, change) in [
            (0.9, parts.left, without_right),
            (0.45, parts.right, without_left),
        ] {
            // Templates such as `max` take no mixed types.
            let is_strict =
                code.grammar == Grammar::Cpp && code.parent_kind(node) == "argument_list";
            if !is_strict || code.type_of(kept) == code.type_of(node) {
                edits.change(kind, weight, node, vec![change]);
            }
        }
    }
    if matches!(operator, "-" | "/" | "//" | "%") && code.constant(parts.right).is_none() {
        edits.swap(EditKind::Name, 1.0, node, [parts.left, parts.right]);
    }
    if matches!(operator, "/" | "//") && code.is_number(node) {
        let added = match code.of(parts.right).parse::<u64>() {
            Ok(divisor @ 2..) => (divisor - 1).to_string(),
            _ => format!("{} - 1", bracketed(code, parts.right)),
        };
        edits.wrap(
            EditKind::OffByOne,
            0.4,
            parts.left,
            ["(", &format!(" + {added})")],
        );
        // Adding one rounds up too far where nothing is left over.
        let sum = code.parent(node).and_then(binary);
        if sum.is_some_and(|sum| {
            sum.operator.kind() == "+"
                && [sum.left, sum.right]
                    .iter()
                    .any(|side| code.of(*side) == "1")
        }) {
            edits.wrap(EditKind::OffByOne, 3.0, parts.left, ["(", " - 1)"]);
        }
    }
    drop_brackets(edits, node, parts);
    // The brackets that would make this operator bind before its neighbour.
    let regroups = |inner: &BinaryParts| {
        let inner = inner.operator.kind();
        let is_bitwise = code.grammar.is_c_or_cpp() && matches!(operator, "&" | "|" | "^");
        inner != operator
            && (is_logic(inner) && is_logic(operator)
                || is_bitwise
                || (code.is_number(node) && !is_logic(operator)))
    };
    let left = binary(parts.left)
        .filter(regroups)
        .map(|inner| (inner.right, parts.right));
    let right = binary(parts.right)
        .filter(regroups)
        .map(|inner| (parts.left, inner.left));
    for (first, last) in left.into_iter().chain(right) {
        let brackets = vec![
            Splice::insert(first.start_byte(), "("),
            Splice::insert(last.end_byte(), ")"),
        ];
        edits.change(EditKind::Arithmetic, 1.2, node, brackets);
    }
}

/// Makes `a * (b + c)` into `a * b + c`, and `(a + b) * c` into `a + b * c`.
fn drop_brackets<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, parts: BinaryParts<'t>) {
    let code = edits.code;
    for side in [parts.left, parts.right] {
        let inner = side
            .named_child(0)
            .filter(|_| side.kind() == "parenthesized_expression");
        let Some(inner) = inner.filter(|inner| binary(*inner).is_some() && code.is_number(node))
        else {
            continue;
        };
        let mut changes = vec![Splice::new(side.byte_range(), code.of(inner))];
        // A comparison around it would bind before a bitwise operator.
        if code.of(inner).contains(['&', '|', '^']) && code.parent(node).and_then(binary).is_some()
        {
            changes.extend(enclosed(node.byte_range(), "("));
        }
        edits.change(EditKind::Arithmetic, 0.4, node, changes);
    }
}
