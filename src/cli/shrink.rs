use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::Shrinking;
use super::testing::Testing;
use crate::search::Plan;
use crate::session::cases::InputFile;

/// Shrink a failing input that you already have
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz shrink baby-shark a.cpp --input board.txt
  sharkfuzz shrink baby-shark a.cpp --input board.txt --no-shrink")]
pub struct Shrink {
    /// The failing input, or - for standard input
    #[arg(long, value_name = "FILE")]
    input: PathBuf,
    /// For the extra cases that look for a cause
    #[arg(long, default_value_t = 0)]
    seed: u64,
    #[command(flatten)]
    testing: Testing,
    #[command(flatten)]
    shrinking: Shrinking,
}

impl Shrink {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let (session, file) = (
            self.testing.session(self.shrinking.budget(), json)?,
            InputFile(&self.input),
        );
        let mut plan = Plan::new(&session.task.problem, None, self.seed)?;
        plan.stored = vec![vec![(file.name(), file.read(&session.task.problem)?)]];
        (plan.cases, plan.is_replay) = (Some(1), true);
        session.search(&plan)
    }
}
