//! Whether an output is right, by the checker or the comparison that holds for its input.

use sharkfuzz_base::abort::{Abort, ensure};
use sharkfuzz_base::stop::Stop;
use sharkfuzz_base::text::{escaped, shorten};
use sharkfuzz_formats::problem_file::TestSetup;
use sharkfuzz_runner::exec::Run;
use sharkfuzz_runner::verdict::Fault;
use sharkfuzz_runner::verdict::json;
use sharkfuzz_runner::verdict::spacing::{Spacing, trimmed};

use super::Oracle;
use super::answer_files::NewInputs;
use super::checker::Question;
use crate::judge::Mode;

/// The cause of a wrong answer that is certain even where several answers are right.
pub const WHETHER_SOLVABLE: &str = "whether there is an answer";

static USUAL_SETUP: TestSetup = TestSetup {
    args: Vec::new(),
    files: Vec::new(),
    checker_args: None,
    interactor_args: None,
    comparison: None,
};

impl Oracle {
    /// The setup of the test at this place, or else that of a new input.
    pub(super) fn setup(&self, test: Option<usize>) -> &TestSetup {
        test.map_or(&USUAL_SETUP, |place| &self.tests.list[place].setup)
    }

    /// What is wrong with `actual`, if anything is. [`Mode::Cold`] makes sure of a rejection.
    pub fn check(
        &self,
        input: &str,
        expected: Option<&[u8]>,
        actual: &[u8],
        mode: Mode,
        stop: Stop,
    ) -> Result<Option<Fault>, Abort> {
        let test = self.tests.place_of_text(input);
        self.check_as(test, input, expected, actual, mode, stop)
    }

    /// Like [`Self::check`], where it is known which test the input is.
    pub(super) fn check_as(
        &self,
        test: Option<usize>,
        input: &str,
        expected: Option<&[u8]>,
        actual: &[u8],
        mode: Mode,
        stop: Stop,
    ) -> Result<Option<Fault>, Abort> {
        if let Some(checker) = &self.checker {
            // What Kattis stores as an answer need not have the form of an output.
            let right = expected.filter(|_| !(checker.is_for_kattis() && self.is_answered(test)));
            let question = self.question(test, input, expected);
            return checker.fault(question, right, actual, mode, stop);
        }
        let Some(answer) = expected else {
            return Ok(None);
        };
        let comparison = self.setup(test).comparison.unwrap_or(self.comparison);
        let fault = comparison.fault(answer, actual);
        ensure!(
            fault.is_none() || comparison.json.is_none() || json::parse(answer).is_some(),
            "the program is a function, so the right answer must be one JSON value, such as [1,2], \
             true or \"ab\". It is `{}`",
            shorten(&escaped(answer.trim_ascii()), 40)
        );
        // testcase.ac compares with its reference's output. It lets a stored answer differ from
        // that in the blanks at the ends of lines.
        if fault.is_some()
            && comparison.spacing == Spacing::Baekjoon
            && self.is_answered(test)
            && comparison.accepts(&trimmed(answer), &trimmed(actual))
            && let Ok(parsed) = self.problem.format.parse(input)
        {
            let computed = self.computed_answer(&parsed, input, mode, stop)?;
            return Ok(computed.and_then(|answer| comparison.fault(&answer, actual)));
        }
        Ok(fault.map(|mut fault| {
            if self.differ_on_solvability(&fault, [answer, actual]) {
                fault.cause = WHETHER_SOLVABLE.into();
            }
            fault
        }))
    }

    /// Whether, where the outputs part, one of them says that there is no answer and the other does not.
    fn differ_on_solvability(&self, fault: &Fault, outputs: [&[u8]; 2]) -> bool {
        let (Some(word), Some(places)) = (&self.problem.caveats.no_answer, fault.places) else {
            return false;
        };
        let [first, second] = [0, 1].map(|side| {
            let (before, after) = outputs[side].split_at(places[side]);
            let is_break = |byte: &u8| *byte == b'\n';
            let start = before.rsplit(is_break).next().unwrap_or_default();
            let rest = after.split(is_break).next().unwrap_or_default();
            start.trim_ascii().is_empty() && rest.trim_ascii().eq_ignore_ascii_case(word.as_bytes())
        });
        first != second
    }

    pub(super) fn question<'a>(
        &'a self,
        test: Option<usize>,
        input: &'a str,
        expected: Option<&'a [u8]>,
    ) -> Question<'a> {
        let is_withheld =
            self.new_inputs == NewInputs::JudgedWithoutAnswer && !self.is_answered(test);
        Question {
            input,
            answer: expected.filter(|_| !is_withheld).unwrap_or_default(),
            args: self.setup(test).checker_args.as_deref(),
        }
    }

    /// Whether an edited program's run is right. A checker may well break on what that prints.
    pub fn accepts_edited(
        &self,
        input: &str,
        expected: Option<&[u8]>,
        run: &Run,
        stop: Stop,
    ) -> Result<bool, Abort> {
        if !run.succeeded() || (expected.is_none() && !self.checks_alone()) {
            return Ok(run.succeeded());
        }
        let fault = self.check(input, expected, &run.stdout, Mode::Quick, stop);
        stop.check()?;
        Ok(matches!(fault, Ok(None)))
    }
}
