//! A failure's input, outputs and story, and where it came from.

use anstyle::Style;

use super::excerpt::excerpt;
use super::wrapped;
use crate::draw;
use crate::engine::Failure;
use crate::report::console::{self, BAD, BOLD, DIM, GOOD, paint};
use crate::text::{count, printable};
use crate::verdict::Verdict;

/// The largest board fits.
const INPUT_LINES: usize = 24;
const OUTPUT_LINES: usize = 9;
const ERROR_LINES: usize = 15;

pub fn evidence(failure: &Failure, with_story: bool) -> String {
    let size = paint(DIM, format!("({}{})", failure.summary, smallness(failure)));
    let mut text = format!("\n{} {size}\n", paint(BOLD, "Input"));
    text += &excerpt(&failure.input, INPUT_LINES);
    if let Some(expected) = &failure.expected {
        text += &output("Expected", GOOD, expected);
    }
    if failure.verdict == Verdict::WrongAnswer || !failure.actual.trim().is_empty() {
        text += &output("Actual", BAD, &failure.actual);
    }
    if !failure.stderr.trim().is_empty() {
        text += &format!("{}\n", paint(BOLD, "Standard error"));
        text += &excerpt(&failure.stderr, ERROR_LINES);
    }
    let is_telling = with_story && failure.verdict == Verdict::WrongAnswer;
    if let Some(story) = failure.story.as_ref().filter(|_| is_telling) {
        let story = draw::terminal::brief(story, console::width() - 2);
        text += &format!(
            "\n{}\n{}",
            paint(BOLD, "Why"),
            textwrap::indent(&story, "  ")
        );
    }
    text
}

fn smallness(failure: &Failure) -> &'static str {
    match failure.shrinking {
        shrinking if !shrinking.was_tried => "",
        shrinking if shrinking.is_minimal => "; minimal",
        shrinking if shrinking.was_cut_short => "; smallest found before shrinking was cut short",
        _ => "; smallest found",
    }
}

fn output(label: &str, style: Style, text: &str) -> String {
    let (label, line) = (paint(BOLD, format!("{label:8}")), text.trim());
    if line.is_empty() {
        format!("{label}  {}\n", paint(DIM, "(nothing)"))
    } else if line.len() <= 70 && !line.contains('\n') {
        format!("{label}  {}\n", paint(style, line))
    } else {
        format!("{label}\n{}", excerpt(text, OUTPUT_LINES))
    }
}

pub fn provenance(failure: &Failure, cases: u64) -> String {
    let mut found = match cases.saturating_sub(1) {
        0 => format!("on {}", failure.origin),
        passes => format!(
            "after {}, on {}",
            count(passes, "passing case"),
            failure.origin
        ),
    };
    if failure.input != failure.original_input {
        let runs = count(failure.shrinking.runs, "run");
        found += &format!(" ({}), then shrunk in {runs}", failure.original_summary);
    }
    let row = |label: &str, text: &str| {
        format!("{} {}", paint(DIM, format!("{label:7}")), printable(text))
    };
    let mut text = format!("\n{}", wrapped(&row("Found", &found), "        "));
    if let Some(file) = &failure.file {
        text += &(row("Saved", &file.to_string_lossy()) + "\n");
    }
    if let Some(replay) = &failure.replay {
        text += &(row("Replay", replay) + "\n");
    }
    text
}
