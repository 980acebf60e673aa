//! One operator or library function for another, and operands in another order or grouping.

use tree_sitter::Node;

use super::{Edits, bracketed};
use crate::edit::code::{Binary, assignment, binary, call, comparison, field, member, subscript};
use crate::edit::types::{Scalar, Type};
use crate::edit::{Change, Grammar, Kind};

/// Each operator's replacements, the likeliest first.
const OPERATORS: [(&str, Kind, &str); 33] = [
    ("<", Kind::Comparison, "<= > != >="),
    ("<=", Kind::Comparison, "< >= == >"),
    (">", Kind::Comparison, ">= < != <="),
    (">=", Kind::Comparison, "> <= == <"),
    ("==", Kind::Comparison, "!= >= <= > <"),
    ("!=", Kind::Comparison, "== > <"),
    ("is", Kind::Comparison, "=="),
    ("+", Kind::Arithmetic, "- *"),
    ("-", Kind::Arithmetic, "+"),
    ("*", Kind::Arithmetic, "+ /"),
    ("/", Kind::Arithmetic, "// % *"),
    ("//", Kind::Arithmetic, "/ % *"),
    ("%", Kind::Arithmetic, "/ //"),
    ("^", Kind::Arithmetic, "** | &"),
    ("&", Kind::Arithmetic, "| ^"),
    ("|", Kind::Arithmetic, "& ^"),
    ("<<", Kind::Arithmetic, ">>"),
    (">>", Kind::Arithmetic, "<<"),
    ("=", Kind::Arithmetic, "+= -= |="),
    ("+=", Kind::Arithmetic, "= -= *="),
    ("-=", Kind::Arithmetic, "+= ="),
    ("*=", Kind::Arithmetic, "+= ="),
    ("/=", Kind::Arithmetic, "//= %="),
    ("//=", Kind::Arithmetic, "%="),
    ("%=", Kind::Arithmetic, "/= //="),
    ("|=", Kind::Arithmetic, "^= &= ="),
    ("^=", Kind::Arithmetic, "|="),
    ("++", Kind::Arithmetic, "--"),
    ("--", Kind::Arithmetic, "++"),
    ("&&", Kind::Logic, "||"),
    ("||", Kind::Logic, "&&"),
    ("and", Kind::Logic, "or"),
    ("or", Kind::Logic, "and"),
];

const LIBRARY_PAIRS: [[&str; 2]; 26] = [
    ["min", "max"],
    ["min_element", "max_element"],
    ["lower_bound", "upper_bound"],
    ["bisect_left", "bisect_right"],
    ["bisect_left", "bisect"],
    ["floor", "ceil"],
    ["first", "second"],
    ["front", "back"],
    ["pop_front", "pop_back"],
    ["push_front", "push_back"],
    ["pop", "popleft"],
    ["append", "appendleft"],
    ["pollFirst", "pollLast"],
    ["peekFirst", "peekLast"],
    ["addFirst", "addLast"],
    ["first", "last"],
    ["firstKey", "lastKey"],
    ["floorKey", "lowerKey"],
    ["ceilingKey", "higherKey"],
    ["indexOf", "lastIndexOf"],
    ["find", "rfind"],
    ["any", "all"],
    ["print", "println"],
    ["MAX_VALUE", "MIN_VALUE"],
    ["INT_MAX", "INT_MIN"],
    ["LLONG_MAX", "LLONG_MIN"],
];

pub fn add(edits: &mut Edits) {
    for &node in &edits.code.nodes {
        if let Some(parts) = binary(node).or(assignment(node)) {
            replace_operator(edits, node, parts);
        }
        if let Some(parts) = binary(node) {
            change_operands(edits, node, parts);
        }
        change_logic(edits, node);
        change_call(edits, node);
        if let Some((inner, second)) = subscript(node)
            && let Some((_, first)) = subscript(inner)
        {
            edits.swap(Kind::Name, 2.0, node, [first, second]);
        }
    }
}

fn replace_with_others<'t>(
    edits: &mut Edits<'_, 't>,
    node: Node<'t>,
    operator: Node,
    fits: impl Fn(&str) -> bool,
) {
    let Some((_, kind, others)) = OPERATORS.iter().find(|it| it.0 == operator.kind()) else {
        return;
    };
    let is_python = edits.code.grammar == Grammar::Python;
    let exists = |it: &&str| is_python || !(it.starts_with("//") || *it == "**");
    for (rank, other) in (1..).zip(others.split(' ').filter(exists).filter(|it| fits(it))) {
        let change = Change::new(operator.byte_range(), other);
        edits.change(*kind, 1.0 / f64::from(rank * rank), node, vec![change]);
    }
}

