//! Keeps a slow reference from spending a whole timed search on a few large inputs, when most
//! bugs show on small ones.

use std::time::Duration;

/// An answer is cheap within this time, or within this many times the quickest answer's.
const CHEAP: Duration = Duration::from_millis(20);
const CHEAP_FACTOR: u32 = 10;

pub struct Thrift {
    /// What is left for costly answers.
    allowance: Duration,
    quickest: Duration,
    /// Each measure's largest value among the inputs that were cheap to answer.
    cheap_workload: Vec<u64>,
}

impl Thrift {
    /// Costly answers get half of the workers' time.
    pub fn new(search_time: Duration, jobs: usize) -> Self {
        Thrift {
            allowance: search_time * jobs as u32 / 2,
            quickest: Duration::MAX,
            cheap_workload: Vec::new(),
        }
    }

    pub fn affords(&self, workload: &[u64]) -> bool {
        let mut measures = workload.iter().zip(&self.cheap_workload);
        !self.allowance.is_zero() || measures.all(|(own, cheap)| own <= cheap)
    }

    pub fn count(&mut self, workload: &[u64], time: Duration, was_answered: bool) {
        if was_answered {
            self.quickest = self.quickest.min(time);
        }
        if time > CHEAP.max(self.quickest.saturating_mul(CHEAP_FACTOR)) {
            self.allowance = self.allowance.saturating_sub(time);
        } else if was_answered {
            self.cheap_workload.resize(workload.len(), 0);
            for (cheap, own) in self.cheap_workload.iter_mut().zip(workload) {
                *cheap = (*cheap).max(*own);
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn once_half_the_time_is_spent_only_cheap_sizes_are_answered() {
        let mut thrift = Thrift::new(Duration::from_secs(4), 1);
        thrift.count(&[50], Duration::from_millis(5), true);
        thrift.count(&[9_000], Duration::ZERO, false);
        thrift.count(&[400], Duration::from_secs(1), true);
        assert!(thrift.affords(&[400]));
        thrift.count(&[900], Duration::from_secs(2), false);
        assert!(thrift.affords(&[50]) && !thrift.affords(&[51]));
    }
}
