#![no_main]

use sharkfuzz::internals::problem::teen_shark::TeenShark;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| sharkfuzz_fuzz::check_parser(&TeenShark, bytes));
