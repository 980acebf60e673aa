//! C and C++. The source is compiled once and linked twice: as it is, and with the fork server.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;

use super::{Language, Request};
use crate::exec::Launch;
use crate::limits::{Limits, MIB};
use crate::note::Note;
use crate::program::cache::{self, Record};
use crate::program::source::C_SYNTAX;
use crate::program::{Runnable, native, toolchain};
use crate::text::pattern;

pub static C: Language = Language {
    name: "c",
    extensions: &["c"],
    doubler: "#include <stdio.h>\nint main(void) { int n; scanf(\"%d\", &n); printf(\"%d\\n\", 2 * n); }",
    syntax: C_SYNTAX,
    compile_seconds: 30,
    can_sanitize: true,
    build: |request| {
        build(
            request,
            GNU11,
            &[CPP17, CPP14, GNU89, GNU2X],
            "submission.c",
        )
    },
};

pub static CPP: Language = Language {
    name: "cpp",
    extensions: &["cpp", "cc", "cxx", "c++"],
    doubler: "#include <iostream>\nint main() { int n; std::cin >> n; std::cout << 2 * n; }",
    build: |request| build(request, CPP17, &[CPP14, CPP20, CPP23], "submission.cpp"),
    ..C
};

#[derive(Clone, Copy)]
struct Dialect {
    name: &'static str,
    flag: &'static str,
}

const fn dialect(name: &'static str, flag: &'static str) -> Dialect {
    Dialect { name, flag }
}

const GNU89: Dialect = dialect("C89", "-std=gnu89");
const GNU11: Dialect = dialect("C11", "-std=gnu11");
const GNU2X: Dialect = dialect("C23", "-std=gnu2x");
const CPP14: Dialect = dialect("C++14", "-std=gnu++14");
const CPP17: Dialect = dialect("C++17", "-std=gnu++17");
const CPP20: Dialect = dialect("C++20", "-std=gnu++20");
const CPP23: Dialect = dialect("C++23", "-std=gnu++2b");

const SANITIZER_FLAGS: [&str; 6] = [
    "-O1",
    "-g",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    "-D_GLIBCXX_DEBUG",
    "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG",
];

impl Dialect {
    fn is_cpp(self) -> bool {
        self.name.starts_with("C++")
    }

    fn compiler(self, request: &Request) -> anyhow::Result<PathBuf> {
        match self.is_cpp() {
            true => request.compiler(&["g++", "clang++", "c++"], "the package g++ or clang"),
            false => request.compiler(&["gcc", "clang", "cc"], "the package gcc or clang"),
        }
    }
}

fn build(
    request: &Request,
    usual: Dialect,
    others: &[Dialect],
    staged_name: &str,
) -> anyhow::Result<Runnable> {
    let compiler = usual.compiler(request)?;
    let identity = toolchain::identity(&compiler, "--version", request.compile_time, request.stop)?;
    let search_paths = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"].map(std::env::var_os);
    let has_standard = request
        .tools
        .flags
        .iter()
        .any(|flag| flag.starts_with("-std="));
    let looks_like_cpp = pattern(r"using\s+namespace|std::|#\s*include\s*<[\w/]+(\+\+\.h)?>");
    let may_be_cpp = usual.is_cpp() || looks_like_cpp.is_match(&request.source.code);
    let is_worth_a_try = |other: &Dialect| !has_standard && (may_be_cpp || !other.is_cpp());
    let others: Vec<_> = others.iter().copied().filter(is_worth_a_try).collect();
    let key = (identity, search_paths, native::FORK_SERVER);
    let built = request.cached(key, staged_name, |folder, source| {
        let (dialect, notes) = request.compile_in_some_dialect(
            &usual,
            &others,
            staged_name,
            |dialect| compile_command(request, *dialect, folder, source),
            |dialect| explain(usual, *dialect),
        )?;
        link(request, *dialect, folder, staged_name)?;
        Ok(Record {
            dependencies: cache::dependencies_in(&folder.join("main.d"), folder)?,
            notes,
        })
    })?;
    let start = |name| Launch::new(built.folder.join(name));
    let mut runnable = Runnable {
        server: Some(start("server")).filter(|server| server.program.exists()),
        compiler: Some(compiler),
        staged_name: Some(staged_name.into()),
        notes: built.notes.clone(),
        ..Runnable::new(start("main"), request.limits)
    };
    if request.options.sanitize {
        allow_for_sanitizers(&mut runnable);
    }
    Ok(runnable)
}

