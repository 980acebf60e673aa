//! What a problem is: its inputs, their answers, and how to make and simplify them.
//!
//! Nothing here knows of processes, files or terminals.

mod any;
pub mod baby_shark;
mod case;
pub mod described;
pub(crate) mod guided;
pub mod layout;
mod mistake;
mod shrinker;
pub mod story;
pub mod teen_shark;
pub mod tokens;

pub use any::{AnyInput, AnyProblem, erase};
pub use case::{CaseId, Strategy};
pub use mistake::{Mistake, Outcome};
pub use shrinker::{Minimality, Shrinker, Size, Stopped};
pub use tokens::InputError;

use unicode_normalization::UnicodeNormalization;

use crate::limits::Limits;
use crate::text::did_you_mean;
use story::Story;

pub fn built_in() -> Vec<AnyProblem> {
    vec![erase(baby_shark::BabyShark), erase(teen_shark::TeenShark)]
}

/// The built-in problem with this name or alias.
pub fn named(name: &str) -> Option<AnyProblem> {
    let name: String = name.nfc().collect();
    built_in().into_iter().find(|problem| {
        let info = problem.info();
        info.name == name || info.aliases.contains(&&*name)
    })
}

/// An index into [`Problem::strategies`].
pub fn strategy_named(problem: &AnyProblem, name: &str) -> anyhow::Result<usize> {
    let names = || problem.strategies().iter().map(|strategy| strategy.name);
    names().position(|known| known == name).ok_or_else(|| {
        anyhow::anyhow!(
            "{} has no strategy `{name}` ({}){}",
            problem.info().name,
            names().collect::<Vec<_>>().join(", "),
            did_you_mean(name, names())
        )
    })
}

#[derive(Debug, Clone)]
pub struct Info {
    /// Also the name of the folder that holds saved failures.
    pub name: String,
    pub aliases: &'static [&'static str],
    pub title: String,
    pub limits: Limits,
    /// Larger input files are refused unread.
    pub max_input_bytes: u64,
}

/// Features with this prefix mark worst cases for slow programs. A run tries them early.
pub const HEAVY_FEATURE: &str = "heavy";

pub trait Problem: Send + Sync {
    /// Can only hold a valid input.
    type Input: Clone + Send + Sync + 'static;

    fn info(&self) -> &Info;

    /// Reads an input in any spacing.
    fn parse(&self, text: &str) -> Result<Self::Input, InputError>;

    /// The judge's exact layout, with a final newline.
    fn print(&self, input: &Self::Input) -> String;

    /// The right output with a final newline, or `None` if the reference is a separate program.
    fn solve(&self, input: &Self::Input) -> Option<String>;

    /// The first is the default, and one is named `uniform`.
    fn strategies(&self) -> &[Strategy];

    /// The input depends on `strategy` (an index into [`Self::strategies`]) and `case` alone.
    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<Self::Input>;

    /// The input's place in a total order: different inputs have different sizes.
    fn size(&self, input: &Self::Input) -> Size;

    /// A few words on how large the input is, such as `N = 3, 4 fish`.
    fn summary(&self, input: &Self::Input) -> String;

    /// Offers the shrinker smaller inputs until no idea is left.
    fn shrink(&self, shrinker: &mut dyn Shrinker<Self::Input>) -> Result<Minimality, Stopped>;

    /// Measures of what makes a brute force slow, such as length and largest value. A reference
    /// that timed out is spared inputs that are about as large in every measure.
    fn workload(&self, input: &Self::Input) -> Vec<u64> {
        vec![self.print(input).len() as u64]
    }

    /// What the input exercises, as names fit for files: `trip-99`, `tie-4-way`.
    fn features(&self, _input: &Self::Input) -> Vec<String> {
        Vec::new()
    }

    /// The catalogue of ways to get this problem wrong.
    fn mistakes(&self) -> &[Mistake] {
        &[]
    }

    /// The catalogue, and after it the same kinds with every other constant.
    fn mistake_variants(&self) -> &[Mistake] {
        self.mistakes()
    }

    /// What a program with `self.mistake_variants()[mistake]` does on the input.
    fn mistaken_outcome(&self, _mistake: usize, _input: &Self::Input) -> Outcome {
        Outcome::Crashes
    }

    /// A walk through the right answer.
    fn explain(&self, _input: &Self::Input) -> Option<Story> {
        None
    }
}
