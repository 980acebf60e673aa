//! The search for a fix: build a batch of edits, screen them in order, and verify each that passes.
//!
//! The first edit that holds is offered. Their order goes by counts and never by the clock, so a
//! slower machine offers the same one, or says that time ran out.

mod rivals;

use std::cell::OnceCell;
use std::collections::BTreeSet;
use std::sync::{Arc, Mutex};

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::parallel::{self, first_hit, lock};
use sharkfuzz_edits::{Grammar, SourceEdit};
use sharkfuzz_runner::program::Joined;
use tracing::debug;

use super::candidates::Candidates;
use super::condition::fails_when;
use super::coverage::LineSpectrum;
use super::outcome::{Progress, Repaired};
use super::queue::{EditBatch, Queue};
use super::screen::{EditScreen, Screened};
use super::suite::{SmallInputs, Suite};
use super::verify::{Verification, verify};
use super::{FixRequest, warnings};
use crate::judge::Subject;
use crate::mutants::{Mutants, Timeouts};
use crate::stress::{Event, may_be_another_answer};
use crate::tuning::fix::{EDITS_BEFORE_GUESSES, LINES_WITH_GUESSES, MOST_RETRIED, TESTS_OF_A_SIDE};

struct RepairSearch<'a, 'p> {
    fixing: &'a FixRequest<'a>,
    files: &'a Joined,
    grammar: Grammar,
    /// The edits for the suspect lines, once those are known.
    guesses: &'a OnceCell<Vec<SourceEdit>>,
    suite: Suite,
    queue: Queue<'a>,
    progress: &'p mut Progress,
    /// The edits that were given up for their time, by their builds.
    timed_out: Vec<(Arc<EditScreen<'a>>, Vec<&'a SourceEdit>)>,
}

pub fn search(
    fixing: &FixRequest,
    files: &Joined,
    progress: &mut Progress,
) -> Result<Repaired, Abort> {
    let FixRequest {
        engine, failure, ..
    } = fixing;
    engine
        .events
        .send(Event::Fixing("looking for suspect lines"));
    let obstacle = obstacle(fixing);
    let grammar = fixing.grammar().unwrap_or(Grammar::C);
    let candidates = Candidates {
        fixing,
        files,
        grammar,
    };
    let edits = match obstacle {
        None => candidates.usual(),
        Some(_) => Vec::new(),
    };
    let (mut guards, guesses) = (Vec::new(), OnceCell::new());
    let mut queue = Queue::new(&edits, grammar, fixing);
    progress.clues.add_priors(&files.text, queue.priors());
    if failure.is_flaky && fixing.finding.is_none() {
        queue.keep_only_causes_of_chance();
    }
    queue.rank(&progress.clues, &Default::default());
    let mut batch = queue.next();
    let mut built = Ok(Vec::new());
    let mut suite = Ok(Suite::default());
    parallel::join([
        &mut || {
            built = (batch.take()).map_or(Ok(Vec::new()), |first| build(fixing, grammar, first))
        },
        &mut || {
            let mut inputs = SmallInputs::new(engine, failure, fixing.seed, fixing.time_left());
            suite = Suite::gather(&mut inputs);
            // Too few runs of a slow program would fit in to test a condition.
            if let (Ok(suite), false) = (&mut suite, failure.is_flaky)
                && (!suite.was_cut_short || suite.tests.len() >= 2 * TESTS_OF_A_SIDE)
            {
                progress.fails_when = fails_when(&mut inputs, suite);
            }
        },
    ]);
    if let (Some(fails_when), None) = (&progress.fails_when, obstacle) {
        guards = candidates.guards(fails_when);
    }
    // They come after the first batch, since mending the cause is better than a case of its own.
    queue.add(&guards);
    let mut repair = RepairSearch {
        fixing,
        files,
        grammar,
        guesses: &guesses,
        suite: suite?,
        queue,
        progress,
        timed_out: Vec::new(),
    };
    let repaired = repair.run(built?)?;
    Ok(obstacle.map_or(repaired, Repaired::NotPossible))
}

