//! Says what a pass rests on, and refuses one that rests on nothing.

use std::time::Instant;

use anyhow::bail;

use super::tally::{Inputs, Tally};
use super::undefined::Sample;
use super::{Engine, ProgramResult};
use crate::judge::Trial;
use crate::note::{NO_MAIN, Note, WEAK_PASS};
use crate::problem::Extent;
use crate::search::{CASES_TO_REACH_LIMITS, Outcome, Plan, Searches, Shard};
use crate::text::{count, thousands};
use crate::verdict::Verdict;

/// Fewer different inputs are little: where the user set their number, and where time ran out.
const FEW: u64 = 30;
const FEW_IN_TIME: u64 = 100;
/// A description that repeats each input this often on average has no others to give.
const REPEATS_OF_ALL_INPUTS: u64 = 5;
const QUICK_BYTES: usize = 4096;
const MOST_EXTENTS_SHOWN: usize = 4;

/// A search, or a run of fixed cases, in which nothing failed.
pub struct Pass<'a> {
    pub tally: Tally,
    /// `None` where the user chose the inputs.
    pub plan: Option<&'a Plan>,
    pub ran_out_of_time: bool,
    pub kept: Kept,
    pub start: Instant,
    /// Run-time checks have had a turn during the search.
    pub was_checked_early: bool,
}

/// The cases that are tried again afterwards.
#[derive(Default)]
pub struct Kept {
    pub sample: Sample,
    /// For trying the checker: the longest compared case that is still quick, and has output.
    example: Option<Trial>,
}

impl Kept {
    pub fn offer(&mut self, trial: &Trial, outcome: &Outcome) {
        self.sample.offer(trial, outcome);
        let rank = |bytes: usize| (bytes <= QUICK_BYTES).then_some(bytes);
        let is_better = |kept: &Trial| rank(outcome.bytes) > rank(kept.text.len());
        if outcome.was_compared && outcome.has_output && self.example.as_ref().is_none_or(is_better)
        {
            self.example = Some(trial.clone());
        }
    }
}

impl<'a> Pass<'a> {
    pub fn new(plan: Option<&'a Plan>) -> Self {
        Pass {
            tally: Tally::default(),
            plan,
            ran_out_of_time: false,
            kept: Kept::default(),
            start: Instant::now(),
            was_checked_early: false,
        }
    }

    pub fn conclude(&self, engine: &Engine, result: &mut ProgramResult) -> anyhow::Result<()> {
        self.ensure_meaning(engine)?;
        let mut doubts = Vec::from_iter(self.doubt_of_outputs(engine)?);
        let is_whole = result.was_exhaustive && self.tally.compared.cases == self.tally.run.cases;
        let plan = self.plan.filter(|_| !is_whole);
        // Worst cases alone are few by design.
        let varied = plan.filter(|plan| plan.searches != Searches::Worst);
        doubts.extend(varied.and_then(|plan| self.doubt_of_inputs(plan)));
        doubts.extend(plan.and_then(|plan| self.doubt_of_sizes(plan)));
        if !doubts.is_empty() {
            result
                .notes
                .insert(0, Note::new(WEAK_PASS, doubts.join(" ")));
        }
        result.notes.extend(self.slow_reference(engine));
        result.basis = Some(self.basis() + &reach(result));
        result.verdict = Some(Verdict::Accepted);
        self.check_at_end(engine, result);
        Ok(())
    }

    fn ensure_meaning(&self, engine: &Engine) -> anyhow::Result<()> {
        let (Tally { run, compared, .. }, judge) = (&self.tally, engine.judge);
        let format = &engine.problem.format;
        if run.cases == 0 && self.plan.is_some_and(|plan| plan.shard == Shard::WHOLE) {
            bail!("no case was run: none of the problem's tests and generators can be used");
        } else if run.cases == 0 {
            bail!("no case was run: this shard has none");
        } else if let (0, Some(input)) = (compared.cases, judge.budget().too_slow_at()) {
            let what = format!(
                "runs out of time or memory even at {}, so no answer was checked",
                format.summary(&input)
            );
            return Err(judge.blame_reference(&what, &format.print(&input)));
        } else if !self.tally.has_output && compared.cases > 1 {
            let program = judge.program();
            let own = program.notes.iter().find(|note| note.code == NO_MAIN);
            let name = program.source.as_ref().map_or("The program", |it| &it.name);
            let own = own.map(|note| format!("\n{name}: {}", note.message));
            let what = format!(
                "printed nothing on every input, and so did the program. Both must read standard \
                 input and print their answer.{}",
                own.unwrap_or_default()
            );
            return Err(judge.blame_reference(&what, ""));
        }
        Ok(())
    }

    fn basis(&self) -> String {
        let Tally { run, compared, .. } = &self.tally;
        let unchecked = count(run.cases - compared.cases, "case");
        let (some, all) = (described(compared), described(run));
        match compared.cases {
            0 => format!("Ran {all}, for crashes, time and memory alone."),
            cases if cases == run.cases => format!("Compared {some}."),
            _ => format!(
                "Compared {some}. Checked {unchecked} for crashes, time and memory alone, {}.",
                sizes(run)
            ),
        }
    }

    fn doubt_of_outputs(&self, engine: &Engine) -> anyhow::Result<Option<String>> {
        let accepts_anything = |example| engine.judge.accepts_anything(example, engine.stop);
        let doubt = if self.tally.compared.cases == 0 {
            "No output was checked, so a wrong answer would pass. Add a reference or a checker."
        } else if !self.tally.has_output {
            "The right output is empty, and the program printed nothing."
        } else if self
            .kept
            .example
            .as_ref()
            .map_or(Ok(false), accepts_anything)?
        {
            "The checker accepts anything: it also exits with 0 on outputs that were spoilt on \
             purpose. Make it exit with 1 on a wrong answer."
        } else {
            return Ok(None);
        };
        Ok(Some(doubt.into()))
    }

