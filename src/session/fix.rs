//! After a failure's report: looks for suspect lines and a fix, and saves the changed copy.

use std::path::{Path, PathBuf};
use std::time::Instant;

use sharkfuzz_base::files;
use sharkfuzz_base::note::Note;
use sharkfuzz_engine::fix::{Findings, FixRequest};
use sharkfuzz_engine::sources::{DEFAULT_CASES, Plan, Searches};
use sharkfuzz_engine::stress::{Engine, Event, Fix, ProgramResult, UndefinedBehaviour};
use sharkfuzz_runner::program::Rebuilder;

use super::FixSettings;
use super::program_test::ProgramTest;
use crate::tuning::FIX_CASES_FACTOR;

impl ProgramTest<'_> {
    /// Adds suspect lines and a fix to a failure, if they are wanted. `start` is when it was
    /// reported.
    pub fn explain(
        &self,
        engine: &Engine,
        result: &mut ProgramResult,
        finding: Option<&UndefinedBehaviour>,
        start: Instant,
    ) {
        let session = self.session;
        let Some(failure) = &result.failure else {
            return;
        };
        let Some(fixing) = self.wanted_fixing(result) else {
            return;
        };
        let interrupt = session.settings.interrupt.child();
        let program = engine.judge.program();
        let builder = Rebuilder::new(program, session.limits_of(program), interrupt.clone());
        let builder = match builder {
            _ if session.task.judging.interactor.is_some() => Err("the problem is interactive"),
            _ if session.task.tests.give_more_input() => Err("the tests have arguments or files"),
            builder => builder.ok_or("the program has no source"),
        };
        let builder = match builder {
            Ok(builder) => builder,
            Err(why) => return self.add_findings(Findings::not_possible(why), result),
        };
        if let Some(note) = builder.refusal() {
            self.events.send(Event::Noted(note));
            result.notes.push(note.clone());
        }
        let seed = self.seed.unwrap_or(0).wrapping_add(1);
        let plan = || {
            let mut plan = Plan::new(&session.task.problem, None, seed.wrapping_add(1))?;
            plan.searches = Searches::All;
            plan.cases = Some(DEFAULT_CASES.max(FIX_CASES_FACTOR * result.cases));
            session.stored().add_to(&mut plan)?;
            Ok(plan)
        };
        let fixing = FixRequest {
            engine: &Engine {
                stop: interrupt.stop(),
                ..*engine
            },
            oracle: self.oracle,
            builder: &builder,
            plan: &plan,
            search_time: result.search_time,
            inputs_to_find: result.distinct_cases,
            deadline: start + fixing.time,
            failure,
            finding,
            seed,
        };
        self.events.send(Event::Building(&result.program));
        let findings = fixing.explain();
        self.add_findings(findings, result);
    }

    fn add_findings(&self, findings: Findings, result: &mut ProgramResult) {
        let notes = (findings.fix.as_ref()).map_or(Vec::new(), |fix| fix.notes.clone());
        let fix = findings.fix.map(|fix| Fix {
            file: self.save_copy(&fix.name, &fix.bytes, result),
            diff: fix.diff,
            cases: fix.cases,
            tested_on: fix.tested_on,
        });
        if let Some(failure) = &mut result.failure {
            failure.explanation.fails_when = findings.fails_when;
            failure.explanation.suspects = findings.suspects;
            failure.explanation.fix = fix;
            failure.explanation.fix_search = Some(findings.search);
            self.events.send(Event::Explained(failure));
        }
        for note in notes {
            self.events.send(Event::Noted(&note));
            result.notes.push(note);
        }
    }

    fn wanted_fixing(&self, result: &ProgramResult) -> Option<FixSettings> {
        let settings = &self.session.settings;
        // The program may be right, so there may be nothing to mend.
        let is_in_doubt = result.doubt.is_some() || result.error.is_some();
        if is_in_doubt || settings.stop().was_interrupted() {
            return None;
        }
        let is_usual = self.is_alone && settings.expect != result.verdict;
        settings
            .fixing
            .filter(|fixing| fixing.is_chosen || is_usual)
    }

    /// Saves a fixed source. It keeps the file's name, which Java needs, in a folder named for its
    /// content.
    fn save_copy(&self, name: &str, bytes: &[u8], result: &mut ProgramResult) -> Option<PathBuf> {
        let folder = self.session.saved().folder("fixes");
        let path = (folder.join(&files::sha256_hex(bytes)[..8])).join(Path::new(name).file_name()?);
        let Err(error) = files::create(&path, bytes) else {
            return Some(path);
        };
        let message = format!("The fix was not saved: {error:#}. --out names another folder.");
        let note = Note::new("not-saved", message);
        self.events.send(Event::Noted(&note));
        result.notes.push(note);
        None
    }
}
