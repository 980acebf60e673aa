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

use std::sync::{Arc, LazyLock};
use std::time::Duration;

pub use board::Board;
#[cfg(feature = "internals")]
pub use extremes::climb_to_extremes;

use super::guided::Specimen;
use super::{AnyInput, Format, Generator, Info, InputError, Problem, Size, typed_passes};
use crate::limits::{Limits, MIB};

pub static BABY_SHARK: LazyLock<Problem> = LazyLock::new(|| Problem {
    info: Info {
        name: "baby-shark".into(),
        aliases: &["16236", "아기상어"],
        title: "Baby Shark".into(),
        limits: Limits {
            time: Duration::from_secs(2),
            memory: 512 * MIB,
            output: 8 * MIB,
        },
        max_input_bytes: MIB,
    },
    format: Arc::new(Boards),
    generators: Generator::all(&generate::STRATEGIES, generate::generate),
    passes: typed_passes(shrink::shrink),
    validator: None,
    solver: Some(|board| format!("{}\n", reference::solve(board.get()))),
    features: Some(|board| {
        let features = features::features(&solved::Solved::new(board.get::<Board>().clone()));
        features.iter().map(ToString::to_string).collect()
    }),
    mistakes: Some(mistakes::CATALOGUE.mistakes(|it, board| mistakes::outcome(it, board.get()))),
    explainer: Some(|board| explain::explain(board.get())),
    corpus: Some("baby-shark"),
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
        let board: &Board = board.get();
        let (n, fish, sum) = board.class();
        let class = [n, fish, sum].map(|measure| measure as u64);
        let cells = board.reading_order().map(u64::from);
        class.into_iter().chain(cells).collect()
    }

    fn summary(&self, board: &AnyInput) -> String {
        let board: &Board = board.get();
        format!("N = {}, {} fish", board.n(), board.fish_count())
    }

    fn workload(&self, board: &AnyInput) -> Vec<u64> {
        let board: &Board = board.get();
        vec![board.n() as u64, reference::Hunt::new(board).count() as u64]
    }
}
