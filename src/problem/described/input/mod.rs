//! An input as the flat list of its numbers, and the walk that gives them their meaning.

mod measure;
mod print;
mod read;
mod read_graph;

use super::tree::{Env, Id, Interval, Kind, Node, Tree};

/// Valid for the description that made it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Input {
    /// In reading order, with [`Node::shape`] numbers for each node.
    pub(super) numbers: Vec<i64>,
}

/// One occurrence of a node.
#[derive(Clone, Copy)]
pub struct Piece<'a> {
    pub id: Id,
    pub node: &'a Node,
    /// Where its numbers start in the input.
    pub start: usize,
    pub numbers: &'a [i64],
    pub rows: usize,
    pub columns: usize,
}

pub struct Walk<'a> {
    tree: &'a Tree,
    numbers: &'a [i64],
    pub position: usize,
    /// The value of each name that was passed.
    pub env: Vec<Interval>,
}

impl<'a> Walk<'a> {
    pub fn new(tree: &'a Tree, numbers: &'a [i64]) -> Self {
        let env = tree.blank_env();
        Walk {
            tree,
            numbers,
            position: 0,
            env,
        }
    }

    /// Passes a node, but not the nodes inside it.
    pub fn step(&mut self, id: Id) -> Piece<'a> {
        let (node, start) = (&self.tree.nodes[id], self.position);
        let (rows, columns) = node.shape(&self.env);
        let (rows, columns) = (rows as usize, columns as usize);
        self.position += rows * columns;
        let numbers = &self.numbers[start..self.position];
        if let Kind::Scalar(_) = node.kind {
            self.env[id] = Interval::point(numbers[0]);
        }
        Piece {
            id,
            node,
            start,
            numbers,
            rows,
            columns,
        }
    }

    pub fn block(&mut self, block: &[Id], visit: &mut impl FnMut(Piece<'a>, &Env)) {
        for &id in block {
            let piece = self.step(id);
            visit(piece, &self.env);
            match &piece.node.kind {
                Kind::Repeat { body, .. } => (0..piece.rows).for_each(|_| self.block(body, visit)),
                Kind::Either(branches) => self.block(&branches[piece.numbers[0] as usize], visit),
                _ => {}
            }
        }
    }
}

impl Input {
    pub(super) fn visit<'a>(&'a self, tree: &'a Tree, mut visit: impl FnMut(Piece<'a>, &Env)) {
        Walk::new(tree, &self.numbers).block(&tree.top, &mut visit);
    }
}
