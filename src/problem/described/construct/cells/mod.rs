//! An array, permutation, string or grid.

mod generate;
mod layout;
mod markers;
pub mod parse;
mod read;
mod repair;

use super::*;
use layout::{Cell, Layout};
use markers::Markers;

#[derive(Debug)]
pub struct Cells {
    /// `None` for one row that may share its line.
    pub rows: Option<Expr>,
    pub columns: Expr,
    values: Values,
    is_distinct: bool,
    is_sorted: bool,
    once: Markers,
    layout: Layout,
}

impl Cells {
    /// What the free cells other than markers may hold.
    fn domain(&self, env: &Env) -> Domain {
        self.values.domain(env).without(self.once.certain(env))
    }

    /// Whether `require sum(..)` can lower its values one by one.
    pub fn can_be_summed(&self) -> bool {
        let is_plain = !self.is_distinct && self.once.0.is_empty() && self.layout.is_plain();
        is_plain && self.values.notation == Notation::Integer
    }
}

impl Construct for Cells {
    fn shape(&self, env: &Env) -> [Interval; 2] {
        let rows = self.rows.as_ref().map(|rows| rows.range(env));
        [rows.unwrap_or(Interval::point(1)), self.columns.range(env)]
    }

    fn sizes(&self) -> Vec<&Expr> {
        let sides = self.rows.iter().chain([&self.columns]);
        sides.chain(self.once.sizes()).collect()
    }

    fn values(&self) -> Option<&Values> {
        Some(&self.values)
    }

    fn values_mut(&mut self) -> Option<&mut Values> {
        Some(&mut self.values)
    }

    fn takes_lines(&self) -> bool {
        self.rows.is_some()
    }

    fn unit_cost(&self, widest: &Env) -> Cost {
        let others = self.once.possible(widest).chain(self.layout.fixed_values());
        let (_, most) = self
            .values
            .notation
            .widths(&self.values.widest.with(others));
        Cost::of_value(self.values()).with_widest(most)
    }

    fn cost(&self, node: &Node, unit: Cost, env: &Env) -> Cost {
        let [rows, columns] = self.shape(env).map(Interval::not_negative);
        let count = Interval::new(rows.low * columns.low, rows.high * columns.high);
        let mut cost = unit.times(count);
        if columns.low == 0 || !self.values.notation.has_gaps() {
            cost = cost.plus_bytes(rows.low);
        }
        if self.is_distinct && self.layout.is_plain() && self.values.notation == Notation::Integer {
            cost = cost.with_distinct(count.low);
        }
        for summand in &node.summands {
            let each = Cost::NOTHING.with(SUMS + summand.sum, self.domain(env).at(0).into());
            cost = cost.plus(each.times(count));
        }
        cost
    }

    fn check(&self, planner: &mut Planner, node: &Node) -> Checked<Option<Cost>> {
        let ([rows, columns], once) = (self.shape(&planner.env), self.once.count(&planner.env));
        node.ensure(rows.high.min(columns.high) >= 0, "this size is negative")?;
        let has_places = self.layout.free_count(rows.high, columns.high) >= once.low;
        node.ensure(has_places, "there are too few places for `once`")?;
        if self.is_distinct && self.once.0.len() > 1 {
            let different = Domain::of(self.once.certain(&planner.env)).count();
            node.ensure(different == once.low, "`once` repeats a `distinct` value")?;
        }
        let needed = self.layout.free_count(rows.low, columns.low) - once.high;
        let values = self.domain(&planner.env).count();
        node.ensure(values > 0 || needed <= 0, "this range is empty")?;
        let has_values = !self.is_distinct || values >= needed;
        node.ensure(has_values, "there are too few values to be distinct")?;
        Ok(None)
    }

    fn generate(&self, generator: &mut Generator, rest: &[Id], room: Cost) -> Cost {
        generate::cells(self, generator, rest, room)
    }

    fn read(&self, reader: &mut Reader, node: &Node) -> Read<()> {
        read::cells(self, reader, node)
    }

    fn print(&self, piece: Piece, out: &mut String) {
        for row in 0..piece.rows {
            let row = &piece.numbers[row * piece.columns..][..piece.columns];
            self.values.notation.write_row(row, out);
            out.extend(self.takes_lines().then_some('\n'));
        }
    }

    fn slots(&self, piece: Piece, env: &Env, out: &mut Vec<Slot>) {
        let slot = Slot::of(piece.node, &self.values, &self.domain(env));
        let (markers, shape) = (
            Domain::of(self.once.certain(env)),
            (piece.rows, piece.columns),
        );
        let only = |role, value| Slot::new(role, &Domain::of([Interval::point(value)]));
        piece.add_slots(out, |place, value| match self.layout.cell(place, shape) {
            Cell::Free if markers.holds(value) => only(Role::Marker, value),
            Cell::Free => slot,
            _ => only(Role::Derived, value),
        });
    }

    fn repair(&self, repair: &mut Repair, _: &[Id], old: Piece) -> Option<()> {
        repair::cells(self, repair, old)
    }
}
