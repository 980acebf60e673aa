//! Text as people save it, and as it is safe to show.

mod decode;
mod show;

pub use decode::decode;
pub use show::{count, did_you_mean, printable, shorten, thousands};

pub fn pattern(pattern: &str) -> regex_lite::Regex {
    regex_lite::Regex::new(pattern).expect("patterns are fixed or escaped")
}
