/// Compared entry by entry; the smaller input is the simpler one.
pub type Size = Vec<u64>;

/// The budget ran out, the user interrupted, or a test could not be run.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Stopped;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Minimality {
    /// Every smaller input was tried.
    Proved,
    SmallestFound,
}

/// What a problem sees of shrinking: it offers candidates and learns which one failed.
pub trait Shrinker<Input> {
    /// The smallest input known to fail.
    fn best(&self) -> &Input;

    /// Tests candidates in order until one fails as the original did. That one becomes the best,
    /// and its position among the candidates is returned.
    ///
    /// Candidates that are not smaller than the best, or were tested before, cost no run. A few
    /// candidates past the accepted one may be drawn and dropped, more with more jobs, so nothing
    /// may depend on how far the iterator got. `pass` says what the candidates try.
    fn try_in_order(
        &mut self,
        pass: &'static str,
        candidates: &mut (dyn Iterator<Item = Input> + Send),
    ) -> Result<Option<usize>, Stopped>;

    /// How many more runs of the program the budget allows.
    fn runs_left(&self) -> u64;
}