/// Why no edit can be tried, if that is so.
fn obstacle(fixing: &FixRequest) -> Option<&'static str> {
    if fixing.grammar().is_none() {
        Some("only C, C++, Java and Python are edited")
    } else if fixing.failure.answer().is_none() && !fixing.oracle.checks_alone() {
        // An edit that merely ends sooner would pass.
        Some("there is no answer to hold an edit to")
    } else if fixing.builder.refusal().is_some() {
        Some("an edited copy might write to your files")
    } else {
        None
    }
}

fn build<'a>(
    fixing: &'a FixRequest,
    grammar: Grammar,
    batch: EditBatch<'a>,
) -> Result<Vec<Arc<EditScreen<'a>>>, Abort> {
    let builds = match batch {
        EditBatch::Schema(edits) => vec![Mutants::in_schema(
            fixing.builder,
            fixing.oracle,
            grammar,
            edits,
        )],
        EditBatch::Alone(edits) => parallel::map_with(fixing.engine.jobs, edits, |edit| {
            Mutants::alone(fixing.builder, fixing.oracle, edit)
        }),
    };
    let builds = builds.into_iter().filter_map(Result::transpose);
    builds
        .map(|built| Ok(EditScreen { mutants: built? }.into()))
        .collect()
}

impl<'a> RepairSearch<'a, '_> {
    fn run(&mut self, mut built: Vec<Arc<EditScreen<'a>>>) -> Result<Repaired, Abort> {
        let mut unreached = None;
        loop {
            for screen in &built {
                if let Some(ending) = self.try_build(screen)? {
                    return Ok(ending);
                }
            }
            let unreached = unreached.get_or_insert_with(|| self.add_costly_clues());
            self.queue.rank(&self.progress.clues, unreached);
            if self.progress.tried >= EDITS_BEFORE_GUESSES || !self.queue.has_next() {
                self.add_guesses(unreached);
            }
            match self.queue.next() {
                Some(batch) => built = build(self.fixing, self.grammar, batch)?,
                None => break,
            }
        }
        // Nearly all of these do hang. But on a busy machine the right edit may be among them.
        for (screen, mut edits) in std::mem::take(&mut self.timed_out) {
            edits.truncate(MOST_RETRIED);
            if let Some(ending) = self.try_edits(&screen, &edits, Timeouts::Retried)? {
                return Ok(ending);
            }
        }
        self.fixing.engine.stop.check()?;
        Ok(Repaired::NoFix)
    }

    /// Gives far more edits to the lines that are suspect by now, unless that has been done.
    fn add_guesses(&mut self, unreached: &BTreeSet<usize>) {
        if self.guesses.get().is_some() || self.progress.tried == 0 {
            return;
        }
        let candidates = Candidates {
            fixing: self.fixing,
            files: self.files,
            grammar: self.grammar,
        };
        let chances = self.progress.clues.likeliest(LINES_WITH_GUESSES);
        let lines = Vec::from_iter(chances.keys().copied());
        debug!(?chances, "guessing");
        let guesses = self.guesses.get_or_init(|| candidates.guesses(&lines));
        self.queue.add_guesses(guesses, &chances);
        self.queue.rank(&self.progress.clues, unreached);
    }

    /// Adds the clues that need builds, which most slips are mended without. Returns the lines that
    /// the counterexample does not reach.
    fn add_costly_clues(&mut self) -> BTreeSet<usize> {
        let FixRequest {
            engine, builder, ..
        } = self.fixing;
        let clues = &mut self.progress.clues;
        engine.judge.start_observer(Subject::Program);
        if builder.language.is_c_or_cpp() {
            warnings::add(builder, clues);
        }
        if self.queue.may_overflow() {
            clues.add_overflows(self.fixing, self.files);
        }
        let coverage = LineSpectrum::of(engine, &self.suite).unwrap_or_default();
        coverage.add_to(clues);
        coverage.unreached
    }

    fn try_build(&mut self, screen: &Arc<EditScreen<'a>>) -> Result<Option<Repaired>, Abort> {
        if !screen.shows_failure(&self.suite, self.fixing.engine.stop)? {
            debug!("the schema hides the failure");
            self.queue.give_up_schemas(&screen.mutants.edits);
            if self.fixing.finding.is_none() {
                self.queue.keep_only_causes_of_chance();
            }
            return Ok(None);
        }
        self.try_edits(screen, &screen.mutants.edits, Timeouts::Believed)
    }

    /// Returns how the search ends, if one of these edits ends it.
    fn try_edits(
        &mut self,
        screen: &Arc<EditScreen<'a>>,
        mut edits: &[&'a SourceEdit],
        timeouts: Timeouts,
    ) -> Result<Option<Repaired>, Abort> {
        while let Some(place) = self.first_passing(screen, edits, timeouts)? {
            let edit = edits[place];
            edits = &edits[place + 1..];
            if self.has_better_rival(edit, screen, edits)? {
                continue;
            }
            let removal = self.removal_in_place_of(edit, screen, edits)?;
            for candidate in removal.into_iter().chain([edit]) {
                let ending = self.verify(candidate, screen)?;
                if let Some(Repaired::Fix(fix)) = &ending {
                    self.look_for_other_places(screen, edits, &fix.lines);
                }
                if ending.is_some() {
                    return Ok(ending);
                }
            }
        }
        Ok(None)
    }

    /// Screens edits up to the first that passes the whole suite, and returns its place.
    fn first_passing(
        &mut self,
        screen: &Arc<EditScreen<'a>>,
        edits: &[&'a SourceEdit],
        timeouts: Timeouts,
    ) -> Result<Option<usize>, Abort> {
        let engine = self.fixing.engine;
        engine.events.send(Event::Fixing("trying small edits"));
        let results = Mutex::new(Vec::new());
        let numbered = edits.iter().enumerate();
        let hit = first_hit(numbered, engine.jobs, engine.stop, |(place, edit), stop| {
            let screened = match screen.score(edit, &self.suite, timeouts, stop) {
                Ok(screened) => screened,
                Err(abort) => return Some(Err(abort)),
            };
            let passes = matches!(screened, Screened::Mends(score) if score.is_perfect());
            lock(&results).push((place, screened));
            passes.then_some(Ok(place))
        });
        // Other jobs may have gone past the hit, and how far depends on the machine.
        let mut results = std::mem::take(&mut *lock(&results));
        results.retain(|(place, _)| hit.as_ref().is_none_or(|(last, _)| *place as u64 <= *last));
        results.sort_by_key(|(place, _)| *place);
        let mut timed_out = Vec::new();
        for (place, screened) in &results {
            match screened {
                // Guesses are made for the suspect lines alone, so a near miss says nothing new.
                Screened::Mends(score) if edits[*place].is_guess && !score.is_perfect() => {}
                Screened::Mends(score) => self.progress.clues.add_score(edits[*place], *score),
                Screened::TimedOut => timed_out.push(edits[*place]),
                Screened::Fails => {}
            }
        }
        if timeouts == Timeouts::Believed {
            self.progress.tried += results.len();
            self.timed_out.push((screen.clone(), timed_out));
        }
        hit.map(|(_, place)| place).transpose()
    }

    fn verify(
        &mut self,
        edit: &SourceEdit,
        screen: &EditScreen,
    ) -> Result<Option<Repaired>, Abort> {
        let engine = self.fixing.engine;
        engine.events.send(Event::Fixing("testing a fix"));
        self.progress.on_trial = Some(edit.summary.clone());
        let mutants = &screen.mutants;
        let built = (!mutants.has_schema()).then_some(&mutants.runnable);
        let why = match verify(self.fixing, self.files, &self.suite, edit, built)? {
            Verification::Passed(fix) => return Ok(Some(Repaired::Fix(fix))),
            Verification::OutOfTime => return Ok(Some(Repaired::OutOfTime)),
            Verification::Unproven(why) => why.to_owned(),
            Verification::TooNarrow(input) => {
                self.progress.too_narrow_for.get_or_insert(input);
                "the generator's values are too narrow to tell".into()
            }
            Verification::Failed(trial) => {
                let size = engine.problem.format.summary(&trial.input);
                let mut faults = trial.fault.iter();
                let why = match faults.any(|fault| may_be_another_answer(engine.problem, fault)) {
                    true => format!("only a checker can judge it on another one ({size})"),
                    false => format!("gets {} on another one ({size})", trial.verdict()),
                };
                self.suite.learn(engine, *trial)?;
                why
            }
        };
        debug!(edit.line, edit.summary, why, "an edit is not offered");
        self.progress.on_trial = None;
        (self.progress.withheld).get_or_insert((edit.summary.clone(), why));
        Ok(None)
    }
}
