//! Another value in place of a number, or one more term for it.

use tree_sitter::Node;

use super::operands::{Operand, Supply, fillings};
use crate::code::{assignment, binary};
use crate::kinds::numbers::{ValueUse, value_use};
use crate::kinds::{EditList, bracketed, is_pure};
use crate::tuning::guesses::LEAST_LIKENESS;
use crate::types::ScalarType;
use crate::{EditKind, Grammar};

pub fn add<'t>(edits: &mut EditList<'_, 't>, supply: &Supply<'_, 't>, node: Node<'t>) {
    let code = edits.code;
    let Some(value_use) = value_use(code, node) else {
        return;
    };
    if !code.is_number(node) || edits.sites.is_compile_time(node) || !is_pure(code, node) {
        return;
    }
    let is_whole_part = |outer: &Node| {
        let kind = outer.kind();
        kind.ends_with("_statement") || kind.ends_with("declarator") || kind.ends_with("_clause")
    };
    let setting = (code.around(node).take_while(|outer| !is_whole_part(outer))).last();
    let widest = code
        .type_of(node)
        .map_or(ScalarType::Int, |known| known.scalar);
    let operands = supply.operands(setting.unwrap_or(node), widest);
    let weight = match value_use {
        ValueUse::Result | ValueUse::Compared | ValueUse::Argument => 1.0,
        ValueUse::Index => 0.6,
        ValueUse::Operand => 0.4,
    };
    let is_operand = value_use == ValueUse::Operand;
    replace(edits, supply, node, &operands, weight, is_operand);
    if code.constant(node).is_none() {
        extend(edits, node, &operands, weight, is_operand);
    }
    restart_sum(edits, node, &operands);
}

/// The code without its brackets, unless it is to be an operand.
fn fitted(text: &str, is_operand: bool) -> &str {
    let inner = text
        .strip_prefix('(')
        .and_then(|rest| rest.strip_suffix(')'));
    let is_enclosed = |inner: &&str| inner.find('(') <= inner.find(')');
    inner
        .filter(|inner| !is_operand && is_enclosed(inner) && !text.starts_with("(int)"))
        .unwrap_or(text)
}

fn replace<'t>(
    edits: &mut EditList<'_, 't>,
    supply: &Supply<'_, 't>,
    node: Node<'t>,
    operands: &[Operand],
    weight: f64,
    is_operand: bool,
) {
    let own = edits.code.of(node).replace(' ', "");
    let mut put = |share: f64, text: &str| {
        edits.replace(
            EditKind::Name,
            weight * share,
            node,
            fitted(text, is_operand),
        );
    };
    for Operand { weight, text } in operands {
        put(*weight, text);
        put(0.25 * weight, &format!("({text} - 1)"));
        put(0.2 * weight, &format!("({text} + 1)"));
    }
    for number in [0, 1, 2, -1].into_iter().chain(supply.limits()) {
        put(0.3, &number.to_string());
    }
    for formula in supply
        .formulas
        .iter()
        .filter(|own| own.relation().is_none())
    {
        for (share, chosen) in fillings(formula, operands) {
            // Anything else would put the reference's idea in place of the program's, and mend no slip.
            let filled = formula.filled(&chosen, "");
            if strsim::normalized_levenshtein(&filled.replace(' ', ""), &own) >= LEAST_LIKENESS {
                put(0.5 * share, &format!("({filled})"));
            }
        }
    }
}

fn extend<'t>(
    edits: &mut EditList<'_, 't>,
    node: Node<'t>,
    operands: &[Operand],
    weight: f64,
    is_operand: bool,
) {
    let code = edits.code;
    let (own, factor) = (code.of(node), bracketed(code, node));
    let is_sum = binary(node).is_some_and(|parts| "+ - * // %".contains(parts.operator.kind()));
    let term = if is_sum { own } else { &factor };
    let is_real = code.type_of(node) == Some(ScalarType::Real.into());
    let divided = code.grammar.spelling("//", "/");
    let mut put = |share: f64, text: String| {
        let text = if is_operand {
            format!("({text})")
        } else {
            text
        };
        edits.replace(EditKind::Term, weight * share, node, text);
    };
    if is_operand {
        put(0.3, format!("2 * {factor}"));
        put(0.3, format!("{factor} {divided} 2"));
    }
    for Operand { weight, text } in operands.iter().filter(|other| other.text != factor) {
        put(0.5 * weight, format!("{term} + {text}"));
        put(0.6 * weight, format!("{term} - {text}"));
        put(0.3 * weight, format!("{text} - {factor}"));
        put(0.2 * weight, format!("{factor} * {text}"));
        put(0.15 * weight, format!("{factor} {divided} {text}"));
        if !is_real {
            put(0.3 * weight, format!("{factor} % {text}"));
        }
        for (name, relation) in [("min", "<"), ("max", ">")] {
            let limited = match code.grammar {
                _ if is_operand => continue,
                Grammar::Python => format!("{name}({own}, {text})"),
                Grammar::Java => format!("Math.{name}({own}, {text})"),
                // C has no `max`, and that of C++ takes no mixed types.
                _ => format!("({factor} {relation} {text} ? {factor} : {text})"),
            };
            put(0.25 * weight, limited);
        }
    }
}

/// Makes `a += b` into `a = c + b`, or into `b += a`.
fn restart_sum<'t>(edits: &mut EditList<'_, 't>, value: Node<'t>, operands: &[Operand]) {
    let code = edits.code;
    let Some((whole, update)) = code
        .parent(value)
        .and_then(|whole| Some((whole, assignment(whole)?)))
    else {
        return;
    };
    if update.operator.kind() != "+=" || update.right != value {
        return;
    }
    for Operand { weight, text } in operands {
        let sign = update.operator.byte_range();
        edits.splice(
            EditKind::Term,
            0.5 * weight,
            whole,
            sign,
            format!("= {text} +"),
        );
    }
    if code.variable(crate::code::array_of(value)).is_some() {
        edits.swap(EditKind::Name, 1.0, whole, [update.left, value]);
    }
}
