//! Writes an input in the judge's layout.

use super::{Input, Piece};
use crate::problem::described::tree::{Graph, Kind, Notation, Tree};

impl Input {
    pub(in crate::problem::described) fn print(&self, tree: &Tree) -> String {
        let mut out = String::new();
        self.visit(tree, |piece, _| print_piece(piece, &mut out));
        if out.is_empty() {
            out.push('\n');
        }
        out
    }
}

fn print_piece(piece: Piece, out: &mut String) {
    match &piece.node.kind {
        Kind::Scalar(values) if values.notation == Notation::Length => {}
        Kind::Scalar(values) => print_row(&values.notation, piece.numbers, out),
        Kind::Cells(cells) if cells.rows.is_some() => {
            for row in 0..piece.rows {
                let row = &piece.numbers[row * piece.columns..][..piece.columns];
                print_row(&cells.values.notation, row, out);
                out.push('\n');
            }
            return;
        }
        Kind::Cells(cells) => print_row(&cells.values.notation, piece.numbers, out),
        Kind::Graph(graph) => {
            piece
                .numbers
                .chunks(piece.columns)
                .for_each(|edge| print_edge(graph, edge, out));
            if !graph.rules.is_parent_list {
                return;
            }
        }
        _ => {}
    }
    if piece.node.ends_line {
        out.push('\n');
    }
}

fn print_edge(graph: &Graph, edge: &[i64], out: &mut String) {
    let ends = [edge[0], edge[1]].map(|vertex| vertex - 1 + graph.first);
    if graph.rules.is_parent_list {
        return print_row(&Notation::Integer, &ends[..1], out);
    }
    print_row(&Notation::Integer, &ends, out);
    if let Some(weights) = &graph.weights {
        print_row(&weights.notation, &edge[2..], out);
    }
    out.push('\n');
}

fn print_row(notation: &Notation, row: &[i64], out: &mut String) {
    let has_gaps = !matches!(notation, Notation::Letters(_));
    for (place, &value) in row.iter().enumerate() {
        if (has_gaps || place == 0) && !out.is_empty() && !out.ends_with('\n') {
            out.push(' ');
        }
        notation.write(value, out);
    }
}
