//! What a piece of input uses of each thing that is limited.

use crate::problem::described::tree::{Env, Interval, Kind, MAX_SUMS, Node, Notation};

/// Bytes if every value is as long as it can be.
pub const MOST_BYTES: usize = 0;
/// Bytes if every value is as short as it can be.
pub const LEAST_BYTES: usize = 1;
/// Stored numbers: tokens, and letters of strings.
pub const NUMBERS: usize = 2;
/// The sums of `require` follow.
pub const SUMS: usize = 3;

/// Far above any limit, yet safe to add to.
pub const PLENTY: i128 = i128::MAX / 4;

/// A `repeat` that writes nothing still takes time and memory, so it counts as this many bytes.
pub const REPEAT_BYTES: usize = 16;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Cost(pub [i128; SUMS + MAX_SUMS]);

impl Cost {
    pub const NOTHING: Cost = Cost([0; SUMS + MAX_SUMS]);
    pub const UNLIMITED: Cost = Cost([PLENTY; SUMS + MAX_SUMS]);

    pub fn with(mut self, measure: usize, amount: i128) -> Self {
        self.0[measure] = amount;
        self
    }

    pub fn zip(self, other: Cost, f: impl Fn(i128, i128) -> i128) -> Self {
        Cost(std::array::from_fn(|i| f(self.0[i], other.0[i])))
    }

    pub fn plus(self, other: Cost) -> Self {
        self.zip(other, i128::saturating_add)
    }

    pub fn minus(self, other: Cost) -> Self {
        self.zip(other, i128::saturating_sub)
    }

    /// The least that some number of rounds in `count` can cost.
    pub fn times(self, count: Interval) -> Self {
        Cost(self.0.map(|amount| least_product(amount, count)))
    }

    pub fn fits(self, room: Cost) -> bool {
        self.0.iter().zip(room.0).all(|(&used, room)| used <= room)
    }
}

fn least_product(amount: i128, count: Interval) -> i128 {
    match amount {
        0 => 0,
        1.. => amount.saturating_mul(count.low),
        _ => amount.saturating_mul(count.high),
    }
}

/// What one element of the node costs: a value, a cell or an edge.
pub fn unit_cost(node: &Node, hulls: &Env) -> Cost {
    let values = node.values();
    let (least, most) = values.map_or((0, 0), |values| values.notation.widths(&values.widest));
    let (least, most, numbers) = match &node.kind {
        Kind::Scalar(_) | Kind::Either(_) => (least, most, 1),
        Kind::Cells(cells) => {
            let once = cells
                .once
                .iter()
                .map(|&value| cells.values.notation.show(value).len());
            let gap = usize::from(!matches!(cells.values.notation, Notation::Letters(_)));
            (
                least,
                once.map(|width| width + gap).fold(most, usize::max),
                1,
            )
        }
        Kind::Graph(graph) => {
            let ends = if graph.rules.is_parent_list { 1 } else { 2 };
            let vertex = graph.vertices.range(hulls).high.to_string().len() + 1;
            (least + 2 * ends, most + vertex * ends, graph.width())
        }
        Kind::Repeat { .. } => (REPEAT_BYTES, REPEAT_BYTES, 0),
        Kind::Require(..) => (0, 0, 0),
    };
    Cost::NOTHING
        .with(MOST_BYTES, most as i128)
        .with(LEAST_BYTES, least as i128)
        .with(NUMBERS, numbers as i128)
}

/// The least that the node itself can cost, without the nodes inside it.
pub fn own_cost(node: &Node, unit: Cost, env: &Env) -> Cost {
    let counted = |size: Interval| Interval::new(size.low.max(0), size.high.max(0));
    let mut cost = unit;
    let mut element_sum = 0;
    match &node.kind {
        Kind::Cells(cells) => {
            let (rows, columns) = (counted(cells.rows(env)), counted(cells.columns.range(env)));
            let count = Interval::new(rows.low * columns.low, rows.high * columns.high);
            cost = unit.times(count);
            let has_gaps =
                columns.low > 0 && !matches!(cells.values.notation, Notation::Letters(_));
            if !has_gaps {
                cost.add_bytes(rows.low);
            }
            if cells.is_distinct && cells.values.notation == Notation::Integer {
                cost.raise_to_distinct(count.low);
            }
            if !node.charges.is_empty() {
                element_sum = least_product(cells.domain(env).at(0).into(), count);
            }
        }
        Kind::Graph(graph) => {
            let edges = counted(graph.edges.range(env));
            cost = unit.times(edges);
            cost.add_bytes(graph.rules.is_parent_list.into());
            if graph.rules.is_connected && !graph.rules.is_parent_list {
                cost.raise_to_distinct(graph.vertices.range(env).low);
            }
        }
        _ => {}
    }
    for charge in &node.charges {
        let term = charge.term.as_ref();
        cost.0[SUMS + charge.sum] = term.map_or(element_sum, |term| term.range(env).low);
    }
    cost
}

impl Cost {
    fn add_bytes(&mut self, bytes: i128) {
        for measure in [MOST_BYTES, LEAST_BYTES] {
            self.0[measure] = self.0[measure].saturating_add(bytes);
        }
    }

    /// Fewer than 1.1 × 10^d integers are written in `d` characters or fewer.
    fn raise_to_distinct(&mut self, count: i128) {
        let longer_than = (1..19).map(|digits| count - 10i128.pow(digits) * 11 / 10);
        let extra = longer_than.take_while(|&numbers| numbers > 0);
        let least = extra.fold(count.saturating_mul(2), i128::saturating_add);
        self.0[LEAST_BYTES] = self.0[LEAST_BYTES].max(least);
    }
}
