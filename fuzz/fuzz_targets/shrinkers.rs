#![no_main]

use sharkfuzz::internals::problem::{baby_shark::BabyShark, teen_shark::TeenShark};
use sharkfuzz_fuzz::{baby_board, check_shrinker, teen_board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_shrinker(&BabyShark, baby_board(bytes), bytes);
    check_shrinker(&TeenShark, teen_board(bytes), bytes);
});
