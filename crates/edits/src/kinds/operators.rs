//! One operator for another.

use tree_sitter::Node;

use super::conditions::is_endless;
use super::{EditList, is_atom};
use crate::code::{
    BinaryParts, ParsedSource, array_of, assignment, binary, call, comparison, field, is_chain,
};
use crate::types::{ScalarType, Type};
use crate::{EditKind, Grammar, Splice};

/// Each operator's replacements, the likeliest first.
const OPERATORS: [(&str, EditKind, &str); 33] = [
    ("<", EditKind::Comparison, "<= > >= == !="),
    ("<=", EditKind::Comparison, "< >= == >"),
    (">", EditKind::Comparison, ">= < <= == !="),
    (">=", EditKind::Comparison, "> <= == <"),
    ("==", EditKind::Comparison, ">= != <= > <"),
    ("!=", EditKind::Comparison, "== > <"),
    ("is", EditKind::Comparison, "=="),
    ("+", EditKind::Arithmetic, "- *"),
    ("-", EditKind::Arithmetic, "+"),
    ("*", EditKind::Arithmetic, "+ /"),
    ("/", EditKind::Arithmetic, "// % *"),
    ("//", EditKind::Arithmetic, "/ % *"),
    ("%", EditKind::Arithmetic, "/ //"),
    ("^", EditKind::Arithmetic, "** | &"),
    ("&", EditKind::Arithmetic, "| ^ %"),
    ("|", EditKind::Arithmetic, "& ^"),
    ("<<", EditKind::Arithmetic, ">>"),
    (">>", EditKind::Arithmetic, "<<"),
    ("=", EditKind::Arithmetic, "+= -= |="),
    ("+=", EditKind::Arithmetic, "= -= *="),
    ("-=", EditKind::Arithmetic, "+= ="),
    ("*=", EditKind::Arithmetic, "+= ="),
    ("/=", EditKind::Arithmetic, "//= %="),
    ("//=", EditKind::Arithmetic, "%="),
    ("%=", EditKind::Arithmetic, "/= //="),
    ("|=", EditKind::Arithmetic, "^= &= ="),
    ("^=", EditKind::Arithmetic, "|="),
    ("++", EditKind::Arithmetic, "--"),
    ("--", EditKind::Arithmetic, "++"),
    ("&&", EditKind::Logic, "||"),
    ("||", EditKind::Logic, "&&"),
    ("and", EditKind::Logic, "or &"),
    ("or", EditKind::Logic, "and"),
];

pub fn add(edits: &mut EditList) {
    for &node in edits.nodes {
        if let Some(parts) = binary(node).or(assignment(node)) {
            replace_operator(edits, node, parts);
        }
        if is_chain(node) {
            let mut cursor = node.walk();
            for operator in node.children(&mut cursor).filter(|child| !child.is_named()) {
                replace_with_others(edits, node, operator, |_| true);
            }
        }
        change_logic(edits, node);
        negate(edits, node);
    }
}

fn replace_with_others<'t>(
    edits: &mut EditList<'_, 't>,
    node: Node<'t>,
    operator: Node,
    fits: impl Fn(&str) -> bool,
) {
    let Some((_, kind, others)) = OPERATORS.iter().find(|(own, _, _)| *own == operator.kind())
    else {
        return;
    };
    let is_python = edits.code.grammar == Grammar::Python;
    let exists = |other: &&str| is_python || !(other.starts_with("//") || *other == "**");
    for (rank, other) in (1..).zip(others.split(' ').filter(exists).filter(|other| fits(other))) {
        let change = Splice::new(operator.byte_range(), other);
        // A sum is far more often right than a comparison is.
        let weight = if *kind == EditKind::Arithmetic {
            0.5
        } else {
            1.0
        };
        edits.change(
            *kind,
            weight / f64::from(rank).powf(1.6),
            node,
            vec![change],
        );
    }
}

fn replace_operator<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, parts: BinaryParts<'t>) {
    let (code, operator) = (edits.code, parts.operator.kind());
    let types = [code.type_of(parts.left), code.type_of(parts.right)];
    let is_numeric = |known: &Type| known.is_number() || *known == ScalarType::Char.into();
    let has_numbers = code.is_number(parts.left) || types[0].as_ref().is_some_and(is_numeric);
    let has_real = types.contains(&Some(ScalarType::Real.into()));
    let is_first_value = code.declared_as(parts.left).is_some();
    let fits = |other: &str| match (operator, other) {
        ("&&" | "||" | "and" | "or" | "is", _) | ("<" | "<=" | ">" | ">=", _) => true,
        ("==" | "!=", "==" | "!=") => true,
        ("=", "|=") => types[0] == Some(ScalarType::Bool.into()),
        ("=", _) if is_first_value || parts.left.kind().contains("pattern") => false,
        ("+=", "=") | ("=", "+=") if code.grammar == Grammar::Python => true,
        (_, "%" | "%=") if has_real && code.grammar.is_c_or_cpp() => false,
        ("<<" | ">>" | "+" | "-" | "=" | "+=", _) => has_numbers,
        ("==" | "!=", _) => has_numbers || types[1].as_ref().is_some_and(is_numeric),
        _ => true,
    };
    replace_with_others(edits, node, parts.operator, fits);
    let (left, right) = (code.of(parts.left), code.of(parts.right));
    match (operator, code.grammar) {
        ("==" | "!=", Grammar::Java)
            if may_be_object(code, parts.left) && may_be_object(code, parts.right) =>
        {
            let not = if operator == "==" { "" } else { "!" };
            edits.replace(
                EditKind::Comparison,
                10.0,
                node,
                format!("{not}{left}.equals({right})"),
            );
        }
        ("==", _) if code.parent_kind(node) == "expression_statement" => {
            edits.splice(
                EditKind::Comparison,
                30.0,
                node,
                parts.operator.byte_range(),
                "=",
            );
        }
        ("=", _)
            if is_tested(code, node)
                || code
                    .parent(node)
                    .is_some_and(|outer| is_tested(code, outer)) =>
        {
            let change = Splice::new(parts.operator.byte_range(), "==");
            edits.change(EditKind::Comparison, 30.0, node, vec![change]);
        }
        ("=", _) if has_numbers && !is_first_value && code.constant(parts.right).is_none() => {
            let prefix = if code.grammar == Grammar::Java {
                "Math."
            } else {
                ""
            };
            let is_same_type = match code.grammar {
                Grammar::Python => true,
                Grammar::Java => types[0] == types[1] && types[0] != Some(ScalarType::Char.into()),
                _ => types[0] == types[1] && code.has("using namespace std"),
            };
            if !is_same_type {
                return;
            }
            for name in ["max", "min"] {
                edits.wrap(
                    EditKind::Call,
                    0.2,
                    parts.right,
                    [&format!("{prefix}{name}({left}, "), ")"],
                );
            }
        }
        _ => {}
    }
}

