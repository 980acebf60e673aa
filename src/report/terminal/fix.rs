//! When a program fails, its suspect lines, and its tested fix.

use anstyle::Style;
use sharkfuzz_base::text::{count, pattern, printable, shorten};
use sharkfuzz_engine::stress::{Failure, Fix, FixOutcome, SuspectLine};

use crate::report::Detail;
use crate::report::console::{BAD, BOLD, DIM, GOOD, paint, wrapped};

const MOST_CHARACTERS: usize = 200;

/// The usual report counts a fix's cases only if they are fewer, and so little evidence.
const MANY_CASES: u64 = 100;

pub fn explanation(failure: &Failure, detail: Detail) -> String {
    let explanation = &failure.explanation;
    let mut parts = Vec::new();
    if let Some(fails_when) = &explanation.fails_when {
        let words = match detail {
            Detail::Usual => fails_when.in_brief(),
            Detail::Whole => fails_when.in_words(),
        };
        let label = paint(BOLD, "Fails when");
        parts.push(wrapped(&format!("{label} {}", printable(&words)), "  "));
    }
    let suspects = &explanation.suspects;
    match (&explanation.fix, detail) {
        // Its line is the first suspect.
        (Some(fix), Detail::Usual) => {
            parts.extend([short_fix(fix, suspects.first()), other_lines(suspects)])
        }
        (Some(fix), Detail::Whole) => {
            parts.extend([suspect_lines(suspects, detail), whole_fix(fix)])
        }
        (None, _) => parts.push(suspect_lines(suspects, detail)),
    }
    if let Some(search) = &explanation.fix_search
        && search.outcome != FixOutcome::Found
    {
        parts.push(wrapped(&printable(&search.message), "  "));
    }
    parts.retain(|part| !part.is_empty());
    match detail {
        _ if parts.is_empty() => String::new(),
        Detail::Usual => format!("\n{}", parts.concat()),
        Detail::Whole => format!("\n{}", parts.join("\n")),
    }
}

fn suspect_lines(suspects: &[SuspectLine], detail: Detail) -> String {
    let widths = suspects.iter().filter(|suspect| !suspect.is_in_library);
    let width = widths
        .map(|suspect| place(suspect).len())
        .max()
        .unwrap_or(1);
    let indent = " ".repeat(width + 5);
    let mut text = String::new();
    if !suspects.is_empty() {
        text += &format!("{}\n", paint(BOLD, "Suspect lines"));
    }
    for (rank, suspect) in suspects.iter().enumerate() {
        let code = paint(BOLD, shorten(&suspect.code, MOST_CHARACTERS));
        let place = paint(DIM, format!("{:>width$} |", place(suspect)));
        text += &format!("  {place} {code}\n");
        if rank == 0 || detail == Detail::Whole {
            text += &wrapped(&format!("{indent}{}", printable(&suspect.reason)), &indent);
        }
    }
    text
}

/// The suspects that a fix leaves as they are. It may only make up for a slip on one of those.
fn other_lines(suspects: &[SuspectLine]) -> String {
    let others = suspects.iter().filter(|suspect| !suspect.is_changed_by_fix);
    match Vec::from_iter(others.map(place)).join(" or ") {
        places if places.is_empty() => places,
        places => format!(
            "  {}\n",
            paint(DIM, format!("The slip itself may be on line {places}."))
        ),
    }
}

fn place(suspect: &SuspectLine) -> String {
    match suspect.is_in_library {
        true => format!("{}:{}", printable(&suspect.file), suspect.line),
        false => suspect.line.to_string(),
    }
}

/// Only the changed lines, with their numbers.
fn short_fix(fix: &Fix, mended: Option<&SuspectLine>) -> String {
    let title = match mended.filter(|line| line.is_in_library) {
        Some(line) => format!("Tested fix of {}", line.file),
        None => "Tested fix".into(),
    };
    let search = match fix.cases {
        MANY_CASES.. => "a new search".into(),
        few => count(few, "case"),
    };
    let basis = paint(DIM, format!("(passed {search}, {})", fix.tested_on));
    let mut text = wrapped(&format!("{} {basis}", paint(BOLD, title)), "  ");
    let changes = changed_lines(&fix.diff);
    let widths = changes.iter().map(|line| line.number.to_string().len());
    let width = widths.max().unwrap_or(1);
    let code = Vec::from_iter(changes.iter().map(|line| line.code)).join("\n");
    for (line, code) in changes.iter().zip(textwrap::dedent(&code).lines()) {
        let number = paint(DIM, format!("{:>width$}", line.number));
        let code = paint(style_of(line.sign), format!("{} {code}", line.sign));
        text += &format!("  {number} {code}\n");
    }
    text
}

#[derive(Debug, Clone, Copy, PartialEq)]
struct DiffLine<'a> {
    /// The line's number in the file as it is. An added line has that of the place where it goes.
    number: usize,
    sign: char,
    code: &'a str,
}

/// The removed and added lines of a unified diff. Lines that replace none come with the one before.
fn changed_lines(diff: &str) -> Vec<DiffLine<'_>> {
    let mut changes = Vec::new();
    let mut unchanged = None;
    let (mut old, mut new) = (0, 0);
    for text in diff.lines().skip_while(|line| !line.starts_with("@@")) {
        if let Some(start) = pattern!(r"^@@ -(\d+)").captures(text) {
            old = start[1].parse().unwrap_or(0);
            new = old;
        }
        let Some((sign, code)) = text.split_at_checked(1) else {
            continue;
        };
        let line = |number, sign| DiffLine { number, sign, code };
        match sign {
            " " => {
                unchanged = Some(line(old, ' '));
                old += 1;
                new = old;
            }
            "-" => {
                unchanged = None;
                changes.push(line(old, '-'));
                old += 1;
            }
            "+" => {
                changes.extend(unchanged.take());
                changes.push(line(new, '+'));
                new += 1;
            }
            _ => {}
        }
    }
    changes
}

fn whole_fix(fix: &Fix) -> String {
    let basis = paint(DIM, format!("(passed {})", fix.basis()));
    let mut text = wrapped(&format!("{} {basis}", paint(BOLD, "Tested fix")), "  ");
    for line in fix.diff.lines().skip_while(|line| !line.starts_with("@@")) {
        let sign = line.chars().next().unwrap_or(' ');
        text += &format!("  {}\n", paint(style_of(sign), line));
    }
    if let Some(file) = &fix.file {
        let file = printable(&file.to_string_lossy());
        text += &format!("{} {file}\n", paint(DIM, "Copy   "));
    }
    text
}

fn style_of(sign: char) -> Style {
    match sign {
        '+' => GOOD,
        '-' => BAD,
        ' ' => Style::new(),
        _ => DIM,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn changed_lines_have_their_numbers_and_an_added_one_shows_its_place() {
        let diff = "--- a\n+++ a\n@@ -4,3 +4,3 @@\n a\n-b\n+B\n c\n@@ -20,2 +20,3 @@\n x\n+y\n z\n";
        let lines = changed_lines(diff).into_iter();
        let shown = lines.map(|line| format!("{}{}{}", line.number, line.sign, line.code));
        assert_eq!(Vec::from_iter(shown), ["5-b", "5+B", "20 x", "21+y"]);
    }
}
