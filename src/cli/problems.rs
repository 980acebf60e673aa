use std::path::PathBuf;

use clap::Args;
use serde::Serialize;

use super::Exit;
use crate::limits::{show_bytes, show_duration};
use crate::problem::{self, Problem, Strategy};
use crate::report::console::{self, BOLD, paint};
use crate::report::{json, table::table};
use crate::task::HelperOptions;
use crate::task::Task;
use crate::text::printable;

/// List the problems and their strategies
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz problems
  sharkfuzz problems two-sum/problem.toml")]
pub struct Problems {
    /// Only this problem, or this problem file
    problem: Option<PathBuf>,
}

#[derive(Serialize)]
struct Printed<'a> {
    problems: Vec<Listed<'a>>,
}

#[derive(Serialize)]
struct Listed<'a> {
    name: &'a str,
    aliases: &'a [&'a str],
    title: &'a str,
    time_limit_seconds: f64,
    memory_limit_bytes: u64,
    strategies: Vec<Strategy>,
}

impl Problems {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let problems = match &self.problem {
            Some(name) => vec![Task::load(name, &[], HelperOptions::default())?.problem],
            None => problem::built_in().map(Problem::clone).into(),
        };
        if json {
            let problems = problems.iter().map(data).collect();
            json::print(Printed { problems })?;
        } else {
            console::show(&problems.iter().map(listing).collect::<Vec<_>>().join("\n"))?;
        }
        Ok(Exit::Success)
    }
}

fn listing(problem: &Problem) -> String {
    let info = &problem.info;
    let (time, memory) = (
        show_duration(info.limits.time),
        show_bytes(info.limits.memory),
    );
    let also = match info.aliases {
        [] => String::new(),
        aliases => format!(" (also {})", aliases.join(", ")),
    };
    let (name, title) = (paint(BOLD, &info.name), printable(&info.title));
    let strategies = problem.generators.iter().map(|it| it.strategy).enumerate();
    let rows = strategies.map(|(index, strategy)| {
        let default = if index == 0 { " (default)" } else { "" };
        vec![
            format!("  {}{default}", strategy.name),
            strategy.about.into(),
        ]
    });
    format!(
        "{name}{also}: {title}, {time}, {memory}\n{}",
        table(&rows.collect::<Vec<_>>())
    )
}

fn data(
    Problem {
        info, generators, ..
    }: &Problem,
) -> Listed<'_> {
    Listed {
        name: &info.name,
        aliases: info.aliases,
        title: &info.title,
        time_limit_seconds: info.limits.time.as_secs_f64(),
        memory_limit_bytes: info.limits.memory,
        strategies: generators.iter().map(|it| it.strategy).collect(),
    }
}