fn may_be_object<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let declared = code
        .variable(array_of(node))
        .and_then(|variable| variable.type_node);
    let is_boxed =
        declared.is_some_and(|type_node| code.of(type_node).starts_with(char::is_uppercase));
    match (call(node), code.type_of(node)) {
        (_, Some(known)) if known.is_string() => true,
        (Some(called), known) => known.is_none() || code.of(called.name) == "get",
        (None, _) => is_boxed,
    }
}

fn change_logic<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let (text, is_python) = (code.of(node), code.grammar == Grammar::Python);
    match (node.kind(), node.named_child(0)) {
        ("true" | "false", _) if !is_endless(code, node) => {
            let words = if is_python {
                ["True", "False"]
            } else {
                ["true", "false"]
            };
            edits.replace(
                EditKind::Logic,
                0.25,
                node,
                words[usize::from(node.kind() == "true")],
            );
        }
        ("not_operator" | "unary_expression" | "unary_operator", Some(operand)) => {
            let kind = if text.starts_with('-') {
                EditKind::Arithmetic
            } else {
                EditKind::Logic
            };
            edits.change(
                kind,
                0.3,
                node,
                vec![Splice::new(node.start_byte()..operand.start_byte(), "")],
            );
        }
        // Only the last of the tests counts.
        ("comma_expression", _)
            if code.parent_kind(node) == "condition_clause"
                && !code
                    .around(node)
                    .nth(2)
                    .is_some_and(|owner| code.is_loop_macro(owner)) =>
        {
            let lists = code
                .inside(node)
                .filter(|part| part.kind() == "comma_expression");
            let commas = lists.filter_map(|list| list.child(1));
            let changes = commas.map(|comma| Splice::new(comma.byte_range(), " &&"));
            edits.change(EditKind::Logic, 10.0, node, changes.collect());
        }
        ("update_expression", _) => {
            let operator = [node.child(0), node.child(1)]
                .into_iter()
                .flatten()
                .find(|child| !child.is_named());
            if let Some(operator) = operator {
                replace_with_others(edits, node, operator, |_| true);
            }
            if let (Some(first), Some(second)) = (node.child(0), node.child(1))
                && !matches!(
                    code.parent_kind(node),
                    "expression_statement" | "for_statement"
                )
            {
                edits.swap(EditKind::OffByOne, 3.0, node, [first, second]);
            }
        }
        _ => {}
    }
}

/// Whether the node is an operand of a logical operator, the condition of a branch, or a loop's flag.
fn is_tested<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    let Some(parent) = code.parent(node) else {
        return false;
    };
    if binary(parent)
        .is_some_and(|parts| matches!(parts.operator.kind(), "&&" | "||" | "and" | "or"))
    {
        return true;
    }
    let condition = match parent.kind() {
        _ if code.grammar == Grammar::Python => node,
        "condition_clause" | "parenthesized_expression" => parent,
        _ => return false,
    };
    code.parent(condition).is_some_and(|owner| {
        field(owner, "condition") == Some(condition)
            && (!code.is_loop(owner) || node.kind() == "identifier" && !code.is_loop_macro(owner))
            && !owner.kind().starts_with("switch")
    })
}

fn negate<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    if is_tested(code, node) && is_atom(node) {
        let not = if code.grammar == Grammar::Python {
            "not "
        } else {
            "!"
        };
        edits.wrap(EditKind::Logic, 0.5, node, [not, ""]);
    } else if is_tested(code, node) && comparison(node).is_none() && code.is_number(node) {
        edits.wrap(
            EditKind::Logic,
            0.5,
            node,
            [code.grammar.spelling("not (", "!("), ")"],
        );
    } else if let Some(parts) = binary(node)
        && matches!(parts.operator.kind(), "not in" | "in")
    {
        let other = if parts.operator.kind() == "in" {
            "not in"
        } else {
            "in"
        };
        edits.change(
            EditKind::Logic,
            0.5,
            node,
            vec![Splice::new(parts.operator.byte_range(), other)],
        );
    }
}
