//! What stands behind the claim that an input is legal.

use serde::{Deserialize, Serialize};
use sharkfuzz_base::text::shorten;

use crate::described::Description;
use crate::tuning::showing::{LONGEST_SENTENCE, MOST_SENTENCES};

/// Every input has one. A new input starts with `Nothing`, so forgetting it accuses nobody.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Voucher {
    #[default]
    Nothing,
    /// The input keeps the rules of a built-in problem, or of the user's description or validator.
    Rules,
    /// The user supplied it: a sample, a stored test or `--input`.
    User,
    /// The user's generator printed it, or it has all the habits of what that prints.
    Generator,
    /// The user said that every input which the tool makes is legal.
    Trust,
}

impl Voucher {
    pub fn vouches(self) -> bool {
        self != Voucher::Nothing
    }
}

/// How much is known of a problem's legal inputs.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Legality {
    /// This vouches for every input that the format and the validator accept.
    Known(Voucher),
    /// Only what a generator prints shows what is legal. The generator may keep some rules by
    /// chance.
    ByGenerator,
    /// Only samples and stored tests show what is legal. Any description is a guess.
    ByExamples,
}

impl Legality {
    pub fn is_known(self) -> bool {
        matches!(self, Legality::Known(_))
    }
}

/// What a problem's statement says that nothing here can check. It is the user's text.
#[derive(Debug, Clone, Default)]
pub struct Caveats {
    /// The sentences that could restrict the input and were not understood.
    pub unread: Vec<String>,
    /// All other ways to read the statement, if they are known. They vouch for an input together.
    pub other_readings: Option<Vec<Description>>,
    /// The sentence that allows several answers, if there is no checker to tell them.
    pub several_answers: Option<String>,
    /// The word that stands for no answer, if there may be several.
    pub no_answer: Option<String>,
}

impl Caveats {
    /// A paragraph with the unread sentences, if there are any.
    pub fn quote_unread(&self) -> Option<String> {
        let mut text = String::from("This part of the statement was guessed or not understood:");
        text.extend(
            self.unread
                .iter()
                .take(MOST_SENTENCES)
                .map(|sentence| quote(sentence)),
        );
        if let more @ 1.. = self.unread.len().saturating_sub(MOST_SENTENCES) {
            text += &format!("\nThere are {more} more, which `describe --statement` lists.");
        }
        (!self.unread.is_empty()).then_some(text)
    }

    pub fn quote_several_answers(&self) -> Option<String> {
        let sentence = quote(self.several_answers.as_ref()?);
        Some(format!("The statement allows several answers:{sentence}"))
    }
}

/// The sentence on a line of its own.
fn quote(sentence: &str) -> String {
    let words = Vec::from_iter(sentence.split_whitespace());
    format!("\n> {}", shorten(&words.join(" "), LONGEST_SENTENCE))
}

/// Marks an input that a generator printed on edited choices, and might never print by itself.
pub struct Steered;
