//! The right answer to an input. The module `outputs` says whether an output matches it.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, Once, Weak};

use sharkfuzz_base::abort::Abort;
use sharkfuzz_base::note::Note;
use sharkfuzz_base::parallel::lock;
use sharkfuzz_base::stop::Stop;
use sharkfuzz_inputs::problem::{AnyInput, PlainText, Problem, Voucher};
use sharkfuzz_runner::program::{Runnable, languages};
use sharkfuzz_runner::verdict::compare::Comparison;

use super::Task;
use super::answer_files::NewInputs;
use super::checker::Checker;
use super::corpus::ReplayedCorpus;
use super::helper::Helper;
use super::interactor::Interactor;
use super::omissions::Omissions;
use super::ordinary::Ordinary;
use super::reference::Reference;
use super::soundness::Soundness;
use super::stand_in::StandIn;
use super::stored::{Tests, marked_place};
use crate::judge::{Mode, ReferenceBudget};

pub struct Oracle {
    /// The problem. With a reference, it lacks the parts that speak for the solver's answers.
    pub problem: Problem,
    pub budget: ReferenceBudget,
    pub(super) reference: Option<Reference>,
    /// The checks of the reference's answers.
    pub(super) soundness: Option<Soundness>,
    stand_in: Mutex<Weak<StandIn>>,
    pub(super) reference_path: Option<PathBuf>,
    pub(super) checker: Option<Checker>,
    pub(super) interactor: Option<Arc<Interactor>>,
    pub(super) comparison: Comparison,
    pub(super) ordinary: Ordinary,
    /// Whether a checker that accepts wrong outputs puts a pass in doubt.
    pub(super) doubts_checker: bool,
    /// The samples with their answers, by their printed inputs.
    samples: HashMap<String, Option<Vec<u8>>>,
    omissions: Omissions,
    /// The description is a guess, so only an answer from the reference shows that an input is valid.
    is_guessed: bool,
    pub(super) tests: Arc<Tests>,
    corpus: Arc<ReplayedCorpus>,
    pub(super) new_inputs: NewInputs,
    /// Standard error counts towards the output limit.
    pub(super) counts_stderr: bool,
    /// Where an input that the reference fails is passed over: whether the user has been told.
    passes_over: Option<Once>,
}

impl Oracle {
    pub(super) fn new(task: &Task, reference: Option<&Path>) -> Result<Self, Abort> {
        let mut problem = task.problem.clone();
        let options = &task.options;
        if reference.is_some() {
            problem.solver = None;
            problem.mistakes = None;
            problem.explainer = None;
        }
        let samples = Vec::from_iter(task.parsed_samples().map(|(sample, input)| {
            (
                problem.format.print(&input),
                sample.answer.clone().map(Vec::from),
            )
        }));
        let interactor = task.interactor().map(Arc::new);
        let mut oracle = Oracle {
            soundness: None,
            stand_in: Mutex::default(),
            ordinary: Ordinary::new(samples.iter().map(|(text, _)| text.clone()).collect()),
            samples: samples.into_iter().collect(),
            omissions: options.omissions.clone(),
            doubts_checker: task
                .judging
                .checker
                .as_ref()
                .is_some_and(|checker| checker.is_users),
            is_guessed: task.input_makers.are_guessed() && reference.is_some(),
            reference_path: reference.map(Into::into),
            tests: task.tests.clone(),
            corpus: task.replayed.clone(),
            new_inputs: NewInputs::Judged,
            counts_stderr: options.rules.counts_stderr,
            passes_over: (reference.filter(|path| task.meets_limits(path))).map(|_| Once::new()),
            budget: ReferenceBudget::default(),
            reference: reference.map(|path| {
                let limits = task.limits_for(languages::of_file(path));
                Reference::new(path, options, limits, interactor.clone())
            }),
            checker: task
                .judging
                .checker
                .as_ref()
                .map(|command| Checker::new(command, options)),
            interactor,
            comparison: task.judging.comparison,
            problem,
        };
        Helper::build_all(oracle.helpers())?;
        oracle.new_inputs = task.new_inputs();
        if oracle.new_inputs.why_unjudged().is_some() {
            // Nothing makes or shrinks an input then.
            oracle.problem = Problem {
                format: oracle.problem.format,
                validator: oracle.problem.validator,
                legality: oracle.problem.legality,
                generators: vec![task.tests.strategy()],
                ..PlainText::problem(oracle.problem.info)
            };
        }
        if let Some(reference) = &oracle.reference {
            let answered = oracle.samples.iter().filter(|(_, answer)| answer.is_some());
            let samples = answered.map(|(text, _)| text.clone()).collect();
            oracle.soundness = Some(Soundness::new(&reference.helper, samples)?);
        }
        Ok(oracle)
    }

