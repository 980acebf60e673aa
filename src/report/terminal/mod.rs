//! The report for people: about a screen for each failure, and a table for several programs.

mod excerpt;
mod failure;

use std::sync::OnceLock;

use anstyle::Style;

use super::console::{self, BAD, BOLD, DIM, GOOD, NOTABLE, paint};
use super::{Report, table::table};
use crate::engine::{Event, ProgramResult, Slowest};
use crate::limits::show_duration;
use crate::text::{printable, thousands};
use crate::verdict::Verdict;
use excerpt::excerpt;

#[derive(Default)]
pub struct Terminal {
    /// Stories are left out for several programs, to keep each result short.
    tells_stories: OnceLock<bool>,
}

impl Report for Terminal {
    fn send(&self, event: Event) -> anyhow::Result<()> {
        let text = match event {
            Event::Started {
                problem,
                seed,
                programs,
            } => {
                self.tells_stories.get_or_init(|| programs == 1);
                let seed = seed
                    .map(|seed| format!(", seed {seed}"))
                    .unwrap_or_default();
                paint(DIM, format!("{problem}{seed}")) + "\n"
            }
            Event::Finished(result) => self.result(result),
            Event::Ended(summary) if summary.results.len() > 1 => overview(&summary.results),
            _ => return Ok(()),
        };
        // A full disk must not hide a failure.
        console::show(&text)
            .map(drop)
            .inspect_err(|_| console::aside(&text))
    }
}

impl Terminal {
    fn result(&self, result: &ProgramResult) -> String {
        let (program, headline) = (paint(BOLD, &result.program), printable(&result.headline()));
        let mut text = format!("\n{} {program} {headline}\n", verdict(result));
        if let Some(output) = &result.compiler_output {
            text += &format!("\n{}", excerpt(output, 40));
        }
        if let Some(failure) = &result.failure {
            text += &failure::evidence(failure, self.tells_stories.get() == Some(&true));
        } else if result.verdict == Some(Verdict::Accepted) {
            text += &pace(result);
        }
        if !result.notes.is_empty() {
            text.push('\n');
        }
        for note in &result.notes {
            let label = paint(NOTABLE, format!("{}:", note.code));
            text += &wrapped(&format!("{label} {}", printable(&note.message)), "  ");
        }
        if let Some(failure) = &result.failure {
            text += &failure::provenance(failure, result.cases);
        }
        text
    }
}

fn verdict(result: &ProgramResult) -> String {
    let style = match result.verdict {
        Some(Verdict::Accepted) => GOOD,
        Some(_) => BAD,
        None => NOTABLE,
    };
    paint(style, result.code())
}

fn pace(result: &ProgramResult) -> String {
    let execution = if result.was_warm { "warm" } else { "cold" };
    let mut text = format!("Took {} ({execution}).", show_duration(result.search_time));
    if let Some(Slowest {
        time,
        limit,
        origin,
        summary,
    }) = &result.slowest
    {
        let share = time.div_duration_f64(*limit) * 100.0;
        let share = if share < 1.0 {
            "under 1".into()
        } else {
            format!("{share:.0}")
        };
        let (time, limit) = (show_duration(*time), show_duration(*limit));
        text +=
            &format!(" Slowest: {time}, {share}% of the {limit} limit, on {origin} ({summary}).");
    }
    wrapped(&format!("   {}", printable(&text)), "   ")
}

/// `indent` starts every line but the first.
fn wrapped(styled: &str, indent: &str) -> String {
    let options = textwrap::Options::new(console::width())
        .subsequent_indent(indent)
        .word_splitter(textwrap::WordSplitter::NoHyphenation)
        .break_words(false);
    textwrap::fill(styled, options) + "\n"
}

fn overview(results: &[ProgramResult]) -> String {
    let heading = ["Program", "Verdict", "Cases", "Failing input", "Notes"];
    let mut rows = vec![heading.map(|name| paint(BOLD, name)).to_vec()];
    rows.extend(results.iter().map(|result| {
        let failure = result.failure.as_ref();
        let mut notes: Vec<_> = result.notes.iter().map(|note| &*note.code).collect();
        notes.dedup();
        vec![
            paint(Style::new(), &result.program),
            verdict(result),
            thousands(result.cases),
            failure.map(|it| printable(&it.summary)).unwrap_or_default(),
            notes.join(", "),
        ]
    }));
    format!("\n{}", table(&rows))
}
