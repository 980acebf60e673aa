//! A problem as the user names it, joined to the programs that its file names.

mod checker;
mod generator;
mod helper;
mod judge;
mod oracle;
mod reference;
mod validator;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{bail, ensure};

pub use helper::{BrokenHelper, HelperOptions};
use helper::{Helper, Role};
pub use judge::{CannotRun, ProcessJudge};
pub use oracle::Oracle;

use crate::problem::{self, Problem};
use crate::problem_file::ProblemFile;
use crate::text::did_you_mean;
use crate::verdict::compare::Comparison;

pub struct Task {
    pub problem: Problem,
    reference: Option<PathBuf>,
    checker: Option<PathBuf>,
    pub comparison: Comparison,
    /// Where nothing can check an input: the hash of the generator, whose inputs alone are valid.
    pub generator_hash: Option<String>,
    /// Those behind the problem's parts.
    input_helpers: Vec<Arc<Helper>>,
    /// How the problem's own programs are built.
    options: HelperOptions,
}

impl Task {
    /// `name` is a built-in problem or the path of a problem file. `sets` narrow its ranges.
    pub fn load(name: &Path, sets: &[String], options: HelperOptions) -> anyhow::Result<Self> {
        if let Some(problem) = name.to_str().and_then(problem::named) {
            ensure!(sets.is_empty(), "--set applies only to a problem file");
            return Ok(Task {
                problem: problem.clone(),
                reference: None,
                checker: None,
                comparison: Comparison::default(),
                generator_hash: None,
                input_helpers: Vec::new(),
                options,
            });
        }
        if !name.exists() {
            let names = problem::built_in().map(|problem| &*problem.info.name);
            bail!(
                "`{}` is neither a built-in problem ({}) nor a problem file{}",
                name.display(),
                names.join(", "),
                did_you_mean(&name.to_string_lossy(), names)
            );
        }
        Task::of_file(ProblemFile::load(name, sets)?, options)
    }

    fn of_file(file: ProblemFile, options: HelperOptions) -> anyhow::Result<Self> {
        let is_unchecked = file.description.is_none() && file.validator.is_none();
        let own = generator::Generators::new(&file.generators, &options);
        let unchecked = own.as_ref().filter(|_| is_unchecked);
        let generator_hash = unchecked.map(generator::Generators::hash).transpose()?;
        let helper = |role, path: PathBuf| Arc::new(Helper::new(role, &path, &options));
        let filter = file.validator.map(|path| helper(Role::Validator, path));
        let generators = own.iter().flat_map(generator::Generators::helpers);
        let input_helpers = generators.chain(&filter).cloned().collect();
        let validator = filter.clone().map(validator::validator);
        let problem = match (file.description, own) {
            (Some(description), own) => {
                let mut problem = description.problem(file.info);
                let format = &problem.format;
                if let Some(filter) = filter {
                    for described in &mut problem.generators {
                        validator::filter(described, filter.clone(), format.clone());
                    }
                }
                let own = own.map(|own| own.strategy(format.clone(), validator.clone()));
                problem.generators.splice(..0, own);
                problem
            }
            (None, Some(own)) => own.problem(file.info, validator.clone()),
            (None, None) => bail!(
                "{} needs an `input` description or a `generator`",
                file.path.display()
            ),
        };
        Ok(Task {
            problem: Problem {
                validator,
                ..problem
            },
            reference: file.reference,
            checker: file.checker,
            comparison: file.comparison,
            generator_hash,
            input_helpers,
            options,
        })
    }

    /// Builds what makes and checks inputs, so that this takes none of a search's time. An error
    /// comes up when the helper is first used.
    pub fn build_input_helpers(&self) {
        let _ = Helper::build_all(self.input_helpers.iter().map(|it| &**it));
    }

    /// Builds what gives and checks answers. `reference` replaces the problem's own.
    pub fn oracle(&self, reference: Option<&Path>) -> anyhow::Result<Oracle> {
        let reference = reference.or(self.reference.as_deref());
        let name = &self.problem.info.name;
        ensure!(
            reference.is_some() || self.problem.solver.is_some(),
            "{name} has no reference: add `reference = \"brute.py\"` to its file, or use --reference"
        );
        Oracle::new(self, reference)
    }

    /// For cases that come with their answers.
    pub fn oracle_without_reference(&self) -> anyhow::Result<Oracle> {
        Oracle::new(self, None)
    }
}