fn replace_operator<'t>(edits: &mut Edits<'_, 't>, node: Node<'t>, parts: Binary<'t>) {
    let (code, operator) = (edits.code, parts.operator.kind());
    let types = [code.type_of(parts.left), code.type_of(parts.right)];
    let is_numeric = |it: &Type| it.is_number() || *it == Scalar::Char.into();
    let has_numbers = code.is_number(parts.left) || types[0].as_ref().is_some_and(is_numeric);
    let has_real = types.contains(&Some(Scalar::Real.into()));
    let is_first_value = code.variables.iter().any(|it| it.node == parts.left);
    let fits = |other: &str| match (operator, other) {
        ("&&" | "||" | "and" | "or" | "is", _) | ("<" | "<=" | ">" | ">=", _) => true,
        ("==" | "!=", "==" | "!=") => true,
        ("=", "|=") => types[0] == Some(Scalar::Bool.into()),
        ("=", _) if is_first_value => false,
        (_, "%" | "%=") if has_real && code.grammar.is_c_or_cpp() => false,
        ("<<" | ">>" | "+" | "-" | "=" | "+=", _) => has_numbers,
        ("==" | "!=", _) => has_numbers || types[1].as_ref().is_some_and(is_numeric),
        _ => true,
    };
    replace_with_others(edits, node, parts.operator, fits);
    let (left, right) = (code.of(parts.left), code.of(parts.right));
    let may_be_object = |side: Node<'t>| {
        let is_boxed = call(side).is_some()
            || code
                .variable(crate::edit::code::array_of(side))
                .and_then(|it| it.type_node)
                .is_some_and(|it| code.of(it).starts_with(char::is_uppercase));
        side.kind() == "string_literal" || is_boxed
    };
    match (operator, code.grammar) {
        ("==" | "!=", Grammar::Java)
            if may_be_object(parts.left)
                && may_be_object(parts.right)
                && !types.contains(&Some(Scalar::Char.into())) =>
        {
            let not = if operator == "==" { "" } else { "!" };
            edits.replace(
                Kind::Comparison,
                2.0,
                node,
                format!("{not}{left}.equals({right})"),
            );
        }
        ("=", _) if code.parent_kind(node) == "condition_clause" => {
            let change = Change::new(parts.operator.byte_range(), "==");
            edits.change(Kind::Comparison, 10.0, node, vec![change]);
        }
        ("=", _) if has_numbers && !is_first_value && code.constant(parts.right).is_none() => {
            let prefix = if code.grammar == Grammar::Java {
                "Math."
            } else {
                ""
            };
            let is_same_type = code.grammar == Grammar::Python
                || (types[0] == types[1] && code.grammar != Grammar::C);
            for name in ["max", "min"].iter().filter(|_| is_same_type) {
                edits.wrap(
                    Kind::Call,
                    0.1,
                    parts.right,
                    [&format!("{prefix}{name}({left}, "), ")"],
                );
            }
        }
        _ => {}
    }
}

fn change_operands<'t>(edits: &mut Edits<'_, 't>, node: Node<'t>, parts: Binary<'t>) {
    let (code, operator) = (edits.code, parts.operator.kind());
    let is_logic = |it: &str| matches!(it, "&&" | "||" | "and" | "or");
    if is_logic(operator)
        || (matches!(operator, "+" | "-" | "*" | "/" | "//" | "%") && code.is_number(node))
    {
        let kind = if is_logic(operator) {
            Kind::Logic
        } else {
            Kind::Arithmetic
        };
        let without_right = Change::new(parts.left.end_byte()..node.end_byte(), "");
        let without_left = Change::new(node.start_byte()..parts.right.start_byte(), "");
        edits.change(kind, 0.3, node, vec![without_right]);
        edits.change(kind, 0.15, node, vec![without_left]);
    }
    if matches!(operator, "-" | "/" | "//" | "%") && code.constant(parts.right).is_none() {
        edits.swap(Kind::Name, 1.0, node, [parts.left, parts.right]);
    }
    if matches!(operator, "/" | "//") && code.is_number(node) {
        let divisor = bracketed(code, parts.right);
        edits.wrap(
            Kind::OffByOne,
            1.0,
            parts.left,
            ["(", &format!(" + {divisor} - 1)")],
        );
    }
    // The brackets that would make this operator bind before its neighbour.
    let regroups = |inner: &Binary| {
        let inner = inner.operator.kind();
        let is_bitwise = code.grammar.is_c_or_cpp() && matches!(operator, "&" | "|" | "^");
        inner != operator
            && (is_logic(inner) && is_logic(operator)
                || is_bitwise
                || (code.is_number(node) && !is_logic(operator)))
    };
    let left = binary(parts.left)
        .filter(regroups)
        .map(|it| (it.right, parts.right));
    let right = binary(parts.right)
        .filter(regroups)
        .map(|it| (parts.left, it.left));
    for (first, last) in left.into_iter().chain(right) {
        let brackets = vec![
            Change::insert(first.start_byte(), "("),
            Change::insert(last.end_byte(), ")"),
        ];
        edits.change(Kind::Arithmetic, 0.5, node, brackets);
    }
}

