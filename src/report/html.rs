use super::Report;
use super::file::ReportFile;
use crate::draw::html::{Counterexample, Evidence, page};
use crate::engine::{Event, Failure};
use crate::text::count;

pub struct Html(pub ReportFile);

impl Report for Html {
    fn send(&self, event: Event) -> anyhow::Result<()> {
        let Event::Ended(summary) = event else {
            return Ok(());
        };
        let headlines: Vec<_> = summary.results.iter().map(|it| it.headline()).collect();
        let results = summary.results.iter().zip(&headlines);
        let results = results.map(|(result, headline)| {
            let notes = result.notes.iter().map(|note| &note.message);
            let notes = notes
                .chain(&result.basis)
                .chain(&result.compiler_output)
                .chain(&result.error);
            Counterexample {
                program: &result.program,
                problem: &summary.problem,
                verdict: result.code(),
                headline,
                notes: notes.map(String::as_str).collect(),
                failure: result.failure.as_ref().map(evidence),
            }
        });
        match summary.results.is_empty() {
            true => Ok(()),
            false => self.0.write(&page(&results.collect::<Vec<_>>())),
        }
    }
}

fn evidence(failure: &Failure) -> Evidence<'_> {
    let parts = |side: usize| {
        let window = &failure.difference.as_ref()?[side];
        Some(window.parts.iter().map(String::as_str).collect())
    };
    Evidence {
        input: &failure.input,
        values: &failure.values,
        test: failure.test.as_ref().map(|test| test.sentence()),
        figures: &failure.figures,
        expected: parts(0).or_else(|| Some(vec![failure.expected.as_deref()?])),
        actual: parts(1).unwrap_or(vec![&failure.actual]),
        exchange: failure.exchange(),
        source: failure.source.as_deref(),
        suspects: Vec::from_iter(failure.suspects.iter().map(|it| (it.line, &*it.reason))),
        fix: failure.fix.as_ref().map(|fix| {
            let cases = count(fix.cases, "case");
            let basis = format!("It passed {cases}, which is evidence and no proof.");
            (&*fix.diff, basis)
        }),
        stderr: &failure.stderr,
        replay: failure.replay.as_deref().unwrap_or_default(),
        story: failure.story.as_ref(),
    }
}
