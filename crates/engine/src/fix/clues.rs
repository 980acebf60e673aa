//! Evidence against lines of the source, and the few lines that it adds up to.

use std::cmp::Ordering;
use std::collections::{BTreeMap, BTreeSet};

use sharkfuzz_base::text::{count, pattern};
use sharkfuzz_edits::SourceEdit;
use sharkfuzz_runner::program::Joined;
use sharkfuzz_runner::verdict::exception;

use super::odds::Odds;
use super::screen::Score;
use super::{FixRequest, TestedFix};
use crate::copies::CopyKind;
use crate::judge::Mode;
use crate::stress::SuspectLine;
use crate::tuning::fix::odds::DIRECT_CLUE;
use crate::tuning::fix::{
    CRASH_WEIGHT, LEAST_SUSPICION, MOST_SUSPECTS, STRONG_CLUE, WEIGHTS_AT_LIMIT,
    WEIGHTS_OF_OVERFLOWS,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Evidence {
    Edit,
    Crash,
    Limit,
    Warning,
    LineSpectrum,
}

struct Clue {
    /// Roughly, the chance that the line is the faulty one, by this clue alone.
    weight: f64,
    reason: String,
}

/// The strongest clue from each kind of evidence, for each line.
#[derive(Default)]
pub struct Clues {
    by_line: BTreeMap<usize, BTreeMap<Evidence, Clue>>,
    /// For each line that has edits.
    odds: BTreeMap<usize, Odds>,
}

impl Clues {
    pub fn add(&mut self, line: usize, evidence: Evidence, weight: f64, reason: String) {
        let own = self.by_line.entry(line).or_default();
        if own.get(&evidence).is_none_or(|known| known.weight < weight) {
            own.insert(evidence, Clue { weight, reason });
        }
    }

    /// `priors` has the line of each edit of `text`, and the edit's chance.
    pub fn add_priors(&mut self, text: &str, priors: impl Iterator<Item = (usize, f64)>) {
        for (line, prior) in priors {
            self.odds.entry(line).or_default().prior += prior;
        }
        for (line, code) in (1..).zip(text.lines()) {
            if let Some(odds) = self.odds.get_mut(&line) {
                odds.is_loop_head = pattern!(r"^\s*for\b").is_match(code);
            }
        }
    }

    pub fn set_spectrum(&mut self, line: usize, spectrum: f64) {
        if let Some(odds) = self.odds.get_mut(&line) {
            odds.spectrum = spectrum;
        }
    }

    /// On the JVM, where an overflow leaves no other trace, adds the lines on which one happens.
    pub fn add_overflows(&mut self, fixing: &FixRequest, files: &Joined) {
        let engine = fixing.engine;
        let checks = engine.judge.overflow_checks();
        let Some(checks) = checks.filter(|checks| checks.screen() == Some(CopyKind::Watched))
        else {
            return;
        };
        let (input, time) = (&fixing.failure.trial.input, fixing.builder.limits.time);
        let run = checks.run(CopyKind::Watched, input, time, Mode::Quick, engine.stop);
        let overflows = run.ok().flatten().map_or(Vec::new(), |run| run.overflows);
        for (overflow, weight) in overflows.iter().zip(WEIGHTS_OF_OVERFLOWS) {
            if let Some(line) = overflow.line.and_then(|line| files.line_of(0, line)) {
                let reason = format!("There is {} here on this input.", overflow.kind.name());
                self.add(line, Evidence::Crash, weight, reason);
            }
        }
    }

    /// `report` is what the program wrote to standard error.
    pub fn add_crash(&mut self, fixing: &FixRequest, files: &Joined, report: &str) {
        let thrown = fixing.builder.source.line_number_blamed_by(report);
        if let Some(found) = fixing.finding
            && let Some(line) = found.line_number.and_then(|line| files.line_of(0, line))
        {
            let reason = format!(
                "Run-time checks stop the program here with {}.",
                found.finding
            );
            self.add(line, Evidence::Crash, CRASH_WEIGHT, reason);
        } else if let Some(line) = thrown
            && (exception(report).is_some() || fixing.engine.judge.program().is_sanitized())
        {
            self.add(
                line,
                Evidence::Crash,
                CRASH_WEIGHT,
                "The program crashes here.".into(),
            );
        }
    }

    /// Adds the clue that an edit gives by passing the counterexample.
    pub fn add_score(&mut self, edit: &SourceEdit, score: Score) {
        let Score {
            fixed,
            unfixed,
            broken,
            ..
        } = score;
        tracing::debug!(edit.line, ?edit.kind, edit.prior, ?score, edit.summary, "an edit mends the counterexample");
        let share = fixed as f64 / (fixed + unfixed) as f64;
        (self.odds.entry(edit.line).or_default()).add_score(edit.prior, score);
        let tried = count((fixed + unfixed) as u64, "failing input");
        // Many edits mend one input by chance.
        let weight = match (unfixed, broken) {
            (0, 0) => 0.7,
            (_, 0) if fixed > 1 => 0.2 + 0.4 * share,
            (_, 0) => 0.15,
            _ => 0.1 * share,
        };
        let others = if broken == 0 {
            "and breaks none that passed"
        } else {
            "but breaks others"
        };
        let reason = format!("{} mends {fixed} of {tried}, {others}.", edit.summary);
        self.add(
            edit.line,
            Evidence::Edit,
            weight + edit.prior.min(0.05),
            reason,
        );
    }

    /// Adds the lines that [`crate::judge::lines_at_limit`] has found.
    pub fn add_at_limit(&mut self, lines: Vec<(u32, String)>) {
        for ((line, mut reason), weight) in lines.into_iter().zip(WEIGHTS_AT_LIMIT) {
            reason.get_mut(..1).map(str::make_ascii_uppercase);
            self.add(line as usize, Evidence::Limit, weight, reason + ".");
        }
    }

    pub fn weight(&self, line: usize) -> f64 {
        let clues = self
            .by_line
            .get(&line)
            .into_iter()
            .flat_map(BTreeMap::values);
        1.0 - clues.map(|clue| 1.0 - clue.weight).product::<f64>()
    }

    /// The strongest clue that names the line outright: a crash, a limit or a warning.
    fn direct_weight(&self, line: usize) -> f64 {
        let clues = self.by_line.get(&line).into_iter().flatten();
        let direct =
            clues.filter(|(kind, _)| !matches!(kind, Evidence::Edit | Evidence::LineSpectrum));
        direct.map(|(_, clue)| clue.weight).fold(0.0, f64::max)
    }

    fn rank(&self, line: usize) -> f64 {
        let odds = self.odds.get(&line);
        let by_edits = odds.map_or_else(|| Odds::default().value(), Odds::value);
        by_edits * (DIRECT_CLUE * self.direct_weight(line)).exp()
    }

    /// The most suspect lines that have edits, each with its chance of being the faulty one.
    pub fn likeliest(&self, count: usize) -> BTreeMap<usize, f64> {
        let mut lines = Vec::from_iter(self.odds.keys().map(|line| (*line, self.rank(*line))));
        let total: f64 = lines.iter().map(|(_, rank)| rank).sum();
        lines.sort_by(|a, b| b.1.total_cmp(&a.1));
        let first = lines.into_iter().take(count);
        first.map(|(line, rank)| (line, rank / total)).collect()
    }

    /// The lines to show, the most suspect first. `fixed` are those that a fix changes.
    fn ranked(&self, fixed: &[usize]) -> Vec<usize> {
        let has_clue = |line: &usize| self.weight(*line) >= LEAST_SUSPICION;
        let mut lines = BTreeSet::from_iter(self.by_line.keys().copied().filter(has_clue));
        if fixed.is_empty() {
            lines.extend(self.odds.keys());
        }
        let order = |line: &usize| {
            let direct = Some(self.direct_weight(*line)).filter(|weight| *weight >= STRONG_CLUE);
            (direct.unwrap_or(0.0), self.rank(*line))
        };
        let mut others = Vec::from_iter(lines.into_iter().filter(|line| !fixed.contains(line)));
        others.sort_by(|a, b| order(b).partial_cmp(&order(a)).unwrap_or(Ordering::Equal));
        // A fix of many lines leaves a place for the strongest other clue.
        let (first, rest) = fixed.split_at(fixed.len().min(MOST_SUSPECTS - 1));
        [first, &others, rest].concat()
    }

    fn reason(&self, line: usize) -> String {
        let Some(clues) = self.by_line.get(&line) else {
            return "This is only a guess: slips are common in such a line.".into();
        };
        let mut clues = Vec::from_iter(clues.values());
        clues.sort_by(|a, b| b.weight.total_cmp(&a.weight));
        Vec::from_iter(clues.iter().take(2).map(|clue| &*clue.reason)).join(" ")
    }

    pub fn suspects(mut self, fix: Option<&TestedFix>, files: &Joined) -> Vec<SuspectLine> {
        if let Some(fix) = fix {
            let reason = format!("{} passes every case.", fix.summary);
            for line in &fix.lines {
                self.add(*line, Evidence::Edit, 1.0, reason.clone());
            }
        }
        let fixed = fix.map_or(&[][..], |fix| &fix.lines);
        let lines = self.ranked(fixed);
        let suspect = |line| {
            let origin = files.origin(line)?;
            let file = &files.files[origin.file];
            Some(SuspectLine {
                file: file.name.clone(),
                is_in_library: origin.file > 0,
                line: origin.line,
                code: file.text.lines().nth(origin.line - 1)?.trim().into(),
                reason: self.reason(line),
                is_changed_by_fix: fixed.contains(&line),
            })
        };
        let suspects = lines.into_iter().filter_map(suspect);
        suspects.take(MOST_SUSPECTS).collect()
    }
}
