//! Notes on why a program fails. Each needs evidence; where there is none, nothing is said.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::confirm::Confirmed;
use super::{Tester, Trial};
use crate::cause::likely_cause;
use crate::note::Note;
use crate::parallel::Cancel;
use crate::problem::{AnyInput, CaseId, Outcome};
use crate::task::Mode;
use crate::text::shorten;
use crate::verdict::{Verdict, compare};

/// For each of the probes below. They are a courtesy, and must not hold up the report.
const PROBE_TIME: Duration = Duration::from_secs(5);
const CONSTANT_PROBES: u64 = 24;

pub fn diagnose(
    tester: &Tester,
    found: &mut Confirmed,
    original: &AnyInput,
    seed: u64,
    earlier: &[Note],
) -> Vec<Note> {
    let verdict = found.trial.verdict();
    if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        // An error here leaves the confirmed failure as it is.
        let _ = found.repeat_briefly(tester);
    }
    let trial = &found.trial;
    let reads_file = earlier.iter().any(|note| note.code == "reads-file");
    let mut notes = Vec::from_iter(crash_site(tester, trial));
    match verdict {
        _ if found.is_flaky() => {}
        Verdict::WrongAnswer => notes.extend(
            extra_output(trial)
                .or_else(|| ignores_input(tester, trial, seed, reads_file))
                .or_else(|| cause(tester, [&trial.input, original], seed)),
        ),
        Verdict::RuntimeError => notes.extend(sanitizer_hint(tester, trial)),
        Verdict::TimeLimit if tester.runnable.is_slow_language => {
            let message = "Some judges give this language more time. --time-limit sets yours.";
            notes.push(Note::new("time-limit", message));
        }
        _ => {}
    }
    notes
}

fn crash_site(tester: &Tester, trial: &Trial) -> Option<Note> {
    let report = tester.runnable.in_users_terms(&trial.run.stderr);
    crate::verdict::exception(&report)?;
    let line = tester.runnable.source.as_ref()?.line_blamed_by(&report)?;
    Some(Note::new("source-line", format!("It happens on {line}.")))
}

fn sanitizer_hint(tester: &Tester, trial: &Trial) -> Option<Note> {
    let is_c = tester
        .runnable
        .staged_name
        .as_ref()?
        .starts_with("submission.c")
        && tester.runnable.launch.staged.is_empty();
    let is_signal = matches!(trial.run.end, crate::exec::End::Crashed(_));
    let message = "Add --sanitize to the command below to see the source line.";
    (is_c && is_signal && !tester.engine.build.sanitize).then(|| Note::new("try-sanitize", message))
}

fn extra_output(trial: &Trial) -> Option<Note> {
    let message = "The right answer is there, with other output around it. Remove any debug \
                   printing, or send it to standard error.";
    compare::has_extra_output(trial.expected.as_ref()?.as_bytes(), &trial.run.stdout)
        .then(|| Note::new("extra-output", message))
}

fn ignores_input(tester: &Tester, failed: &Trial, seed: u64, reads_file: bool) -> Option<Note> {
    let (problem, start) = (&tester.engine.task.problem, Instant::now());
    let output = String::from_utf8_lossy(&failed.run.stdout);
    if output.trim().is_empty() || reads_file {
        return None;
    }
    let (mut answers, mut inputs) = (HashSet::new(), HashSet::new());
    for probe in (0..CONSTANT_PROBES).take_while(|_| start.elapsed() < PROBE_TIME) {
        let input = problem
            .generate(
                0,
                CaseId {
                    seed,
                    number: probe * 3,
                },
            )
            .ok()?;
        let trial = tester.trial(&input, Mode::Quick, Cancel::never()).ok()?;
        if trial.run.stdout != failed.run.stdout {
            return None;
        }
        answers.extend(trial.expected);
        inputs.insert(trial.text);
    }
    let source = tester.runnable.source.as_ref();
    let constant = shorten(output.trim(), 40);
    let message = match source.and_then(|source| source.embedded_input()) {
        Some(line) if answers.len() > 1 => format!(
            "The program ignores its input: it reads a string in its own source, on {line}, and \
             always prints {constant}."
        ),
        // With only yes and no for answers, a narrow bug can look the same.
        None if answers.len() > 2 => format!(
            "The program ignores its input: it always prints {constant}, on {} inputs with {} \
             different answers.",
            inputs.len(),
            answers.len()
        ),
        _ => return None,
    };
    Some(Note::new("ignores-input", message))
}

fn cause(tester: &Tester, failing: [&AnyInput; 2], seed: u64) -> Option<Note> {
    let (engine, start) = (tester.engine, Instant::now());
    let observe = |input: &AnyInput| {
        (start.elapsed() < PROBE_TIME).then_some(())?;
        let trial = tester.run(input, Mode::Quick, None, Cancel::never()).ok()?;
        match trial.verdict() {
            Verdict::Accepted => Outcome::of_output(str::from_utf8(&trial.run.stdout).ok()?),
            Verdict::RuntimeError => Some(Outcome::Crashes),
            _ => Some(Outcome::Hangs),
        }
    };
    engine.oracle.is_built_in().then_some(())?;
    let failing = failing.map(AnyInput::clone);
    let cause = likely_cause(&*engine.task.problem, &failing, seed, &observe)?;
    Some(Note::new("likely-cause", cause.message))
}
