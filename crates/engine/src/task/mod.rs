//! A problem as the user names it, joined to the programs that its file names.

mod answer_files;
mod checker;
mod checker_slips;
mod contents;
mod corpus;
mod description;
mod function;
mod generator;
mod given;
mod grade;
mod helper;
mod inputs;
mod interactor;
mod judge;
mod observer;
mod omissions;
mod open;
mod options;
mod oracle;
mod ordinary;
mod outputs;
mod reference;
mod references;
mod reply;
mod review;
mod samples;
mod saving;
mod seeds;
mod soundness;
mod stand_in;
mod statement;
mod stored;
mod time_limit;
mod validation_cases;
mod validator;
mod vouching;

use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

use sharkfuzz_base::abort::{Abort, ensure};

use answer_files::NewInputs;
pub use corpus::{CorpusCase, ReplayedCorpus};
pub use function::Solutions;
use generator::draws::Secret;
use helper::HelperRole;
pub use inputs::InputMakers;
use interactor::Interactor;
pub use judge::{Original, ProcessJudge};
use omissions::Omissions;
use open::Opened;
pub use open::TaskRequest;
pub use options::HelperOptions;
pub use oracle::Oracle;
pub(crate) use outputs::WHETHER_SOLVABLE;
pub use review::Review;
pub use seeds::SeedStore;
use sharkfuzz_base::limits::Limits;
use sharkfuzz_base::note::Note;
use sharkfuzz_formats::corpus::saved::Saved;
use sharkfuzz_formats::problem_file::{HelperCommand, LeftOut, Solution, TimeRule, ValidationCase};
use sharkfuzz_formats::samples::{Sample, SamplePlace, StatementFile};
use sharkfuzz_inputs::problem::{Generator, Problem};
use sharkfuzz_runner::exec::JudgeFiles;
use sharkfuzz_runner::program::{BuildOptions, FunctionProblem, Language, Program};
use sharkfuzz_runner::verdict::compare::Comparison;
use sharkfuzz_runner::verdict::spacing::Spacing;

pub use statement::ReadStatement;
use stored::Tests;

pub struct Task {
    pub problem: Problem,
    pub input_makers: InputMakers,
    pub judging: Judging,
    pub samples: Vec<Sample>,
    /// Where the samples were looked for, if anywhere.
    pub sample_place: Option<SamplePlace>,
    /// A line for the user on the rules that were taken from an editor's file.
    pub editors_rules: Option<String>,
    pub tests: Arc<Tests>,
    /// The folder of the problem's own corpus, which may not exist yet.
    pub corpus: Option<PathBuf>,
    pub replayed: Arc<ReplayedCorpus>,
    pub package: PackageParts,
    /// The problem file and the programs that it names.
    pub files: Vec<PathBuf>,
    /// The real path of the problem's folder or file, if it has one.
    place: Option<PathBuf>,
    /// How the problem's own programs are built.
    options: HelperOptions,
}

/// What decides whether an output is right.
pub struct Judging {
    references: Vec<PathBuf>,
    /// The references are known to meet the limits, so an input that they fail accuses nobody.
    reference_meets_limits: bool,
    pub checker: Option<HelperCommand>,
    pub interactor: Option<HelperCommand>,
    secret: Secret,
    pub comparison: Comparison,
}

/// What only a package has.
pub struct PackageParts {
    pub left_out: Vec<LeftOut>,
    pub solutions: Vec<Solution>,
    validation_cases: Vec<ValidationCase>,
    time_rule: Option<TimeRule>,
    /// Where the time limit was derived: the least time of a solution that must time out.
    pub too_slow: Option<Duration>,
    new_inputs: OnceLock<NewInputs>,
}

impl Task {
    pub fn open(request: &TaskRequest, mut options: HelperOptions) -> Result<Self, Abort> {
        let mut opened = request.open(&options.solutions)?;
        options.function = opened.function.take().map(Arc::new);
        options.recipes = std::mem::take(&mut opened.file.recipes).into();
        options.rules = opened.file.rules.clone().into();
        options.omissions = Omissions::of_package(&opened.file.left_out);
        let given = opened.file.tests.iter().flat_map(|test| &test.setup.files);
        options.given_files = given.map(|file| file.name.clone().into()).collect();
        options.judge_files = opened.file.judge_files.clone();
        let judge_of_editor = || sharkfuzz_formats::samples::site::judge_of(request.program?);
        options.judge = opened.file.judge.or_else(judge_of_editor);
        let (mut problem, input_makers) = inputs::assemble(&opened, &options)?;
        let place = opened.place(request);
        let Opened {
            file,
            samples,
            sample_place,
            editors_rules,
            secret,
            ..
        } = opened;
        let statement = file.statement.iter().filter_map(StatementFile::path);
        let files = (file
            .programs()
            .chain(statement)
            .chain([&file.path])
            .cloned())
        .collect();
        let has_reference = !file.references.is_empty();
        let tests = Arc::new(Tests::new(file.tests, &problem, has_reference, &options));
        if !input_makers.make_new_inputs && !tests.list.is_empty() {
            problem.generators.push(tests.strategy());
        } else if !input_makers.make_new_inputs
            && (request.given_input.is_some() || file.corpus.is_some())
        {
            problem.generators.push(inputs::no_new_inputs());
        }
        Ok(Task {
            problem,
            input_makers,
            judging: Judging {
                references: file.references,
                reference_meets_limits: file.reference_meets_limits,
                checker: file.checker,
                interactor: file.interactor,
                secret,
                comparison: file.comparison,
            },
            samples,
            sample_place,
            editors_rules,
            tests,
            corpus: file.corpus,
            replayed: Arc::new(ReplayedCorpus::new(request)),
            package: PackageParts {
                left_out: file.left_out,
                solutions: file.solutions,
                validation_cases: file.validation_cases,
                time_rule: file.time_rule,
                too_slow: None,
                new_inputs: OnceLock::new(),
            },
            files,
            place,
            options,
        })
    }

