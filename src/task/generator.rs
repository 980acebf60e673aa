//! The user's own generator.

use std::sync::Arc;

use rand::RngExt;

use super::helper::Helper;
use crate::exec::Job;
use crate::judge::Mode;
use crate::note::Note;
use crate::parallel::lock;
use crate::problem::{
    AnyInput, CaseId, Format, Generator, Info, Minimality, Passes, PlainText, Problem, Strategy,
    Validator,
};
use crate::stop::Stop;
use crate::text::decode;

const STRATEGY: Strategy = Strategy {
    name: "generator",
    about: "The problem's own generator",
};

/// Generator runs spent on finding a smaller failure where there is no description.
const FRESH_INPUTS: u64 = 200;

/// A problem whose inputs are whatever the generator prints.
pub fn problem(info: Info, helper: Arc<Helper>, validator: Option<Validator>) -> Problem {
    let format: Arc<dyn Format> = Arc::new(PlainText);
    let generator = generator(helper, format.clone(), validator);
    // Every problem has a strategy of this name.
    let mut uniform = generator.clone();
    uniform.strategy.name = "uniform";
    let passes = sampling(generator.clone());
    Problem::new(info, format, vec![generator, uniform], passes)
}

pub fn generator(
    helper: Arc<Helper>,
    format: Arc<dyn Format>,
    validator: Option<Validator>,
) -> Generator {
    let make = move |case: CaseId, stop: Stop| {
        // Small enough for `atoi` and `Integer.parseInt`.
        let seed = case.rng().random_range(1..=i32::MAX).to_string();
        let occasion = format!("with the argument {seed}");
        let job = Job {
            args: &[seed],
            ..Job::new("", stop)
        };
        let run = helper.run(job, Mode::Cold)?;
        let text = decode(&run.stdout);
        if !run.succeeded() {
            return Err(helper.crashed(&run, &occasion, &text));
        }
        let cause = match (format.parse(&text), &validator) {
            (Err(error), _) => error.to_string(),
            (Ok(input), None) => return Ok(input),
            (Ok(input), Some(validator)) => match validator(format.print(&input).as_bytes(), stop)?
            {
                Some(cause) => cause,
                None => return Ok(input),
            },
        };
        let what = format!("prints an invalid input {occasion}: {cause}");
        Err(helper.broken(&what, "", &text))
    };
    Generator {
        is_users: true,
        ..Generator::new(STRATEGY, make)
    }
}

fn sampling(generator: Generator) -> Passes {
    Arc::new(move |shrinker, stop, notes| {
        let message = "This is the smallest failing input that the generator gave. With an `input` \
                       description in the problem file, it could be shrunk.";
        notes.push(Note::new("no-description", message));
        let (mut next, error) = (0, std::sync::Mutex::new(None));
        loop {
            let make = |number| -> Option<AnyInput> {
                let made = (generator.make)(CaseId { seed: 0, number }, stop);
                made.map_err(|cause| *lock(&error) = Some(cause)).ok()
            };
            let mut fresh = (next..FRESH_INPUTS).map_while(make);
            let hit = shrinker.try_in_order("other generated inputs", &mut fresh)?;
            // An error past the hit comes up again in the next round.
            match (hit, lock(&error).take()) {
                (Some(position), _) => next += position as u64 + 1,
                (None, Some(error)) => return Err(error),
                (None, None) => return Ok(Minimality::SmallestFound),
            }
        }
    })
}
