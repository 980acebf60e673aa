use std::time::Duration;

use clap::Args;

use super::Exit;
use super::options::{Shrinking, fresh_seed};
use super::session::Session;
use crate::limits::parse_duration;
use crate::problem::AnyInput;
use crate::search::{DEFAULT_CASES, DEFAULT_TIME, Plan, Shard};
use crate::task::Task;

/// Search for a failing input, confirm it, shrink it, explain it and save it
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz run baby-shark Main.java
  sharkfuzz run teen-shark submissions/*.py --time 30s
  sharkfuzz run problem.toml a.cpp --sanitize --set n=1..8")]
pub struct Run {
    #[command(flatten)]
    search: Search,
    #[command(flatten)]
    session: Session,
    #[command(flatten)]
    shrinking: Shrinking,
}

#[derive(Args)]
struct Search {
    /// The same seed gives the same cases [default: a fresh one]
    #[arg(long, help_heading = "Searching")]
    seed: Option<u64>,
    /// Stop after this many cases [default: 10000 cases or 10s, whichever ends first]
    #[arg(long, help_heading = "Searching", value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,
    /// Stop searching after this time, as in 30s
    #[arg(long, help_heading = "Searching", value_parser = parse_duration)]
    time: Option<Duration>,
    /// Use one generator and no corpus; `sharkfuzz problems` lists them
    #[arg(long, value_name = "NAME", help_heading = "Searching")]
    strategy: Option<String>,
    /// Skip the built-in corpus and the saved failures
    #[arg(long, help_heading = "Searching")]
    no_corpus: bool,
    /// Run only this slice of the cases, as in 2/4
    #[arg(long, value_name = "I/N", help_heading = "Searching")]
    shard: Option<Shard>,
}

impl Run {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let task = self.session.task()?;
        let plan = self.plan(&task)?;
        let oracle = || task.oracle(self.session.reference.as_deref());
        self.session
            .test_programs(&task, Some(plan.seed), json, oracle, |engine, program| {
                engine.run(program, &plan, self.shrinking.budget())
            })
    }

    fn plan(&self, task: &Task) -> anyhow::Result<Plan<AnyInput>> {
        let search = &self.search;
        let (cases, time) = match (search.cases, search.time) {
            (None, None) => (Some(DEFAULT_CASES), Some(DEFAULT_TIME)),
            chosen => chosen,
        };
        let stored = match search.no_corpus || search.strategy.is_some() {
            true => Vec::new(),
            false => self.session.stored_cases(task)?,
        };
        Ok(Plan {
            stored,
            strategy: task.strategy(search.strategy.as_deref())?,
            seed: search.seed.unwrap_or_else(fresh_seed),
            cases,
            time,
            shard: search.shard.unwrap_or(Shard::WHOLE),
        })
    }
}
