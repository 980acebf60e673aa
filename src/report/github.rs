//! Annotations and a job summary under GitHub Actions.

use std::fs::OpenOptions;
use std::io::Write;
use std::path::Path;

use anyhow::Context;

use super::{Report, console, terminal::account};
use crate::engine::{Event, ProgramResult, Summary};
use crate::files;
use crate::text::{printable, shorten};

/// GitHub drops a step's whole summary if it exceeds 1 MiB.
const MOST_SUMMARY_BYTES: usize = 500_000;
const MOST_ANNOTATION_CHARACTERS: usize = 3_000;

pub struct Github {
    /// The runner reads commands from standard error too.
    pub spares_stdout: bool,
}

impl Report for Github {
    fn send(&self, event: Event) -> anyhow::Result<()> {
        let Event::Ended(summary) = event else {
            return Ok(());
        };
        let commands = annotations(summary);
        match self.spares_stdout {
            true => drop(std::io::stderr().write_all(commands.as_bytes())),
            false => drop(console::emit(&commands)?),
        }
        let Some(path) = std::env::var_os("GITHUB_STEP_SUMMARY").filter(|it| !it.is_empty()) else {
            return Ok(());
        };
        // Other commands of the step write to the same file.
        let file = OpenOptions::new().create(true).append(true).open(&path);
        file.and_then(|mut file| file.write_all(markdown(summary).as_bytes()))
            .with_context(|| files::cannot_write(Path::new(&path)))
    }
}

fn annotations(summary: &Summary) -> String {
    let mut commands = String::new();
    for result in &summary.results {
        if let Some(complaint) = summary.complaint(result) {
            let title = property(&format!(
                "{} on {}: {complaint}",
                result.code(),
                summary.problem
            ));
            let suspect = result.failure.as_ref().and_then(|it| it.suspects.first());
            let line = suspect.map_or(String::new(), |it| format!("line={},", it.line));
            let file = file_in_workspace(result).map(|it| format!("file={},{line}", property(&it)));
            let text = data(&shorten(&account(result), MOST_ANNOTATION_CHARACTERS));
            commands += &format!(
                "::error {}title={title}::{text}\n",
                file.unwrap_or_default()
            );
        }
    }
    if let Some(error) = &summary.error {
        commands += &format!("::error title=sharkfuzz::{}\n", data(error));
    }
    commands
}

/// GitHub attaches an annotation to a file only by its path from the repository's root.
fn file_in_workspace(result: &ProgramResult) -> Option<String> {
    let path = Path::new(&result.program).canonicalize().ok()?;
    let root = std::env::var_os("GITHUB_WORKSPACE").unwrap_or_else(|| ".".into());
    let root = Path::new(&root).canonicalize().unwrap_or_default();
    Some(
        path.strip_prefix(root)
            .unwrap_or(&path)
            .to_string_lossy()
            .into_owned(),
    )
}

fn data(text: &str) -> String {
    printable(text)
        .replace('%', "%25")
        .replace('\n', "%0A")
        .replace("##[", "## [")
}

fn property(text: &str) -> String {
    data(text).replace(':', "%3A").replace(',', "%2C")
}

/// Everything from outside stands in HTML blocks, where Markdown has no meaning.
fn markdown(summary: &Summary) -> String {
    let seed = summary
        .seed
        .map(|seed| format!(", seed {seed}"))
        .unwrap_or_default();
    let mut text = format!("\n<h3>sharkfuzz: {}{seed}</h3>\n", line(&summary.problem));
    let mut add = |part: String| {
        if text.len() + part.len() < MOST_SUMMARY_BYTES {
            text += &part;
        }
    };
    let rows = summary.results.iter().map(|result| {
        let cells = [&result.program, result.code(), &result.headline()];
        format!(
            "<tr>{}</tr>\n",
            cells
                .map(|cell| format!("<td>{}</td>", line(cell)))
                .concat()
        )
    });
    let heading = "<tr><th>Program</th><th>Verdict</th><th>Result</th></tr>";
    add(format!(
        "<table>\n{heading}\n{}</table>\n",
        rows.collect::<String>()
    ));
    let failed = summary
        .results
        .iter()
        .filter(|it| summary.complaint(it).is_some());
    for account in summary.error.iter().cloned().chain(failed.map(account)) {
        add(format!("\n<pre>\n{}\n</pre>\n", block(&account)));
    }
    text + "\n"
}

fn block(text: &str) -> String {
    printable(text)
        .replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
}

/// A blank line would end the HTML block.
fn line(text: &str) -> String {
    block(text).replace('\n', " ")
}
