//! Tells whether the rest of a block can still be written, and the least that it would cost.
//!
//! Names that are not settled stand for all the values that they may take, so a refusal is always
//! true. Once no name is open, so is a consent.

use super::Planner;
use super::cost::{Cost, SUMS, own_cost};
use crate::problem::described::tree::{Cells, Domain, Id, Interval, Kind};

/// What rules an input out.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Obstacle {
    EmptyRange(Id),
    NegativeSize(Id),
    TooFewValues(Id),
    TooFewCells(Id),
    EdgeCount(Id),
    Requirement(Id),
    /// A node, and which of its caps.
    Sum(Id, usize),
    Room,
}

impl Planner<'_> {
    pub(super) fn outlook(&mut self, block: &[Id]) -> Result<Cost, Obstacle> {
        let mut total = Cost::NOTHING;
        for &id in block {
            let node = &self.tree.nodes[id];
            let inner = self.inner_outlook(id)?;
            let mut cost = own_cost(node, self.units[id], &self.env);
            if let Some(inner) = inner {
                cost = cost.plus(inner);
            }
            for (number, cap) in node.caps.iter().enumerate() {
                let sum = std::mem::take(&mut cost.0[SUMS + cap.sum]);
                if sum > cap.limit.range(&self.env).high {
                    return Err(Obstacle::Sum(id, number));
                }
            }
            total = total.plus(cost);
        }
        Ok(total)
    }

    /// Checks a node, and gives the cost of the nodes inside it.
    fn inner_outlook(&mut self, id: Id) -> Result<Option<Cost>, Obstacle> {
        let unless = |holds: bool, obstacle| if holds { Ok(None) } else { Err(obstacle) };
        match &self.tree.nodes[id].kind {
            Kind::Scalar(values) => self.admit(id, values.domain(&self.env)).map(|_| None),
            Kind::Cells(cells) => self.check_cells(id, cells).map(|()| None),
            Kind::Graph(graph) => {
                let possible = graph.rules.edge_counts(graph.vertices.range(&self.env));
                let edges = graph.edges.range(&self.env).meet(possible);
                unless(!edges.is_empty(), Obstacle::EdgeCount(id))?;
                let weights = graph.weights.as_ref().filter(|_| edges.low > 0);
                let has_weights = weights.is_none_or(|w| w.domain(&self.env).count() > 0);
                unless(has_weights, Obstacle::EmptyRange(id))
            }
            Kind::Require(left, comparison, right) => {
                let holds = comparison.may_hold(left.range(&self.env), right.range(&self.env));
                unless(holds, Obstacle::Requirement(id))
            }
            Kind::Repeat { count, body } => {
                let count = count.range(&self.env).meet(Interval::new(0, i64::MAX));
                unless(!count.is_empty(), Obstacle::NegativeSize(id))?;
                if count.high == 0 {
                    return Ok(None);
                }
                match self.outlook(body) {
                    Ok(round) => Ok(Some(round.times(count))),
                    Err(obstacle) => unless(count.low == 0, obstacle),
                }
            }
            Kind::Either(branches) => {
                let all = Interval::new(0, branches.len() as i64 - 1);
                let open = self.admit(id, Domain::of([all]))?;
                let mut cheapest = Err(Obstacle::EmptyRange(id));
                for branch in &branches[open.low as usize..=open.high as usize] {
                    cheapest = match (cheapest, self.outlook(branch)) {
                        (Ok(a), Ok(b)) => Ok(b.zip(a, i128::min)),
                        (Ok(cost), _) => Ok(cost),
                        (_, other) => other,
                    };
                }
                cheapest.map(Some)
            }
        }
    }

    /// Records what a name may be, and notes the first one that is still open.
    fn admit(&mut self, id: Id, domain: Domain) -> Result<Interval, Obstacle> {
        let hull = match self.pins[id] {
            Some(pin) => domain.meet(&[pin]).hull(),
            None => domain.hull(),
        };
        let hull = hull.ok_or(Obstacle::EmptyRange(id))?;
        self.env[id] = hull;
        if self.open.is_none() && !hull.is_point() && self.tree.nodes[id].is_used {
            self.open = Some((id, hull));
        }
        Ok(hull)
    }

    fn check_cells(&self, id: Id, cells: &Cells) -> Result<(), Obstacle> {
        let (rows, columns) = (cells.rows(&self.env), cells.columns.range(&self.env));
        if rows.high < 0 || columns.high < 0 {
            return Err(Obstacle::NegativeSize(id));
        }
        let once = cells.once.len() as i128;
        if rows.high * columns.high < once {
            return Err(Obstacle::TooFewCells(id));
        }
        let needed = rows.low.max(0) * columns.low.max(0) - once;
        match cells.domain(&self.env).count() {
            0 if needed > 0 => Err(Obstacle::EmptyRange(id)),
            values if cells.is_distinct && values < needed => Err(Obstacle::TooFewValues(id)),
            _ => Ok(()),
        }
    }
}
