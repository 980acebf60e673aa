//! The user's own validators, which may know of rules that a description cannot state.

use std::sync::Arc;
use std::sync::atomic::Ordering::Relaxed;

use super::HelperOptions;
use super::helper::{Helper, Role};
use super::reply::Reply;
use crate::exec::Job;
use crate::judge::Mode;
use crate::problem::{CaseId, Format, Generator, NoValidInput, Validator};
use crate::problem_file::{HelperCommand, Protocol};
use crate::stop::Stop;
use crate::text::shorten;

/// Draws from the description before a case is given up.
const MOST_DRAWS: u64 = 200;

#[derive(Clone)]
pub struct Validators(Arc<[(Arc<Helper>, Protocol)]>);

impl Validators {
    /// `None` without a command.
    pub fn new(commands: &[HelperCommand], options: &HelperOptions) -> Option<Self> {
        let programs = commands.iter().map(|command| {
            let mut helper = Helper::new(Role::Validator, &command.path, options);
            helper.args.clone_from(&command.args);
            (Arc::new(helper), command.protocol)
        });
        (!commands.is_empty()).then(|| Validators(programs.collect()))
    }

    pub fn helpers(&self) -> impl Iterator<Item = &Arc<Helper>> {
        self.0.iter().map(|(helper, _)| helper)
    }

    pub fn check(self) -> Validator {
        Arc::new(move |input, stop| Ok(self.rejection(input, stop)?.map(|(_, cause)| cause)))
    }

    /// The first that rejects the input, and why.
    fn rejection(&self, input: &[u8], stop: Stop) -> anyhow::Result<Option<(&Helper, String)>> {
        for (helper, protocol) in &*self.0 {
            if let Some(cause) = rejection(helper, *protocol, input, stop)? {
                return Ok(Some((helper, cause)));
            }
        }
        Ok(None)
    }

    /// Makes the generator draw again until the validators accept the input.
    pub fn filter(self, generator: &mut Generator, format: Arc<dyn Format>) {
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
                let Some((helper, cause)) = self.rejection(text.as_bytes(), stop)? else {
                    return Ok(input);
                };
                rejected.fetch_max(text.len(), Relaxed);
                draw += 1;
                if draw == MOST_DRAWS {
                    let what = format!(
                        "rejects {draw} described inputs in a row. State its rules in the \
                         description, or add a `generator` that keeps them"
                    );
                    return Err(helper.broken(&what, &cause, &text).context(NoValidInput));
                }
            }
        });
    }
}

fn rejection(
    helper: &Helper,
    protocol: Protocol,
    input: &[u8],
    stop: Stop,
) -> anyhow::Result<Option<String>> {
    let job = Job {
        stdin: input,
        ..Job::new("", stop)
    };
    let run = helper.run(job, Mode::Quick)?;
    let said = match Reply::of(&run) {
        Reply::Exit(code) if protocol.accepts(code) => return Ok(None),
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
