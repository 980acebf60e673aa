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

use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use board::Board;
#[cfg(feature = "internals")]
pub use board::Fish;
#[cfg(feature = "internals")]
pub use extremes::climb_to_extremes;

use super::guided::Specimen;
use super::{AnyInput, Format, Generator, Info, InputError, Problem, Size, typed_passes};
use crate::limits::{Limits, MIB};
use crate::text::count;
use solve::solve;
use solved::Solved;

pub static TEEN_SHARK: LazyLock<Problem> = LazyLock::new(|| Problem {
    info: Info {
        name: "teen-shark".into(),
        aliases: &["19236", "청소년상어"],
        title: "Teen Shark".into(),
        limits: Limits {
            time: Duration::from_secs(1),
            memory: 512 * MIB,
            output: 8 * MIB,
        },
        max_input_bytes: MIB,
    },
    format: Arc::new(Boards),
    generators: Generator::all(&generate::STRATEGIES, generate::generate),
    passes: typed_passes(shrink::shrink),
    validator: None,
    solver: Some(|board| format!("{}\n", solve(board.get()).score)),
    features: Some(|board| {
        let features = features::features(&Solved::new(*board.get()));
        features.iter().map(ToString::to_string).collect()
    }),
    mistakes: Some(mistakes::CATALOGUE.mistakes(|it, board| mistakes::outcome(it, board.get()))),
    explainer: Some(|board| explain::explain(board.get())),
    corpus: Some("teen-shark"),
});

struct Boards;

impl Format for Boards {
    fn parse(&self, text: &str) -> Result<AnyInput, InputError> {
        parse::parse(text).map(AnyInput::new)
    }

    fn print(&self, board: &AnyInput) -> String {
        board.get::<Board>().to_string()
    }

    fn size(&self, board: &AnyInput) -> Size {
        let (states, changes, board) = Solved::new(*board.get()).rank();
        let entries = (board.fish().iter()).flat_map(|fish| [fish.number, fish.direction]);
        let measures = [states, changes].into_iter().chain(entries.map(u32::from));
        measures.map(u64::from).collect()
    }

    fn summary(&self, board: &AnyInput) -> String {
        count(solve(board.get()).states.into(), "search state")
    }

    fn workload(&self, board: &AnyInput) -> Vec<u64> {
        vec![solve(board.get()).states.into()]
    }
}
