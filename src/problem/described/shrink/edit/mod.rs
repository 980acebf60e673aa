//! A wished-for change to an input, and the valid input that comes nearest to it.

mod cells;
mod graph;
mod rebuild;
mod selection;

use std::collections::BTreeMap;

pub use selection::Selection;

use super::outline::{Outline, Slot};
use crate::problem::described::Input;
use crate::problem::described::tree::Kind;
use rebuild::Rebuild;

/// Longer inputs are not worth a search for values that meet every `require`.
const MOST_STEERED: usize = 5_000;

/// What becomes of the things that refer to dropped places.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Style {
    /// A value up to the count is a position, and goes on pointing at the same element.
    #[default]
    Renumber,
    /// Such a value stays as it is, if it can.
    Keep,
    /// What is dropped joins a neighbour: numbers add up, edges contract and cycles close.
    Merge,
    /// Like `Renumber`, and the edges are sorted.
    Sort,
    /// Lists that get shorter without a cut lose their start, not their end.
    KeepTail,
}

#[derive(Debug, Clone, Default)]
pub struct Edit {
    /// New values, by position.
    changes: Vec<(usize, i64)>,
    /// For the count at a position, what stays of all that it counts.
    cuts: BTreeMap<usize, Selection>,
    /// What stays of the columns of a square grid, if not the same as of its rows.
    across: Option<Selection>,
    style: Style,
}

impl Edit {
    pub fn setting(changes: impl IntoIterator<Item = (usize, i64)>) -> Self {
        Edit {
            changes: changes.into_iter().collect(),
            ..Edit::default()
        }
    }

    pub fn keeping(count: &Slot, kept: Selection) -> Self {
        Edit::default().and_keeping(count, kept)
    }

    pub fn and_keeping(mut self, count: &Slot, kept: Selection) -> Self {
        self.cuts.insert(count.position, kept);
        self
    }

    pub fn across(self, columns: Selection) -> Self {
        let across = Some(columns);
        Edit { across, ..self }
    }

    pub fn styled(self, style: Style) -> Self {
        Edit { style, ..self }
    }

    /// `None` if no valid input is near.
    pub fn apply(mut self, base: &Outline) -> Option<Input> {
        let tree = base.tree();
        let mut wishes = base.input.numbers.clone();
        for &(position, value) in &self.changes {
            wishes[position] = value;
        }
        graph::cut_edges_with_vertices(&mut self, base);
        let build = |steers| {
            let numbers = Rebuild::run(base, &self, &wishes, steers)?;
            // The reader has the last word, so nothing invalid ever reaches a program.
            Input::read(tree, &Input { numbers }.print(tree)).ok()
        };
        let mut kinds = tree.nodes.iter().map(|node| &node.kind);
        let may_steer =
            wishes.len() <= MOST_STEERED && kinds.any(|k| matches!(k, Kind::Require(..)));
        build(false).or_else(|| may_steer.then(|| build(true))?)
    }
}
