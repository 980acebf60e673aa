//! How likely a line is the faulty one, by how its edits did and on which inputs it ran.

use super::screen::Score;
use crate::tuning::fix::odds::*;

#[derive(Default)]
pub struct Odds {
    /// The chance that one of the line's edits is the fix, before any has run.
    pub prior: f64,
    pub is_loop_head: bool,
    /// By how much the line's running tells failing inputs better than a line that always runs.
    pub spectrum: f64,
    /// The chance of the edits that mend the counterexample, each by its share of the failing tests.
    /// Whatever else they break, they show that the line has a say in the failure.
    mending: f64,
    /// The largest share of the passing tests that one of those edits keeps.
    most_kept: Option<f64>,
    has_perfect_edit: bool,
}

impl Odds {
    pub fn add_score(&mut self, prior: f64, score: Score) {
        let mended = score.fixed as f64 / (score.fixed + score.unfixed) as f64;
        let kept = 1.0 - score.broken as f64 / (score.kept + score.broken).max(1) as f64;
        self.mending += prior * mended;
        self.most_kept = Some(self.most_kept.map_or(kept, |most| most.max(kept)));
        self.has_perfect_edit |= score.is_perfect();
    }

    /// It means something only beside those of the source's other lines.
    pub fn value(&self) -> f64 {
        let prior = self.prior + LEAST_PRIOR;
        let by_kept = |kept: f64| ANY_MENDING + KEPT * kept.powi(POWER_OF_KEPT);
        let terms = [
            PRIOR * prior.ln(),
            MENDING * (MENDING_SCALE * self.mending / prior).ln_1p(),
            self.most_kept.map_or(0.0, by_kept),
            PERFECT * f64::from(self.has_perfect_edit),
            SPECTRUM * self.spectrum,
            LOOP_HEAD * f64::from(self.is_loop_head),
        ];
        terms.into_iter().sum::<f64>().exp()
    }
}
