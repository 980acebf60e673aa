//! Finds the places for each kind of edit. A weight says how an edit stands among those of its kind.

mod additions;
mod blocks;
mod borrowing;
mod branches;
mod calls;
mod casts;
mod conditions;
mod constants;
pub(super) mod flows;
mod forms;
mod guesses;
mod lines;
mod list;
mod loops;
mod moduli;
mod moves;
mod names;
mod numbers;
mod operands;
mod operators;
mod prints;
mod resets;
mod statements;
mod strings;
mod terms;
mod together;
pub(super) mod widening;

use std::collections::{HashMap, HashSet};

use tree_sitter::Node;

use crate::code::{ParsedSource, call, member, subscript};
use crate::draft::Draft;
use crate::material::Stock;
use crate::site::ChoicePoints;
use crate::tuning::guesses::{MOST_GUESSES, SHARE_OF_GUESSES};
use crate::tuning::{
    KIND_WEIGHT_PADDING, MOST_EDITED_NODES, MOST_EDITS, MOST_GUESSED_NODES, share_of_fixes,
};
use crate::{Grammar, Material, SourceEdit, formula};
use list::EditList;

/// What edits are made for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Purpose<'a> {
    Fixing,
    /// Fixing these few lines, with far more edits for each.
    Guessing(&'a [usize]),
    /// Making faults. Most edits that add code, or mend several places, would break nothing or all.
    Breaking,
}

pub fn all<'t>(code: &ParsedSource<'t>, material: &Material, purpose: Purpose) -> Vec<SourceEdit> {
    let sites = ChoicePoints::new(code);
    let nodes = edited_nodes(code);
    let stock = Stock::of(material);
    let mut edits = EditList {
        code,
        nodes: near_entry(code, &nodes, MOST_EDITED_NODES),
        sites: &sites,
        stock: &stock,
        drafts: Vec::new(),
    };
    add_slips(&mut edits);
    if purpose != Purpose::Breaking {
        add_repairs(&mut edits);
    }
    let mut drafts = std::mem::take(&mut edits.drafts);
    lines::discount_templates(code, &mut drafts);
    weigh_kinds(&mut drafts);
    match purpose {
        Purpose::Breaking => keep_likeliest(&mut drafts, MOST_EDITS),
        Purpose::Fixing => {
            lines::weigh(code, &stock, &mut drafts);
            add_joint_edits(code, &mut drafts);
        }
        Purpose::Guessing(lines) => {
            drafts.retain(|draft| lines.contains(&draft.line(code)));
            add_joint_edits(code, &mut drafts);
            edits.nodes = near_entry(code, &nodes, MOST_EDITED_NODES);
            guesses::add(&mut edits, lines, &formula::all(material, code.grammar));
            keep_likeliest(&mut edits.drafts, MOST_GUESSES);
            share_out_by_line(code, &mut drafts, 1.0);
            share_out_by_line(code, &mut edits.drafts, SHARE_OF_GUESSES);
            drafts.append(&mut edits.drafts);
            keep_likeliest(&mut drafts, usize::MAX);
        }
    }
    let (mut loops, mut seen) = (loops::Loops::new(code), HashSet::new());
    let finish = |draft: Draft<'t>| {
        let changes = draft.changes()?;
        let is_wanted = !loops.would_stall(&draft, &changes) && seen.insert(changes.clone());
        is_wanted.then(|| draft.finish(changes, code, &sites))
    };
    drafts.into_iter().filter_map(finish).collect()
}

/// Adds the edits that both make and mend slips.
fn add_slips(edits: &mut EditList) {
    operators::add(edits);
    operands::add(edits);
    calls::add(edits);
    numbers::add(edits);
    constants::add(edits);
    names::add(edits);
    strings::add(edits);
    statements::add(edits);
    branches::add(edits);
    resets::add(edits);
}

