//! Reads a problem's statement, and says what it did not understand.

mod answers;
mod describe;
mod function;
mod language;
mod layout;
mod page;
mod powers;
mod rules;
mod sentence;
mod term;
#[cfg(test)]
mod tests;
mod tuning;
mod write;

use std::collections::HashSet;
use std::time::Duration;

use sharkfuzz_inputs::described::Description;

pub use function::{Order, draft_of_function, is_of_function, read_of_function};
use sentence::Sentence;
pub use tuning::MAX_STATEMENT_BYTES;
use tuning::{MAX_MARKUP_DEPTH, MAX_PROSE_BYTES, MAX_SAMPLE_BYTES, MAX_SAMPLES};

/// What a statement says.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Statement {
    /// The input's description, if a layout was found. It loads, and accepts every sample.
    pub description: Option<String>,
    /// The sentences that could restrict the input and were not understood, and what else was
    /// guessed. They are the user's text, and not yet safe for a terminal.
    pub unread: Vec<String>,
    /// If all that is unread is whether numbers such as `105` are powers, the descriptions in which
    /// one of them is not. An input that these accept too is legal either way.
    pub other_readings: Option<Vec<String>>,
    pub title: Option<String>,
    pub time_limit: Option<Duration>,
    /// In bytes.
    pub memory_limit: Option<u64>,
    /// The statement's own samples.
    pub samples: Vec<Sample>,
    /// The absolute or relative error that an answer may have.
    pub tolerance: Option<f64>,
    /// Answers may be printed in upper or lower case.
    pub any_case: bool,
    /// The sentence that allows several right answers.
    pub several_answers: Option<String>,
    /// The word that is printed where there is no answer, such as `-1`.
    pub no_answer: Option<String>,
    pub interactive: bool,
    /// That of the list which a function returns.
    pub order: Order,
}

impl Statement {
    /// Whether every rule was read, so that the description vouches for its inputs.
    pub fn is_read_whole(&self) -> bool {
        self.description.is_some() && self.unread.is_empty()
    }
}

/// Each text ends with a newline.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Sample {
    pub input: String,
    pub output: Option<String>,
}

/// Why a text was not read at all.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum StatementError {
    #[error("the statement is empty")]
    Empty,
    #[error("the statement is longer than {} MB", MAX_STATEMENT_BYTES >> 20)]
    TooLong,
    #[error("the statement has more than {} KB of text besides its samples", MAX_PROSE_BYTES >> 10)]
    TooMuchText,
    #[error("the statement's markup is nested more than {MAX_MARKUP_DEPTH} deep")]
    TooDeep,
    #[error(
        "it has a custom judge, which checks more than what the function returns and cannot be run here"
    )]
    CustomJudge,
    #[error(
        "example {example} does not fit the function: {cause}. A problem whose judge builds the \
         arguments in a way of its own, such as a list with a cycle or a node inside a tree, cannot \
         be tested"
    )]
    OtherShape { example: usize, cause: String },
}

/// Reads Markdown, HTML or text copied from a browser. `more_samples` are inputs from elsewhere,
/// which help to settle the layout as the statement's own do.
pub fn read(text: &str, more_samples: &[&str]) -> Result<Statement, StatementError> {
    if text.len() > MAX_STATEMENT_BYTES {
        return Err(StatementError::TooLong);
    }
    if text.trim().is_empty() {
        return Err(StatementError::Empty);
    }
    let page = page::read(text)?;
    let sentences_with = |mend: &dyn Fn(&str) -> String| {
        let own = page.sentences.iter();
        Vec::from_iter(own.map(|(section, text)| Sentence::new(*section, mend(text))))
    };
    let sentences = sentences_with(&str::to_owned);
    let mut statement = Statement {
        title: page.title,
        interactive: page.has_interaction,
        ..Statement::default()
    };
    answers::read(&sentences, &mut statement);
    let own_samples = page.samples.iter().map(|sample| &*sample.input);
    let samples: Vec<&str> = own_samples.chain(more_samples.iter().copied()).collect();
    read_input(&sentences, &samples, &mut statement);
    statement.unread.extend(page.doubts);
    if statement.interactive {
        statement
            .unread
            .push("The problem is interactive, so its input is not the program's.".into());
    }
    powers::doubt(&page.powers, &mut statement, |power| {
        let mut lowered = Statement::default();
        read_input(
            &sentences_with(&|text| power.lowered_in(text)),
            &samples,
            &mut lowered,
        );
        lowered
    });
    let mut seen = HashSet::new();
    statement
        .unread
        .retain(|sentence| seen.insert(sentence.clone()));
    Ok(Statement {
        samples: page.samples,
        ..statement
    })
}

fn read_input(sentences: &[Sentence], samples: &[&str], statement: &mut Statement) {
    let short = samples
        .iter()
        .copied()
        .filter(|sample| sample.len() <= MAX_SAMPLE_BYTES);
    let short: Vec<&str> = short.take(MAX_SAMPLES).collect();
    let read = layout::find(sentences, &short).and_then(|mut layout| {
        let rules = rules::read(sentences, &mut layout);
        let written = describe::describe(&layout, &rules.facts, sentences, &short)?;
        let fits_all = short.len() == samples.len() || accepts(&written.text, samples);
        fits_all.then_some((rules.unread, written))
    });
    if let Some((mut unread, written)) = read {
        unread.extend(written.unused);
        statement.unread = unread
            .iter()
            .map(|&number| sentences[number].readable())
            .collect();
        statement.unread.extend(written.doubts);
        statement.description = Some(written.text);
    } else {
        statement.unread =
            vec!["No layout that fits the samples was found in the statement.".into()];
        let about_input = sentences
            .iter()
            .filter(|sentence| sentence.is_about_input());
        statement.unread.extend(about_input.map(Sentence::readable));
    }
}

fn accepts(description: &str, samples: &[&str]) -> bool {
    Description::parse(description)
        .is_ok_and(|loaded| samples.iter().all(|sample| loaded.accepts(sample)))
}
