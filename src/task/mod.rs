//! A problem as the user names it, joined to the programs that its file names.

mod generated;
mod helper;
mod oracle;
mod plain_text;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};

use generated::Generated;
pub use helper::BrokenHelper;
use helper::Helper;
pub use oracle::Oracle;
use plain_text::PlainText;

use crate::parallel::Cancel;
use crate::problem::{self, AnyInput, AnyProblem, erase};
use crate::problem_file::ProblemFile;
use crate::program::{BuildOptions, Config};
use crate::text::{decode, did_you_mean};

/// How a program is started.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Mode {
    /// Warm, if the program allows it.
    Quick,
    Cold,
}

pub struct Task {
    pub problem: AnyProblem,
    pub is_built_in: bool,
    /// Without a description, inputs are only text and cannot be taken apart.
    pub is_described: bool,
    reference: Option<PathBuf>,
    checker: Option<PathBuf>,
    pub tolerance: Option<f64>,
    validator: Option<Arc<Helper>>,
    helper_options: BuildOptions,
}

impl Task {
    /// `name` is a built-in problem or the path of a problem file. `sets` narrow its ranges.
    pub fn load(name: &Path, sets: &[String], config: Config, cold: bool) -> anyhow::Result<Self> {
        let helper_options = BuildOptions {
            config,
            cold,
            ..BuildOptions::default()
        };
        if let Some(problem) = name.to_str().and_then(problem::named) {
            ensure!(sets.is_empty(), "--set applies only to a problem file");
            return Ok(Task {
                problem,
                is_built_in: true,
                is_described: true,
                reference: None,
                checker: None,
                tolerance: None,
                validator: None,
                helper_options,
            });
        }
        if !name.exists() {
            let built_in = problem::built_in();
            let names = || built_in.iter().map(|problem| &*problem.info().name);
            bail!(
                "`{}` is neither a built-in problem ({}) nor a problem file{}",
                name.display(),
                names().collect::<Vec<_>>().join(", "),
                did_you_mean(&name.to_string_lossy(), names())
            );
        }
        let file = ProblemFile::load(name, sets)?;
        let helper = |role, path: &Option<PathBuf>| {
            let helper = |path| Arc::new(Helper::new(role, path, &helper_options, None));
            path.as_deref().map(helper)
        };
        let generator = helper("generator", &file.generator);
        let validator = helper("validator", &file.validator);
        let is_described = file.described.is_some();
        let inner = file
            .described
            .map_or_else(|| erase(PlainText(file.info)), erase);
        Ok(Task {
            problem: Generated::wrap(inner, is_described, generator, validator.clone()),
            is_built_in: false,
            is_described,
            reference: file.reference,
            checker: file.checker,
            tolerance: file.tolerance,
            validator,
            helper_options,
        })
    }

    /// Builds what gives and checks answers. `reference` replaces the problem's own.
    pub fn oracle(&self, reference: Option<&Path>) -> anyhow::Result<Oracle> {
        let reference = reference.or(self.reference.as_deref());
        let name = &self.problem.info().name;
        ensure!(
            reference.is_some() || self.is_built_in,
            "{name} has no reference: add `reference = \"brute.py\"` to its file, or use --reference"
        );
        Oracle::new(self, reference)
    }

    /// For cases that come with their answers.
    pub fn oracle_without_reference(&self) -> anyhow::Result<Oracle> {
        Oracle::new(self, None)
    }

    /// The index of the strategy with this name, or of the default.
    pub fn strategy(&self, name: Option<&str>) -> anyhow::Result<usize> {
        name.map_or(Ok(0), |name| problem::strategy_named(&self.problem, name))
    }

    /// The input in a file's bytes, or why it is invalid. The outer error is a broken validator.
    pub fn check_input(&self, bytes: &[u8]) -> anyhow::Result<Result<AnyInput, String>> {
        Ok(match self.problem.parse(&decode(bytes)) {
            Ok(input) => self
                .rejection(&input, Cancel::never())?
                .map_or(Ok(input), Err),
            Err(error) => Err(error.to_string()),
        })
    }

    /// Why the user's validator rejects the input, if there is one and it does.
    pub fn rejection(&self, input: &AnyInput, cancel: Cancel) -> anyhow::Result<Option<String>> {
        match &self.validator {
            Some(validator) => validator.rejection(&self.problem.print(input), cancel),
            None => Ok(None),
        }
    }
}
