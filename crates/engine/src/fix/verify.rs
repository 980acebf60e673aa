//! Decides whether an edit may be offered. A false fix is worse than none.

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::note::Note;
use sharkfuzz_base::text::shorten;
use sharkfuzz_edits::{SourceEdit, changed_file, diff};
use sharkfuzz_runner::program::{BuildError, Joined, Runnable, Source};
use sharkfuzz_runner::verdict::Verdict;

use super::FixRequest;
use super::checks::{Checked, Checks, Flaw};
use super::probes::{AtLimits, at_limits, nearby_failure, wider_failure};
use super::suite::Suite;
use crate::judge::{Against, Judge, Mode, Request, Trial};
use crate::sources::Origin;
use crate::stress::{Engine, Quiet, Recheck};
use crate::task::{Original, ProcessJudge};
use crate::tuning::fix::{
    FEWEST_FRESH_INPUTS, FEWEST_INPUTS, LEAST_CREDIBLE_PRIOR, MANY_MENDED, SEARCH_MARGIN,
    SEARCH_SHARE, SHARE_AT_LIMITS, SHORTEST_SEARCH, USUAL_SEARCH,
};

pub struct TestedFix {
    /// The source, header or module that is changed, as the user would name it.
    pub name: String,
    pub bytes: Vec<u8>,
    pub diff: String,
    pub cases: u64,
    pub tested_on: String,
    /// What else is wrong with the program, with the edit and without.
    pub notes: Vec<Note>,
    /// The lines that it changes in the joined source.
    pub(super) lines: Vec<usize>,
    pub summary: String,
}

pub enum Verification {
    Passed(TestedFix),
    Failed(Box<Trial>),
    /// No input failed that other edits could be tried on, but too little speaks for the edit. The
    /// reason follows "but".
    Unproven(&'static str),
    OutOfTime,
    /// The edit passes all that the generator prints, and fails on this input just past that.
    TooNarrow(String),
}

const DOES_NOT_BUILD: Verification = Verification::Unproven("does not build by itself");
const STOPPED_BY_CHECKS: Verification =
    Verification::Unproven("run-time checks stop the edited program");
const NO_LARGE_ANSWERS: Verification =
    Verification::Unproven("matters most on large ones, which the reference cannot answer");

/// The one file that an edit of the joined source changes, and the edit as it is there.
pub fn in_own_file<'f>(edit: &SourceEdit, files: &'f Joined) -> Option<(&'f Source, SourceEdit)> {
    let mut changed = None;
    let moved = edit.moved(|part| {
        let (file, place) = files.place_of(part)?;
        (*changed.get_or_insert(file) == file).then_some(place)
    })?;
    Some((&files.files[changed?], moved))
}