    /// The oracle for a setter, who wants to hear of an input that the reference fails, and of a
    /// lax checker.
    pub fn excusing_nothing(self) -> Self {
        Oracle {
            passes_over: None,
            doubts_checker: true,
            ..self
        }
    }

    fn helpers(&self) -> impl Iterator<Item = &Helper> {
        let reference = self.reference.iter().map(|reference| &reference.helper);
        let interactor = self.interactor.iter().map(|interactor| &interactor.helper);
        (reference.chain(interactor)).chain(self.checker.iter().map(|checker| &checker.helper))
    }

    /// The right answer. It is `None` if there is no reference, or the input is too large for it,
    /// taken as invalid, or known to make it overflow. `text` is the printed input.
    pub fn answer(
        &self,
        input: &AnyInput,
        text: &str,
        mode: Mode,
        stop: Stop,
    ) -> Result<Option<Vec<u8>>, Abort> {
        let stored = self.stored_answer(input, text)?;
        if stored.is_some() || self.new_inputs.why_unjudged().is_some() {
            return Ok(stored);
        }
        let Some(stand_in) = lock(&self.stand_in).upgrade() else {
            return self.unless_excused(input, self.computed_answer(input, text, mode, stop));
        };
        // Only a failure that is being confirmed is worth a long wait for the reference.
        if mode == Mode::Cold
            || self
                .budget
                .is_cheap(&self.problem.format.workload(input).into_measures())
        {
            let computed = self.computed_answer(input, text, Mode::Quick, stop);
            if let Some(answer) = self.unless_excused(input, computed)? {
                stand_in.forget(text);
                return Ok(Some(answer));
            }
        }
        stand_in.answer(text, mode, stop)
    }

    /// Lets a widened copy answer where the reference cannot, for as long as the copy lives.
    pub(super) fn let_stand_in(&self, stand_in: &Arc<StandIn>) {
        *lock(&self.stand_in) = Arc::downgrade(stand_in);
    }

    /// Whether the latest answer to the input may be held against a program. If the reference
    /// overflows there, that answer is not given again.
    pub(super) fn answer_stands(
        &self,
        input: &AnyInput,
        text: &str,
        stop: Stop,
    ) -> Result<bool, Abort> {
        let stand_in = lock(&self.stand_in).upgrade();
        let is_copys = stand_in.is_some_and(|copy| copy.has_answered(text));
        match &self.soundness {
            Some(soundness) if !is_copys && self.stored_answer(input, text)?.is_none() => {
                soundness.may_accuse(&*self.problem.format, input, text, stop)
            }
            _ => Ok(true),
        }
    }

    pub(super) fn note_agreement(&self, text: &str) {
        if let Some(soundness) = &self.soundness {
            soundness.note_agreement(text);
        }
    }

    /// Has the reference's checked build made in the background from the first mismatch on.
    pub fn check_reference_early(&self) {
        self.soundness.iter().for_each(Soundness::start_early);
    }

    pub(super) fn distrusts_reference(&self) -> bool {
        self.soundness.as_ref().is_some_and(Soundness::has_flaw)
    }

    pub fn note_on_reference(&self) -> Option<Note> {
        self.soundness.as_ref()?.note()
    }

    /// Why [`Self::certain_answer`] gave none, in words that "on this input" can follow.
    pub fn why_unanswered(&self, input: &AnyInput) -> String {
        if let Some(why) = self.new_inputs.why_unjudged() {
            return format!("{why}, and no answer is stored");
        }
        let text = self.problem.format.print(input);
        let flaw = (self.soundness.as_ref()).and_then(|checks| checks.flaw_found_on(&text));
        flaw.unwrap_or_else(|| "the reference runs out of time or memory".into())
    }

    /// The answer of a sample, a test or a case of the corpus with this input.
    pub(super) fn stored_answer(
        &self,
        input: &AnyInput,
        text: &str,
    ) -> Result<Option<Vec<u8>>, Abort> {
        if let (None, Some(Some(answer))) = (marked_place(input), self.samples.get(text)) {
            return Ok(Some(answer.clone()));
        }
        match self.tests.place_of(input, text) {
            Some(place) if self.tests.has_answer(place) => self.tests.answer(place),
            _ => Ok(self.corpus.answer(text).map(Into::into)),
        }
    }

    pub(super) fn has_stored_answer(&self, text: &str) -> bool {
        self.samples.get(text).is_some_and(Option::is_some)
            || self.is_answered(self.tests.place_of_text(text))
            || self.corpus.answer(text).is_some()
    }

    /// Whether there is a test at this place, and it has an answer.
    pub(super) fn is_answered(&self, test: Option<usize>) -> bool {
        test.is_some_and(|place| self.tests.has_answer(place))
    }

    pub(super) fn is_sample(&self, input: &AnyInput) -> bool {
        self.samples.contains_key(&self.problem.format.print(input))
    }

