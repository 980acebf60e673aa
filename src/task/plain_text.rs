use anyhow::bail;

use crate::problem::{
    CaseId, Info, InputError, Minimality, Problem, Shrinker, Size, Stopped, Strategy,
};
use crate::text::count;

/// A problem without a description: its inputs are whatever the user's generator prints.
pub struct PlainText(pub Info);

impl Problem for PlainText {
    type Input = String;

    fn info(&self) -> &Info {
        &self.0
    }

    fn parse(&self, text: &str) -> Result<String, InputError> {
        if text.trim().is_empty() {
            return Err(InputError::at(text, 0, "the input is empty"));
        }
        Ok(text.lines().flat_map(|line| [line, "\n"]).collect())
    }

    fn print(&self, input: &String) -> String {
        input.clone()
    }

    fn solve(&self, _input: &String) -> Option<String> {
        None
    }

    fn strategies(&self) -> &[Strategy] {
        &[]
    }

    fn generate(&self, _strategy: usize, _case: CaseId) -> anyhow::Result<String> {
        bail!("{} has no description to generate from", self.0.name)
    }

    fn size(&self, input: &String) -> Size {
        let bytes = input.bytes().map(u64::from);
        [input.len() as u64].into_iter().chain(bytes).collect()
    }

    fn summary(&self, input: &String) -> String {
        count(input.len() as u64, "byte")
    }

    fn shrink(&self, _shrinker: &mut dyn Shrinker<String>) -> Result<Minimality, Stopped> {
        Ok(Minimality::SmallestFound)
    }
}
