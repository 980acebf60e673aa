//! Prints afresh one of the tables of boards that were found ahead of time, in a few minutes:
//!
//! ```text
//! cargo run --release --features internals --example extremes -- baby_shark/snakes
//! ```

mod snake;

use std::process::ExitCode;

use sharkfuzz::internals::problem::{baby_shark, teen_shark};

fn main() -> ExitCode {
    let print = |line: String| println!("{line}");
    match std::env::args().nth(1).as_deref() {
        Some("baby_shark/snakes") => (2..=20).map(snake::longest).for_each(print),
        Some("baby_shark/extremes") => baby_shark::climb_to_extremes().for_each(print),
        Some("teen_shark/extremes") => teen_shark::climb_to_extremes().for_each(print),
        _ => {
            eprintln!(
                "name a table: baby_shark/snakes, baby_shark/extremes or teen_shark/extremes"
            );
            return ExitCode::from(2);
        }
    }
    ExitCode::SUCCESS
}
