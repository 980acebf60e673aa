//! Teen Shark: on a 4×4 board of moving fish, the largest sum that a shark can eat.

mod aim;
mod board;
mod explain;
mod extremes;
mod features;
mod generate;
mod mistakes;
mod parse;
#[cfg(any(test, feature = "internals"))]
pub mod plain;
mod profile;
mod sea;
mod shrink;
mod solve;
mod solved;
#[cfg(test)]
mod tests;

use std::sync::LazyLock;
use std::time::Duration;

pub use board::Board;
#[cfg(feature = "internals")]
pub use board::Fish;
#[cfg(feature = "internals")]
pub use extremes::climb_to_extremes;

use super::guided::Specimen;
use super::story::Story;
use super::{
    CaseId, Info, InputError, Minimality, Mistake, Outcome, Problem, Shrinker, Size, Stopped,
    Strategy,
};
use crate::limits::{Limits, MIB};
use crate::text::count;
use solve::solve;
use solved::Solved;

#[derive(Debug, Clone, Copy, Default)]
pub struct TeenShark;

static INFO: LazyLock<Info> = LazyLock::new(|| Info {
    name: "teen-shark".into(),
    aliases: &["19236", "청소년상어"],
    title: "Teen Shark".into(),
    limits: Limits {
        time: Duration::from_secs(1),
        memory: 512 * MIB,
        output: 8 * MIB,
    },
    max_input_bytes: MIB,
});

impl Problem for TeenShark {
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
        Some(format!("{}\n", solve(board).score))
    }

    fn strategies(&self) -> &[Strategy] {
        &generate::STRATEGIES
    }

    fn generate(&self, strategy: usize, case: CaseId) -> anyhow::Result<Board> {
        Ok(generate::generate(strategy, case))
    }

    fn size(&self, board: &Board) -> Size {
        let (states, changes, board) = Solved::new(*board).rank();
        let entries = (board.fish().iter()).flat_map(|fish| [fish.number, fish.direction]);
        [states, changes]
            .into_iter()
            .chain(entries.map(u32::from))
            .map(u64::from)
            .collect()
    }

    fn summary(&self, board: &Board) -> String {
        count(solve(board).states.into(), "search state")
    }

    fn shrink(&self, shrinker: &mut dyn Shrinker<Board>) -> Result<Minimality, Stopped> {
        shrink::shrink(shrinker)
    }

    fn workload(&self, board: &Board) -> Vec<u64> {
        vec![solve(board).states.into()]
    }

    fn features(&self, board: &Board) -> Vec<String> {
        let features = features::features(&Solved::new(*board));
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
