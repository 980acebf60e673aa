//! The form in which values are printed: lists, separators, decimals, padding and sentinels.

use sharkfuzz_base::text::pattern;
use tree_sitter::Node;

use super::blocks::printed;
use super::strings::TextLiteral;
use super::{EditList, bracketed, is_atom, is_pure};
use crate::code::{ParsedSource, binary, call, children, field};
use crate::tuning::{AMPLE_DECIMALS, LEAST_SENTINEL};
use crate::types::{ScalarType, Type};
use crate::{EditKind, Grammar, Splice};

const KIND: EditKind = EditKind::Output;

pub fn add(edits: &mut EditList) {
    let (code, sentinels) = (edits.code, sentinels(edits));
    for &node in edits.nodes {
        if let Some(literal) = TextLiteral::of(code, node) {
            change_format(edits, node, literal.start());
            change_separator(edits, literal);
        } else if node.kind() == "string" {
            change_format(edits, node, node.start_byte());
        }
        let is_inner = code
            .parent(node)
            .and_then(binary)
            .is_some_and(|parts| parts.left == node);
        let Some(values) = printed(code, node).filter(|_| !is_inner) else {
            continue;
        };
        for &value in values
            .iter()
            .filter(|value| value.kind() != "keyword_argument")
        {
            match code.grammar {
                Grammar::Python => reshape_in_python(edits, node, value),
                Grammar::Java => reshape_in_java(edits, node, value),
                _ => reshape_in_c(edits, node, value),
            }
            hide_sentinel(edits, value, &sentinels);
        }
        if code.grammar == Grammar::Python {
            change_print_options(edits, node, &values);
        }
    }
}

/// How many decimals to try, with weights. The answers may have a tolerance and any number.
fn decimals(edits: &EditList) -> Vec<(f64, usize)> {
    let known = edits.stock.decimals.iter().map(|count| (1.5, *count));
    known.chain([(0.3, AMPLE_DECIMALS)]).collect()
}

/// Changes the conversions in a format, whose text is searched from the offset.
fn change_format<'t>(edits: &mut EditList<'_, 't>, node: Node<'t>, start: usize) {
    let code = edits.code;
    let text = &code.text[start..node.end_byte()];
    if !text.contains(['%', '{']) {
        return;
    }
    let range = |found: regex_lite::Match| start + found.start()..start + found.end();
    for found in pattern!(r"(?:%|\{[^{}:]*:)(\d*(?:\.\d+)?[lL]?[fge]|\.\d+)").captures_iter(text) {
        let Some(conversion) = found.get(1) else {
            continue;
        };
        let length = if conversion.as_str().contains('L') {
            "L"
        } else {
            ""
        };
        for (weight, count) in decimals(edits).into_iter().chain([(0.3, 0)]) {
            edits.splice(
                KIND,
                weight,
                node,
                range(conversion),
                format!(".{count}{length}f"),
            );
        }
    }
    if code.grammar.is_c_or_cpp() {
        for found in pattern!(r"%([IiLl]64|l)?d").find_iter(text) {
            let weight = if found.as_str() == "%d" { 0.15 } else { 1.0 };
            edits.splice(KIND, weight, node, range(found), "%lld");
        }
    }
    for &width in &edits.stock.widths {
        let integers = pattern!(r"%(\d*)l*d|\{[^{}:]*()\}").captures_iter(text);
        let pad = |found: regex_lite::Captures| match (found.get(1), found.get(2)) {
            (Some(old), _) => Some(Splice::new(range(old), format!("0{width}"))),
            (_, end) => Some(Splice::new(range(end?), format!(":0{width}"))),
        };
        let changes = Vec::from_iter(integers.filter_map(pad));
        if changes.len() > 1 {
            for change in &changes {
                edits.change(KIND, 1.0, node, vec![change.clone()]);
            }
        }
        edits.change(KIND, 2.0, node, changes);
    }
}

/// Changes what stands between printed values, and takes labels away from them.
fn change_separator<'t>(edits: &mut EditList<'_, 't>, literal: TextLiteral<'t>) {
    let (code, node, content) = (edits.code, literal.node, literal.content);
    let (start, end) = (literal.start(), literal.start() + content.len());
    let is_printed = code.around(node).take(5).any(|outer| {
        let name = call(outer).map(|called| code.of(called.name));
        printed(code, outer).is_some() || matches!(name, Some("join" | "append"))
    });
    if !is_printed || node.kind().starts_with("char") {
        return;
    }
    if matches!(content, "" | " " | "\\n" | "," | ", ") {
        for other in ["", " ", "\\n"] {
            edits.splice(KIND, 0.5, node, start..end, other);
        }
    } else if let Some(first) = content.find('%') {
        if content.ends_with(|last: char| last.is_ascii_alphabetic()) && !content.ends_with("\\n") {
            edits.splice(KIND, 1.0, node, end..end, " ");
        }
        edits.splice(KIND, 1.0, node, start..start + first, "");
        for (at, _) in content.match_indices("d%") {
            edits.splice(KIND, 1.0, node, start + at + 1..start + at + 1, " ");
        }
    } else if let Some(sum) = code.parent(node)
        && let Some(parts) =
            binary(sum).filter(|parts| parts.left == node && parts.operator.kind() == "+")
    {
        edits.splice(
            KIND,
            0.5,
            sum,
            node.start_byte()..parts.right.start_byte(),
            "",
        );
    }
}

