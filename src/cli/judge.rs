use std::path::{Path, PathBuf};

use anyhow::{anyhow, bail, ensure};
use clap::{Args, ValueHint};

use super::Exit;
use super::session::Session;
use crate::corpus::{Folder, check};
use crate::engine::FixedCase;
use crate::report::console;
use crate::search::Shard;
use crate::task::Task;
use crate::verdict::compare;

/// Run fixed cases, and show the verdict, time and memory of each
#[derive(Args)]
#[command(after_help = "Examples:
  sharkfuzz judge baby-shark Main.java
  sharkfuzz judge two-sum submissions/* --corpus tests --junit report.xml")]
pub struct Judge {
    /// A folder of cases in any layout [default: the saved failures and the built-in corpus]
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    corpus: Option<PathBuf>,
    /// Run only this slice of the cases, as in 2/4
    #[arg(long, value_name = "I/N")]
    shard: Option<Shard>,
    #[command(flatten)]
    session: Session,
}

impl Judge {
    pub fn run(mut self, json: bool) -> anyhow::Result<Exit> {
        self.session.cold = true;
        let (task, shard) = (self.session.task()?, self.shard.unwrap_or(Shard::WHOLE));
        let lists = match &self.corpus {
            Some(folder) => vec![self.cases_in(&task, folder)?],
            None => self.default_cases(&task)?,
        };
        let numbered = lists.into_iter().flat_map(|list| (0..).zip(list));
        let own = numbered.filter_map(|(number, case)| shard.owns(number).then_some(case));
        let cases: Vec<_> = own.collect();
        ensure!(!cases.is_empty(), "no case was run: this shard has none");
        let oracle = || match cases.iter().all(|case| case.answer.is_some()) {
            true => task.oracle_without_reference(),
            false => task.oracle(self.session.reference.as_deref()),
        };
        self.session
            .test_programs(&task, None, json, oracle, |engine, program| {
                engine.judge(program, &cases)
            })
    }

    /// Answers are computed anew, since the reference may have been mended since a failure.
    fn default_cases(&self, task: &Task) -> anyhow::Result<Vec<Vec<FixedCase>>> {
        let lists = self.session.stored_cases(task)?;
        ensure!(
            lists.iter().any(|list| !list.is_empty()),
            "{} has no saved failures and no built-in corpus; name a folder of cases with --corpus",
            task.problem.info().name
        );
        let fixed = |(name, input)| FixedCase {
            name,
            input,
            answer: None,
        };
        Ok(lists
            .into_iter()
            .map(|list| list.into_iter().map(fixed).collect())
            .collect())
    }

    fn cases_in(&self, task: &Task, root: &Path) -> anyhow::Result<Vec<FixedCase>> {
        let info = task.problem.info();
        let folder = Folder::open(root, &info.name)?.with_cases()?;
        let mut cases = Vec::new();
        for files in &folder.cases {
            let contents = check::read(&folder, files, info.max_input_bytes);
            let flaws = format!("in {}, {}", root.display(), contents.flaws.join(", and "));
            let Some(bytes) = contents.input else {
                bail!(flaws);
            };
            let invalid = |cause| anyhow!("{}: {cause}", files.input.display());
            let input = task.check_input(&bytes)?.map_err(invalid)?;
            let answer = contents.answer.filter(|_| self.session.reference.is_none());
            if let (Some(stored), Some(right)) = (&answer, task.problem.solve(&input)) {
                // Judging by it would blame a right program.
                ensure!(
                    compare::difference(right.as_bytes(), stored.as_bytes(), None).is_none(),
                    "{} is wrong: the answer is {}. `sharkfuzz corpus check` lists all such files",
                    files.answer.display(),
                    right.trim()
                );
            }
            if !contents.flaws.is_empty() {
                console::warning(&flaws);
            }
            cases.push(FixedCase {
                name: files.name.clone(),
                input,
                answer,
            });
        }
        Ok(cases)
    }
}
