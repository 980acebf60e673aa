//! Hides a problem's input type, so that one list and one engine serve every problem.

use std::any::Any;
use std::sync::Arc;

use super::story::Story;
use super::{
    CaseId, Info, InputError, Minimality, Mistake, Outcome, Problem, Shrinker, Size, Stopped,
    Strategy,
};

/// Belongs to the problem that made it.
pub type AnyInput = Arc<dyn Any + Send + Sync>;

pub type AnyProblem = Arc<dyn Problem<Input = AnyInput>>;

pub fn erase(problem: impl Problem + 'static) -> AnyProblem {
    Arc::new(Erased(problem))
}

struct Erased<P>(P);

fn typed<Input: 'static>(input: &AnyInput) -> &Input {
    input
        .downcast_ref()
        .expect("an input only goes back to the problem that made it")
}

impl<P: Problem> Problem for Erased<P> {
    type Input = AnyInput;

    fn info(&self) -> &Info {
        self.0.info()
    }

    fn parse(&self, text: &str) -> Result<AnyInput, InputError> {
        Ok(Arc::new(self.0.parse(text)?))
    }

    fn print(&self, input: &AnyInput) -> String {
        self.0.print(typed(input))
    }

    fn solve(&self, input: &AnyInput) -> Option<String> {
        self.0.solve(typed(input))
    }

    fn strategies(&self) -> &[Strategy] {
        self.0.strategies()
    }

    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<AnyInput> {
        Ok(Arc::new(self.0.generate(strategy, case)?))
    }

    fn size(&self, input: &AnyInput) -> Size {
        self.0.size(typed(input))
    }

    fn summary(&self, input: &AnyInput) -> String {
        self.0.summary(typed(input))
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker<AnyInput>) -> Result<Minimality, Stopped> {
        self.0.shrink(&mut TypedShrinker(shrinker))
    }

    fn workload(&self, input: &AnyInput) -> Vec<u64> {
        self.0.workload(typed(input))
    }

    fn features(&self, input: &AnyInput) -> Vec<String> {
        self.0.features(typed(input))
    }

    fn mistakes(&self) -> &[Mistake] {
        self.0.mistakes()
    }

    fn mistake_variants(&self) -> &[Mistake] {
        self.0.mistake_variants()
    }

    fn mistaken_outcome(&self, mistake: usize, input: &AnyInput) -> Outcome {
        self.0.mistaken_outcome(mistake, typed(input))
    }

    fn explain(&self, input: &AnyInput) -> Option<Story> {
        self.0.explain(typed(input))
    }
}

struct TypedShrinker<'a>(&'a mut dyn Shrinker<AnyInput>);

impl<Input: Send + Sync + 'static> Shrinker<Input> for TypedShrinker<'_> {
    fn best(&self) -> &Input {
        typed(self.0.best())
    }

    fn try_in_order(
        &mut self,
        pass: &'static str,
        candidates: &mut (dyn Iterator<Item = Input> + Send),
    ) -> Result<Option<usize>, Stopped> {
        let mut erased = candidates.map(|input| Arc::new(input) as AnyInput);
        self.0.try_in_order(pass, &mut erased)
    }

    fn runs_left(&self) -> u64 {
        self.0.runs_left()
    }
}
