//! Prints `src/problem/teen_shark/extremes.txt` afresh, in a few minutes:
//!
//! ```text
//! cargo run --release --features internals --example teen-shark-extremes
//! ```

fn main() {
    for line in sharkfuzz::problem::teen_shark::climb_to_extremes() {
        println!("{line}");
    }
}
