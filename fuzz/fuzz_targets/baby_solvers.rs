#![no_main]

use sharkfuzz::internals::problem::Problem;
use sharkfuzz::internals::problem::baby_shark::{BabyShark, plain};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let board = sharkfuzz_fuzz::baby_board(bytes);
    let answer = format!("{}\n", plain::solve(&board));
    assert_eq!(BabyShark.solve(&board), Some(answer), "\n{board}");
});
