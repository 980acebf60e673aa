//! Baby Shark (Baekjoon 16236): a shark eats the nearest smaller fish until none is within reach.

mod bits;
mod board;
mod explain;
mod extremes;
mod features;
mod generate;
mod mistakes;
mod parse;
#[cfg(any(test, feature = "internals"))]
pub mod plain;
pub mod reference;
mod shrink;
mod solved;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;
use std::time::Duration;

pub use board::Board;
#[cfg(feature = "internals")]
pub use extremes::climb_to_extremes;

use super::guided::Specimen;
use super::story::Story;
use super::{
    CaseId, Info, InputError, Minimality, Mistake, Outcome, Problem, Shrinker, Size, Stopped,
    Strategy,
};
use crate::limits::{Limits, MIB};

#[derive(Debug, Clone, Copy, Default)]
pub struct BabyShark;

static INFO: LazyLock<Info> = LazyLock::new(|| Info {
    name: "baby-shark".into(),
    aliases: &["16236", "아기상어"],
    title: "Baby Shark".into(),
    limits: Limits {
        time: Duration::from_secs(2),
        memory: 512 * MIB,
        output: 8 * MIB,
    },
    max_input_bytes: MIB,
});

impl Problem for BabyShark {
    type Input = Board;

    fn info(&self) -> &Info {
        &INFO
    }

    fn parse(&self, text: &str) -> Result<Board, InputError> {
        parse::parse(text)
    }

    fn print(&self, board: &Board) -> String {
        board.to_string()
    }

    fn solve(&self, board: &Board) -> Option<String> {
        Some(format!("{}\n", reference::solve(board)))
    }

    fn strategies(&self) -> &[Strategy] {
        &generate::STRATEGIES
    }

    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<Board> {
        Ok(generate::generate(strategy, case))
    }

    fn size(&self, board: &Board) -> Size {
        let (n, fish, sum) = board.class();
        let class = [n, fish, sum].map(|measure| measure as u64);
        let cells = board.reading_order().map(u64::from);
        class.into_iter().chain(cells).collect()
    }

    fn summary(&self, board: &Board) -> String {
        format!("N = {}, {} fish", board.n(), board.fish_count())
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
        shrink::shrink(shrinker)
    }

    fn workload(&self, board: &Board) -> Vec<u64> {
        vec![board.n() as u64, reference::Hunt::new(board).count() as u64]
    }

    fn features(&self, board: &Board) -> Vec<String> {
        let features = features::features(&solved::Solved::new(board.clone()));
        features.iter().map(ToString::to_string).collect()
    }

    fn mistakes(&self) -> &[Mistake] {
        mistakes::CATALOGUE.listed()
    }

    fn mistake_variants(&self) -> &[Mistake] {
        &mistakes::CATALOGUE.variants
    }

    fn mistaken_outcome(&self, mistake: usize, board: &Board) -> Outcome {
        mistakes::outcome(mistake, board)
    }

    fn explain(&self, board: &Board) -> Option<Story> {
        Some(explain::explain(board))
    }
}
