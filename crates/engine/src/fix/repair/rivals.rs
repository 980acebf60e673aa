//! The other edits that pass where one does: those that a person would rather make, and those on
//! other lines.

use std::sync::Arc;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::parallel;
use sharkfuzz_edits::SourceEdit;

use super::{RepairSearch, build};
use crate::fix::queue::is_stated;
use crate::fix::screen::{EditScreen, Screened};
use crate::mutants::Timeouts;
use crate::tuning::fix::{EDITS_AFTER_A_FIX, TIME_AFTER_A_FIX};

impl<'a> RepairSearch<'a, '_> {
    /// Whether the edit only moves a threshold that the input does not state, and one that moves it
    /// far passes too. That one is offered in its turn.
    pub(super) fn has_better_rival(
        &mut self,
        edit: &SourceEdit,
        screen: &Arc<EditScreen<'a>>,
        waiting: &[&'a SourceEdit],
    ) -> Result<bool, Abort> {
        let input = self.fixing.failure.input();
        if edit.is_generous() || edit.threshold.is_none_or(|value| is_stated(value, input)) {
            return Ok(false);
        }
        let is_rival =
            |other: &SourceEdit| other.is_generous() && other.threshold == edit.threshold;
        let rivals = Vec::from_iter(waiting.iter().copied().filter(|other| is_rival(other)));
        if (self.first_passing(screen, &rivals, Timeouts::Retried)?).is_some() {
            return Ok(true);
        }
        while let Some(batch) = self.queue.next_of(is_rival) {
            for screen in build(self.fixing, self.grammar, batch)? {
                let rivals = &screen.mutants.edits;
                if let Some(place) = self.first_passing(&screen, rivals, Timeouts::Retried)? {
                    self.queue.put_first(rivals[place]);
                    return Ok(true);
                }
            }
        }
        Ok(false)
    }

    /// The edit may only take away the effect of code that should not be there. Then removing that
    /// code passes too.
    pub(super) fn removal_in_place_of(
        &mut self,
        edit: &SourceEdit,
        screen: &Arc<EditScreen<'a>>,
        waiting: &[&'a SourceEdit],
    ) -> Result<Option<&'a SourceEdit>, Abort> {
        let mut removals = waiting.to_vec();
        removals.retain(|other| other.removes_what_is_changed_by(edit));
        let place = self.first_passing(screen, &removals, Timeouts::Believed)?;
        Ok(place.map(|place| removals[place]))
    }

    /// A slip can often be made up for on another line, and only the author knows which was meant.
    /// So the likeliest of the waiting edits get a brief chance to pass the suite too.
    pub(super) fn look_for_other_places(
        &mut self,
        screen: &EditScreen,
        waiting: &[&SourceEdit],
        fixed: &[usize],
    ) {
        let engine = self.fixing.engine;
        let others = waiting.iter().take(EDITS_AFTER_A_FIX);
        let others = Vec::from_iter(others.filter(|edit| !fixed.contains(&edit.line)));
        let stop = engine.stop.within(TIME_AFTER_A_FIX);
        let scores = parallel::map_with(engine.jobs, others, |edit| {
            (
                *edit,
                screen.score(edit, &self.suite, Timeouts::Believed, stop),
            )
        });
        for (edit, screened) in scores {
            if let Ok(Screened::Mends(score)) = screened {
                self.progress.clues.add_score(edit, score);
            }
        }
    }
}
