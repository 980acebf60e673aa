use std::path::PathBuf;

use clap::{Args, ValueHint};
use serde::Serialize;

use super::Answers;
use crate::cli::Exit;
use crate::corpus::check::{self, Damaged};
use crate::corpus::{CaseFiles, Folder};
use crate::judge::Mode;
use crate::report::console::{self, BAD, GOOD, paint};
use crate::report::json;
use crate::stop::Stop;
use crate::task::{Oracle, Task};
use crate::text::{count, printable};

/// Verify the inputs, answers and hashes of a corpus
#[derive(Args)]
#[command(after_help = "Example:
  sharkfuzz corpus check baby-shark tests")]
pub struct Check {
    #[command(flatten)]
    pub(super) answers: Answers,
    /// A folder of cases in any layout
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folder: PathBuf,
}

#[derive(Serialize)]
struct Printed<'a> {
    problem: &'a str,
    cases: u64,
    valid: bool,
    flaws: &'a [String],
}

impl Check {
    pub fn run(&self, task: &Task, oracle: &Oracle, json: bool) -> anyhow::Result<Exit> {
        let problem = &task.problem.info.name;
        let (mut cases, mut flaws) = (0, Vec::new());
        match Folder::open(&self.folder, problem).and_then(Folder::with_cases) {
            Err(error) if error.is::<Damaged>() => flaws.push(format!("{error:#}")),
            Err(error) => return Err(error),
            Ok(folder) => {
                cases = folder.cases.len() as u64;
                for case in &folder.cases {
                    flaws.extend(flaws_of(task, oracle, &folder, case)?);
                }
            }
        }
        if json {
            let (valid, flaws) = (flaws.is_empty(), &flaws);
            json::print(Printed {
                problem,
                cases,
                valid,
                flaws,
            })?;
        } else {
            let lines: String = flaws.iter().map(|flaw| printable(flaw) + "\n").collect();
            let outcome = match flaws.len() as u64 {
                0 => paint(GOOD, "all valid"),
                flaws => paint(BAD, count(flaws, "flaw")),
            };
            let folder = printable(&self.folder.to_string_lossy());
            console::show(&format!(
                "{lines}{folder}: {}, {outcome}\n",
                count(cases, "case")
            ))?;
        }
        Ok(if flaws.is_empty() {
            Exit::Success
        } else {
            Exit::Failure
        })
    }
}

fn flaws_of(
    task: &Task,
    oracle: &Oracle,
    folder: &Folder,
    case: &CaseFiles,
) -> anyhow::Result<Vec<String>> {
    let contents = check::read(folder, case, task.problem.info.max_input_bytes);
    let (name, mut flaws) = (&case.name, contents.flaws);
    let checked = contents
        .input
        .map(|bytes| task.problem.read(&bytes, Stop::never()))
        .transpose()?;
    match (checked, contents.answer) {
        (Some(Err(cause)), _) => flaws.push(format!("the input {name} is invalid: {cause}")),
        (Some(Ok(input)), Some(stored)) => {
            let right = (!oracle.is_too_large(&input)).then(|| oracle.certain_answer(&input));
            let Some(right) = right.transpose()?.flatten() else {
                console::warning(&format!(
                    "{name} is too large for the reference, so its answer is unchecked"
                ));
                return Ok(flaws);
            };
            let text = task.problem.format.print(&input);
            let wrong = oracle.check(&text, Some(&right), &stored, Mode::Cold, Stop::never())?;
            let file = case.answer.strip_prefix(&folder.root)?.display();
            flaws.extend(wrong.map(|it| format!("the answer {file} is wrong: it {}", it.detail)));
        }
        _ => {}
    }
    Ok(flaws)
}
