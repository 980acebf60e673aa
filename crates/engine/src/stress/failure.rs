//! A program's failure, as the reports show it.

use std::borrow::Cow;
use std::path::PathBuf;

use sharkfuzz_base::text::{Window, count, shorten};
use sharkfuzz_inputs::problem::AnyInput;
use sharkfuzz_inputs::problem::outline::Figure;
use sharkfuzz_inputs::problem::story::Story;
use sharkfuzz_runner::verdict::Verdict;

use super::Engine;
use super::failing_test::{FailingTest, failing_test, guessed_rounds};
use crate::judge::{Speaker, Trial};
use crate::sources::Origin;

/// A report holds at most this much of the program's output.
const MOST_CHARACTERS: usize = 1 << 20;

pub struct Failure {
    /// The run on the smallest failing input.
    pub trial: Trial,
    pub about_input: AboutInput,
    pub output: ShownOutput,
    /// Who printed what, where programs were compared with each other. The most come first.
    pub outputs: Vec<Printed>,
    pub original: Original,
    pub shrinking: Shrinking,
    /// Runs on the input differ.
    pub is_flaky: bool,
    /// Where the input is kept, once it has been saved.
    pub saved: Option<SavedFailure>,
    /// The suspect lines and the fix, which are looked for after the failure has been reported.
    pub explanation: Explanation,
}

/// What the problem can say of the failing input.
pub struct AboutInput {
    /// The input's size in words, such as `N = 3, 4 fish`.
    pub summary: String,
    /// The input's values, with the names that a description gives them.
    pub values: String,
    pub figures: Vec<Figure>,
    /// The test that fails, where the input holds several.
    pub test: Option<FailingTest>,
    /// A walk through the right answer.
    pub story: Option<Story>,
}

/// What the program printed, as text.
pub struct ShownOutput {
    pub actual: String,
    /// Standard error, with the user's own file names and lines.
    pub stderr: String,
    pub difference: Option<Difference>,
}

/// An output, and the programs that print it.
pub struct Printed {
    pub programs: Vec<String>,
    pub output: String,
}

/// The answer and the output, around where they first differ.
pub struct Difference {
    pub expected: Window,
    pub actual: Window,
}

/// The failing input as it was found.
pub struct Original {
    pub input: AnyInput,
    pub text: String,
    pub summary: String,
    pub origin: Origin,
    /// The generator's command that prints it again.
    pub generator_command: Option<String>,
}

#[derive(Default, Clone, Copy)]
pub struct Shrinking {
    pub was_tried: bool,
    pub runs: u64,
    /// Every smaller input was tried.
    pub is_minimal: bool,
    pub was_cut_short: bool,
}

pub struct SavedFailure {
    pub file: PathBuf,
    /// A shell command that runs the program on this input again.
    pub replay: String,
}

/// Where in the source the fault may be, and an edit that mends it.
#[derive(Default)]
pub struct Explanation {
    /// The source as it was built, with `\n` for every line break.
    pub source: Option<String>,
    pub fails_when: Option<FailsWhen>,
    /// The suspect lines, the most suspect first.
    pub suspects: Vec<SuspectLine>,
    pub fix: Option<Fix>,
    /// How the search for a fix ended, if there was one.
    pub fix_search: Option<FixSearch>,
}

/// A condition that separates the failing inputs from the passing ones.
pub struct FailsWhen {
    /// In the syntax of descriptions, such as `k == 0`.
    pub condition: String,
    /// Of the inputs that were tried, so many fail, so many meet the condition, and so many do not.
    pub failing: u64,
    pub meeting: u64,
    pub others: u64,
    /// The counterexample's values, if their names were made up for the condition.
    pub names: Option<String>,
}

pub struct SuspectLine {
    /// The source, header or module, as the user would name it.
    pub file: String,
    /// The file is not the program's own.
    pub is_in_library: bool,
    /// Counts from 1.
    pub line: usize,
    pub code: String,
    pub reason: String,
    pub is_changed_by_fix: bool,
}

