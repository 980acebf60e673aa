use std::io;
use std::path::PathBuf;

use clap::Args;
use serde_json::json;

use super::Exit;
use super::options::{InputFile, ProblemOptions};
use crate::problem::layout;
use crate::report::console::{self, BAD, GOOD, paint};
use crate::report::json;
use crate::task::Task;
use crate::text::printable;

/// Check that inputs are valid
#[derive(Args)]
#[command(after_help = "Example:
  sharkfuzz validate baby-shark cases/*.in --strict")]
pub struct Validate {
    #[command(flatten)]
    problem: ProblemOptions,
    /// The inputs; - is standard input
    #[arg(value_name = "FILE", default_value = "-")]
    files: Vec<PathBuf>,
    /// Also demand the judge's exact layout
    #[arg(long)]
    strict: bool,
}

impl Validate {
    pub fn run(self, json: bool) -> anyhow::Result<Exit> {
        let task = self.problem.load(true)?;
        let (mut exit, mut results) = (Exit::Success, Vec::new());
        for file in self.files.iter().map(|path| InputFile(path)) {
            let (own_exit, cause) = match self.flaw(&task, &file) {
                Ok(None) => (Exit::Success, None),
                Ok(Some(cause)) => (Exit::Failure, Some(cause)),
                Err(error) => (Exit::Trouble, Some(format!("{error:#}"))),
            };
            let name = printable(&file.name());
            match (own_exit, &cause) {
                (Exit::Trouble, Some(error)) => console::error(error),
                _ if json => {}
                (_, None) => drop(console::show(&format!(
                    "{name}: {}\n",
                    paint(GOOD, "valid")
                ))?),
                (_, Some(cause)) => {
                    let invalid = paint(BAD, "invalid");
                    console::show(&format!("{name}: {invalid}: {}\n", printable(cause)))?;
                }
            }
            exit = exit.max(own_exit);
            results.push(json!({ "file": file.name(), "valid": cause.is_none(), "error": cause }));
        }
        if json {
            json::print(json!({ "problem": task.problem.info().name, "results": results }))?;
        }
        Ok(exit)
    }

    fn flaw(&self, task: &Task, file: &InputFile) -> anyhow::Result<Option<String>> {
        let bytes = match file.bytes(task) {
            Ok(bytes) => bytes,
            Err(error) => match error.downcast_ref::<io::Error>() {
                Some(cause) if cause.kind() == io::ErrorKind::FileTooLarge => {
                    return Ok(Some(cause.to_string()));
                }
                _ => return Err(error),
            },
        };
        Ok(match task.check_input(&bytes)? {
            Ok(input) if self.strict => layout::difference(&bytes, &task.problem.print(&input))
                .map(|error| error.to_string()),
            checked => checked.err(),
        })
    }
}
