use std::path::{Path, PathBuf};

use anyhow::Context;
use clap::Args;
use serde_json::{Value, json};

use super::Exit;
use super::options::{DEFAULT_OUT, ProblemOptions, fresh_seed};
use super::session::keep_input;
use crate::corpus::saved::Saved;
use crate::files;
use crate::problem::CaseId;
use crate::report::{console, json};
use crate::task::Task;
use crate::text::{count, printable};

/// Print one case, or write several as NAME.in with NAME.ans
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz gen baby-shark --seed 7 --case 120
  sharkfuzz gen teen-shark --count 50 --strategy uniform --out cases")]
pub struct Generate {
    #[command(flatten)]
    problem: ProblemOptions,
    /// The same seed gives the same cases [default: a fresh one]
    #[arg(long)]
    seed: Option<u64>,
    /// The number of the first case
    #[arg(long, value_name = "I", default_value_t = 0)]
    case: u64,
    /// How many cases; without --out, blank lines part them
    #[arg(long, value_name = "K", default_value_t = 1, value_parser = clap::value_parser!(u64).range(1..))]
    count: u64,
    /// The generator; `sharkfuzz problems` lists them
    #[arg(long, value_name = "NAME")]
    strategy: Option<String>,
    /// Write the cases and their answers to this folder
    #[arg(long, value_name = "DIR")]
    out: Option<PathBuf>,
    /// Take the answers from this program
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
}

impl Generate {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let task = self.problem.load(false)?;
        let saved = Saved::new(Path::new(DEFAULT_OUT), &task.problem.info().name);
        self.generate(&task, json)
            .map_err(|error| keep_input(error, &saved))?;
        Ok(Exit::Success)
    }

    fn generate(&self, task: &Task, json: bool) -> anyhow::Result<()> {
        let (problem, strategy) = (&task.problem, task.strategy(self.strategy.as_deref())?);
        let name = problem.strategies()[strategy].name;
        let last = self
            .case
            .checked_add(self.count - 1)
            .context("the case numbers overflow")?;
        let seed = self.seed.unwrap_or_else(fresh_seed);
        if self.seed.is_none() {
            console::aside(&format!("seed {seed}\n"));
        }
        let wants_answers = self.out.is_some() || (json && task.is_built_in);
        let oracle = wants_answers
            .then(|| task.oracle(self.reference.as_deref()))
            .transpose()?;
        let mut cases = Vec::new();
        for number in self.case..=last {
            let input = problem.generate(strategy, CaseId { seed, number })?;
            let text = problem.print(&input);
            let answer = oracle.as_ref().map(|oracle| oracle.certain_answer(&input));
            let answer = answer.transpose()?.flatten();
            let file = self
                .out
                .as_ref()
                .map(|out| out.join(format!("{name}-{seed}-{number:04}.in")));
            if let Some(file) = &file {
                write(file, &text, answer.as_deref())?;
            }
            if json {
                let file = file.as_ref().map(|file| file.to_string_lossy());
                cases
                    .push(json!({ "case": number, "input": text, "answer": answer, "file": file }));
            } else if file.is_none() {
                let gap = if number > self.case { "\n" } else { "" };
                if !console::emit(&format!("{gap}{text}"))? {
                    break;
                }
            }
        }
        if json {
            let (problem, cases) = (&problem.info().name, Value::from(cases));
            json::print(
                json!({ "problem": problem, "seed": seed, "strategy": name, "cases": cases }),
            )?;
        } else if let Some(out) = &self.out {
            let written = format!("Wrote {} to {}\n", count(self.count, "case"), out.display());
            console::show(&printable(&written))?;
        }
        Ok(())
    }
}

fn write(file: &Path, input: &str, answer: Option<&str>) -> anyhow::Result<()> {
    files::create(file, input.as_bytes())?;
    match answer {
        Some(answer) => files::create(&file.with_extension("ans"), answer.as_bytes())?,
        None => console::warning(&format!(
            "{} is too large for the reference to answer",
            file.display()
        )),
    }
    Ok(())
}
