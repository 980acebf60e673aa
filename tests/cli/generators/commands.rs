//! The forms of the key `generator`.

use super::*;

#[test]
fn several_take_turns_and_get_their_arguments() {
    let sandbox = problem("'show'", "false");
    sandbox.write_script("show", r#"printf '<%s>' "$@""#);
    let seeds = [0, 1, 2].map(|case| generated(&sandbox, case).replace(['<', '>', '\n'], ""));
    set_generator(&sandbox, r#"["show -n 10", "show --seed={seed} 'a b'"]"#);
    let expected = [
        format!("<-n><10><{}>\n", seeds[0]),
        format!("<--seed={}><a b>\n", seeds[1]),
        format!("<-n><10><{}>\n", seeds[2]),
    ];
    assert_eq!([0, 1, 2].map(|case| generated(&sandbox, case)), expected);
}

#[test]
fn a_path_may_have_spaces_and_quotes() {
    let sandbox = problem(r#""my gens/it's one""#, "false");
    sandbox.write_script("my gens/it's one", "echo $#");
    assert_eq!(generated(&sandbox, 0), "1\n");
    set_generator(&sandbox, r#""\"my gens/it's one\" more""#);
    assert_eq!(generated(&sandbox, 0), "2\n");
}

#[test]
fn a_wrong_command_is_refused_at_its_place() {
    let sandbox = problem("'gen'", "false");
    sandbox.write_script("gen", "exit 3");
    for (generator, message) in [
        ("['gen', 'nothing -n 1']", "there is no file nothing"),
        ("'python3 gen.py'", "start with the generator's own file"),
        ("'gen \"open'", "a quote is not closed"),
        ("['gen', true]", "expected text in quotes"),
        ("' '", "expected a file"),
        ("[]", "needs an `input` description or a `generator`"),
        ("'gen -n {seed} 5'", "exit code 3 with the arguments -n "),
    ] {
        set_generator(&sandbox, generator);
        sandbox.run(RUN).exits(2).says(message);
    }
}

#[test]
fn a_generator_that_does_not_build_with_its_shim_runs_without() {
    if !has("g++") {
        return;
    }
    let sandbox = problem("'gen.cpp'", "false");
    let source = "#include <cstdio>\nint sharkfuzz_number = 5;\n\
                  int main() { printf(\"%d\\n\", sharkfuzz_number); }";
    sandbox.write("gen.cpp", source);
    assert_eq!(generated(&sandbox, 0), "5\n");
}
