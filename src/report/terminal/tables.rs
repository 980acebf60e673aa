//! A line for each case of one program, or for each of several programs.

use super::verdict;
use crate::engine::{CaseResult, ProgramResult};
use crate::limits::{show_bytes, show_duration};
use crate::note::WEAK_PASS;
use crate::report::console::{BOLD, paint};
use crate::report::table::table;
use crate::text::{printable, thousands};

pub fn cases(cases: &[CaseResult]) -> String {
    let (run, left): (Vec<_>, Vec<_>) = cases.iter().partition(|case| case.verdict.is_some());
    let mut text = with_heading(
        &["Case", "Verdict", "Time", "Memory"],
        run.iter().map(|case| {
            vec![
                printable(&case.name),
                verdict(case.verdict),
                show_duration(case.time),
                show_bytes(case.memory),
            ]
        }),
    );
    if !left.is_empty() {
        text += &format!("{} more not run\n", thousands(left.len() as u64));
    }
    if cases.is_empty() {
        String::new()
    } else {
        text
    }
}

pub fn programs(results: &[ProgramResult]) -> String {
    if results.iter().any(|result| !result.case_results.is_empty()) {
        let heading = [
            "Program",
            "Verdict",
            "Passed",
            "Time",
            "Memory",
            "First failure",
        ];
        return with_heading(&heading, results.iter().map(judged));
    }
    let heading = ["Program", "Verdict", "Cases", "Failing input", "Notes"];
    // What weakens every pass is the command's doing, and says nothing of any one program.
    let is_weak = |result: &ProgramResult| result.notes.iter().any(|it| it.code == WEAK_PASS);
    let mut passes = results.iter().filter(|it| it.basis.is_some());
    let are_all_weak = results.iter().any(is_weak) && passes.all(is_weak);
    let table = with_heading(
        &heading,
        results.iter().map(|it| searched(it, are_all_weak)),
    );
    match are_all_weak {
        true => format!("{table}Every pass here has the note {WEAK_PASS}.\n"),
        false => table,
    }
}

fn searched(result: &ProgramResult, hides_weakness: bool) -> Vec<String> {
    let failure = result.failure.as_ref();
    let mut notes: Vec<_> = result.notes.iter().map(|note| &*note.code).collect();
    notes.retain(|code| !(hides_weakness && *code == WEAK_PASS));
    notes.dedup();
    vec![
        printable(&result.program),
        verdict(result.verdict),
        thousands(result.cases),
        failure.map(|it| printable(&it.summary)).unwrap_or_default(),
        notes.join(", "),
    ]
}

fn judged(result: &ProgramResult) -> Vec<String> {
    let cases = &result.case_results;
    let mut row = vec![printable(&result.program), verdict(result.verdict)];
    row.extend((!cases.is_empty()).then(|| format!("{}/{}", result.passed_cases(), cases.len())));
    row.extend(cases.iter().map(|case| case.time).max().map(show_duration));
    row.extend(cases.iter().map(|case| case.memory).max().map(show_bytes));
    row.extend(
        result
            .failure
            .as_ref()
            .map(|it| printable(&it.origin.to_string())),
    );
    row
}

fn with_heading(heading: &[&str], rows: impl Iterator<Item = Vec<String>>) -> String {
    let heading = heading.iter().map(|name| paint(BOLD, name)).collect();
    let rows: Vec<_> = std::iter::once(heading).chain(rows).collect();
    format!("\n{}", table(&rows))
}
