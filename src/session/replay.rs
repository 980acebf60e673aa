//! The shell command that runs a program on its failing input again.

use std::path::Path;

use super::{DEFAULT_OUT, Session};
use crate::program::Program;

/// Carries every flag that can change the verdict.
pub fn command(session: &Session, program: &Program, input: &Path) -> Option<String> {
    let mut words = vec!["sharkfuzz".into(), "shrink".into(), path(&session.problem)];
    match program {
        Program::File(file) => words.push(path(file)),
        Program::Command(line) => words.extend(["--cmd".into(), line.clone()]),
    }
    words.extend(["--input".into(), path(input), "--no-shrink".into()]);
    let (build, tools) = (&session.build, &session.build.tools);
    words.extend(build.sanitize.then(|| "--sanitize".into()));
    words.extend(build.strict.then(|| "--strict".into()));
    let name = |name: &Path| name.to_string_lossy().into_owned();
    let joined = |flags: &[String]| join(flags).filter(|_| !flags.is_empty());
    let time = session.time_limit.map(|time| format!("{time:?}"));
    let memory = session.memory_limit.map(|it| format!("{}KB", it / 1024));
    let out = (session.out != Path::new(DEFAULT_OUT)).then(|| path(&session.out));
    let values = [
        ("--reference", session.reference.as_deref().map(path)),
        ("--time-limit", time),
        ("--memory-limit", memory),
        ("--out", out),
        ("--lang", build.language.map(|it| it.name.into())),
        ("--compiler", tools.compiler.as_deref().map(name)),
        ("--interpreter", tools.interpreter.as_deref().map(name)),
        ("--flags", joined(&tools.flags)),
        ("--run-flags", joined(&tools.run_flags)),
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
