//! Names the catalogued mistake that a program's answers match, if there is one.

use crate::problem::{CaseId, Outcome, Problem};

const SCANNED_CASES: u64 = 2_000;
const WRONG_ANSWERS: usize = 12;

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Cause {
    /// An index into [`Problem::mistakes`].
    pub mistake: usize,
    pub message: String,
}

/// `observe` runs the program, and gives `None` when it is out of time.
pub fn likely_cause<P: Problem + ?Sized>(
    problem: &P,
    failing: &[P::Input],
    seed: u64,
    observe: &(dyn Fn(&P::Input) -> Option<Outcome> + Sync),
    _jobs: usize,
) -> Option<Cause> {
    let mut suspects: Vec<_> = (0..problem.mistakes().len()).collect();
    let fresh =
        (0..SCANNED_CASES).filter_map(|number| problem.generate(0, CaseId { seed, number }).ok());
    let mut wrong = 0;
    for input in failing.iter().cloned().chain(fresh) {
        let right = Outcome::of_output(&problem.solve(&input)?)?;
        let predict = |&mistake: &usize| problem.mistaken_outcome(mistake, &input);
        if suspects.iter().all(|it| predict(it) == right) {
            continue;
        }
        let seen = observe(&input)?;
        suspects.retain(|it| predict(it) == seen);
        let mistake = *suspects.first()?;
        wrong += usize::from(seen != right);
        if suspects.len() == 1 && wrong >= WRONG_ANSWERS {
            let cause = &problem.mistakes()[mistake].cause;
            let message = format!(
                "The program probably {cause}. A solver with that mistake gave the same wrong answer on {wrong} inputs."
            );
            return Some(Cause { mistake, message });
        }
    }
    None
}
