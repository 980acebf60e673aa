//! The far more numerous edits that are tried only on a few suspect lines.

mod clauses;
mod operands;
mod steps;
mod values;

use tree_sitter::Node;

use super::EditList;
use super::blocks::{is_in_block, is_statement};
use super::conditions::condition_of;
use crate::Grammar;
use crate::formula::Formula;
use operands::Supply;

pub fn add<'t>(edits: &mut EditList<'_, 't>, lines: &[usize], formulas: &[Formula]) {
    let code = edits.code;
    let supply = Supply::new(edits, formulas);
    let is_suspect = |node: Node| lines.contains(&code.line_at(node.start_byte()));
    for &node in edits.nodes {
        if let Some(condition) = condition_of(code, node).filter(|own| is_suspect(*own)) {
            let weight = if code.is_loop(node) { 0.15 } else { 1.0 };
            clauses::extend(edits, &supply, condition, weight);
        }
        if !is_suspect(node) {
            continue;
        }
        values::add(edits, &supply, node);
        let has_line = code.grammar != Grammar::Python || code.indent(node).is_some();
        if is_statement(node) && is_in_block(code, node) && has_line {
            steps::add(edits, node);
            clauses::guard(edits, &supply, node);
        }
    }
}