fn explain(usual: Dialect, working: Dialect) -> Note {
    let (usual, working) = (usual.name, working.name);
    let message =
        format!("The program builds as {working} but not as {usual}. Submit it as {working}.");
    Note::new("other-standard", message)
}

fn driver(request: &Request, dialect: Dialect) -> anyhow::Result<Launch> {
    let sanitizer = SANITIZER_FLAGS.iter().filter(|_| request.options.sanitize);
    Ok(toolchain::tool(&dialect.compiler(request)?)
        .args(["-O2", "-w", "-DONLINE_JUDGE", "-DBOJ"])
        .args(sanitizer))
}

fn compile_command(
    request: &Request,
    dialect: Dialect,
    folder: &Path,
    source: &Path,
) -> anyhow::Result<Launch> {
    Ok(driver(request, dialect)?
        .arg(dialect.flag)
        .args(&request.tools.flags)
        .arg("-iquote")
        .arg(&request.source.folder)
        .args([
            "-MMD",
            "-c",
            "-x",
            if dialect.is_cpp() { "c++" } else { "c" },
        ])
        .arg(source)
        .arg("-o")
        .arg(folder.join("main.o")))
}

fn link(request: &Request, dialect: Dialect, folder: &Path, staged: &str) -> anyhow::Result<()> {
    let command = |linking: &[&str], objects: &[&str], output| {
        let mut command = driver(request, dialect)?
            .args(linking)
            .args(objects.iter().map(|object| folder.join(object)))
            .args(&request.tools.flags)
            .args(["-lm", "-pthread", "-o"])
            .arg(folder.join(output));
        // A chosen C compiler can compile C++, but does not link its library unasked.
        if dialect.is_cpp() && staged.ends_with(".c") && request.tools.compiler.is_some() {
            command = command.arg("-lstdc++");
        }
        anyhow::Ok(command)
    };
    // Judges link statically, and it starts faster. macOS and the sanitizers cannot.
    let mut linking: &[&str] = &["-static"];
    if request.options.sanitize
        || request
            .complaint(&command(linking, &["main.o"], "main")?)?
            .is_some()
    {
        linking = &[];
        if let Some(message) = request.complaint(&command(linking, &["main.o"], "main")?)? {
            ensure!(
                !pattern(r"cannot find .*(asan|ubsan)").is_match(&message),
                "--sanitize needs the compiler's sanitizer libraries; install libasan and libubsan"
            );
            let message = request.source.rename_in(&message, "main.o");
            return Err(request.compile_error(&message, staged).into());
        }
    }
    let server = toolchain::tool(&dialect.compiler(request)?)
        .args(["-O2", "-c", "-x", "c"])
        .arg(cache::write(folder, "server.c", native::FORK_SERVER)?)
        .arg("-o")
        .arg(folder.join("server.o"));
    // Without a server the program only runs cold.
    if request.complaint(&server)?.is_none() {
        request.complaint(&command(linking, &["server.o", "main.o"], "server")?)?;
    }
    Ok(())
}

/// The checks cost time and memory that the judge's build would not use.
fn allow_for_sanitizers(runnable: &mut Runnable) {
    let Limits { time, memory, .. } = &mut runnable.limits;
    *time = *time * 10 + Duration::from_secs(1);
    *memory = *memory * 3 + 512 * MIB;
    let options = |launch: &Launch, symbolize: u8| {
        let address = format!("detect_leaks=0:handle_abort=1:symbolize={symbolize}");
        let undefined = format!("print_stacktrace=1:symbolize={symbolize}");
        let launch = launch.clone().env("ASAN_OPTIONS", address);
        launch.env("UBSAN_OPTIONS", undefined)
    };
    runnable.launch = options(&runnable.launch, 1);
    // Only a cold run's report is shown, and finding source lines is slow.
    runnable.server = runnable.server.as_ref().map(|server| options(server, 0));
}