fn change_logic<'t>(edits: &mut Edits<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let (text, is_python) = (code.of(node), code.grammar == Grammar::Python);
    match (node.kind(), node.named_child(0)) {
        ("true" | "false", _) => {
            let words = if is_python {
                ["True", "False"]
            } else {
                ["true", "false"]
            };
            edits.replace(
                Kind::Logic,
                0.7,
                node,
                words[usize::from(node.kind() == "true")],
            );
        }
        ("not_operator" | "unary_expression" | "unary_operator", Some(operand)) => {
            let kind = if text.starts_with('-') {
                Kind::Arithmetic
            } else {
                Kind::Logic
            };
            edits.change(
                kind,
                0.5,
                node,
                vec![Change::new(node.start_byte()..operand.start_byte(), "")],
            );
        }
        ("update_expression", _) => {
            let operator = [node.child(0), node.child(1)]
                .into_iter()
                .flatten()
                .find(|it| !it.is_named());
            operator.inspect(|it| replace_with_others(edits, node, *it, |_| true));
            if let (Some(first), Some(second)) = (node.child(0), node.child(1))
                && !matches!(
                    code.parent_kind(node),
                    "expression_statement" | "for_statement"
                )
            {
                edits.swap(Kind::OffByOne, 1.0, node, [first, second]);
            }
        }
        _ => {}
    }
    let tested = code.parent(node).filter(|it| {
        is_python || matches!(it.kind(), "condition_clause" | "parenthesized_expression")
    });
    let tested = if is_python { Some(node) } else { tested };
    let is_tested = tested.is_some_and(|it| {
        code.parent(it).is_some_and(|owner| {
            field(owner, "condition") == Some(it)
                && !code.is_loop(owner)
                && !owner.kind().starts_with("switch")
        })
    }) || code
        .parent(node)
        .and_then(binary)
        .is_some_and(|it| matches!(it.operator.kind(), "&&" | "||" | "and" | "or"));
    if is_tested && super::is_atom(node) {
        edits.wrap(
            Kind::Logic,
            0.5,
            node,
            [if is_python { "not " } else { "!" }, ""],
        );
    } else if let ("not in" | "in", Some(parts)) = (
        binary(node).map_or("", |it| it.operator.kind()),
        binary(node),
    ) {
        let other = if parts.operator.kind() == "in" {
            "not in"
        } else {
            "in"
        };
        edits.change(
            Kind::Logic,
            0.5,
            node,
            vec![Change::new(parts.operator.byte_range(), other)],
        );
    }
}

fn change_call<'t>(edits: &mut Edits<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let called = call(node);
    let is_callee = code.parent(node).and_then(|it| field(it, "function")) == Some(node);
    let name = called
        .as_ref()
        .map(|it| it.name)
        .or(member(node).filter(|_| !is_callee).map(|it| it.1));
    let name = name.or((node.kind() == "identifier"
        && code.of(node).starts_with(char::is_uppercase))
    .then_some(node));
    for pair in LIBRARY_PAIRS {
        if let Some(name) = name
            && let Some(place) = pair.iter().position(|it| *it == code.of(name))
            && (pair[0] != "print" || code.grammar == Grammar::Java)
            && (pair[0] != "pop" && pair[0] != "append" && pair[0] != "find"
                || code.grammar == Grammar::Python)
            && (pair[1] != "last" || code.grammar == Grammar::Java)
            && (pair[1] != "second" || code.grammar == Grammar::Cpp)
            && (!pair[0].ends_with("front") || code.text.contains("deque"))
        {
            edits.change(
                Kind::Call,
                1.0,
                node,
                vec![Change::new(name.byte_range(), pair[1 - place])],
            );
        }
    }
    let Some(called) = called else {
        let is_difference = binary(node)
            .is_some_and(|it| it.operator.kind() == "-" && code.constant(it.right).is_none());
        if is_difference && code.is_number(node) && code.parent(node).and_then(subscript).is_none()
        {
            let abs = if code.grammar == Grammar::Java {
                "Math.abs("
            } else {
                "abs("
            };
            edits.wrap(Kind::Call, 0.3, node, [abs, ")"]);
        }
        return;
    };
    let name = code.of(called.name);
    if let ("abs" | "sorted" | "set" | "reversed" | "round", [only]) = (name, &called.arguments[..])
    {
        edits.replace(Kind::Call, 0.3, node, bracketed(code, *only));
    }
    if code.grammar == Grammar::Python && matches!(name, "sort" | "sorted") {
        let comma = if called.arguments.is_empty() {
            ""
        } else {
            ", "
        };
        let reversed = Change::insert(node.end_byte() - 1, format!("{comma}reverse=True"));
        edits.change(Kind::Call, 0.5, node, vec![reversed]);
    }
    for pair in called
        .arguments
        .windows(2)
        .filter(|_| !matches!(name, "min" | "max"))
    {
        if pair
            .iter()
            .all(|it| code.is_number(*it) && comparison(*it).is_none())
        {
            edits.swap(Kind::Name, 0.5, node, [pair[0], pair[1]]);
        }
    }
}
