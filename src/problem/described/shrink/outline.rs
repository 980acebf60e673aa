//! What each number of an input is, as passes need to know it.

use std::collections::BTreeSet;

use smallvec::{SmallVec, smallvec};

use crate::problem::described::input::Piece;
use crate::problem::described::tree::{Domain, Env, Expr, Id, Kind, Tree, Values};
use crate::problem::described::{Description, Input};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Role {
    Count,
    Number,
    /// A letter or a word.
    Symbol,
    /// An end of an edge.
    Vertex,
    /// A value that stands `once`. It can move, but not change.
    Marker,
    /// Which block of an `either` follows.
    Branch,
}

#[derive(Debug, Clone, Copy)]
pub struct Slot {
    pub position: usize,
    pub id: Id,
    pub role: Role,
    pub value: i64,
    pub simplest: i64,
    pub lowest: i64,
    pub highest: i64,
}

impl Slot {
    pub fn distance(&self) -> u64 {
        self.value.abs_diff(self.simplest)
    }

    pub fn can_be_cut(&self) -> bool {
        self.role == Role::Count && self.value > self.simplest && self.simplest >= 0
    }

    /// Its position, and its value when moved `amount` towards the simplest.
    pub fn lowered(&self, amount: u64) -> (usize, i64) {
        let amount = amount.min(self.distance());
        match self.value > self.simplest {
            true => (self.position, self.value.saturating_sub_unsigned(amount)),
            false => (self.position, self.value.saturating_add_unsigned(amount)),
        }
    }

    /// Slots of one column hold the same thing: the elements of an array in all test cases, say.
    pub fn column(&self) -> (Id, bool) {
        (self.id, self.role == Role::Vertex)
    }
}

pub struct Outline<'a> {
    pub description: &'a Description,
    pub input: Input,
    /// One for each number.
    pub slots: Vec<Slot>,
}

impl<'a> Outline<'a> {
    pub fn of(description: &'a Description, input: Input) -> Self {
        let mut slots = Vec::with_capacity(input.numbers.len());
        input.visit(&description.tree, |piece, env| {
            add_slots(piece, env, &mut slots);
        });
        Outline {
            description,
            input,
            slots,
        }
    }

    pub fn tree(&self) -> &'a Tree {
        &self.description.tree
    }

    pub fn select(&self, is_wanted: impl Fn(&Slot) -> bool) -> Vec<Slot> {
        self.slots.iter().copied().filter(is_wanted).collect()
    }

    /// The columns that have a slot in one of these roles.
    pub fn columns(&self, roles: &[Role]) -> Vec<(Id, bool)> {
        let slots = self.slots.iter().filter(|slot| roles.contains(&slot.role));
        let columns: BTreeSet<_> = slots.map(Slot::column).collect();
        columns.into_iter().collect()
    }

    /// The count at this position, if it could be lower.
    pub fn count_at(&self, position: usize) -> Option<Slot> {
        self.slots.get(position).copied().filter(Slot::can_be_cut)
    }

    /// The first collection that has an element or a vertex for each unit of the count.
    pub fn counted_by(&self, count: &Slot) -> Option<Piece<'_>> {
        let (name, mut is_current, mut found) = (Expr::Name(count.id), false, None);
        self.input.visit(self.tree(), |piece, _| {
            if piece.id == count.id {
                is_current = piece.start == count.position;
            }
            let is_counted = match &piece.node.kind {
                Kind::Cells(cells) => cells.rows.is_none() && cells.columns == name,
                Kind::Graph(graph) => graph.vertices == name,
                _ => false,
            };
            // A graph comes before an array, since its shape says more.
            let is_graph = |piece: &Piece| matches!(piece.node.kind, Kind::Graph(_));
            if is_current && is_counted && found.is_none_or(|f| is_graph(&piece) && !is_graph(&f)) {
                found = Some(piece);
            }
        });
        found
    }
}

fn add_slots(piece: Piece, env: &Env, slots: &mut Vec<Slot>) {
    let blank = |role, simplest, lowest, highest| Slot {
        position: 0,
        id: piece.id,
        role,
        value: 0,
        simplest,
        lowest,
        highest,
    };
    let of = |values: &Values, domain: Domain| {
        let role = match values.notation.is_numeric() {
            _ if piece.node.is_count => Role::Count,
            true => Role::Number,
            false => Role::Symbol,
        };
        blank(role, domain.simplest(), domain.at(0), domain.highest())
    };
    // What each of the numbers in a row is.
    let (row, once): (SmallVec<[Slot; 3]>, &[i64]) = match &piece.node.kind {
        Kind::Scalar(values) => (smallvec![of(values, values.domain(env))], &[]),
        Kind::Cells(cells) => (smallvec![of(&cells.values, cells.domain(env))], &cells.once),
        Kind::Graph(graph) => {
            let vertex = blank(Role::Vertex, 1, 1, graph.vertices.value(env));
            let weight = graph.weights.as_ref().map(|w| of(w, w.domain(env)));
            ([vertex, vertex].into_iter().chain(weight).collect(), &[])
        }
        Kind::Either(branches) => {
            let last = branches.len() as i64 - 1;
            (smallvec![blank(Role::Branch, 0, 0, last)], &[])
        }
        Kind::Repeat { .. } | Kind::Require(..) => return,
    };
    for (&value, &slot) in piece.numbers.iter().zip(row.iter().cycle()) {
        let slot = match once.contains(&value) {
            true => blank(Role::Marker, value, value, value),
            false => slot,
        };
        slots.push(Slot {
            position: slots.len(),
            value,
            ..slot
        });
    }
}
