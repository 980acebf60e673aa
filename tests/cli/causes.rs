//! A mistake is named whichever way a program makes it.

use crate::common::*;

#[test]
fn a_missed_shark_that_starts_in_the_corner_gets_its_cause() {
    if !has("python3") {
        return;
    }
    let right = std::fs::read_to_string(in_repository("examples/baby-shark/correct.py")).unwrap();
    let missed = "\ny, x = (y, x) if x else (0, 0)\nsea[y][x] = 0\n";
    let sandbox = Sandbox::new();
    sandbox.write("wrong.py", right.replace("\nsea[y][x] = 0\n", missed));
    let result = sandbox.result("run baby-shark wrong.py --seed 1 --cases 500 --no-shrink");
    assert_note(&result, "likely-cause", "starts in the first column");
}
