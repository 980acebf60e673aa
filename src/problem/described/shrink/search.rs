//! The ways in which passes offer edits: in order, by bisection and stretch by stretch.

use std::iter::successors;
use std::ops::Range;
use std::sync::Arc;

use super::edit::Edit;
use super::outline::Outline;
use crate::problem::described::{Description, Input};
use crate::problem::{Shrinker, Stopped};

pub type Step = Result<(), Stopped>;

/// Numbers that the misses of one kind may add up to. It makes a long input get few tries, so the
/// work stays linear.
const WORK: usize = 40_000;
const LEAST_PATIENCE: usize = 3;
/// With at most this many numbers, an input is worth trying every pair of them.
const SMALL: usize = 64;
/// Values that must add up to something can be traded for ever, to little gain. So polishing gets
/// this many runs at each length.
const POLISHING_RUNS: u64 = 1500;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Effort {
    Hasty,
    Thorough,
}

pub struct Search<'a> {
    pub description: &'a Description,
    shrinker: &'a mut dyn Shrinker<Input>,
    outline: Option<Arc<Outline<'a>>>,
    pub effort: Effort,
    pub improvements: u64,
    /// Runs spent on polishing since the input last got shorter.
    polished: u64,
    is_polishing: bool,
}

impl<'a> Search<'a> {
    pub fn new(description: &'a Description, shrinker: &'a mut dyn Shrinker<Input>) -> Self {
        Search {
            description,
            polished: 0,
            is_polishing: false,
            shrinker,
            outline: None,
            effort: Effort::Hasty,
            improvements: 0,
        }
    }

    /// The best input as it is now.
    pub fn best(&mut self) -> Arc<Outline<'a>> {
        let outline = || Arc::new(Outline::of(self.description, self.shrinker.best().clone()));
        self.outline.get_or_insert_with(outline).clone()
    }

    pub fn length(&self) -> usize {
        self.shrinker.best().numbers.len()
    }

    pub fn is_small(&self) -> bool {
        self.length() <= SMALL
    }

    /// How many misses of one kind are worth their time.
    pub fn patience(&self) -> usize {
        match self.effort {
            Effort::Hasty => LEAST_PATIENCE,
            Effort::Thorough => (WORK / self.length().max(1)).max(LEAST_PATIENCE),
        }
    }

    pub fn is_weary(&self) -> bool {
        self.polished > POLISHING_RUNS
    }

    /// Runs a pass that is not meant to make the input shorter.
    pub fn polish(&mut self, pass: fn(&mut Search) -> Step) -> Step {
        self.is_polishing = true;
        let step = pass(self);
        self.is_polishing = false;
        step
    }

    /// The position of the first input that fails.
    pub fn offer(
        &mut self,
        pass: &'static str,
        mut inputs: impl Iterator<Item = Input> + Send,
    ) -> Result<Option<usize>, Stopped> {
        if self.is_polishing && self.is_weary() {
            return Ok(None);
        }
        let (length, runs_left) = (self.length(), self.shrinker.runs_left());
        let hit = self.shrinker.try_in_order(pass, &mut inputs)?;
        if hit.is_some() {
            self.outline = None;
            self.improvements += 1;
        }
        if self.length() < length {
            self.polished = 0;
        } else if self.is_polishing {
            self.polished += runs_left - self.shrinker.runs_left();
        }
        Ok(hit)
    }

    /// The position of the first edit of `base` that fails.
    pub fn attempt(
        &mut self,
        pass: &'static str,
        base: &Outline,
        edits: impl IntoIterator<Item = Edit, IntoIter: Send>,
    ) -> Result<Option<usize>, Stopped> {
        // An edit that cannot be mended stands as the base, which costs no run but keeps the
        // positions in line and lets the shrinker see its deadline.
        let apply = |edit: Edit| edit.apply(base).unwrap_or_else(|| base.input.clone());
        self.offer(pass, edits.into_iter().map(apply))
    }

    /// Like [`Self::furthest`], but gives up after a few runs if none of them fails.
    pub fn probe(
        &mut self,
        pass: &'static str,
        base: &Outline,
        most: u64,
        edit: impl Fn(u64) -> Edit + Sync,
    ) -> Step {
        let mut amounts = vec![most, most.saturating_sub(1), most / 2, 2, 1];
        amounts.retain(|amount| (1..=most).contains(amount));
        amounts.dedup();
        match self.attempt(pass, base, amounts.iter().map(|&amount| edit(amount)))? {
            Some(hit) => self.advance(pass, base, amounts[hit]..most, edit),
            None => Ok(()),
        }
    }

    /// Looks for the largest amount up to `most` whose edit fails.
    pub fn furthest(
        &mut self,
        pass: &'static str,
        base: &Outline,
        most: u64,
        edit: impl Fn(u64) -> Edit + Sync,
    ) -> Step {
        match self.is_small() {
            true => self.advance(pass, base, 0..most, edit),
            false => self.probe(pass, base, most, edit),
        }
    }

    /// Comes from the far end, where inputs are cheap, and then bisects. The steps are powers of
    /// two, so a failure that needs an even number is not lost.
    fn advance(
        &mut self,
        pass: &'static str,
        base: &Outline,
        amounts: Range<u64>,
        edit: impl Fn(u64) -> Edit + Sync,
    ) -> Step {
        let (mut done, most) = (amounts.start, amounts.end);
        let rests = (0..8).chain(successors(Some(8u64), |rest| rest.checked_mul(2)));
        let rests = rests.take_while(|&rest| rest < most - done);
        let leaps: Vec<u64> = rests.map(|rest| most - rest).collect();
        if let Some(hit) = self.attempt(pass, base, leaps.iter().map(|&leap| edit(leap)))? {
            done = leaps[hit];
        }
        let mut bits = u64::BITS;
        loop {
            let steps = (0..bits).rev().filter(|bit| 1 << bit < most - done);
            let steps: Vec<u32> = steps.collect();
            let edits = steps.iter().map(|bit| edit(done + (1 << bit)));
            let Some(hit) = self.attempt(pass, base, edits)? else {
                return Ok(());
            };
            bits = steps[hit];
            done += 1 << bits;
        }
    }

    /// Tries to be rid of ever shorter stretches of a list. `list` gives its length in an input,
    /// and what `edit` needs to know of it.
    pub fn sweep<List: Sync>(
        &mut self,
        pass: &'static str,
        list: impl Fn(&Outline) -> (usize, List),
        edit: impl Fn(&List, Range<usize>) -> Edit + Sync,
    ) -> Step {
        let mut base = self.best();
        let (mut length, mut items) = list(&base);
        let (mut width, mut start) = (length.next_power_of_two(), 0);
        while width > 0 && length > 0 {
            let stretches = length.saturating_sub(start).div_ceil(width);
            let stride = width * stretches.div_ceil(self.patience()).max(1);
            let starts = (start..length).step_by(stride);
            let edits = starts.map(|start| edit(&items, start..length.min(start + width)));
            if let Some(hit) = self.attempt(pass, &base, edits)? {
                let before = length;
                base = self.best();
                (length, items) = list(&base);
                start += hit * stride + if length < before { 0 } else { width };
            } else if self.effort == Effort::Hasty && length / width > 2 * LEAST_PATIENCE {
                break;
            } else {
                (width, start) = (width / 2, 0);
            }
        }
        Ok(())
    }
}