    fn doubt_of_inputs(&self, plan: &Plan) -> Option<String> {
        let Tally { run, generated, .. } = &self.tally;
        let checked = Some(&self.tally.compared)
            .filter(|it| it.cases > 0)
            .unwrap_or(run);
        let (made, different) = (generated.cases, generated.distinct());
        let is_repetitive = (different < FEW_IN_TIME && 2 * different <= made)
            || (different < 10 * FEW_IN_TIME && 100 * different <= made);
        let stored = plan.stored_cases();
        let few = if self.ran_out_of_time {
            FEW_IN_TIME
        } else {
            FEW
        };
        let only = count(checked.distinct(), "different input");
        Some(if !plan.tests.is_empty() && made == 0 {
            "Only the package's stored tests were run. --generator or --describe gives new inputs."
                .into()
        } else if self.ran_out_of_time && run.cases < stored {
            format!(
                "Time ran out after {} of the {}, before any new case. Give it more with --time, \
                 or use --cases.",
                thousands(run.cases),
                count(stored, "stored case")
            )
        } else if plan.generator.is_users && made > 1 && is_repetitive {
            format!(
                "The generator repeats itself: {} gave only {}. Make it seed its randomness with \
                 its argument, and widen its ranges.",
                count(made, "run"),
                count(different, "different input")
            )
        } else if checked.distinct() < few && 2 * checked.cases < run.cases {
            format!(
                "The reference answered only {only}. Use a quicker one, or smaller inputs (--set)."
            )
        } else if checked.distinct() < few && made < REPEATS_OF_ALL_INPUTS * different.max(1) {
            let flag = if self.ran_out_of_time {
                "--time"
            } else {
                "--cases"
            };
            format!("It rests on only {only}. Allow more with {flag}.")
        } else {
            return None;
        })
    }

    fn doubt_of_sizes(&self, plan: &Plan) -> Option<String> {
        let Tally { run, undrawn, .. } = &self.tally;
        let short_of = |share: f64| {
            let is_short = |it: &&Extent| (it.value as f64) < share * it.limit as f64;
            let short: Vec<_> = run.extents.iter().filter(is_short).collect();
            (!short.is_empty()).then(|| listed(short))
        };
        let advice = "State its rules in the description, or add a `generator` that keeps them.";
        let rejects_large = *undrawn > 0 || plan.longest_rejected() > run.longest / 2 * 3;
        let in_bytes = || {
            run.extents
                .is_empty()
                .then(|| count(run.longest as u64, "byte"))
        };
        if let Some(sizes) = short_of(0.9).or_else(in_bytes).filter(|_| rejects_large) {
            return Some(format!(
                "The validator rejected the larger inputs, so they went only up to {sizes}. {advice}"
            ));
        } else if *undrawn > 0 {
            let cases = count(*undrawn, "case");
            return Some(format!(
                "The validator rejected every draw for {cases}. {advice}"
            ));
        }
        let advice = match (plan.generator.is_users, plan.generator.at_limits) {
            (true, _) => "--strategy mix draws larger ones from the description.",
            (_, Some(_)) if run.cases < CASES_TO_REACH_LIMITS => {
                "Allow more cases, or try --strategy largest."
            }
            _ => return None,
        };
        Some(format!(
            "The inputs went only up to {}. {advice}",
            short_of(0.5)?
        ))
    }

    fn slow_reference(&self, engine: &Engine) -> Option<Note> {
        let Tally { run, compared, .. } = &self.tally;
        let timeout = engine.judge.budget().too_slow_at();
        let is_limited = timeout.is_some() || compared.longest < run.longest;
        let timeout = timeout.map(|it| format!(" at {}", engine.problem.format.summary(&it)));
        let sanitize = match engine.judge.program().language {
            Some(language) if language.can_sanitize => {
                " An overflow there shows only under run-time checks: --sanitize puts every case \
                 through them."
            }
            _ => "",
        };
        let message = format!(
            "Answers were compared only {}, since the reference is too slow{}. Larger inputs were \
             checked for crashes, time and memory alone.{sanitize}",
            sizes(compared),
            timeout.unwrap_or_else(|| " to answer more in the time".into())
        );
        let has_gap = compared.cases > 0 && compared.cases < run.cases && is_limited;
        has_gap.then(|| Note::new("reference-too-slow", message))
    }
}

/// Sentences on how much of the inputs and of the program the search has covered.
fn reach(result: &ProgramResult) -> String {
    let whole = result
        .was_exhaustive
        .then_some(" The description allows no other input.");
    let lines = result.coverage.as_ref().map(|it| format!(" {it}"));
    whole.unwrap_or_default().to_owned() + &lines.unwrap_or_default()
}

/// `1,000 different inputs, up to n = 20 of 20`
fn described(inputs: &Inputs) -> String {
    let about = if inputs.is_estimated() { "about " } else { "" };
    let different = count(inputs.distinct(), "different input");
    format!("{about}{different}, {}", sizes(inputs))
}

fn sizes(inputs: &Inputs) -> String {
    match inputs.extents.is_empty() {
        true => format!("up to {}", count(inputs.longest as u64, "byte")),
        false => format!("up to {}", listed(&inputs.extents)),
    }
}

fn listed<'a>(extents: impl IntoIterator<Item = &'a Extent>) -> String {
    let shown = |Extent { name, value, limit }: &Extent| {
        format!("{name} = {} of {}", thousands(*value), thousands(*limit))
    };
    let all = extents.into_iter().take(MOST_EXTENTS_SHOWN).map(shown);
    all.collect::<Vec<_>>().join(", ")
}
