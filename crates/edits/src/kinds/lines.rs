//! How much likelier a line is to hold the fault than its edits alone would say.

use std::collections::HashMap;

use sharkfuzz_base::text::pattern;
use tree_sitter::Node;

use super::resets::READS;
use crate::code::{FUNCTIONS, ParsedSource, field};
use crate::draft::Draft;
use crate::material::{Stock, shape_of_line};
use crate::tuning::lines::*;

/// Makes the edits of a template's reading and writing code less likely. It runs on every input,
/// but has served many programs before.
pub fn discount_templates(code: &ParsedSource, drafts: &mut [Draft]) {
    let parts = code
        .nodes
        .iter()
        .filter(|node| reads_or_writes(code, **node));
    let parts = Vec::from_iter(parts.map(Node::byte_range));
    let is_in_template = |offset: usize| parts.iter().any(|part| part.contains(&offset));
    for draft in drafts {
        if (draft.parts.iter()).all(|part| is_in_template(part.span().start)) {
            draft.prior *= IN_A_TEMPLATE;
        }
    }
}

/// Moves chance between the lines, and keeps its sum.
pub fn weigh(code: &ParsedSource, stock: &Stock, drafts: &mut [Draft]) {
    let factors = factors(code, stock);
    let sum = |drafts: &[Draft]| drafts.iter().map(|draft| draft.prior).sum::<f64>();
    let before = sum(drafts);
    for draft in drafts.iter_mut() {
        draft.prior *= factors[draft.line(code) - 1];
    }
    let scale = before / sum(drafts);
    for draft in drafts {
        draft.prior *= scale;
    }
}

fn factors(code: &ParsedSource, stock: &Stock) -> Vec<f64> {
    let prints = pattern!(r"print|puts|putchar|cout|\.write");
    let large_number = pattern!(r"\d{3}|\de\d|\*\* ?\d|<< ?\d\d|_VALUE");
    let lines = Vec::from_iter(code.text.split('\n'));
    let shapes = Vec::from_iter(lines.iter().map(|line| shape_of_line(line)));
    let mut copies = HashMap::new();
    for shape in &shapes {
        *copies.entry(shape).or_insert(0) += 1;
    }
    let mut in_helper = vec![false; lines.len()];
    for &function in (code.nodes.iter()).filter(|node| FUNCTIONS.contains(&node.kind())) {
        let head = code.of(function).split('(').next().unwrap_or_default();
        in_helper[function.start_position().row..=function.end_position().row]
            .fill(!pattern!(r"\b(main|solve|run)\s*$").is_match(head));
    }
    let mut factors = vec![1.0; lines.len()];
    let mut is_next_a_print = false;
    for (place, line) in lines.iter().enumerate().rev() {
        if line.trim().is_empty() {
            continue;
        }
        let is_print = prints.is_match(line);
        let traits = [
            (in_helper[place], IN_A_HELPER),
            (copies[&shapes[place]] > 1, LIKE_ANOTHER_LINE),
            (stock.shapes.contains(&shapes[place]), LIKE_THE_REFERENCE),
            (READS.is_match(line), READING),
            (is_print, PRINTING),
            (is_next_a_print, BEFORE_A_PRINT),
            (large_number.is_match(line), WITH_A_LARGE_NUMBER),
        ];
        let own = traits.into_iter().filter(|(has, _)| *has);
        factors[place] = own.map(|(_, factor)| factor).product();
        is_next_a_print = is_print;
    }
    factors
}

fn reads_or_writes(code: &ParsedSource, node: Node) -> bool {
    let usual_name = match node.kind() {
        "class_declaration" | "class_definition" | "struct_specifier" | "class_specifier" => {
            pattern!(r"(?i)scan|reader|writer|printer|^(fast_?)?(io|in|input|out|output)$")
        }
        "method_declaration" | "function_definition" => pattern!(
            r"(?i)^(has)?(next|read)_?(byte|int|long|double|char|line|token|string)$",
            r"|^(next|n[ildsc])$"
        ),
        _ => return false,
    };
    field(node, "name").is_some_and(|name| usual_name.is_match(code.of(name)))
}
