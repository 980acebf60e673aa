//! One self-contained page that steps through counterexamples.
//!
//! The page gets everything as JSON and sets it as text, so nothing a program prints is markup.

use std::collections::HashMap;

use serde_json::{Value, json};

use super::labelled;
use crate::problem::story::{Cell, Story};
use crate::text::{printable, shorten};

/// Browsers stall on longer texts, and nobody reads them.
const MOST_CHARACTERS: usize = 100_000;

/// One program's result.
#[derive(Debug, Clone)]
pub struct Counterexample<'a> {
    pub program: &'a str,
    pub problem: &'a str,
    pub verdict: &'a str,
    pub headline: &'a str,
    pub notes: Vec<&'a str>,
    /// `None` for a pass or a compile error.
    pub failure: Option<Evidence<'a>>,
}

#[derive(Debug, Clone)]
pub struct Evidence<'a> {
    pub input: &'a str,
    pub expected: Option<&'a str>,
    pub actual: &'a str,
    pub stderr: &'a str,
    pub replay: &'a str,
    /// `None` for a problem that cannot explain its answers.
    pub story: Option<&'a Story>,
}

pub fn page(results: &[Counterexample]) -> String {
    let results: Value = results.iter().map(result_data).collect();
    // The data goes in last, so that it is never searched for a placeholder. Without `<` it
    // cannot end its script element.
    include_str!("page.html")
        .replace("/*STYLE*/", include_str!("page.css"))
        .replace("/*SCRIPT*/", include_str!("page.js"))
        .replace("/*DATA*/", &results.to_string().replace('<', "\\u003c"))
}

fn shown(text: &str) -> String {
    printable(&shorten(text, MOST_CHARACTERS))
}

fn result_data(result: &Counterexample) -> Value {
    json!({
        "program": shown(result.program),
        "problem": shown(result.problem),
        "verdict": shown(result.verdict),
        "headline": shown(result.headline),
        "notes": result.notes.iter().map(|note| shown(note)).collect::<Value>(),
        "failure": result.failure.as_ref().map(|failure| json!({
            "input": shown(failure.input),
            "expected": failure.expected.map(shown),
            "actual": shown(failure.actual),
            "stderr": shown(failure.stderr),
            "replay": shown(failure.replay),
            "story": failure.story.map(story_data),
        })),
    })
}

/// Grids hold indexes into a list of distinct cells, which makes a long story ten times smaller.
fn story_data<'a>(story: &'a Story) -> Value {
    let mut cells = Vec::new();
    let mut indexes = HashMap::new();
    let mut index_of = |cell: &'a Cell| {
        *indexes
            .entry((&cell.text, cell.role as u8))
            .or_insert_with(|| {
                cells.push(cell);
                cells.len() - 1
            })
    };
    let steps: Vec<_> = labelled(story)
        .map(|it| {
            let grid: Vec<Vec<_>> = (it.step.grid.iter())
                .map(|row| row.iter().map(&mut index_of).collect())
                .collect();
            json!({
                "label": it.label,
                "caption": it.step.caption,
                "isDetail": it.step.is_detail,
                "grid": grid,
            })
        })
        .collect();
    json!({ "cells": cells, "steps": steps, "ending": story.ending, "legend": story.legend })
}
