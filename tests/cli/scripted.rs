//! A problem whose programs are shell scripts, which need no build.

use crate::common::*;

pub const ARRAY: &str = "input = '''\nn: 1..50\na: ints(n, 0..99)\n'''";
pub const COUNT: &str = "read n; echo $n";
pub const WRONG_FROM_THREE: &str = "read n; echo $((n < 3 ? n : 0))";
pub const RUN: &str = "run p.toml program --seed 1 --cases 60";

/// A problem `p.toml` whose answer is its first number, with more keys and scripts.
pub fn problem(keys: &str, scripts: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.write("p.toml", format!("reference = 'reference'\n{keys}\n"));
    for (name, body) in [("reference", COUNT), ("program", COUNT)]
        .iter()
        .chain(scripts)
    {
        sandbox.write_script(name, body);
    }
    sandbox
}

pub fn with_array(keys: &str, scripts: &[(&str, &str)]) -> Sandbox {
    problem(&format!("{keys}\n{ARRAY}"), scripts)
}

/// The input that a message about a broken program says it saved.
pub fn saved_input(sandbox: &Sandbox, output: &Output) -> String {
    let mut words = output.stderr.split_whitespace();
    let path = words.find(|word| word.starts_with("sharkfuzz-out/"));
    sandbox.read(path.expect(&output.stderr).trim_end_matches(':'))
}
