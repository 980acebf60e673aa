//! `--cmd`: a command line that runs in the user's folder, since it may name files there.

use std::path::Path;

use anyhow::Context;

use super::{languages, toolchain};
use crate::exec::Launch;
use crate::stop::Stop;
use crate::text::pattern;

pub fn launch(line: &str, stop: Stop) -> anyhow::Result<Launch> {
    let words = shlex::split(line).context("--cmd has a quote that is not closed")?;
    let (first, args) = words.split_first().context("--cmd is empty")?;
    let outside_quotes = pattern(r#"\\.|'[^']*'|"(\\.|[^"\\$`])*""#).replace_all(line, "");
    let shell_syntax = r"[|&;<>()$`*?\n]|(^|\s)~|^\s*(\w+=|(exec|exit|cd)\b)";
    if pattern(shell_syntax).is_match(&outside_quotes) {
        return Ok(Launch::shell(line).in_directory("."));
    }
    let program = toolchain::find(Some(Path::new(first)), &[], "")?;
    let program = match languages::launcher_question(first) {
        Some(question) => toolchain::behind_launcher(program, question, stop)?,
        None => program,
    };
    Ok(toolchain::tool(&program).args(args))
}
