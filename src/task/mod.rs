//! A problem as the user names it, joined to the programs that its file names.

mod checker;
mod generator;
mod grade;
mod helper;
mod interactor;
mod judge;
mod observer;
mod open;
mod options;
mod oracle;
mod reference;
mod reply;
mod samples;
mod validator;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::ensure;

pub use helper::BrokenHelper;
use helper::Helper;
pub use judge::{CannotRun, ProcessJudge};
use open::Opened;
pub use open::Request;
pub use options::HelperOptions;
pub use oracle::Oracle;

use crate::problem::{PlainText, Problem};
use crate::problem_file::{HelperCommand, Overrides};
use crate::samples::Sample;
use crate::verdict::compare::Comparison;

pub struct Task {
    pub problem: Problem,
    reference: Option<PathBuf>,
    pub checker: Option<HelperCommand>,
    pub interactor: Option<HelperCommand>,
    pub comparison: Comparison,
    /// Where nothing can check an input: the hash of the generator, whose inputs alone are valid.
    pub generator_hash: Option<String>,
    pub samples: Vec<Sample>,
    /// The text of the description, if that was guessed from the samples.
    pub draft: Option<String>,
    /// The problem file and the programs that it names.
    pub files: Vec<PathBuf>,
    /// Those behind the problem's parts.
    input_helpers: Vec<Arc<Helper>>,
    /// How the problem's own programs are built.
    options: HelperOptions,
}

impl Task {
    /// `name` is a built-in problem or the path of a problem file. `sets` narrow its ranges.
    pub fn load(name: &Path, sets: &[String], options: HelperOptions) -> anyhow::Result<Self> {
        let overrides = &Overrides {
            sets: sets.into(),
            ..Overrides::default()
        };
        let request = Request {
            problem: Some(name),
            overrides,
            program: None,
            makes_inputs: true,
        };
        Task::open(&request, options)
    }

    pub fn open(request: &Request, options: HelperOptions) -> anyhow::Result<Self> {
        let Opened {
            built_in,
            file,
            samples,
            draft,
        } = request.open()?;
        let files = file.programs().chain([&file.path]).cloned().collect();
        let is_unchecked =
            built_in.is_none() && file.description.is_none() && file.validators.is_empty();
        let own = generator::Generators::new(&file.generators, &options);
        let unchecked = own.as_ref().filter(|_| is_unchecked);
        let generator_hash = unchecked.map(generator::Generators::hash).transpose()?;
        let filter = validator::Validators::new(&file.validators, &options);
        let generators = own.iter().flat_map(generator::Generators::helpers);
        let validators = filter.iter().flat_map(validator::Validators::helpers);
        let input_helpers = generators.chain(validators).cloned().collect();
        let validator = filter.clone().map(validator::Validators::check);
        let described = file.description.map(|it| it.problem(file.info.clone()));
        let problem = match (described.or(built_in.cloned()), own) {
            (Some(mut problem), own) => {
                let format = &problem.format;
                if let Some(filter) = filter {
                    for described in &mut problem.generators {
                        filter.clone().filter(described, format.clone());
                    }
                }
                // A generator may keep rules that nothing else knows of.
                if let Some(own) = own.clone().filter(|_| validator.is_none()) {
                    problem.mutator = Some(own.mutator(format.clone()));
                }
                let own = own.map(|own| own.strategy(format.clone(), validator.clone()));
                problem.generators.splice(..0, own);
                problem
            }
            (None, Some(own)) => own.problem(file.info, validator.clone()),
            (None, None) => PlainText::problem(file.info),
        };
        Ok(Task {
            problem: Problem {
                validator,
                ..problem
            },
            reference: file.reference,
            checker: file.checker,
            interactor: file.interactor,
            comparison: file.comparison,
            generator_hash,
            samples,
            draft,
            files,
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
        let name = &self.problem.info.name;
        ensure!(
            self.has_answers(reference),
            "{name} has no reference: add `reference = \"brute.py\"` to its file, or use --reference"
        );
        self.any_oracle(reference)
    }

    /// The same, where a checker or a search for timeouts and crashes will do.
    pub fn any_oracle(&self, reference: Option<&Path>) -> anyhow::Result<Oracle> {
        Oracle::new(self, reference.or(self.reference.as_deref()))
    }

    pub fn has_answers(&self, reference: Option<&Path>) -> bool {
        reference.is_some() || self.reference.is_some() || self.problem.solver.is_some()
    }

    /// For cases that come with their answers.
    pub fn oracle_without_reference(&self) -> anyhow::Result<Oracle> {
        Oracle::new(self, None)
    }
}
