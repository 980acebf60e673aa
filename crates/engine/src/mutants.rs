//! Builds and runs edited programs, many to a build. They may hang, crash or fail to compile.

use std::collections::HashMap;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::hash::hash_of;
use sharkfuzz_base::parallel::lock;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_edits::{EditKind, Grammar, MutantSchema, SELECTOR_FILE, SourceEdit, changed_file};
use sharkfuzz_runner::exec::{End, Job, Pool, Run};
use sharkfuzz_runner::program::{BuildError, Rebuilder, Runnable, Variant};

use crate::task::Oracle;
use crate::tuning::fix::{
    JAVA_GRACE, LEAST_MUTANT_TIME, MOST_IN_A_SCHEMA, MOST_SCHEMA_BUILDS, MUTANT_TIME_FACTOR,
    MUTANT_TIME_FOR_A_BYTE,
};

/// What the edits crate's `selector.py` writes last on standard error when a mutant throws.
const PYTHON_EXCEPTION_MARK: char = '\0';

/// An input for mutants, with its answer unless a checker needs none.
#[derive(Clone, Copy)]
pub struct MutantTest<'t> {
    pub input: &'t str,
    pub answer: Option<&'t [u8]>,
}

/// How the unedited program does on one input, in the mutants' build.
#[derive(Clone, Copy)]
pub struct Baseline {
    /// The run's time, or zero if it ran into a limit, which does not show how long the work takes.
    pub time: Duration,
    pub is_right: bool,
}

/// What is done about a mutant that runs out of time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Timeouts {
    /// The timeout counts. Most edits that seem to hang do, and waiting for each would cost more
    /// than all else.
    Believed,
    /// The mutant gets one more run with several times as long, so that a busy machine does not
    /// decide.
    Retried,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum MutantRun {
    Right,
    Wrong,
    TimedOut,
}

/// How full one build of many edits is.
#[derive(Default)]
pub struct SchemaRoom {
    filled: f64,
    edits: usize,
}

impl SchemaRoom {
    /// Takes an edit that needs this share of a schema, if there is room for it.
    pub fn take(&mut self, share: f64) -> bool {
        let fits = self.filled + share <= 1.0 && self.edits < MOST_IN_A_SCHEMA;
        if fits {
            self.filled += share;
            self.edits += 1;
        }
        fits
    }
}

/// One build, which holds one mutant or a schema of many.
pub struct Mutants<'a> {
    /// The edits that compile.
    pub edits: Vec<&'a SourceEdit>,
    /// Without a schema, this is the ordinary build of the only edit.
    pub runnable: Runnable,
    schema: Option<MutantSchema<'a>>,
    oracle: &'a Oracle,
    pool: Mutex<Arc<Pool>>,
    /// How the unedited program has done, by the hashes of the inputs.
    baselines: Mutex<HashMap<u64, Baseline>>,
}

impl<'a> Mutants<'a> {
    /// Builds one edit as an ordinary program. Returns `None` if it does not compile.
    pub fn alone(
        builder: &Rebuilder,
        oracle: &'a Oracle,
        edit: &'a SourceEdit,
    ) -> Result<Option<Self>, Abort> {
        let Some(bytes) = changed_file(&builder.source.bytes, edit) else {
            return Ok(None);
        };
        match builder.build(bytes, builder.variant) {
            Err(BuildError::Compile(_)) => Ok(None),
            built => Ok(Some(Mutants::new(oracle, vec![edit], built?, None))),
        }
    }

    /// Builds the edits as one mutant schema, without those that do not compile. Each must have a
    /// share of a schema, and the likelier ones come first.
    pub fn in_schema(
        builder: &'a Rebuilder,
        oracle: &'a Oracle,
        grammar: Grammar,
        mut edits: Vec<&'a SourceEdit>,
    ) -> Result<Option<Self>, Abort> {
        for _ in 0..MOST_SCHEMA_BUILDS {
            let schema = MutantSchema::new(&builder.source.text, grammar, &edits);
            let error = match builder.build(schema.source.clone().into(), Variant::MutantSchema) {
                Ok(runnable) => {
                    return Ok(Some(Mutants::new(oracle, edits, runnable, Some(schema))));
                }
                Err(BuildError::Compile(error)) => error,
                Err(error) => return Err(error.into()),
            };
            let count = edits.len();
            tracing::debug!(count, error.message, "a schema does not compile");
            let lines = builder.source.lines_in_errors(&error.message);
            let blamed = schema.edits_on(&lines);
            edits.retain(|edit| !blamed.iter().any(|faulty| std::ptr::eq(*faulty, *edit)));
            // These mostly break the code around them, where no edit can be blamed.
            if edits.len() == count {
                edits.retain(|edit| !matches!(edit.kind, EditKind::Reset | EditKind::Order));
            }
            if edits.len() == count {
                edits.truncate(count / 2);
            }
            if edits.is_empty() {
                break;
            }
        }
        Ok(None)
    }

