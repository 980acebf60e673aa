//! Walks the old input and writes the new one, giving each number the nearest value that is valid.

use super::{Edit, Selection, Style};
use crate::problem::described::input::{Piece, Walk};
use crate::problem::described::plan::cost::Cost;
use crate::problem::described::plan::{Goal, Planner};
use crate::problem::described::shrink::outline::Outline;
use crate::problem::described::tree::{Expr, Id, Interval, Kind, Tree, Values};

const LOOKS_PER_CHOICE: usize = 300;

pub struct Rebuild<'a> {
    tree: &'a Tree,
    old: Walk<'a>,
    pub edit: &'a Edit,
    /// The old numbers with the edit's changes.
    wishes: &'a [i64],
    /// Its environment holds the new values of the names.
    pub planner: Planner<'a>,
    /// Whether to ask the planner for values that meet each `require`.
    steers: bool,
    /// The cut at the latest occurrence of each count.
    cuts: Vec<Option<&'a Selection>>,
    pub numbers: Vec<i64>,
}

/// The list that some values are positions in.
#[derive(Clone, Copy)]
pub struct Axis<'a> {
    pub kept: &'a Selection,
    /// The value that stands for the first place.
    first: i64,
}

impl Axis<'_> {
    pub fn place(self, value: i64) -> Option<usize> {
        let place = usize::try_from(value.checked_sub(self.first)?).ok();
        place.filter(|&place| place < self.kept.from)
    }

    pub fn renumber(self, value: i64) -> i64 {
        self.place(value).map_or(value, |place| {
            self.kept.locate(place).unwrap_or_else(|near| near) as i64 + self.first
        })
    }
}

impl<'a> Rebuild<'a> {
    /// The numbers have the shape that the description asks for, but may break its other rules.
    pub fn run(
        base: &'a Outline,
        edit: &'a Edit,
        wishes: &'a [i64],
        steers: bool,
    ) -> Option<Vec<i64>> {
        let tree = base.tree();
        let mut rebuild = Rebuild {
            tree,
            old: Walk::new(tree, &base.input.numbers),
            edit,
            wishes,
            planner: Planner::new(tree, &base.description.survey.units),
            steers,
            cuts: vec![None; tree.nodes.len()],
            numbers: Vec::new(),
        };
        rebuild.block(&tree.top)?;
        Some(rebuild.numbers)
    }

    fn block(&mut self, block: &[Id]) -> Option<()> {
        for (place, &id) in block.iter().enumerate() {
            let piece = self.old.step(id);
            let wishes = &self.wishes[piece.start..][..piece.numbers.len()];
            let (rows, columns) = piece.node.shape(&self.planner.env);
            let (rows, columns) = (usize::try_from(rows).ok()?, usize::try_from(columns).ok()?);
            // A longer input would be no use, and could be far longer.
            let is_too_long = self.numbers.len() + rows.checked_mul(columns)? > self.wishes.len();
            if is_too_long || (columns == 0 && rows > piece.rows) {
                return None;
            }
            match &piece.node.kind {
                Kind::Scalar(values) => {
                    self.cuts[id] = self.edit.cuts.get(&piece.start);
                    let wish = match (self.cuts[id], self.axis(values)) {
                        (Some(kept), _) => kept.len() as i64,
                        (_, Some(axis)) if !piece.node.is_count => axis.renumber(wishes[0]),
                        _ => wishes[0],
                    };
                    self.scalar(&block[place..], wish)?;
                }
                Kind::Cells(cells) => self.cells(cells, piece, wishes, (rows, columns))?,
                Kind::Graph(graph) => self.graph(graph, piece, wishes, rows)?,
                Kind::Repeat { count, body } => {
                    self.rounds(body, self.kept(count, piece.rows, rows))?
                }
                Kind::Either(branches) => self.either(branches, piece, wishes[0])?,
                Kind::Require(..) => {}
            }
        }
        Some(())
    }

    /// Writes the first node of `rest`, if it is a scalar.
    fn scalar(&mut self, rest: &[Id], wish: i64) -> Option<()> {
        let (id, node) = (rest[0], &self.tree.nodes[rest[0]]);
        let Kind::Scalar(values) = &node.kind else {
            return None;
        };
        let domain = values.domain(&self.planner.env);
        let mut value = (domain.count() > 0).then(|| domain.nearest(wish))?;
        if self.steers && node.is_used {
            let goal = Goal {
                block: rest,
                room: &Cost::UNLIMITED,
                looks: LOOKS_PER_CHOICE,
            };
            let is_found = self.planner.steer(goal, value);
            value = is_found.then(|| self.planner.env[id].low as i64)?;
        }
        self.planner.env[id] = Interval::point(value);
        self.numbers.push(value);
        Some(())
    }

    fn rounds(&mut self, body: &[Id], kept: Selection) -> Option<()> {
        let mut starts = Vec::with_capacity(kept.from);
        for _ in 0..kept.from {
            starts.push(self.old.position);
            self.old.block(body, &mut |_, _| {});
        }
        let end = self.old.position;
        for round in kept.places() {
            self.old.position = starts[round];
            self.block(body)?;
        }
        self.old.position = end;
        Some(())
    }

    /// Another block takes over the values of the old one, in order.
    fn either(&mut self, branches: &[Vec<Id>], piece: Piece, wish: i64) -> Option<()> {
        let chosen = wish.clamp(0, branches.len() as i64 - 1);
        let [old, new] = [piece.numbers[0], chosen].map(|branch| &branches[branch as usize]);
        self.numbers.push(chosen);
        if old == new {
            return self.block(old);
        }
        self.old.block(old, &mut |_, _| {});
        let mut wishes = self.wishes[piece.start + 1..self.old.position].iter();
        for (place, &id) in new.iter().enumerate() {
            if !matches!(self.tree.nodes[id].kind, Kind::Require(..)) {
                self.scalar(&new[place..], wishes.next().map_or(0, |wish| *wish))?;
            }
        }
        Some(())
    }

    pub fn old_value(&self, size: &Expr) -> usize {
        size.value(&self.old.env) as usize
    }

    pub fn cut_of(&self, size: &Expr) -> Option<&'a Selection> {
        size.find_name(&|name| self.cuts[name])
    }

    /// What stays of a list whose `size` goes from `old` to `new`.
    pub fn kept(&self, size: &Expr, old: usize, new: usize) -> Selection {
        match self.cut_of(size) {
            Some(cut) => cut.fitted(old, new),
            None if self.edit.style == Style::KeepTail => {
                Selection::only(old, old.saturating_sub(new)..old)
            }
            None => Selection::only(old, 0..new),
        }
    }

    /// The list that is cut, if the values go up to its count or up to a position in it.
    pub fn axis(&self, values: &Values) -> Option<Axis<'a>> {
        if self.edit.style == Style::Keep || self.edit.cuts.is_empty() {
            return None;
        }
        let mut highest = &values.ranges.last()?.1;
        loop {
            if let Some(kept) = self.cut_of(highest) {
                let starts_at_zero = values.widest.holds(0) && self.old_value(highest) < kept.from;
                let first = i64::from(!starts_at_zero);
                return Some(Axis { kept, first });
            }
            let bound = &self.tree.nodes[highest.find_name(&Some)?];
            highest = &bound.values().filter(|_| !bound.is_count)?.ranges.last()?.1;
        }
    }
}
