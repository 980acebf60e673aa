#![no_main]

use sharkfuzz::internals::problem::baby_shark::BabyShark;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sharkfuzz_fuzz::check_parser(&BabyShark, bytes));
