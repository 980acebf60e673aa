//! The lines that failing runs execute, and passing runs do not.

use std::collections::BTreeSet;
use std::time::Instant;

use sharkfuzz_base::text::count;

use super::clues::{Clues, Evidence};
use super::suite::{Suite, SuiteTest};
use crate::judge::Subject;
use crate::stress::Engine;
use crate::tuning::fix::{FEWEST_PASSING_RUNS, MOST_PASSING_SHARE, TIME_FOR_COVERAGE_RUNS};

#[derive(Default)]
pub struct LineSpectrum {
    /// The lines that the counterexample could have been seen to reach, and did not.
    pub unreached: BTreeSet<usize>,
    failing: Vec<BTreeSet<usize>>,
    passing: Vec<BTreeSet<usize>>,
}

impl LineSpectrum {
    /// Runs the suite in the instrumented build. Returns `None` if the program cannot be observed.
    pub fn of(engine: &Engine, suite: &Suite) -> Option<Self> {
        let observer = engine.judge.observer(Subject::Program, engine.stop)?;
        let map = observer.source_map();
        let start = Instant::now();
        let lines = |test: &SuiteTest| {
            let most_work = observer.work_per_second() / 10;
            let observed = observer
                .observe(&test.text, most_work, engine.stop)
                .ok()??;
            let counts = map.line_counts(&observed.observation);
            let reached: BTreeSet<_> = counts.into_keys().map(|line| line as usize).collect();
            Some((reached, observed.run.end.is_at_a_limit()))
        };
        let (reached, was_cut_short) = lines(suite.counterexample())?;
        let is_partial = was_cut_short && suite.counterexample().original_ends;
        let all = map.lines().into_iter().map(|line| line as usize);
        let mut coverage = LineSpectrum {
            unreached: all
                .filter(|line| !is_partial && !reached.contains(line))
                .collect(),
            ..LineSpectrum::default()
        };
        for test in suite
            .tests
            .iter()
            .take_while(|_| start.elapsed() < TIME_FOR_COVERAGE_RUNS)
        {
            let runs = if test.original_fails {
                &mut coverage.failing
            } else {
                &mut coverage.passing
            };
            runs.extend(lines(test).map(|(reached, _)| reached));
        }
        Some(coverage)
    }

    pub fn add_to(&self, clues: &mut Clues) {
        let failing = self.failing.len();
        let passing = self.passing.len();
        if passing < FEWEST_PASSING_RUNS {
            return;
        }
        let Some(first) = self.failing.first() else {
            return;
        };
        let runs_with = |runs: &[BTreeSet<usize>], line| {
            runs.iter()
                .filter(|reached| reached.contains(&line))
                .count()
        };
        let spectrum = |line| {
            (
                runs_with(&self.failing, line),
                runs_with(&self.passing, line),
            )
        };
        // Ochiai's measure of how well a line's running matches failing.
        let likeness = |(in_failing, in_passing): (usize, usize)| {
            in_failing as f64 / ((failing * (in_failing + in_passing)).max(1) as f64).sqrt()
        };
        let lines = self.failing.iter().chain(&self.passing).flatten();
        for &line in BTreeSet::from_iter(lines.chain(&self.unreached)) {
            clues.set_spectrum(
                line,
                likeness(spectrum(line)) - likeness((failing, passing)),
            );
        }
        let suspects = first.iter().copied().filter(|line| {
            let (in_failing, in_passing) = spectrum(*line);
            in_failing == failing && in_passing as f64 <= MOST_PASSING_SHARE * passing as f64
        });
        let suspects: Vec<_> = suspects.collect();
        for &line in &suspects {
            let in_passing = spectrum(line).1;
            // Many lines that only run together share the suspicion.
            let alike = suspects
                .iter()
                .filter(|other| spectrum(**other).1 <= in_passing)
                .count();
            let weight = 0.6 * likeness((failing, in_passing)) * (3.0 / alike as f64).min(1.0);
            let reason = format!(
                "It runs on every failing input tried ({failing}), and on {in_passing} of {}.",
                count(passing as u64, "passing input")
            );
            clues.add(line, Evidence::LineSpectrum, weight, reason);
        }
    }
}
