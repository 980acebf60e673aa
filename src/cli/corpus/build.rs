use std::path::PathBuf;

use anyhow::ensure;
use clap::{Args, ValueHint};
use serde::Serialize;

use super::Answers;
use crate::cli::Exit;
use crate::cli::options::cores;
use crate::corpus::{Layout, NewCase, Store, distil};
use crate::report::{console, json};
use crate::task::{Oracle, Task};
use crate::text::{count, printable};
use crate::verdict::compare::is_blank;

/// Distil many generated inputs into a small corpus
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz corpus build baby-shark --out tests
  sharkfuzz corpus build teen-shark --out teenshark --format kattis --seed 7")]
pub struct Build {
    #[command(flatten)]
    pub(super) answers: Answers,
    /// The folder to write; a corpus that is there keeps its cases
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    out: PathBuf,
    /// The same seed gives the same bytes
    #[arg(long, default_value_t = 0)]
    seed: u64,
    /// The layout of the files [default: the folder's own, or plain]
    #[arg(long, value_name = "LAYOUT")]
    format: Option<Layout>,
}

#[derive(Serialize)]
struct Printed<'a> {
    problem: &'a str,
    seed: u64,
    folder: &'a str,
    added: u64,
    cases: u64,
}

impl Build {
    pub fn run(&self, task: &Task, oracle: &Oracle, json: bool) -> anyhow::Result<Exit> {
        // Opened first, so that a folder that cannot take the cases is refused at once.
        let mut store = Store::open(&self.out, &task.problem, self.format)?;
        let mut added = 0;
        for case in self.cases(task, oracle)? {
            if !store.makes_redundant(&case) {
                added += u64::from(store.add(&case)?.is_new);
            }
        }
        let cases = store.finish(task.comparison)? as u64;
        let (problem, folder) = (&task.problem.info.name, &self.out.to_string_lossy());
        if json {
            json::print(Printed {
                problem,
                seed: self.seed,
                folder,
                added,
                cases,
            })?;
        } else {
            let (added, cases) = (count(added, "case"), count(cases, "case"));
            console::show(&printable(&format!(
                "Wrote {added} to {folder}, which now has {cases}\n"
            )))?;
        }
        Ok(Exit::Success)
    }

    fn cases(&self, task: &Task, oracle: &Oracle) -> anyhow::Result<Vec<NewCase>> {
        let picks = match task.problem.features.is_some() {
            true => distil::covering(&task.problem, self.seed, cores())?,
            false => distil::sampled(&task.problem, self.seed)?,
        };
        let mut cases = Vec::new();
        for pick in picks
            .into_iter()
            .filter(|pick| !oracle.is_too_large(&pick.input))
        {
            cases.extend(oracle.certain_answer(&pick.input)?.map(|answer| NewCase {
                label: pick.label,
                origin: pick.origin,
                input: task.problem.format.print(&pick.input),
                answer,
                coverage: pick.coverage,
            }));
        }
        ensure!(
            cases.len() < 2 || !cases.iter().all(|case| is_blank(&case.answer)),
            "the reference printed nothing on every input. It must read standard input and print its answer"
        );
        if let Some(input) = oracle.budget.too_slow_at() {
            let size = task.problem.format.summary(&input);
            ensure!(
                !cases.is_empty(),
                "the reference runs out of time or memory even at {size}"
            );
            console::warning(&format!(
                "the reference is too slow at {size}, so such inputs are left out"
            ));
        }
        Ok(cases)
    }
}