    /// Builds what makes and checks the first inputs of a search. A package's tests may show the
    /// failure without its generators.
    pub fn build_first_input_makers(&self) {
        let has_tests = self.tests.list.iter().any(|test| !test.is_sample);
        if has_tests && !self.input_makers.has_users_generator() {
            self.input_makers.build_validators();
        } else {
            self.input_makers.build();
        }
    }

    /// Builds the validators if samples wait for them. A search also needs their readers, which
    /// are built meanwhile.
    pub fn build_for_samples(&self) {
        if !self.samples.is_empty() {
            self.input_makers.build_validators();
        }
    }

    /// The problem's saved failures under `out`.
    pub fn saved(&self, out: &Path) -> Saved {
        Saved::new(out, &self.problem.info.name, self.place.as_deref())
    }

    /// Says that something was passed over.
    pub fn omit(&self, omission: String) {
        self.options.omissions.add(omission);
    }

    /// The note on the tests, cases and programs that have been passed over so far.
    pub fn note_on_omissions(&self) -> Option<Note> {
        self.options.omissions.note()
    }

    /// What a pass must say first, if something was passed over that could have failed the program.
    pub fn weakness_by_omissions(&self) -> Option<String> {
        self.options.omissions.weakness()
    }

    /// The problem's limits for a program in this language.
    pub fn limits_for(&self, language: Option<&Language>) -> Limits {
        let name = language.map_or("", |language| language.name);
        (self.options.rules).limits_for(name, self.problem.info.limits)
    }

    /// A hash that tells this problem's samples from those of another that has the same name.
    pub fn samples_hash(&self) -> Option<String> {
        let inputs = Vec::from_iter(self.samples.iter().map(|sample| &*sample.input));
        (!inputs.is_empty()).then(|| sharkfuzz_base::files::sha256_hex(inputs.join("\0")))
    }

    /// Each generator that the problem names, under its command line.
    pub fn stated_generators(&self) -> Vec<(String, Generator)> {
        self.input_makers
            .stated_generators(&self.problem, &self.options)
    }

    /// Builds what gives and checks answers. `reference` replaces the problem's own.
    pub fn oracle(&self, reference: Option<&Path>) -> Result<Oracle, Abort> {
        let name = &self.problem.info.name;
        ensure!(
            self.has_answers(reference),
            "{name} has no reference: add `reference = \"brute.py\"` to its file, or use --reference"
        );
        self.any_oracle(reference)
    }

    /// Like [`Self::oracle`], where a checker or a search for timeouts and crashes will do.
    pub fn any_oracle(&self, reference: Option<&Path>) -> Result<Oracle, Abort> {
        match reference {
            Some(_) => Oracle::new(self, reference),
            None => self.oracle_of_references(),
        }
    }

    fn interactor(&self) -> Option<Interactor> {
        let role = if self.judging.secret == Secret::Drawn {
            HelperRole::DrawingInteractor
        } else {
            HelperRole::Interactor
        };
        let command = self.judging.interactor.as_ref()?;
        Some(Interactor::new(command, role, &self.options))
    }

    fn meets_limits(&self, reference: &Path) -> bool {
        self.judging.reference_meets_limits
            && self.judging.references.iter().any(|own| own == reference)
    }

    /// The command's options, with what the problem says of a program that is one of its own.
    pub fn options_for(
        &self,
        program: &Program,
        chosen: &BuildOptions,
        limits: Limits,
    ) -> BuildOptions {
        self.options.for_program(program, chosen, limits)
    }

    /// What the solutions have in common, if they are functions.
    pub fn function(&self) -> Option<&FunctionProblem> {
        self.options.function.as_deref()
    }

    pub fn judge_files(&self) -> &JudgeFiles {
        &self.options.judge_files
    }

    /// The main source of one of its own programs, and then any others that are linked with it.
    pub fn sources_of(&self, main: &Path) -> Vec<PathBuf> {
        let others = self.options.recipe(main).into_iter();
        let others = others.flat_map(|recipe| recipe.other_sources.clone());
        [main.to_owned()].into_iter().chain(others).collect()
    }

    /// Where its own programs find their headers.
    pub fn header_folders(&self) -> impl Iterator<Item = &Path> {
        self.options.recipes.include.iter().map(PathBuf::as_path)
    }

    /// Whether the reference has a say even on a test that has an answer, as on testcase.ac.
    pub fn judges_by_reference(&self) -> bool {
        let Judging {
            comparison,
            checker,
            ..
        } = &self.judging;
        comparison.spacing == Spacing::Baekjoon && checker.is_none() && self.has_answers(None)
    }

    pub fn has_answers(&self, reference: Option<&Path>) -> bool {
        reference.is_some() || !self.judging.references.is_empty() || self.problem.solver.is_some()
    }

    /// An oracle for cases that come with their answers.
    pub fn oracle_without_reference(&self) -> Result<Oracle, Abort> {
        Oracle::new(self, None)
    }
}