fn reshape_in_python<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, value: Node<'t>) {
    let code = edits.code;
    let known = code.type_of(value);
    if value.kind() == "list_splat" {
        if value.named_child(0).is_some_and(is_atom) {
            edits.wrap(KIND, 2.5, value, ["", "[1:]"]);
        }
        return;
    } else if value.kind() == "string" {
        // The text around the only value of an f-string is a label.
        let mut fields = children(value);
        fields.retain(|part| part.kind() == "interpolation");
        if let [only] = fields[..]
            && let Some(shown) = field(only, "expression")
        {
            edits.replace(KIND, 1.0, value, code.of(shown));
        }
        return;
    } else if code.constant(value).is_some() {
        return;
    }
    let is_only = field(print, "arguments").is_some_and(|list| children(list).len() == 1);
    if !known.as_ref().is_some_and(Type::is_number) && value.kind() != "conditional_expression" {
        let weight = if known.is_some() { 6.0 } else { 1.0 };
        edits.wrap(KIND, weight, value, ["*", ""]);
        if is_only {
            edits.wrap(KIND, weight / 3.0, value, ["*", ", sep=\"\""]);
        }
    }
    if code.is_number(value) {
        // A quotient gets `//`, which stays exact for large numbers.
        if binary(value).is_none_or(|parts| parts.operator.kind() != "/") {
            edits.wrap(KIND, 0.5, value, ["int(", ")"]);
        }
        for (weight, count) in decimals(edits) {
            edits.wrap(
                KIND,
                weight / 2.0,
                value,
                ["format(", &format!(", \".{count}f\")")],
            );
        }
        for width in &edits.stock.widths {
            edits.wrap(KIND, 1.0, value, ["str(", &format!(").zfill({width})")]);
        }
    }
}

/// Adds `sep` to Python's `print`, or drops one of its arguments.
fn change_print_options<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, values: &[Node<'t>]) {
    let (code, Some(last)) = (edits.code, values.last()) else {
        return;
    };
    let (text, end) = (code.of(print), last.end_byte());
    let has_several = values.len() > 1 || last.kind() == "list_splat";
    if has_several && !text.contains("sep") {
        edits.splice(KIND, 0.7, print, end..end, ", sep=\"\"");
    }
    for pair in values.windows(2) {
        edits.splice(KIND, 2.0, print, pair[0].end_byte()..pair[1].end_byte(), "");
    }
}

fn reshape_in_java<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, value: Node<'t>) {
    let code = edits.code;
    let name = call(print).map_or("", |called| code.of(called.name));
    if !matches!(name, "print" | "println") || code.constant(value).is_some() {
        return;
    }
    let (known, operand) = (code.type_of(value), bracketed(code, value));
    if name == "print" && value.kind() != "string_literal" {
        edits.replace(KIND, 0.7, value, format!("{operand} + \" \""));
    }
    let is_list = code.of(value).starts_with("Arrays.toString(")
        || known.as_ref().is_some_and(|known| known.dimensions > 0);
    if is_list {
        let bare = format!(
            "String.valueOf({}).replaceAll(\"[\\\\[\\\\],]\", \"\")",
            code.of(value)
        );
        edits.replace(KIND, 2.0, value, bare);
    } else if known == Some(ScalarType::Real.into()) {
        edits.replace(KIND, 5.0, value, format!("(long) {operand}"));
        edits.wrap(KIND, 0.5, value, ["Math.round(", ")"]);
        for (weight, count) in decimals(edits) {
            edits.wrap(
                KIND,
                weight,
                value,
                [&format!("String.format(\"%.{count}f\", "), ")"],
            );
        }
    }
    // The number may follow a fixed text.
    let number = binary(value).filter(|parts| parts.left.kind() == "string_literal");
    let number = number.map_or(value, |parts| parts.right);
    if code.type_of(number).is_some_and(|known| known.is_integer()) {
        for width in &edits.stock.widths {
            edits.wrap(
                KIND,
                1.5,
                number,
                [&format!("String.format(\"%0{width}d\", "), ")"],
            );
        }
    }
}

