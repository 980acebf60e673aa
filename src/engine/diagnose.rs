//! Notes on why a program fails. Each needs evidence; where there is none, nothing is said.

use std::collections::HashSet;
use std::time::{Duration, Instant};

use super::Engine;
use super::confirm::Confirmed;
use crate::cause::likely_cause;
use crate::judge::{Against, Request, Trial};
use crate::note::{Note, READS_FILE};
use crate::problem::{AnyInput, CaseId, Outcome};
use crate::text::shorten;
use crate::verdict::{Verdict, compare};

/// For each of the probes below. They are a courtesy, and must not hold up the report.
const PROBE_TIME: Duration = Duration::from_secs(5);
const CONSTANT_PROBES: u64 = 24;

pub fn diagnose(
    engine: &Engine,
    found: &mut Confirmed,
    original: &AnyInput,
    seed: u64,
) -> Vec<Note> {
    let verdict = found.trial.verdict();
    if matches!(verdict, Verdict::WrongAnswer | Verdict::RuntimeError) {
        // An error here leaves the confirmed failure as it is.
        let _ = found.repeat_briefly(engine);
    }
    let trial = &found.trial;
    let mut notes = Vec::from_iter(crash_site(engine, trial));
    match verdict {
        _ if found.is_flaky() => {}
        Verdict::WrongAnswer => notes.extend(
            extra_output(trial)
                .or_else(|| ignores_input(engine, trial, seed))
                .or_else(|| cause(engine, [&trial.input, original], seed)),
        ),
        Verdict::RuntimeError => notes.extend(sanitizer_hint(engine, trial)),
        Verdict::TimeLimit if engine.judge.program().is_slow_language => {
            let message = "Some judges give this language more time. --time-limit sets yours.";
            notes.push(Note::new("time-limit", message));
        }
        _ => {}
    }
    notes
}

fn crash_site(engine: &Engine, trial: &Trial) -> Option<Note> {
    let report = engine.judge.program().in_users_terms(&trial.run.stderr);
    crate::verdict::exception(&report)?;
    let line = engine
        .judge
        .program()
        .source
        .as_ref()?
        .line_blamed_by(&report)?;
    Some(Note::new("source-line", format!("It happens on {line}.")))
}

fn sanitizer_hint(engine: &Engine, trial: &Trial) -> Option<Note> {
    let program = engine.judge.program();
    let is_c = program.language?.is_c_or_cpp();
    let is_signal = matches!(trial.run.end, crate::exec::End::Crashed(_));
    let message = "Add --sanitize to the command below to see the source line.";
    (is_c && is_signal && !program.is_sanitized).then(|| Note::new("try-sanitize", message))
}

fn extra_output(trial: &Trial) -> Option<Note> {
    let message = "The right answer is there, with other output around it. Remove any debug \
                   printing, or send it to standard error.";
    compare::has_extra_output(trial.expected.as_ref()?.as_bytes(), &trial.run.stdout)
        .then(|| Note::new("extra-output", message))
}

fn ignores_input(engine: &Engine, failed: &Trial, seed: u64) -> Option<Note> {
    let (generator, start) = (engine.problem.generator(None).ok()?, Instant::now());
    let output = String::from_utf8_lossy(&failed.run.stdout);
    let reads_file = |note: &Note| note.code == READS_FILE;
    if output.trim().is_empty() || engine.judge.program().notes.iter().any(reads_file) {
        return None;
    }
    let (mut answers, mut inputs) = (HashSet::new(), HashSet::new());
    for probe in (0..CONSTANT_PROBES).take_while(|_| start.elapsed() < PROBE_TIME) {
        let number = probe * 3;
        let input = (generator.make)(CaseId { seed, number }, engine.stop).ok()?;
        let trial = engine
            .judge
            .trial(&input, Request::QUICK, engine.stop)
            .ok()?;
        if trial.run.stdout != failed.run.stdout {
            return None;
        }
        answers.extend(trial.expected);
        inputs.insert(trial.text);
    }
    let source = engine.judge.program().source.as_ref();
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

fn cause(engine: &Engine, failing: [&AnyInput; 2], seed: u64) -> Option<Note> {
    let start = Instant::now();
    let request = Request {
        against: Against::Nothing,
        ..Request::QUICK
    };
    let observe = |input: &AnyInput| {
        (start.elapsed() < PROBE_TIME).then_some(())?;
        let trial = engine.judge.trial(input, request, engine.stop).ok()?;
        match trial.verdict() {
            Verdict::Accepted => Outcome::of_output(str::from_utf8(&trial.run.stdout).ok()?),
            Verdict::RuntimeError => Some(Outcome::Crashes),
            _ => Some(Outcome::Hangs),
        }
    };
    let failing = failing.map(AnyInput::clone);
    let cause = likely_cause(engine.problem, &failing, seed, &observe)?;
    Some(Note::new("likely-cause", cause.message))
}
