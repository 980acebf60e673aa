//! The typed tree of a description. Nodes are numbered in the order in which they are written.

mod domain;
mod expr;
mod interval;
mod notation;

use std::ops::Range;

pub use domain::Domain;
pub use expr::{Comparison, Env, Expr, Operator};
pub use interval::Interval;
pub use notation::Notation;

pub type Id = usize;

/// Bytes of the description's text.
pub type Span = Range<usize>;

/// How many `require sum(..)` lines a description may have.
pub const MAX_SUMS: usize = 5;

#[derive(Debug, Clone)]
pub struct Tree {
    pub nodes: Vec<Node>,
    pub top: Vec<Id>,
}

impl Tree {
    /// An environment with a place for every node.
    pub fn blank_env(&self) -> Vec<Interval> {
        vec![Interval::point(0); self.nodes.len()]
    }
}

#[derive(Debug, Clone)]
pub struct Node {
    pub kind: Kind,
    pub name: Option<String>,
    /// How messages refer to the node.
    pub label: String,
    pub span: Span,
    /// The nodes inside this one have the ids up to here.
    pub end: Id,
    pub ends_line: bool,
    /// Something later depends on its value.
    pub is_used: bool,
    /// Its value decides how long something is.
    pub is_count: bool,
    /// What it adds to sums.
    pub charges: Vec<Charge>,
    /// Limits on sums that are taken over it.
    pub caps: Vec<Cap>,
}

#[derive(Debug, Clone)]
pub enum Kind {
    Scalar(Values),
    Cells(Cells),
    Graph(Graph),
    Repeat {
        count: Expr,
        body: Vec<Id>,
    },
    /// Each branch starts with a token that tells it from the others.
    Either(Vec<Vec<Id>>),
    Require(Expr, Comparison, Expr),
}

impl Node {
    /// The rows and columns of numbers that it stores, once every name before it is known. A
    /// `repeat` has a row without columns for each round, and an `either` stores its branch.
    pub fn shape(&self, env: &Env) -> (i64, i64) {
        match &self.kind {
            Kind::Scalar(_) | Kind::Either(_) => (1, 1),
            Kind::Cells(cells) => (cells.rows(env).low as i64, cells.columns.value(env)),
            Kind::Graph(graph) => (graph.edges.value(env), graph.width() as i64),
            Kind::Repeat { count, .. } => (count.value(env), 0),
            Kind::Require(..) => (0, 0),
        }
    }

    /// What `--set` narrows.
    pub fn values(&self) -> Option<&Values> {
        match &self.kind {
            Kind::Scalar(values) | Kind::Cells(Cells { values, .. }) => Some(values),
            Kind::Graph(graph) => graph.weights.as_ref(),
            _ => None,
        }
    }

    pub fn values_mut(&mut self) -> Option<&mut Values> {
        match &mut self.kind {
            Kind::Scalar(values) | Kind::Cells(Cells { values, .. }) => Some(values),
            Kind::Graph(graph) => graph.weights.as_mut(),
            _ => None,
        }
    }

    /// The expressions that decide how large it is.
    pub fn sizes(&self) -> Vec<&Expr> {
        match &self.kind {
            Kind::Cells(cells) => cells.rows.iter().chain([&cells.columns]).collect(),
            Kind::Graph(graph) => vec![&graph.vertices, &graph.edges],
            Kind::Repeat { count, .. } => vec![count],
            _ => Vec::new(),
        }
    }
}

#[derive(Debug, Clone)]
pub struct Values {
    pub ranges: Vec<(Expr, Expr)>,
    pub notation: Notation,
    /// Holds every value that the ranges can ever allow.
    pub widest: Domain,
    /// `--set` has taken values out of `widest`.
    pub is_narrowed: bool,
}

impl Values {
    /// Exact if the names in the bounds are known, and otherwise as wide as they may make it.
    pub fn domain(&self, env: &Env) -> Domain {
        let range =
            |(low, high): &(Expr, Expr)| Interval::new(low.range(env).low, high.range(env).high);
        let domain = Domain::of(self.ranges.iter().map(range));
        match self.is_narrowed {
            true => domain.meet(self.widest.ranges()),
            false => domain,
        }
    }

    /// The names in the upper bounds. A value up to a length is most likely a position.
    pub fn upper_names(&self) -> Vec<Id> {
        let highs = self.ranges.iter().map(|(_, high)| high);
        highs.flat_map(Expr::names).collect()
    }
}

/// An array, permutation, string or grid.
#[derive(Debug, Clone)]
pub struct Cells {
    /// `None` for one row that may share its line.
    pub rows: Option<Expr>,
    pub columns: Expr,
    pub values: Values,
    pub is_distinct: bool,
    pub is_sorted: bool,
    /// Each of these stands in exactly one cell.
    pub once: Vec<i64>,
}

impl Cells {
    /// What the cells other than those in `once` may hold.
    pub fn domain(&self, env: &Env) -> Domain {
        self.values.domain(env).without(&self.once)
    }

    pub fn rows(&self, env: &Env) -> Interval {
        let rows = self.rows.as_ref();
        rows.map_or(Interval::point(1), |rows| rows.range(env))
    }
}

/// A tree is a connected graph with one edge fewer than it has vertices.
#[derive(Debug, Clone)]
pub struct Graph {
    pub vertices: Expr,
    pub edges: Expr,
    pub weights: Option<Values>,
    pub rules: GraphRules,
    /// The number that the first vertex is written as. It is always stored as 1.
    pub first: i64,
}

#[derive(Debug, Clone, Copy, Default)]
pub struct GraphRules {
    pub is_loopless: bool,
    pub is_simple: bool,
    pub is_connected: bool,
    pub is_directed: bool,
    pub is_acyclic: bool,
    /// A tree written as one line with the parent of each vertex from the second on.
    pub is_parent_list: bool,
}

impl GraphRules {
    /// Whether `u v` and `v u` can both stand in a simple graph.
    pub fn has_two_ways(self) -> bool {
        self.is_directed && !self.is_acyclic
    }

    /// Equal for edges that a simple graph counts as the same.
    pub fn edge_key(self, u: i64, v: i64) -> (i64, i64) {
        if self.has_two_ways() || u < v {
            (u, v)
        } else {
            (v, u)
        }
    }

    /// How many edges a graph with some number of vertices in this interval may have.
    pub fn edge_counts(self, vertices: Interval) -> Interval {
        let n = vertices.meet(Interval::new(u8::from(self.is_connected), i64::MAX));
        let pairs = n.high * (n.high - 1);
        let most = match n.high {
            _ if n.is_empty() => -1,
            _ if self.is_simple && self.has_two_ways() => pairs,
            _ if self.is_simple => pairs / 2,
            0 => 0,
            1 if self.is_loopless => 0,
            _ => i64::MAX.into(),
        };
        Interval::new(if self.is_connected { n.low - 1 } else { 0 }, most)
    }
}

impl Graph {
    /// Numbers stored for each edge.
    pub fn width(&self) -> usize {
        2 + usize::from(self.weights.is_some())
    }
}

#[derive(Debug, Clone)]
pub struct Charge {
    pub sum: usize,
    /// `None` for the sum of an array's elements.
    pub term: Option<Expr>,
}

#[derive(Debug, Clone)]
pub struct Cap {
    pub sum: usize,
    pub limit: Expr,
    /// The `require` line.
    pub span: Span,
    pub label: String,
}