/// Puts an edit through a search of its own. `built` is its ordinary build, if there is one
/// already.
pub fn verify(
    fixing: &FixRequest,
    files: &Joined,
    suite: &Suite,
    edit: &SourceEdit,
    built: Option<&Runnable>,
) -> Result<Verification, Abort> {
    let FixRequest {
        builder,
        oracle,
        failure,
        ..
    } = fixing;
    let own_file = in_own_file(edit, files)
        .and_then(|(file, edit)| Some((file, changed_file(&file.bytes, &edit)?)));
    let (Some(bytes), Some((file, copy))) = (changed_file(&builder.source.bytes, edit), own_file)
    else {
        return Ok(Verification::Unproven(
            "cannot be made in a file with bytes that are no text",
        ));
    };
    let checks = Checks::start(fixing, bytes.clone());
    let mut own = None;
    if built.is_none() {
        match builder.build(bytes.clone(), builder.variant) {
            Err(BuildError::Compile(_)) => return Ok(DOES_NOT_BUILD),
            runnable => own = Some(runnable?),
        }
    }
    let Some(runnable) = built.or(own.as_ref()) else {
        return Ok(DOES_NOT_BUILD);
    };
    let mut judge = ProcessJudge::new(oracle, runnable, builder.limits);
    if failure.verdict() != Verdict::TimeLimit {
        judge.original = Some(Original::new(fixing.engine.judge, fixing.engine.problem));
    }
    let engine = Engine {
        judge: &judge,
        events: &Quiet,
        checked: None,
        ..*fixing.engine
    };
    let known = Request::cold(Against::Reference(Mode::Quick));
    let failing = [&failure.trial.input, &failure.original.input];
    for input in failing {
        let trial = judge.trial(input, known, engine.stop)?;
        if trial.fault.is_some() {
            return Ok(Verification::Failed(trial.into()));
        }
    }
    if is_far_fetched(edit)
        && let Some(trial) = nearby_failure(fixing, &engine, suite)?
    {
        return Ok(Verification::Failed(trial.into()));
    }
    let mut plan = (fixing.plan)()?;
    let AtLimits {
        trials: mut large,
        was_cut_short,
    } = at_limits(&engine, &plan, fixing.time_left().mul_f64(SHARE_AT_LIMITS))?;
    if let Some(place) = large.iter().position(|trial| trial.fault.is_some()) {
        return Ok(Verification::Failed(large.swap_remove(place).into()));
    }
    // Such an edit matters most where the reference is likeliest to give no answer.
    let concerns_size = edit.kind.concerns_size() || edit.is_generous() || edit.threshold.is_some();
    let small = suite.tests.iter().map(|test| &test.input);
    let inputs = (failing
        .into_iter()
        .chain(large.iter().map(|trial| &trial.input)))
    .chain(small);
    // Unless the original is slow too, it may be the edit that takes so long.
    let slow_on = || judge.original.as_ref()?.slow_on.get();
    let is_original_slow = suite.was_cut_short || slow_on().is_some();
    if was_cut_short && (concerns_size || !is_original_slow) {
        return Ok(Verification::OutOfTime);
    } else if concerns_size && large.iter().any(|trial| !trial.was_checked) {
        return Ok(NO_LARGE_ANSWERS);
    }
    let checked = checks.map(|checks| checks.run(edit, suite, inputs));
    let old_flaw = match checked.transpose()? {
        None | Some(Checked::Clean) => None,
        Some(Checked::OldFlaw(flaw)) => Some(flaw),
        Some(Checked::Stopped) => return Ok(STOPPED_BY_CHECKS),
    };
    let Some(fewest_inputs) = fewest_inputs(fixing, suite, edit)? else {
        return Ok(Verification::Unproven(
            "no search can confirm it, since only a stored test shows the failure",
        ));
    };
    if let Some(input) = wider_failure(&engine, oracle, suite)? {
        return Ok(Verification::TooNarrow(input));
    }
    plan.required
        .push(vec![("the counterexample".to_owned(), failing[0].clone())]);
    // Some cases are repeats, or have no answer.
    plan.cases = plan.cases.map(|cases| cases.max(2 * fewest_inputs));
    let mut wanted = USUAL_SEARCH.max(2 * fixing.search_time);
    loop {
        let time = wanted.min(fixing.time_left().mul_f64(SEARCH_SHARE));
        if time < SHORTEST_SEARCH {
            return Ok(Verification::OutOfTime);
        }
        plan.time = Some(time);
        let pass = match engine.recheck(&plan)? {
            Recheck::Failed(trial, _) => return Ok(Verification::Failed(trial)),
            Recheck::Passed(pass) => pass,
        };
        let is_enough = pass.inputs >= fewest_inputs || pass.has_no_other_input;
        if !is_enough && pass.ran_out_of_time {
            wanted *= 2;
            continue;
        } else if !is_enough {
            return Ok(Verification::Unproven(
                "too few inputs have an answer to test it on",
            ));
        } else if concerns_size && large.is_empty() && !pass.compared_all {
            return Ok(NO_LARGE_ANSWERS);
        }
        let slow_on = slow_on().map(|input| engine.problem.format.summary(input));
        return Ok(Verification::Passed(TestedFix {
            name: file.name.clone(),
            diff: diff(&file.name, &file.bytes, &copy),
            cases: pass.inputs,
            tested_on: pass.reach,
            notes: other_faults(slow_on, old_flaw),
            lines: edit.lines(&builder.source.text),
            summary: edit.summary.clone(),
            bytes: copy,
        }));
    }
}

/// `slow_on` is the size of an input on which the program is too slow.
fn other_faults(slow_on: Option<String>, flaw: Option<Flaw>) -> Vec<Note> {
    let slow = slow_on.map(|size| {
        let message = format!(
            "With the fix and without it, the program runs out of time on another input \
             ({size}). Make the change and test again to see that one."
        );
        Note::new("also-slow", message)
    });
    let undefined = flaw.map(|Flaw { finding, code }| {
        let place = match &*code {
            "" => String::new(),
            code => format!(" in `{}`", shorten(code, 60)),
        };
        let message = format!(
            "With the fix and without it, run-time checks find {finding}{place}. Make the change \
             and test again with --sanitize to see that one."
        );
        Note::new("also-undefined", message)
    });
    slow.into_iter().chain(undefined).collect()
}

fn is_far_fetched(edit: &SourceEdit) -> bool {
    edit.is_guess || edit.prior < LEAST_CREDIBLE_PRIOR
}

/// How many inputs the edit must pass, since a search speaks for it only as far as the original
/// would have failed. Returns `None` if the original passes a search too.
fn fewest_inputs(
    fixing: &FixRequest,
    suite: &Suite,
    edit: &SourceEdit,
) -> Result<Option<u64>, Abort> {
    let fewest = (FEWEST_INPUTS.saturating_sub(suite.tests.len() as u64)).max(FEWEST_FRESH_INPUTS);
    let mended = suite
        .tests
        .iter()
        .filter(|test| test.original_fails)
        .count();
    // Among thousands of far-fetched edits, some mend all the failures that happen to be known.
    let is_credible = mended >= MANY_MENDED && !is_far_fetched(edit);
    if is_credible || edit.kind.concerns_size() || edit.is_generous() {
        return Ok(Some(fewest));
    }
    let mut inputs = fixing.inputs_to_find;
    if matches!(fixing.failure.original.origin, Origin::Stored(_)) {
        let mut plan = (fixing.plan)()?;
        (plan.tests, plan.required, plan.corpus) = Default::default();
        plan.time = Some(USUAL_SEARCH);
        let engine = Engine {
            events: &Quiet,
            checked: None,
            ..*fixing.engine
        };
        match engine.recheck(&plan)? {
            Recheck::Failed(_, needed) => inputs = needed,
            Recheck::Passed(_) => return Ok(None),
        }
    }
    Ok(Some(fewest.max(SEARCH_MARGIN * inputs)))
}
