//! The verdict that a run has earned, given what vouches for its input.

use sharkfuzz_base::abort::Abort;
use sharkfuzz_inputs::problem::{AnyInput, Legality, Problem, Voucher};
use sharkfuzz_runner::verdict::json::OTHER_ORDER;
use sharkfuzz_runner::verdict::{Doubt, DoubtCode, Fault, Verdict};

use super::Engine;
use crate::judge::Trial;
use crate::logged::OrLog;
use crate::task::WHETHER_SOLVABLE;

/// Every verdict on a case comes from here.
pub fn earned(problem: &Problem, fault: Option<&Fault>, voucher: Voucher) -> Verdict {
    match fault {
        None => Verdict::Accepted,
        Some(fault) if voucher.vouches() && !may_be_another_answer(problem, fault) => fault.verdict,
        Some(_) => Verdict::Unsure,
    }
}

pub fn may_be_another_answer(problem: &Problem, fault: &Fault) -> bool {
    fault.verdict == Verdict::WrongAnswer
        && fault.cause != WHETHER_SOLVABLE
        && (problem.caveats.several_answers.is_some() || fault.cause == OTHER_ORDER)
}

pub fn is_in_doubt(problem: &Problem, failed: &Trial) -> bool {
    earned(problem, failed.fault.as_ref(), failed.input.voucher) == Verdict::Unsure
}

impl Engine<'_> {
    /// The input with all that vouches for it.
    pub(super) fn vouched(&self, input: &AnyInput) -> Result<AnyInput, Abort> {
        let voucher = self.judge.voucher(input, self.stop)?;
        Ok(input.clone().vouched_by(voucher))
    }

    /// What keeps a failure from being certain.
    pub(super) fn doubt_of(&self, failed: &Trial) -> Doubt {
        let caveats = &self.problem.caveats;
        let in_other_order =
            (failed.fault.iter().any(|fault| fault.cause == OTHER_ORDER)).then(|| {
                "The answers differ only in the order inside lists, and the statement does not say \
             whether that counts."
                    .to_owned()
            });
        let may_be_right =
            (failed.fault.iter()).any(|fault| may_be_another_answer(self.problem, fault));
        let (Some(mut message), true) = (
            in_other_order.or(caveats.quote_several_answers()),
            may_be_right,
        ) else {
            return self.doubt_of_input(&failed.input);
        };
        message += "\nSo this output may be right too. Only a checker can tell: give one with \
                    --checker.";
        if !failed.input.voucher.vouches() {
            message += " The input is not known to be legal, either.";
            message.extend(caveats.quote_unread().map(|unread| format!(" {unread}")));
        }
        Doubt::new(DoubtCode::SeveralAnswers, message)
    }

    /// Asks whether a failing input that nothing vouches for is legal.
    fn doubt_of_input(&self, input: &AnyInput) -> Doubt {
        let oddities = self
            .judge
            .oddities(input, self.stop)
            .or_log("it stays unknown what is odd about an input")
            .unwrap_or_default();
        let why = match (oddities.first(), self.problem.legality) {
            (Some(oddity), _) => format!(
                "It {}, which the generator was never seen to do by itself. ",
                oddity.in_words()
            ),
            (None, Legality::ByGenerator) => "The generator was not seen to print it. ".into(),
            (None, _) => match self.problem.caveats.quote_unread() {
                Some(unread) => format!("{unread}\n"),
                None => "Its rules are only a guess from the samples. ".into(),
            },
        };
        let flags = match self.problem.legality {
            Legality::ByGenerator => "--describe or --validator",
            _ => "--assume, as in --assume 'l <= r', or with --describe or --validator",
        };
        let message = format!(
            "Is this input legal? {why}If the statement allows it, the program is wrong: run again \
             with --trust-inputs. If not, state the rule that it breaks with {flags}."
        );
        Doubt::new(DoubtCode::InputLegal, message)
    }
}
