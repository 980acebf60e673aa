//! A problem whose inputs are given by a description, which drives everything done to them.

mod construct;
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

use std::sync::{Arc, OnceLock};

pub use error::DescriptionError;
pub use input::Input;
pub use plan::MAX_INPUT_BYTES;

use super::{AnyInput, CaseId, Format, Generator, Info, InputError, Problem, Size, typed_passes};
use generate::{Parameters, STRATEGIES};
use plan::Analysis;
use tree::Tree;

/// A description that is known to have an input.
#[derive(Debug, Clone)]
pub struct Description {
    tree: Arc<Tree>,
    analysis: Analysis,
    /// How many numbers its largest inputs have, once generating has needed to know.
    peak: OnceLock<usize>,
}

impl Description {
    pub fn parse(text: &str) -> Result<Self, DescriptionError> {
        Description::of(syntax::parse(text)?)
    }

    fn of(tree: Tree) -> Result<Self, DescriptionError> {
        let analysis = Analysis::of(&tree)?;
        let (tree, peak) = (Arc::new(tree), OnceLock::new());
        Ok(Description {
            tree,
            analysis,
            peak,
        })
    }

    pub fn problem(self, info: Info) -> Problem {
        let format = Arc::new(self);
        let (made, shrunk) = (format.clone(), format.clone());
        let make = move |strategy, case| made.generate(strategy, case);
        let mut generators = Generator::all(&STRATEGIES, make);
        generators[0].at_limits = Some("largest");
        let passes = typed_passes(move |shrinker| shrink::shrink(&shrunk, shrinker));
        Problem::new(info, format, generators, passes)
    }

    fn generate(&self, strategy: usize, case: CaseId) -> Input {
        let mut rng = case.rng();
        let parameters = Parameters::of_case(self, strategy, case.number, &mut rng);
        generate::generate(self, parameters, rng)
    }
}

impl Format for Description {
    fn parse(&self, text: &str) -> Result<AnyInput, InputError> {
        Input::read(&self.tree, text).map(AnyInput::new)
    }

    fn print(&self, input: &AnyInput) -> String {
        input.get::<Input>().print(&self.tree)
    }

    fn size(&self, input: &AnyInput) -> Size {
        input.get::<Input>().size(&self.tree)
    }

    fn summary(&self, input: &AnyInput) -> String {
        input.get::<Input>().summary(&self.tree)
    }

    fn workload(&self, input: &AnyInput) -> Vec<u64> {
        input.get::<Input>().workload(&self.tree)
    }
}
