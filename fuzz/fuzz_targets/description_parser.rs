//! Any text is refused, or describes a problem whose first inputs are valid and shrink validly.

#![no_main]

use sharkfuzz::internals::problem::described::{Described, Description};
use sharkfuzz::internals::problem::{CaseId, Problem};
use sharkfuzz::internals::problem_file::default_info;
use sharkfuzz_fuzz::{check_round_trip, check_shrinker};

/// Larger inputs would cost many runs of the parser each.
const SMALL_BYTES: usize = 200;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let description = match Description::parse(text) {
        Ok(description) => description,
        Err(error) => return assert!(text.get(error.span).is_some()),
    };
    let problem = Described::new(default_info("fuzzed"), description);
    for number in 0..3 {
        let input = problem.generate(0, CaseId { seed: 0, number }).unwrap();
        check_round_trip(&problem, &input);
        if problem.print(&input).len() > SMALL_BYTES {
            return;
        } else if number == 2 {
            check_shrinker(&problem, input, text.as_bytes());
        }
    }
});
