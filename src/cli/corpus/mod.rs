mod add;
mod build;
mod check;

use std::path::{Path, PathBuf};

use clap::{Args, Subcommand};

use super::Exit;
use super::options::ProblemOptions;
use crate::corpus::saved::Saved;
use crate::session::{DEFAULT_OUT, keep_input};
use crate::task::{Oracle, Task};

/// Build, grow or verify a regression corpus
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz corpus build baby-shark --out tests --format oj
  sharkfuzz corpus add baby-shark sharkfuzz-out/baby-shark/*.in --to tests
  sharkfuzz corpus check baby-shark tests")]
pub struct Corpus {
    #[command(subcommand)]
    action: Action,
}

#[derive(Subcommand)]
enum Action {
    Build(build::Build),
    Add(add::Add),
    Check(check::Check),
}

impl Corpus {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        match self.action {
            Action::Build(it) => it.answers.with(|task, oracle| it.run(task, oracle, json)),
            Action::Add(it) => it.answers.with(|task, oracle| it.run(task, oracle, json)),
            Action::Check(it) => it.answers.with(|task, oracle| it.run(task, oracle, json)),
        }
    }
}

/// The problem, and where its answers come from.
#[derive(Args)]
struct Answers {
    #[command(flatten)]
    problem: ProblemOptions,
    /// Take the answers from this program
    #[arg(long, value_name = "PROGRAM")]
    reference: Option<PathBuf>,
}

impl Answers {
    fn with(
        &self,
        act: impl FnOnce(&Task, &Oracle) -> anyhow::Result<Exit>,
    ) -> anyhow::Result<Exit> {
        let task = self.problem.load(false)?;
        let saved = Saved::new(Path::new(DEFAULT_OUT), &task.problem.info.name);
        let oracle = task.oracle(self.reference.as_deref())?;
        act(&task, &oracle).map_err(|error| keep_input(error, &saved))
    }
}