pub struct Fix {
    /// The changed copy of the source, unless it could not be saved.
    pub file: Option<PathBuf>,
    /// The edit, as a unified diff.
    pub diff: String,
    /// The different inputs on which the changed program's output was checked.
    pub cases: u64,
    /// What those inputs were like, such as `up to n = 9 of 9`.
    pub tested_on: String,
}

pub struct FixSearch {
    pub outcome: FixOutcome,
    pub message: String,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum FixOutcome {
    Found,
    None,
    OutOfTime,
    NotPossible,
}

impl FailsWhen {
    /// The condition, with what its names stand for if they were made up.
    pub fn in_brief(&self) -> String {
        match &self.names {
            Some(names) => format!("{} (above, {names})", self.condition),
            None => self.condition.clone(),
        }
    }

    /// The condition with what it rests on. It follows "Fails when".
    pub fn in_words(&self) -> String {
        let FailsWhen {
            condition,
            failing,
            others,
            ..
        } = self;
        let meeting = count(self.meeting, "such input");
        let names = self.names.as_ref();
        let names = names.map_or(String::new(), |names| format!("; above, {names}"));
        format!("{condition} ({failing} of {meeting}, and none of {others} others{names})")
    }
}

impl Fix {
    /// What the fix rests on, such as `1,869 cases, up to n = 9 of 9, which is evidence and no
    /// proof`.
    pub fn basis(&self) -> String {
        let cases = count(self.cases, "case");
        format!(
            "{cases}, {}, which is evidence and no proof",
            self.tested_on
        )
    }
}

impl AboutInput {
    pub(super) fn of(engine: &Engine, trial: &Trial) -> Self {
        let format = &engine.problem.format;
        let outline = format.outline(&trial.input);
        let rounds = outline.rounds.or_else(|| guessed_rounds(engine, trial));
        AboutInput {
            summary: format.summary(&trial.input),
            test: rounds.and_then(|rounds| failing_test(engine, trial, &rounds)),
            values: outline.values,
            figures: outline.figures,
            story: engine
                .problem
                .explainer
                .map(|explain| explain(&trial.input)),
        }
    }
}

impl ShownOutput {
    pub(super) fn of(engine: &Engine, trial: &Trial) -> Self {
        let places = trial.fault.as_ref().and_then(|fault| fault.places);
        let output = &trial.run.stdout;
        let difference = match (places, &trial.expected) {
            (Some([right, own]), Some(answer)) => Some(Difference {
                expected: Window::around(answer, right),
                actual: Window::around(output, own),
            }),
            _ => None,
        };
        ShownOutput {
            actual: shorten(&String::from_utf8_lossy(output), MOST_CHARACTERS),
            stderr: engine.judge.program().in_users_terms(&trial.run.stderr),
            difference,
        }
    }
}

impl Failure {
    /// What the program did on this input, also where the result is `UNSURE`.
    pub fn verdict(&self) -> Verdict {
        self.trial.verdict()
    }

    /// Completes "The program ...".
    pub fn detail(&self) -> &str {
        self.trial.fault.as_ref().map_or("", |fault| &fault.detail)
    }

    pub fn input(&self) -> &str {
        &self.trial.text
    }

    /// The right answer, unless the input is too large for the reference.
    pub fn answer(&self) -> Option<&[u8]> {
        self.trial.expected.as_deref()
    }

    /// The answer as text.
    pub fn expected(&self) -> Option<Cow<'_, str>> {
        self.answer().map(String::from_utf8_lossy)
    }

    /// The transcript of an interactive problem, with the speaker before each line.
    pub fn exchange(&self) -> Option<String> {
        let mut exchange = String::new();
        for said in self.trial.transcript.as_ref()? {
            let speaker = match said.speaker {
                Speaker::Interactor => "interactor",
                Speaker::Program => "   program",
            };
            exchange.extend(
                said.text
                    .lines()
                    .map(|line| format!("{speaker} | {line}\n")),
            );
        }
        Some(exchange)
    }
}