    fn unless_excused<T>(
        &self,
        input: &AnyInput,
        answer: Result<Option<T>, Abort>,
    ) -> Result<Option<T>, Abort> {
        match (answer, &self.passes_over) {
            (Err(Abort::BrokenHelper(_)), _)
                if self.is_guessed && input.voucher != Voucher::User =>
            {
                Ok(None)
            }
            (Err(error @ Abort::BrokenHelper(_)), Some(told)) => {
                told.call_once(|| {
                    self.omissions
                        .add(format!("inputs are passed over where {error:#}"))
                });
                Ok(None)
            }
            (answer, _) => answer,
        }
    }

    /// Whether a program may fail on this input, because the reference does too.
    pub(super) fn excuses_failure(
        &self,
        input: &AnyInput,
        text: &str,
        stop: Stop,
    ) -> Result<bool, Abort> {
        if let (Some(_), Some(reference)) = (&self.passes_over, &self.reference)
            && !self.is_answered(self.tests.place_of(input, text))
        {
            // Not through the budget, which would excuse a failure only for being on a large input.
            let answer = reference.answer(&self.problem, input, text, Mode::Quick, stop);
            return Ok(self.unless_excused(input, answer)?.is_none());
        }
        let is_guess = self.is_guessed && input.voucher != Voucher::User;
        Ok(is_guess && self.answer(input, text, Mode::Quick, stop)?.is_none())
    }

    pub(super) fn computed_answer(
        &self,
        input: &AnyInput,
        text: &str,
        mode: Mode,
        stop: Stop,
    ) -> Result<Option<Vec<u8>>, Abort> {
        let (problem, Some(reference)) = (&self.problem, &self.reference) else {
            return Ok(self.problem.solver.map(|solve| solve(input).into()));
        };
        // The checks' time counts as the reference's, but an overflow does not make an input too large.
        let ask = |stop: Stop| {
            let Some(answer) = reference.answer(problem, input, text, mode, stop)? else {
                return Ok(None);
            };
            let is_sound = !self.distrusts_reference() || self.is_sound(input, text, stop)?;
            Ok(Some((answer, is_sound)))
        };
        match self.budget.ask(&*problem.format, input, mode, stop, ask)? {
            Some((answer, true)) => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    fn is_sound(&self, input: &AnyInput, text: &str, stop: Stop) -> Result<bool, Abort> {
        match &self.soundness {
            Some(soundness) => soundness.is_sound(&*self.problem.format, input, text, stop),
            None => Ok(true),
        }
    }

    /// Whether the reference has run out of time or memory on an input of about this size.
    pub fn is_too_large(&self, input: &AnyInput) -> bool {
        !self
            .budget
            .affords(&self.problem.format.workload(input).into_measures())
    }

    /// An answer for storing or printing: a stored one, or one from a new process that the
    /// reference's checked build lets through.
    pub fn certain_answer(&self, input: &AnyInput) -> Result<Option<Vec<u8>>, Abort> {
        let text = self.problem.format.print(input);
        match self.stored_answer(input, &text)? {
            None if self.new_inputs.why_unjudged().is_none() => self.references_answer(input),
            stored => Ok(stored),
        }
    }

    /// Like [`Self::certain_answer`], but from the reference itself even where an answer is stored.
    pub fn references_answer(&self, input: &AnyInput) -> Result<Option<Vec<u8>>, Abort> {
        let text = self.problem.format.print(input);
        let computed = self.computed_answer(input, &text, Mode::Cold, Stop::never());
        match self.unless_excused(input, computed)? {
            Some(answer) if self.is_sound(input, &text, Stop::never())? => Ok(Some(answer)),
            _ => Ok(None),
        }
    }

    /// Whether anything can tell a wrong output on a new input.
    pub fn judges_new_inputs(&self) -> bool {
        let has_answers = self.reference.is_some() || self.problem.solver.is_some();
        let has_judge = has_answers || self.interactor.is_some() || self.checks_alone();
        has_judge && self.new_inputs.why_unjudged().is_none()
    }

    /// Whether a checker judges outputs without any answer.
    pub fn checks_alone(&self) -> bool {
        // One that comes with tests expects their answers.
        let has_answers = self.problem.solver.is_some() || !self.tests.list.is_empty();
        self.checker.is_some() && self.reference.is_none() && !has_answers
    }

    pub fn reference_path(&self) -> Option<&Path> {
        self.reference_path.as_deref()
    }

    pub fn reference_program(&self) -> Result<Option<&Runnable>, Abort> {
        self.reference
            .as_ref()
            .map(|reference| Ok(&reference.helper.build()?.0))
            .transpose()
    }

    pub fn go_cold(&self) {
        self.helpers().for_each(Helper::go_cold);
    }
}
