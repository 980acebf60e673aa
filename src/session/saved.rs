//! Which saved failures a run may use.
//!
//! Problems of one name share a folder, and generators get mended. Where neither a description nor
//! a validator can check an input, it is valid only if this very generator printed it.

use std::cell::LazyCell;
use std::collections::HashSet;
use std::path::Path;

use anyhow::ensure;

use super::Session;
use super::cases::InputFile;
use crate::corpus::saved::Provenance;
use crate::parallel::lock;
use crate::problem::{AnyInput, CaseId};
use crate::report::console;
use crate::search::hash_of;

/// The first release recorded no generator. It saved the case that it found, or the smallest
/// failing one of this many cases of seed 0.
const SAMPLED_BY_FIRST_RELEASE: u64 = 200;

impl Session {
    pub(super) fn saved_failures(&self) -> Vec<(String, AnyInput)> {
        let sampled = LazyCell::new(|| {
            let cases = (0..SAMPLED_BY_FIRST_RELEASE).map(|number| CaseId { seed: 0, number });
            cases
                .map_while(|case| self.hash_of_case(case))
                .collect::<HashSet<_>>()
        });
        let mut failures = Vec::new();
        for path in self.saved().inputs() {
            match self.trusted(&path, |hash| sampled.contains(&hash)) {
                Ok(input) => failures.push((format!("saved failure {}", path.display()), input)),
                Err(_) if self.is_narrowed() => {}
                Err(error) => console::warning(&format!("a saved failure is skipped: {error:#}")),
            }
        }
        failures
    }

    /// Unless the problem has changed so that it may be invalid now.
    pub fn last_failure_case(&self) -> Option<(String, AnyInput)> {
        let path = lock(&self.last_failure).clone()?;
        let input = self.trusted(&path, |_| false).ok()?;
        Some((format!("the last failure, {}", path.display()), input))
    }

    fn trusted(&self, path: &Path, was_sampled: impl Fn(u64) -> bool) -> anyhow::Result<AnyInput> {
        let (problem, own) = (&self.task.problem, &self.task.generator_hash);
        let input = InputFile(path).read(problem)?;
        // A file without a record was put there by the user.
        let Some(record) = own.as_ref().and_then(|_| Provenance::beside(path)) else {
            return Ok(input);
        };
        let hash = hash_of(&problem.format.print(&input));
        let was_found = || record.case().and_then(|it| self.hash_of_case(it)) == Some(hash);
        ensure!(
            match &record.generator {
                Some(_) => record.generator == *own,
                None => was_found() || was_sampled(hash),
            },
            "{} comes from another generator, so it may be invalid here. `shrink --input` runs it",
            path.display()
        );
        Ok(input)
    }

    fn hash_of_case(&self, case: CaseId) -> Option<u64> {
        let (problem, stop) = (&self.task.problem, self.build.interrupt.stop());
        let input = (problem.generator(None).ok()?.make)(case, stop).ok()?;
        Some(hash_of(&problem.format.print(&input)))
    }
}
