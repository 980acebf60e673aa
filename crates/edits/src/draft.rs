//! An edit as a rule proposes it. Only the likeliest are finished, with their words and their place
//! in a schema.

use std::cmp::Reverse;
use std::ops::Range;

use tree_sitter::Node;

use crate::code::ParsedSource;
use crate::site::{Choice, ChoiceForm, ChoicePoint, ChoicePoints};
use crate::{EditKind, Grammar, SourceEdit, Splice, changed, summary};

#[derive(Clone)]
pub enum Place<'t> {
    /// The changes lie inside the node, apart from blanks.
    Inside(Node<'t>),
    /// The changes are to these neighbours in a block. An empty range is the gap between two.
    Statements(Vec<Range<usize>>),
}

/// What an edit does in one place.
#[derive(Clone)]
pub struct Part<'t> {
    pub place: Place<'t>,
    /// The changes, in order.
    pub changes: Vec<Splice>,
}

impl<'t> Part<'t> {
    pub fn inside(node: Node<'t>, mut changes: Vec<Splice>) -> Self {
        changes.sort_by_key(|change| (change.range.start, change.range.end));
        let place = Place::Inside(node);
        Part { place, changes }
    }

    pub fn replacing(node: Node<'t>, text: impl Into<String>) -> Self {
        Part::inside(node, vec![Splice::new(node.byte_range(), text)])
    }

    pub fn of_statements(statements: &[Range<usize>], changes: Vec<Splice>) -> Self {
        let place = Place::Statements(statements.into());
        Part { place, changes }
    }

    /// The text from the first change to the last.
    pub fn span(&self) -> Range<usize> {
        let start = self.changes.first().map_or(0, |first| first.range.start);
        start..self.changes.last().map_or(0, |last| last.range.end)
    }
}

pub struct Draft<'t> {
    pub kind: EditKind,
    /// A weight among the edits of its kind, until those are weighed against the other kinds.
    pub prior: f64,
    /// The first is the one that the edit is said to be at.
    pub parts: Vec<Part<'t>>,
    /// The edit in words, where quoting its changes would mislead.
    pub summary: Option<String>,
}

impl<'t> Draft<'t> {
    pub fn new(kind: EditKind, weight: f64, parts: Vec<Part<'t>>) -> Self {
        Draft {
            kind,
            prior: weight,
            parts,
            summary: None,
        }
    }

    /// The line that the edit is said to be at.
    pub fn line(&self, code: &ParsedSource) -> usize {
        code.line_at(self.parts[0].span().start)
    }

    /// The changes of all parts in order, or `None` if two overlap.
    pub fn changes(&self) -> Option<Vec<Splice>> {
        let mut all = Vec::from_iter(self.parts.iter().flat_map(|part| part.changes.clone()));
        all.sort_by_key(|change| (change.range.start, change.range.end));
        let is_apart = |pair: &[Splice]| pair[0].range.end <= pair[1].range.start;
        all.windows(2).all(is_apart).then_some(all)
    }

    pub fn finish(
        self,
        changes: Vec<Splice>,
        code: &ParsedSource<'t>,
        sites: &ChoicePoints<'_, 't>,
    ) -> SourceEdit {
        SourceEdit {
            kind: self.kind,
            prior: self.prior,
            is_guess: false,
            line: self.line(code),
            threshold: self.threshold(code),
            choices: self.choices(code, sites).unwrap_or_default(),
            summary: (self.summary).unwrap_or_else(|| summary::of(code, &self.parts)),
            changes,
        }
    }

    fn threshold(&self, code: &ParsedSource<'t>) -> Option<u64> {
        if matches!(self.kind, EditKind::WiderType | EditKind::Modulus) {
            return None;
        }
        self.parts.iter().find_map(|part| match part.place {
            Place::Inside(node) => code.threshold(node),
            Place::Statements(_) => None,
        })
    }

    /// What a schema runs at each choice point. Returns `None` if a part has no such point.
    fn choices(&self, code: &ParsedSource, sites: &ChoicePoints<'_, 't>) -> Option<Vec<Choice>> {
        if code.grammar == Grammar::Python {
            return None;
        }
        // Each point, with the text that goes there and the changes to that text.
        let mut points = Vec::new();
        for Part { place, changes } in &self.parts {
            match place {
                Place::Inside(node) => {
                    let point = sites.around(*node)?;
                    points.push((point.clone(), point.range, changes.clone()));
                }
                // The first does the work of all. As one point they could overlap another edit's.
                Place::Statements(ranges) => {
                    let (first, rest) = ranges.split_first()?;
                    let point = |range: &Range<usize>| ChoicePoint {
                        range: range.clone(),
                        form: ChoiceForm::Statement,
                    };
                    let whole = first.start..ranges.last()?.end;
                    points.push((point(first), whole, changes.clone()));
                    points.extend(rest.iter().map(|range| (point(range), 0..0, Vec::new())));
                }
            }
        }
        points.sort_by_key(|(point, ..)| (point.range.start, Reverse(point.range.end)));
        points.dedup_by(|(inner, _, changes), (outer, _, all)| {
            let is_held = inner.range.end <= outer.range.end;
            if is_held {
                all.append(changes);
                all.sort_by_key(|change| (change.range.start, change.range.end));
            }
            is_held
        });
        let choices = points.into_iter().map(|(point, part, changes)| Choice {
            point,
            code: changed(code.text, part, &changes),
        });
        Some(choices.collect())
    }
}
