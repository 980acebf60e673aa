//! Finds values for the names in a block with which all of it can be written.
//!
//! A plan gives each name one value, so all rounds of a `repeat` are alike in it. A value is only
//! ever chosen together with a plan for everything after it, which is why no choice is a dead end.

pub mod cost;
mod outlook;
mod survey;

use std::ops::Range;

use super::tree::{Id, Interval, Tree};
use cost::Cost;
use outlook::Obstacle;
pub use survey::{MAX_INPUT_BYTES, Survey};

pub struct Planner<'a> {
    tree: &'a Tree,
    /// [`cost::unit_cost`] of each node.
    units: &'a [Cost],
    /// Points for the names before the block. After a search that succeeds, also the plan.
    pub env: Vec<Interval>,
    pins: Vec<Option<Interval>>,
    /// The first name that the last outlook left open.
    open: Option<(Id, Interval)>,
    /// How many more outlooks the search may take.
    pub looks_left: usize,
    obstacle: Obstacle,
}

/// What a search has to fit where.
#[derive(Clone, Copy)]
pub struct Goal<'a> {
    pub block: &'a [Id],
    pub room: &'a Cost,
    /// The most outlooks to take.
    pub looks: usize,
}

impl<'a> Planner<'a> {
    pub fn new(tree: &'a Tree, units: &'a [Cost]) -> Self {
        Planner {
            tree,
            units,
            env: tree.blank_env(),
            pins: vec![None; tree.nodes.len()],
            open: None,
            looks_left: 0,
            obstacle: Obstacle::Room,
        }
    }

    /// The nodes in and under a block.
    pub fn ids(&self, block: &[Id]) -> Range<Id> {
        match (block.first(), block.last()) {
            (Some(&first), Some(&last)) => first..self.tree.nodes[last].end,
            _ => 0..0,
        }
    }

    /// Looks for a plan in which the block's first node is `wish`, or else the nearest value below
    /// it that works, or else the nearest above.
    pub fn steer(&mut self, goal: Goal, wish: i64) -> bool {
        self.looks_left = goal.looks;
        let anything = Interval::new(i64::MIN, i64::MAX);
        let found = self.settle(goal, goal.block[0], anything, wish.into());
        self.unpin(goal.block);
        found
    }

    /// Looks for any plan that has these values, with the other names near zero.
    fn find(&mut self, goal: Goal, fixed: &[(Id, i128)]) -> bool {
        self.looks_left = goal.looks;
        for &(id, value) in fixed {
            self.pins[id] = Some(Interval::point(value));
        }
        let found = self.look(goal)
            && self
                .open
                .is_none_or(|(id, range)| self.settle(goal, id, range, range.nearest(0)));
        self.unpin(goal.block);
        found
    }

    /// What the block costs under the plan in [`Self::env`], which is known to work.
    pub fn price(&mut self, block: &[Id]) -> Cost {
        for id in self.ids(block) {
            self.pins[id] = self.tree.nodes[id].is_used.then_some(self.env[id]);
        }
        let cost = self.outlook(block);
        self.unpin(block);
        cost.expect("a plan stays possible while the names before it keep their values")
    }

    fn unpin(&mut self, block: &[Id]) {
        let ids = self.ids(block);
        self.pins[ids].fill(None);
    }

    fn look(&mut self, goal: Goal) -> bool {
        self.looks_left = self.looks_left.saturating_sub(1);
        self.open = None;
        match self.outlook(goal.block) {
            Ok(cost) if cost.fits(*goal.room) => return true,
            Ok(_) => self.obstacle = Obstacle::Room,
            Err(obstacle) => self.obstacle = obstacle,
        }
        false
    }

    /// Splits `range` until a value works, and drops each part that the outlook rules out.
    fn settle(&mut self, goal: Goal, id: Id, range: Interval, wish: i128) -> bool {
        let mut parts = smallvec::SmallVec::<[Interval; 4]>::from_slice(&[
            Interval::new(wish + 1, range.high),
            Interval::new(range.low, wish - 1),
            Interval::point(wish),
        ]);
        while let Some(part) = parts.pop().filter(|_| self.looks_left > 0) {
            self.pins[id] = Some(part);
            if part.is_empty() || !self.look(goal) {
                continue;
            }
            let open = self.open;
            match open {
                None => return true,
                Some((open, part)) if open == id => parts.extend(far_and_near(part, wish)),
                Some((next, range)) if self.settle(goal, next, range, range.nearest(0)) => {
                    return true;
                }
                Some(_) => {}
            }
        }
        self.pins[id] = None;
        false
    }
}

/// The near part is no longer than its distance from `wish`, so close values are found at once.
fn far_and_near(Interval { low, high }: Interval, wish: i128) -> [Interval; 2] {
    let half = (high - low + 1) / 2;
    if low > wish {
        let far = low + half.min(low - wish);
        [Interval::new(far, high), Interval::new(low, far - 1)]
    } else {
        let far = high - half.min(wish - high);
        [Interval::new(low, far), Interval::new(far + 1, high)]
    }
}
