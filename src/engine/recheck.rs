//! A search whose failure is only wanted as an input, and is neither shrunk nor explained.

use super::{Engine, ProgramResult, Tested, search};
use crate::judge::Trial;
use crate::search::Plan;

/// A problem that repeats each input this often on average has no others to give.
const REPEATS_OF_ALL_INPUTS: u64 = 5;

pub enum Recheck {
    /// With the number of different inputs that it took.
    Failed(Box<Trial>, u64),
    Passed(Basis),
}

pub struct Basis {
    /// The different ones whose output was held against an answer or given to a checker.
    pub inputs: u64,
    pub compared_all: bool,
    pub has_no_other_input: bool,
    pub ran_out_of_time: bool,
}

impl Engine<'_> {
    pub fn recheck(&self, plan: &Plan) -> anyhow::Result<Recheck> {
        let mut result = ProgramResult::default();
        let tested = search::search(self, plan, &mut result)?;
        self.stop.check()?;
        let pass = match tested {
            Tested::Failed(found) => {
                return Ok(Recheck::Failed(found.1.trial.into(), result.distinct_cases));
            }
            Tested::Passed(pass) => pass,
        };
        let (compared, compared_all) = (&pass.tally.compared, result.unchecked_cases == 0);
        // A user's generator that repeats itself is more likely to ignore its seed.
        let repeats = compared.cases >= REPEATS_OF_ALL_INPUTS * compared.distinct().max(1)
            && !plan.generator.is_users;
        Ok(Recheck::Passed(Basis {
            inputs: compared.distinct(),
            has_no_other_input: compared_all && (result.was_exhaustive || repeats),
            ran_out_of_time: pass.ran_out_of_time,
            compared_all,
        }))
    }
}
