//! The edits that are made for one failure.

use sharkfuzz_edits::{Grammar, Material, SourceEdit};
use sharkfuzz_runner::program::Joined;

use super::FixRequest;
use super::verify::in_own_file;
use crate::stress::FailsWhen;

#[derive(Clone, Copy)]
pub struct Candidates<'a> {
    pub fixing: &'a FixRequest<'a>,
    pub files: &'a Joined,
    pub grammar: Grammar,
}

impl Candidates<'_> {
    /// The usual edits of the whole source.
    pub fn usual(self) -> Vec<SourceEdit> {
        self.made_by(|material| sharkfuzz_edits::edits(&self.files.text, self.grammar, material))
    }

    /// Far more edits for a few lines.
    pub fn guesses(self, lines: &[usize]) -> Vec<SourceEdit> {
        let text = &self.files.text;
        self.made_by(|material| sharkfuzz_edits::guesses(text, self.grammar, material, lines))
    }

    /// Edits that print the counterexample's answer wherever the condition holds.
    pub fn guards(self, fails_when: &FailsWhen) -> Vec<SourceEdit> {
        let Some(answer) = self.fixing.failure.expected() else {
            return Vec::new();
        };
        let (text, condition) = (&self.files.text, &fails_when.condition);
        self.made_by(|_| sharkfuzz_edits::guards(text, self.grammar, condition, answer.trim()))
    }

    fn made_by(self, make: impl FnOnce(&Material) -> Vec<SourceEdit>) -> Vec<SourceEdit> {
        let Candidates { fixing, files, .. } = self;
        let expected = fixing.failure.expected().unwrap_or_default();
        let reference = fixing.oracle.reference_program().ok().flatten();
        let source = reference.and_then(|reference| reference.source.as_ref());
        let language = reference.and_then(|reference| reference.language);
        let mut edits = make(&Material {
            words: &Vec::from_iter(expected.split_whitespace().take(100)),
            reference: source.map_or("", |source| &source.text),
            reference_grammar: language.and_then(|language| Grammar::of_language(language.name)),
        });
        if files.files.len() > 1 {
            edits.retain(|edit| in_own_file(edit, files).is_some());
            for edit in &mut edits {
                edit.renumber(|line| files.origin(line).map_or(line, |origin| origin.line));
            }
        }
        edits
    }
}
