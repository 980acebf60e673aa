//! The constructs of the language. A new one implements [`Construct`] in a file of its own, and
//! its parser joins one of the lists here.

mod cells;
mod either;
mod graph;
mod repeat;
mod require;
mod scalar;

use std::any::Any;
use std::fmt::Debug;

use rand::RngExt;

pub use cells::Cells;
pub use graph::{Graph, cut_edges_with_vertices};
pub use repeat::Repeat;
pub use require::Require;
pub use scalar::Scalar;

// The constructs take these with `use super::*`.
use super::error::{Parsed, refuse};
use super::generate::{Bias, Distribution, Generator, Rng, Sampler, pick};
use super::input::{Piece, Read, Reader};
use super::plan::{Checked, Cost, Planner, SUMS};
use super::shrink::{Mode, Repair, Role, Selection, Slot};
use super::syntax::{Class, Parser, Token};
use super::tree::{Domain, Env, Expr, Id, Interval, Node, Notation, Operator, Values};

/// Parses an item such as `ints(n, 1..9)`, given its first word, from after the bracket.
type ParseItem = fn(&mut Parser, Token) -> Parsed<Box<dyn Construct>>;
/// Parses a whole line, given its keyword, and adds its nodes.
type ParseLine = fn(&mut Parser, Token) -> Parsed<()>;

pub const ITEMS: &[(&str, ParseItem)] = &[
    ("ints", cells::parse::integers),
    ("perm", cells::parse::permutation),
    ("string", cells::parse::letters),
    ("grid", cells::parse::integers),
    ("chars", cells::parse::letters),
    ("tree", graph::parse),
    ("graph", graph::parse),
    ("real", scalar::parse_real),
    ("reals", cells::parse::reals),
];

pub const LINES: &[(&str, ParseLine)] = &[
    ("repeat", repeat::parse),
    ("require", require::parse),
    ("either", either::parse),
];

/// All that the rest of the module knows of a node. Where a method gets `rest`, that is the node
/// and those after it in its block.
pub trait Construct: Any + Debug + Send + Sync {
    /// The rows and columns of numbers that it stores. Exact once every name before it is known.
    fn shape(&self, _env: &Env) -> [Interval; 2] {
        [Interval::point(1); 2]
    }

    /// The expressions that decide how large it is. Their names become counts.
    fn sizes(&self) -> Vec<&Expr> {
        Vec::new()
    }

    /// What its values may be.
    fn values(&self) -> Option<&Values> {
        None
    }

    fn values_mut(&mut self) -> Option<&mut Values> {
        None
    }

    /// Whether it cannot share a line with other items.
    fn takes_lines(&self) -> bool {
        false
    }

    /// Which of the node's blocks follows this occurrence, and how many times.
    fn inner<'a>(&self, _piece: Piece<'a>) -> (&'a [Id], usize) {
        (&[], 0)
    }

    /// What one value, cell or edge costs.
    fn unit_cost(&self, _widest: &Env) -> Cost {
        Cost::of_value(self.values())
    }

    /// The least that it can cost, without the nodes inside it.
    fn cost(&self, _node: &Node, unit: Cost, _env: &Env) -> Cost {
        unit
    }

    /// Whether it can be written with the names in `planner.env`, and the least cost of the nodes
    /// inside it. A conflict must be real, and must be found once every name is a single value.
    fn check(&self, planner: &mut Planner, node: &Node) -> Checked<Option<Cost>>;

    /// Appends its numbers, and returns their cost, which must leave room for the plan of `rest`.
    fn generate(&self, generator: &mut Generator, rest: &[Id], room: Cost) -> Cost;

    /// Appends its numbers, or says why the text is invalid.
    fn read(&self, reader: &mut Reader, node: &Node) -> Read<()>;

    /// Writes its numbers, but not the nodes inside it, nor the end of a line that it shares.
    fn print(&self, _piece: Piece, _out: &mut String) {}

    /// Tells the shrinker what each of its numbers is.
    fn slots(&self, piece: Piece, env: &Env, out: &mut Vec<Slot>) {
        if let Some(values) = self.values() {
            let slot = Slot::of(piece.node, values, &values.domain(env));
            piece.add_slots(out, |_, _| slot);
        }
    }

    /// Appends the valid numbers that are nearest to the edited ones of `old`, if there are any.
    fn repair(&self, repair: &mut Repair, rest: &[Id], old: Piece) -> Option<()>;
}
