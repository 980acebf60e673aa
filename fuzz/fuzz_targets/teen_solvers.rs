#![no_main]

use sharkfuzz::internals::problem::Problem;
use sharkfuzz::internals::problem::teen_shark::{TeenShark, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = sharkfuzz_fuzz::teen_board(bytes);
    let answer = format!("{}\n", plain::solve(&board));
    assert_eq!(TeenShark.solve(&board), Some(answer), "\n{board}");
});
