use std::path::PathBuf;

use clap::Args;

use super::Exit;
use super::options::{InputFile, Shrinking};
use super::session::Session;
use crate::search::Plan;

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
    session: Session,
    #[command(flatten)]
    shrinking: Shrinking,
}

impl Shrink {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let (task, file) = (self.session.task()?, InputFile(&self.input));
        let plan = Plan {
            stored: vec![vec![(file.name(), file.read(&task)?)]],
            cases: Some(1),
            ..Plan::new(0, self.seed)
        };
        let oracle = || task.oracle(self.session.reference.as_deref());
        self.session
            .test_programs(&task, Some(self.seed), json, oracle, |engine, program| {
                engine.run(program, &plan, self.shrinking.budget())
            })
    }
}
