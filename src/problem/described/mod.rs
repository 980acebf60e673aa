//! A problem whose inputs are given by a description, which drives everything done to them.

mod error;
mod generate;
mod input;
mod narrow;
mod plan;
mod shrink;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;

use std::sync::OnceLock;

pub use error::DescriptionError;
pub use input::Input;
pub use plan::MAX_INPUT_BYTES;

use super::{CaseId, Info, InputError, Minimality, Problem, Shrinker, Size, Stopped, Strategy};
use generate::{Recipe, STRATEGIES};
use plan::Survey;
use tree::Tree;

/// A description that is known to have an input.
#[derive(Debug, Clone)]
pub struct Description {
    tree: Tree,
    survey: Survey,
    /// How many numbers its largest inputs have, once generating has needed to know.
    peak: OnceLock<usize>,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, DescriptionError> {
        Description::of(syntax::parse(text)?)
    }

    fn of(tree: Tree) -> Result<Self, DescriptionError> {
        let survey = Survey::of(&tree)?;
        let peak = OnceLock::new();
        Ok(Description { tree, survey, peak })
    }
}

#[derive(Debug, Clone)]
pub struct Described {
    info: Info,
    description: Description,
}

impl Described {
    pub fn new(info: Info, description: Description) -> Self {
        Described { info, description }
    }

    fn tree(&self) -> &Tree {
        &self.description.tree
    }
}

impl Problem for Described {
    type Input = Input;

    fn info(&self) -> &Info {
        &self.info
    }

    fn parse(&self, text: &str) -> Result<Input, InputError> {
        Input::read(self.tree(), text)
    }

    fn print(&self, input: &Input) -> String {
        input.print(self.tree())
    }

    fn solve(&self, _input: &Input) -> Option<String> {
        None
    }

    fn strategies(&self) -> &[Strategy] {
        &STRATEGIES
    }

    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<Input> {
        let mut rng = case.rng();
        let recipe = Recipe::of_case(&self.description, strategy, case.number, &mut rng);
        Ok(generate::generate(&self.description, recipe, rng))
    }

    fn size(&self, input: &Input) -> Size {
        input.size(self.tree())
    }

    fn summary(&self, input: &Input) -> String {
        input.summary(self.tree())
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker<Input>) -> Result<Minimality, Stopped> {
        shrink::shrink(&self.description, shrinker)
    }

    fn workload(&self, input: &Input) -> Vec<u64> {
        input.workload(self.tree())
    }
}
