//! The user's own validator, which may know of rules that a description cannot state.

use std::sync::Arc;

use super::helper::Helper;
use crate::exec::{Crash, CrashKind, End, Job};
use crate::judge::Mode;
use crate::problem::{CaseId, Format, Generator, Validator};
use crate::stop::Stop;
use crate::text::shorten;

/// Draws from the description before the validator is taken to disagree with it.
const MOST_DRAWS: u64 = 200;

pub fn validator(helper: Arc<Helper>) -> Validator {
    Arc::new(move |input, stop| rejection(&helper, input, stop))
}

fn rejection(helper: &Helper, input: &str, stop: Stop) -> anyhow::Result<Option<String>> {
    let run = helper.run(Job::new(input, stop), Mode::Quick)?;
    match run.end {
        End::Exited(0) => Ok(None),
        // A failed `assert` is how many validators say no.
        End::Exited(_)
        | End::Crashed(Crash {
            kind: CrashKind::Abort,
            ..
        }) => {
            let said = run.stderr + &String::from_utf8_lossy(&run.stdout);
            let reason = said.trim().lines().next_back().unwrap_or("no reason given");
            let reason = shorten(reason, 200);
            Ok(Some(format!("{} rejects it: {reason}", helper.name())))
        }
        _ => Err(helper.crashed(&run, "on an input", input)),
    }
}

/// Makes the generator draw again until the validator accepts the input.
pub fn filter(generator: &mut Generator, helper: Arc<Helper>, format: Arc<dyn Format>) {
    let unfiltered = generator.make.clone();
    generator.make = Arc::new(move |case, stop| {
        let mut draw = 0;
        loop {
            // Later numbers too, because the smallest inputs may all be invalid.
            let case = CaseId {
                seed: case.seed ^ draw << 56,
                number: case.number.wrapping_add(draw),
            };
            let input = unfiltered(case, stop)?;
            let text = format.print(&input);
            draw += 1;
            match rejection(&helper, &text, stop)? {
                None => return Ok(input),
                Some(cause) if draw == MOST_DRAWS => {
                    let what = format!("rejects {draw} described inputs in a row");
                    return Err(helper.broken(&what, &cause, &text));
                }
                Some(_) => {}
            }
        }
    });
}