fn add_repairs(edits: &mut EditList) {
    moduli::add(edits);
    prints::add(edits);
    forms::add(edits);
    if edits.code.grammar != Grammar::Python {
        let flows = flows::all(edits.code);
        casts::add(edits, &flows);
        widening::add(edits, &flows);
    }
    edits.nodes = near_entry(edits.code, edits.nodes, MOST_GUESSED_NODES);
    conditions::add(edits);
    terms::add(edits);
    borrowing::add(edits);
    additions::add(edits);
    moves::add(edits);
}

/// The nodes outside unused constants.
fn edited_nodes<'t>(code: &ParsedSource<'t>) -> Vec<Node<'t>> {
    let (mut nodes, mut skipped_to) = (Vec::new(), 0);
    for &node in &code.nodes {
        let content = node
            .named_child(0)
            .filter(|_| node.kind() == "expression_statement");
        if code.unused_values.contains(&content.unwrap_or(node).id()) {
            skipped_to = node.end_byte();
        } else if node.start_byte() >= skipped_to {
            nodes.push(node);
        }
    }
    nodes
}

/// Of too many nodes, those around `main` or at the end, since the rest is likelier a library.
fn near_entry<'a, 't>(code: &ParsedSource, nodes: &'a [Node<'t>], most: usize) -> &'a [Node<'t>] {
    let entry = code.main().map_or(code.text.len(), |main| main.end_byte());
    let middle = nodes.partition_point(|node| node.start_byte() < entry);
    let end = most.max(middle + most / 4).min(nodes.len());
    &nodes[end.saturating_sub(most)..end]
}

/// Turns weights into chances, by sharing out each kind's share of all fixes.
fn weigh_kinds(drafts: &mut [Draft]) {
    let mut totals = HashMap::new();
    for draft in drafts.iter() {
        *totals.entry(draft.kind).or_insert(0.0) += draft.prior;
    }
    for draft in drafts {
        draft.prior *= share_of_fixes(draft.kind) / (totals[&draft.kind] + KIND_WEIGHT_PADDING);
    }
}

/// Scales the chances so that those of each line add up to `total`.
fn share_out_by_line(code: &ParsedSource, drafts: &mut [Draft], total: f64) {
    let mut sums = HashMap::new();
    for draft in drafts.iter() {
        *sums.entry(draft.line(code)).or_insert(0.0) += draft.prior;
    }
    for draft in drafts {
        draft.prior *= total / sums[&draft.line(code)];
    }
}

fn add_joint_edits<'t>(code: &ParsedSource<'t>, drafts: &mut Vec<Draft<'t>>) {
    keep_likeliest(drafts, MOST_EDITS);
    drafts.extend(together::of(code, drafts));
    keep_likeliest(drafts, MOST_EDITS);
}

fn keep_likeliest(drafts: &mut Vec<Draft>, most: usize) {
    drafts.sort_by(|a, b| b.prior.total_cmp(&a.prior));
    drafts.truncate(most);
}

/// Whether the node needs no brackets beside any operator.
fn is_atom(node: Node) -> bool {
    node.named_child_count() == 0
        || subscript(node).is_some()
        || member(node).is_some()
        || call(node).is_some()
        || node.kind() == "parenthesized_expression"
}

fn bracketed(code: &ParsedSource, node: Node) -> String {
    if is_atom(node) {
        code.of(node).into()
    } else {
        format!("({})", code.of(node))
    }
}

/// Whether the expression can be written twice, since working it out changes nothing.
fn is_pure<'t>(code: &ParsedSource<'t>, node: Node<'t>) -> bool {
    const PURE: [&str; 13] = [
        "len",
        "size",
        "length",
        "strlen",
        "charAt",
        "get",
        "abs",
        "min",
        "max",
        "int",
        "count",
        "parseInt",
        "substring",
    ];
    code.inside(node).all(|part| match call(part) {
        Some(called) => PURE.contains(&code.of(called.name)),
        None => !matches!(
            part.kind(),
            "update_expression" | "assignment_expression" | "named_expression"
        ),
    })
}
