#![no_main]

use sharkfuzz::internals::problem::{AnyInput, baby_shark::BABY_SHARK, teen_shark::TEEN_SHARK};
use sharkfuzz_fuzz::{baby_board, check_shrinker, teen_board};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    check_shrinker(&BABY_SHARK, AnyInput::new(baby_board(bytes)), bytes);
    check_shrinker(&TEEN_SHARK, AnyInput::new(teen_board(bytes)), bytes);
});
