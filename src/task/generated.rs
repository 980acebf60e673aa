//! Adds the user's own generator and validator to a problem.

use std::sync::Arc;

use rand::RngExt;

use super::Mode;
use super::helper::Helper;
use crate::exec::Job;
use crate::parallel::Cancel;
use crate::problem::{
    AnyInput, AnyProblem, CaseId, Info, InputError, Minimality, Problem, Shrinker, Size, Stopped,
    Strategy,
};
use crate::text::decode;

const GENERATOR: Strategy = Strategy {
    name: "generator",
    about: "The problem's own generator",
};
/// Every problem has this name, so without a description it means the generator too.
const UNIFORM: Strategy = Strategy {
    name: "uniform",
    ..GENERATOR
};

/// Draws from the description before the validator is taken to disagree with it.
const MOST_DRAWS: u64 = 200;
/// Generator runs spent on finding a smaller failure where there is no description.
const FRESH_INPUTS: u64 = 200;

pub struct Generated {
    inner: AnyProblem,
    is_described: bool,
    generator: Option<Arc<Helper>>,
    validator: Option<Arc<Helper>>,
    /// The generator's, then the description's.
    strategies: Vec<Strategy>,
}

impl Generated {
    pub fn wrap(
        inner: AnyProblem,
        is_described: bool,
        generator: Option<Arc<Helper>>,
        validator: Option<Arc<Helper>>,
    ) -> AnyProblem {
        let mut strategies = Vec::from_iter(generator.is_some().then_some(GENERATOR));
        strategies.extend(inner.strategies());
        strategies.extend((!is_described).then_some(UNIFORM));
        Arc::new(Generated {
            inner,
            is_described,
            generator,
            validator,
            strategies,
        })
    }

    fn run_generator(&self, generator: &Helper, case: CaseId) -> anyhow::Result<AnyInput> {
        // Small enough for `atoi` and `Integer.parseInt`.
        let seed = case.rng().random_range(1..=i32::MAX).to_string();
        let occasion = format!("with the argument {seed}");
        let args = &[seed];
        let run = generator.run(
            Job {
                args,
                ..Job::new("", Cancel::never())
            },
            Mode::Cold,
        )?;
        let text = decode(&run.stdout);
        if !run.succeeded() {
            return Err(generator.crashed(&run, &occasion, &text));
        }
        let cause = match self.inner.parse(&text) {
            Ok(input) => match self.rejection(&input)? {
                Some(cause) => cause,
                None => return Ok(input),
            },
            Err(error) => error.to_string(),
        };
        let what = format!("prints an invalid input {occasion}: {cause}");
        Err(generator.broken(&what, "", &text))
    }

    /// A validator may know of constraints that the description cannot state.
    fn draw_valid(&self, strategy: usize, case: CaseId) -> anyhow::Result<AnyInput> {
        let mut draw = 0;
        loop {
            // Later numbers too, because the smallest inputs may all be invalid.
            let case = CaseId {
                seed: case.seed ^ draw << 56,
                number: case.number.wrapping_add(draw),
            };
            let input = self.inner.generate(strategy, case)?;
            draw += 1;
            match (&self.validator, self.rejection(&input)?) {
                (Some(validator), Some(cause)) if draw == MOST_DRAWS => {
                    let what = format!("rejects {draw} described inputs in a row");
                    return Err(validator.broken(&what, &cause, &self.print(&input)));
                }
                (_, Some(_)) => {}
                (_, None) => return Ok(input),
            }
        }
    }

    fn rejection(&self, input: &AnyInput) -> anyhow::Result<Option<String>> {
        let reject =
            |validator: &Arc<Helper>| validator.rejection(&self.print(input), Cancel::never());
        self.validator.as_ref().map_or(Ok(None), reject)
    }
}

impl Problem for Generated {
    type Input = AnyInput;

    fn info(&self) -> &Info {
        self.inner.info()
    }

    fn parse(&self, text: &str) -> Result<AnyInput, InputError> {
        self.inner.parse(text)
    }

    fn print(&self, input: &AnyInput) -> String {
        self.inner.print(input)
    }

    fn solve(&self, input: &AnyInput) -> Option<String> {
        self.inner.solve(input)
    }

    fn strategies(&self) -> &[Strategy] {
        &self.strategies
    }

    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<AnyInput> {
        match &self.generator {
            Some(generator) if strategy == 0 || !self.is_described => {
                self.run_generator(generator, case)
            }
            Some(_) => self.draw_valid(strategy - 1, case),
            None => self.draw_valid(strategy, case),
        }
    }

    fn size(&self, input: &AnyInput) -> Size {
        self.inner.size(input)
    }

    fn summary(&self, input: &AnyInput) -> String {
        self.inner.summary(input)
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker<AnyInput>) -> Result<Minimality, Stopped> {
        if self.is_described {
            return self.inner.shrink(shrinker);
        }
        let mut next = 0;
        loop {
            let mut fresh = (next..FRESH_INPUTS)
                .map_while(|number| self.generate(0, CaseId { seed: 0, number }).ok());
            match shrinker.try_in_order("other generated inputs", &mut fresh)? {
                Some(position) => next += position as u64 + 1,
                None => return Ok(Minimality::SmallestFound),
            }
        }
    }

    fn workload(&self, input: &AnyInput) -> Vec<u64> {
        self.inner.workload(input)
    }
}