    fn new(
        oracle: &'a Oracle,
        edits: Vec<&'a SourceEdit>,
        runnable: Runnable,
        schema: Option<MutantSchema<'a>>,
    ) -> Self {
        Mutants {
            pool: Mutex::new(runnable.pool().into()),
            baselines: Mutex::default(),
            oracle,
            edits,
            runnable,
            schema,
        }
    }

    pub fn has_schema(&self) -> bool {
        self.schema.is_some()
    }

    /// Runs the unedited program. A build of one mutant lacks that, so its mutant stands in.
    pub fn baseline(&self, test: MutantTest, stop: Stop) -> Result<Baseline, Abort> {
        let key = hash_of(test.input);
        if let Some(known) = lock(&self.baselines).get(&key) {
            return Ok(*known);
        }
        let run_original = || self.run(None, test.input, self.runnable.limits.time, stop);
        let mut run = run_original()?;
        // The first run of a server is far slower than the rest.
        if run.succeeded() && run.time >= LEAST_MUTANT_TIME / 2 {
            run = run_original()?;
        }
        let baseline = Baseline {
            time: if run.end.is_at_a_limit() {
                Duration::ZERO
            } else {
                run.time
            },
            is_right: self.is_right(test, &run, stop)?,
        };
        Ok(*lock(&self.baselines).entry(key).or_insert(baseline))
    }

    /// Runs the mutant within a limit that is scaled from the original's `usual_time`.
    pub fn test(
        &self,
        edit: Option<&SourceEdit>,
        test: MutantTest,
        usual_time: Duration,
        timeouts: Timeouts,
        stop: Stop,
    ) -> Result<MutantRun, Abort> {
        let time = LEAST_MUTANT_TIME
            + MUTANT_TIME_FOR_A_BYTE * test.input.len() as u32
            + MUTANT_TIME_FACTOR * usual_time;
        let mut run = self.run(edit, test.input, time, stop)?;
        if timeouts == Timeouts::Retried && self.has_timed_out(&run) {
            run = self.run(edit, test.input, MUTANT_TIME_FACTOR * time, stop)?;
        }
        Ok(if self.has_timed_out(&run) {
            MutantRun::TimedOut
        } else if self.is_right(test, &run, stop)? {
            MutantRun::Right
        } else {
            MutantRun::Wrong
        })
    }

    fn is_right(&self, test: MutantTest, run: &Run, stop: Stop) -> Result<bool, Abort> {
        self.oracle
            .accepts_edited(test.input, test.answer, run, stop)
    }

    /// Without an edit, a schema runs the original. It is slower than an ordinary build.
    fn run(
        &self,
        edit: Option<&SourceEdit>,
        input: &str,
        time: Duration,
        stop: Stop,
    ) -> Result<Run, Abort> {
        let selector = self
            .schema
            .as_ref()
            .map(|schema| schema.selector(edit, time));
        let files = Vec::from_iter(selector.iter().map(|text| (SELECTOR_FILE, text.as_bytes())));
        let job = Job {
            files: &files,
            time: Some(if self.is_java() {
                time + JAVA_GRACE
            } else {
                time
            }),
            ..Job::new(input, stop)
        };
        let pool = lock(&self.pool).clone();
        let mut run = pool.run_quickly(job)?;
        // One edit that breaks the server must not make all the others run cold.
        if edit.is_some() && self.has_schema() && pool.why_cold().is_some() {
            *lock(&self.pool) = self.runnable.pool().into();
        }
        if self.has_schema() && run.stderr.ends_with(PYTHON_EXCEPTION_MARK) {
            run.end = End::Exited(1);
        }
        Ok(run)
    }

    /// Whether a run used up its time. A Java schema then exits in silence.
    fn has_timed_out(&self, run: &Run) -> bool {
        let has_given_up = self.is_java() && run.end == End::Exited(1) && run.stderr.is_empty();
        has_given_up || matches!(run.end, End::OverTime | End::Stalled)
    }

    fn is_java(&self) -> bool {
        self.runnable
            .language
            .is_some_and(|language| language.runs_on_jvm())
    }
}