fn reshape_in_c<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, value: Node<'t>) {
    let code = edits.code;
    let before = |text: String| vec![Splice::insert(value.start_byte(), text)];
    if call(print).is_some() {
        match_conversion(edits, print, value);
        // The address that `scanf` takes has been copied.
        if code.of(value).starts_with('&') {
            edits.splice(
                KIND,
                10.0,
                value,
                value.start_byte()..value.start_byte() + 1,
                "",
            );
        }
        return;
    }
    let known = code.type_of(value);
    if code.of(value) == "endl" {
        edits.replace(KIND, 0.2, value, "\"\"");
    } else if !code.has_header(&["iomanip"]) || !code.has("using namespace std") {
        return;
    } else if call(value).is_some_and(|called| code.of(called.name) == "setprecision") {
        for (weight, count) in decimals(edits) {
            edits.replace(
                KIND,
                2.0 * weight,
                value,
                format!("fixed << setprecision({count})"),
            );
        }
    } else if known == Some(ScalarType::Real.into()) {
        for (weight, count) in decimals(edits) {
            edits.change(
                KIND,
                2.0 * weight,
                print,
                before(format!("fixed << setprecision({count}) << ")),
            );
        }
        edits.replace(
            KIND,
            1.0,
            value,
            format!("(long long){}", bracketed(code, value)),
        );
    } else if known.is_some_and(|known| known.is_integer()) {
        for width in &edits.stock.widths {
            edits.change(
                KIND,
                1.0,
                print,
                before(format!("setw({width}) << setfill('0') << ")),
            );
        }
    }
    let is_last = value.end_byte() == print.end_byte();
    if is_last && code.is_number(value) {
        edits.wrap(KIND, 0.5, print, ["", " << ' '"]);
    }
}

/// Gives a value of `printf` the conversion of its type.
fn match_conversion<'t>(edits: &mut EditList<'_, 't>, print: Node<'t>, value: Node<'t>) {
    let code = edits.code;
    let arguments = call(print).map_or(Vec::new(), |called| called.arguments);
    let Some((&format, values)) = arguments.split_first() else {
        return;
    };
    let conversions = pattern!(r"%[\d.]*[lh]*[dfsc]").find_iter(code.of(format));
    let Some((found, _)) = conversions.zip(values).find(|(_, own)| **own == value) else {
        return;
    };
    let right = match (code.type_of(value), found.as_str().chars().last()) {
        (Some(known), Some('d')) if known == ScalarType::Real.into() => "%.0f",
        (Some(known), Some('f' | 's')) if known == ScalarType::Int.into() => "%d",
        (Some(known), Some('f' | 's')) if known == ScalarType::Long.into() => "%lld",
        _ => return,
    };
    let start = format.start_byte();
    edits.splice(
        KIND,
        20.0,
        format,
        start + found.start()..start + found.end(),
        right,
    );
}

/// The constants that may stand for "not found", as the source spells them.
pub fn sentinels<'t>(edits: &EditList<'_, 't>) -> Vec<Node<'t>> {
    let code = edits.code;
    let is_limit =
        pattern!(r#"^-?(\w+_M(AX|IN)|\w+\.M(AX|IN)_VALUE|(math\.)?inf|float\(.-?inf.\))$"#);
    let mut found: Vec<Node> = Vec::new();
    for &node in edits.nodes {
        let is_stored = code.starting_as(node).is_some()
            || matches!(
                code.parent_kind(node),
                "assignment" | "assignment_expression" | "list" | "argument_list"
            );
        let text = code.of(node);
        let is_sentinel = is_stored
            && node.kind() != "preproc_arg"
            && !code.is_written(node)
            && (code
                .constant(node)
                .is_some_and(|value| value.abs() >= LEAST_SENTINEL)
                || text.len() < 20 && is_limit.is_match(text));
        let is_modulus = code
            .starting_as(node)
            .is_some_and(|variable| variable.name.to_lowercase().starts_with("mod"));
        if is_sentinel
            && !is_modulus
            && found.len() < 3
            && found.iter().all(|known| code.of(*known) != text)
        {
            found.push(node);
        }
    }
    found
}

/// Prints -1 or 0 in place of a value that has stayed at its sentinel.
fn hide_sentinel<'t>(edits: &mut EditList<'_, 't>, value: Node<'t>, sentinels: &[Node<'t>]) {
    let code = edits.code;
    if !code.is_number(value) || code.constant(value).is_some() || !is_pure(code, value) {
        return;
    }
    let shown = bracketed(code, value);
    for &sentinel in sentinels
        .iter()
        .filter(|sentinel| is_known_at(code, **sentinel, value))
    {
        let limit = code.of(sentinel);
        let is_low = limit.contains('-') && !limit.contains("- 1") || limit.contains("MIN");
        let test = format!("{shown} {} {limit}", if is_low { "<=" } else { ">=" });
        for (weight, answer) in [(0.4, "-1"), (0.15, "0")] {
            let text = match code.grammar {
                Grammar::Python => format!("{answer} if {test} else {shown}"),
                Grammar::Cpp => format!("({test} ? {answer} : {shown})"),
                _ => format!("{test} ? {answer} : {shown}"),
            };
            edits.replace(KIND, weight, value, text);
        }
    }
}

/// Whether each name in the expression means the same at the place.
pub fn is_known_at<'t>(code: &ParsedSource<'t>, expression: Node<'t>, place: Node<'t>) -> bool {
    code.inside(expression).all(|part| {
        let meant = code.place_of(part);
        meant.is_none() || code.look_up(code.of(part), place.start_byte()) == meant
    })
}
