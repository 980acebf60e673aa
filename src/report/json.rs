//! The one object that `--json` prints. Fields are only ever added.

use serde_json::{Value, json};

use super::{Report, console};
use crate::engine::{Event, Failure, ProgramResult};

const SCHEMA: u32 = 1;

/// Prints the fields of `object` after the schema's version.
pub fn print(object: Value) -> anyhow::Result<()> {
    let mut whole = serde_json::Map::from_iter([("schema".into(), SCHEMA.into())]);
    if let Value::Object(fields) = object {
        whole.extend(fields);
    }
    let mut text = String::new();
    for character in format!("{:#}\n", Value::Object(whole)).chars() {
        match character {
            // JSON allows these control characters unescaped, but a terminal obeys them.
            '\u{7f}'..='\u{9f}' => text += &format!("\\u{:04x}", character as u32),
            _ => text.push(character),
        }
    }
    // The GitHub Actions runner would obey this as a command. It can only stand in a string.
    console::emit(&text.replace("##[", "#\\u0023[")).map(drop)
}

pub(super) struct Json;

impl Report for Json {
    fn send(&self, event: Event) -> anyhow::Result<()> {
        let Event::Ended(summary) = event else {
            return Ok(());
        };
        print(json!({
            "problem": summary.problem,
            "seed": summary.seed,
            "results": summary.results.iter().map(result).collect::<Value>(),
            "interrupted": summary.was_interrupted,
            "error": summary.error,
        }))
    }
}

fn result(result: &ProgramResult) -> Value {
    json!({
        "program": result.program,
        "verdict": result.verdict,
        "cases": result.cases,
        "unchecked_cases": result.unchecked_cases,
        "search_seconds": result.search_time.as_secs_f64(),
        "execution": if result.was_warm { "warm" } else { "cold" },
        "notes": result.notes,
        "failure": result.failure.as_ref().map(failure),
        "slowest": result.slowest.as_ref().map(|slowest| json!({
            "seconds": slowest.time.as_secs_f64(),
            "limit_seconds": slowest.limit.as_secs_f64(),
            "origin": slowest.origin.to_string(),
            "summary": slowest.summary,
        })),
        "case_results": result.case_results.iter().map(|case| json!({
            "name": case.name,
            "verdict": case.verdict,
            "detail": case.detail,
            "seconds": case.time.as_secs_f64(),
            "memory_bytes": case.memory,
        })).collect::<Value>(),
        "compiler_output": result.compiler_output,
        "error": result.error,
    })
}

fn failure(failure: &Failure) -> Value {
    json!({
        "input": failure.input,
        "expected": failure.expected,
        "actual": failure.actual,
        "stderr": failure.stderr,
        "detail": failure.detail,
        "summary": failure.summary,
        "seconds": failure.time.as_secs_f64(),
        "memory_bytes": failure.memory,
        "origin": failure.origin.to_string(),
        "original_input": failure.original_input,
        "shrink_runs": failure.shrinking.runs,
        "minimal": failure.shrinking.is_minimal,
        "shrink_cut_short": failure.shrinking.was_cut_short,
        "file": failure.file.as_ref().map(|path| path.to_string_lossy()),
        "replay": failure.replay,
    })
}
