//! CPython and PyPy. A copy of the script runs, so that `__file__` is in the scratch folder too.

use anyhow::bail;

use super::{Language, Request};
use crate::exec::{Launch, run_tool, scratch_dir};
use crate::program::source::PYTHON_SYNTAX;
use crate::program::{Runnable, cache, toolchain};
use crate::text::pattern;

pub static PYTHON: Language = Language {
    name: "python",
    extensions: &["py", "py3"],
    doubler: "print(2 * int(input()))",
    syntax: PYTHON_SYNTAX,
    compile_seconds: 30,
    can_sanitize: false,
    build: |request| build(request, &["python3", "python"], "Python 3, package python3"),
};

pub static PYPY: Language = Language {
    name: "pypy",
    build: |request| build(request, &["pypy3", "pypy"], "PyPy, package pypy3"),
    ..PYTHON
};

const STAGED_NAME: &str = "submission.py";
const SERVER_NAME: &str = "sharkfuzz_server.py";
const SERVER: &str = include_str!("../servers/fork_server.py");

/// Prints the real interpreter, behind any launcher, and its library folders. Then compiles.
const CHECK: &str = "import sys; print(sys.executable); print(':'.join(sys.path[1:])); \
                     compile(open(sys.argv[1], 'rb').read(), sys.argv[1], 'exec')";

fn build(request: &Request, usual: &[&str], install: &str) -> anyhow::Result<Runnable> {
    let launcher = toolchain::find(request.tools.interpreter.as_deref(), usual, install)?;
    let script = script(request);
    let folder = scratch_dir()?;
    let check = toolchain::tool(&launcher)
        .args(["-c", CHECK])
        .arg(cache::write(folder.path(), STAGED_NAME, &script)?);
    let run = run_tool(&check, request.compile_time, request.stop)?;
    let printed = String::from_utf8_lossy(&run.stdout);
    let [.., interpreter, libraries] = printed.lines().collect::<Vec<_>>()[..] else {
        bail!(
            "{} does not work: {}",
            launcher.display(),
            run.stderr.trim()
        );
    };
    if !run.succeeded() {
        let own_frames = pattern(r#"Traceback.*\n  File "<string>".*\n(    .*\n)*"#);
        let message = own_frames.replace(&run.stderr, "");
        return Err(request.compile_error(&message, STAGED_NAME).into());
    }
    // The user's folder comes last: another solution there may well be called `queue.py`.
    let search_path = format!("{libraries}:{}", request.source.folder.display());
    let mut python = Launch::new(interpreter)
        .env("PYTHONPATH", search_path)
        .env("PYTHONDONTWRITEBYTECODE", "1")
        .env("PYTHONUTF8", "1")
        .env("ONLINE_JUDGE", "true")
        .without_env("PYTHONUNBUFFERED")
        .args(&request.tools.flags)
        .args(&request.tools.run_flags);
    python.staged.push((STAGED_NAME.into(), script));
    let mut server = python.clone().args([SERVER_NAME, STAGED_NAME]);
    server.staged.push((SERVER_NAME.into(), SERVER.into()));
    Ok(Runnable {
        server: Some(server),
        is_slow_language: true,
        staged_name: Some(STAGED_NAME.into()),
        ..Runnable::new(python.arg(STAGED_NAME), request.limits)
    })
}

/// The copy is UTF-8, so a line that declares another encoding must say so too.
fn script(request: &Request) -> Vec<u8> {
    if request.options.strict {
        return request.content().to_vec();
    }
    let declaration = pattern(r"\A((?:.*\n)??[ \t]*#.*?coding[:=][ \t]*)[-\w.]+");
    let script = declaration.replace(&request.source.text, "${1}utf-8");
    script.into_owned().into_bytes()
}
