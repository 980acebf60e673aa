//! Finds out whether a description has any input, and how large its inputs should get.

use super::cost::{Cost, LEAST_BYTES, MOST_BYTES, NUMBERS, unit_cost};
use super::{Goal, Obstacle, Planner};
use crate::limits::MIB;
use crate::problem::described::error::{Parsed, refuse};
use crate::problem::described::tree::{Id, Interval, Span, Tree};

pub const MAX_INPUT_BYTES: u64 = 64 * MIB;

/// Generated inputs stay under this unless a stated limit needs more.
const USUAL_BYTES: i128 = 8 * MIB as i128;

const USUAL_DEPTH: usize = 4;

/// Nodes that one search may visit.
const EFFORT: usize = 400_000;

#[derive(Debug, Clone)]
pub struct Survey {
    pub units: Vec<Cost>,
    /// A plan for a small input.
    pub plan: Vec<Interval>,
    /// What that input costs.
    pub least: Cost,
    /// What a generated input may cost.
    pub room: Cost,
    /// The largest value of any count.
    pub longest: i64,
    /// Counts that cannot be at their limit while the later ones are.
    pub rivals: Vec<Id>,
}

impl Survey {
    pub fn of(tree: &Tree) -> Parsed<Self> {
        let hull = |id: Id| tree.nodes[id].values()?.widest.hull();
        let ids = 0..tree.nodes.len();
        let hulls: Vec<_> = ids
            .clone()
            .map(|id| hull(id).unwrap_or(Interval::point(0)))
            .collect();
        let units: Vec<_> = tree
            .nodes
            .iter()
            .map(|node| unit_cost(node, &hulls))
            .collect();
        let mut planner = Planner::new(tree, &units);
        let looks = EFFORT / tree.nodes.len();
        let within = |measure| Cost::UNLIMITED.with(measure, MAX_INPUT_BYTES.into());
        let mut find = |room: Cost| planner.find(goal(tree, &room, looks), &[]);
        if !find(within(MOST_BYTES)) && !find(within(LEAST_BYTES)) {
            let (span, message) = match find(Cost::UNLIMITED) {
                true => (
                    dearest(&mut planner),
                    "every input would be over 64 MiB".into(),
                ),
                false => planner.explain(),
            };
            return refuse(span, message);
        }
        let plan = planner.env.clone();
        let least = planner.price(&tree.top);
        let counts = ids.filter(|&id| tree.nodes[id].is_count);
        let mut limits: Vec<_> = counts.map(|id| (id, hulls[id].high)).collect();
        let (outermost_first, _) = reach_limits(&mut planner, &limits);
        limits.reverse();
        let (innermost_first, mut rivals) = reach_limits(&mut planner, &limits);
        rivals.retain(|&id| id != limits[0].0);
        let wanted = USUAL_BYTES.max(outermost_first).max(innermost_first);
        let bytes = wanted.min(affordable(tree)).max(least.0[MOST_BYTES]);
        let longest = limits.iter().map(|&(_, limit)| limit).max().unwrap_or(1);
        Ok(Survey {
            plan,
            least,
            room: Cost::UNLIMITED.with(MOST_BYTES, bytes),
            longest: longest.clamp(1, bytes) as i64,
            rivals,
            units,
        })
    }

    /// Whether only short values keep an input under [`MAX_INPUT_BYTES`].
    pub fn is_cramped(&self) -> bool {
        self.least.0[MOST_BYTES] > MAX_INPUT_BYTES.into()
    }

    /// Room for an input with this many numbers more than the small one.
    pub fn room_for(&self, more: i128) -> Cost {
        self.room.with(NUMBERS, self.least.0[NUMBERS] + more)
    }
}

/// Each value costs a look at all the blocks inside its own, so deep nesting gets fewer bytes.
fn affordable(tree: &Tree) -> i128 {
    let holders = |id: Id| tree.nodes[..id].iter().filter(|node| node.end > id).count();
    let depth = (0..tree.nodes.len()).map(holders).max().unwrap_or(0);
    i128::from(MAX_INPUT_BYTES) / (1 + depth.saturating_sub(USUAL_DEPTH) as i128).pow(2)
}

fn goal<'a>(tree: &'a Tree, room: &'a Cost, looks: usize) -> Goal<'a> {
    let block = &tree.top;
    Goal { block, room, looks }
}

/// The size of an input that has as many of the counts at their limits as fit, taken in order,
/// and the counts that did not fit.
fn reach_limits(planner: &mut Planner, limits: &[(Id, i128)]) -> (i128, Vec<Id>) {
    let tree = planner.tree;
    let room = Cost::UNLIMITED.with(MOST_BYTES, MAX_INPUT_BYTES.into());
    let looks = EFFORT / tree.nodes.len() / limits.len().max(1);
    let (mut reached, mut missed, mut bytes) = (Vec::new(), Vec::new(), 0);
    for &limit in limits {
        reached.push(limit);
        if planner.find(goal(tree, &room, looks), &reached) {
            bytes = bytes.max(planner.price(&tree.top).0[MOST_BYTES]);
        } else {
            missed.extend(reached.pop().map(|(id, _)| id));
        }
    }
    // The slack lets the counts that this plan keeps small vary too.
    ((bytes + bytes / 4).min(MAX_INPUT_BYTES.into()), missed)
}

/// The outermost line that takes the most bytes in the plan that was just found.
fn dearest(planner: &mut Planner) -> Span {
    let tree = planner.tree;
    let bytes = |&&id: &&Id| planner.price(&[id]).0[LEAST_BYTES];
    let dearest = tree.top.iter().max_by_key(bytes);
    dearest.map_or(0..0, |&id| tree.nodes[id].span.clone())
}

impl Planner<'_> {
    /// Why the last search failed.
    fn explain(&self) -> (Span, String) {
        let span = |id: Id| self.tree.nodes[id].span.clone();
        let (span, cause) = match self.obstacle {
            Obstacle::EmptyRange(id) => (span(id), "this range is empty"),
            Obstacle::NegativeSize(id) => (span(id), "this size is negative"),
            Obstacle::TooFewValues(id) => (span(id), "there are too few values to be distinct"),
            Obstacle::TooFewCells(id) => (span(id), "there are too few places for `once`"),
            Obstacle::EdgeCount(id) => (span(id), "no such graph has these vertices and edges"),
            Obstacle::Requirement(id) => (span(id), "this does not hold"),
            Obstacle::Sum(id, cap) => (
                self.tree.nodes[id].caps[cap].span.clone(),
                "the sum is over this limit",
            ),
            Obstacle::Room => (span(0), "the input is far over 64 MiB"),
        };
        let verdict = match self.looks_left == 0 {
            true => "no input was found; try stating this as a range",
            false => "no input is possible",
        };
        (span, format!("{verdict}: {cause}"))
    }
}
