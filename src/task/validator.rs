//! The user's own validator, which may know of rules that a description cannot state.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::helper::Helper;
use super::reply::Reply;
use crate::exec::Job;
use crate::judge::Mode;
use crate::problem::{CaseId, Format, Generator, NoValidInput, Validator};
use crate::stop::Stop;
use crate::text::shorten;

/// Draws from the description before a case is given up.
const MOST_DRAWS: u64 = 200;

pub fn validator(helper: Arc<Helper>) -> Validator {
    Arc::new(move |input, stop| rejection(&helper, input, stop))
}

fn rejection(helper: &Helper, input: &[u8], stop: Stop) -> anyhow::Result<Option<String>> {
    let job = Job {
        stdin: input,
        ..Job::new("", stop)
    };
    let run = helper.run(job, Mode::Quick)?;
    let said = match Reply::of(&run) {
        Reply::Exit(0) => return Ok(None),
        Reply::Exit(_) => run.stderr + &String::from_utf8_lossy(&run.stdout),
        Reply::FailedAssertion(line) => line,
        Reply::Crash => {
            return Err(helper.crashed(&run, "on an input", &String::from_utf8_lossy(input)));
        }
    };
    let reason = said.trim().lines().next_back().unwrap_or("no reason given");
    let reason = shorten(reason, 200);
    Ok(Some(format!("{} rejects it: {reason}", helper.name())))
}

/// Makes the generator draw again until the validator accepts the input.
pub fn filter(generator: &mut Generator, helper: Arc<Helper>, format: Arc<dyn Format>) {
    let (unfiltered, rejected) = (generator.make.clone(), generator.longest_rejected.clone());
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
            let Some(cause) = rejection(&helper, text.as_bytes(), stop)? else {
                return Ok(input);
            };
            rejected.fetch_max(text.len(), Relaxed);
            draw += 1;
            if draw == MOST_DRAWS {
                let what = format!(
                    "rejects {draw} described inputs in a row. State its rules in the description, \
                     or add a `generator` that keeps them"
                );
                return Err(helper.broken(&what, &cause, &text).context(NoValidInput));
            }
        }
    });
}
