//! The shell command that runs a program on its failing input again.

use std::path::Path;

use super::options::DEFAULT_OUT;
use super::session::Session;
use crate::engine::Failure;
use crate::program::Program;

/// Carries every flag that can change the verdict. `None` if the input was not saved.
pub fn command(session: &Session, program: &Program, failure: &Failure) -> Option<String> {
    let mut words = vec![
        "sharkfuzz".into(),
        "shrink".into(),
        path(&session.problem.problem),
    ];
    match program {
        Program::File(file) => words.push(path(file)),
        Program::Command(line) => words.extend(["--cmd".into(), line.clone()]),
    }
    words.extend([
        "--input".into(),
        path(failure.file.as_ref()?),
        "--no-shrink".into(),
    ]);
    let building = &session.building;
    let switches = [
        ("--sanitize", building.sanitize),
        ("--strict", building.strict),
    ];
    words.extend(
        switches
            .iter()
            .filter(|(_, is_on)| *is_on)
            .map(|(name, _)| name.to_string()),
    );
    let command_name = |name: &Path| name.to_string_lossy().into_owned();
    let joined = |flags: &[String]| (!flags.is_empty()).then(|| flags.join(" "));
    let values = [
        ("--reference", session.reference.as_deref().map(path)),
        (
            "--time-limit",
            session.time_limit.map(|time| format!("{time:?}")),
        ),
        (
            "--memory-limit",
            session
                .memory_limit
                .map(|bytes| format!("{}KB", bytes / 1024)),
        ),
        (
            "--out",
            (session.out != Path::new(DEFAULT_OUT)).then(|| path(&session.out)),
        ),
        ("--lang", building.lang.map(|language| language.name.into())),
        ("--compiler", building.compiler.as_deref().map(command_name)),
        (
            "--interpreter",
            building.interpreter.as_deref().map(command_name),
        ),
        ("--flags", joined(&building.flags)),
        ("--run-flags", joined(&building.run_flags)),
    ];
    for (name, value) in values {
        words.extend(value.into_iter().flat_map(|value| [name.into(), value]));
    }
    join(&words)
}

/// A name that starts with a dash must not read as a flag.
pub fn path(path: &Path) -> String {
    let text = path.to_string_lossy();
    format!("{}{text}", if text.starts_with('-') { "./" } else { "" })
}

/// One command line, quoted for a POSIX shell.
pub fn join(words: &[String]) -> Option<String> {
    shlex::try_join(words.iter().map(String::as_str)).ok()
}
