use std::fs;
use std::path::Path;

use super::{Language, Request};
use crate::exec::{Launch, sys};
use crate::note::Note;
use crate::program::cache::{self, Record};
use crate::program::source::C_SYNTAX;
use crate::program::{Runnable, native, toolchain};
use crate::text::pattern;

pub static RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    doubler: "fn main() { let line = std::io::read_to_string(std::io::stdin()).unwrap(); \
              println!(\"{}\", 2 * line.trim().parse::<i32>().unwrap()); }",
    syntax: C_SYNTAX,
    compile_seconds: 60,
    can_sanitize: true,
    observed_work_per_second: None,
    build,
};

const STAGED_NAME: &str = "submission.rs";

fn build(request: &Request) -> anyhow::Result<Runnable> {
    let compiler = request.compiler(&["rustc"], "Rust, with rustup or the package rustc")?;
    let identity = toolchain::identity(&compiler, "-vV", request.compile_time, request.stop)?;
    let flags = &request.tools.flags;
    let has_edition = flags.iter().any(|flag| flag.starts_with("--edition"));
    let others: &[&str] = if has_edition {
        &[]
    } else {
        &["2024", "2018", "2015"]
    };
    let built = request.cached(identity, STAGED_NAME, |folder, source| {
        let modules = link_modules(request, folder);
        let command = |edition: &&str| {
            Ok(toolchain::tool(&compiler)
                .args([
                    "-O",
                    "--crate-name=main",
                    "--emit=link,dep-info",
                    "-Awarnings",
                ])
                .args(["--cfg=ONLINE_JUDGE", "-Cstrip=debuginfo"])
                .args((!has_edition).then(|| format!("--edition={edition}")))
                .args(request.options.sanitize.then_some("-Cdebug-assertions"))
                .args(flags)
                .arg("--out-dir")
                .args([folder, source]))
        };
        let explain = |edition: &&str| {
            let message = format!("The program builds in Rust {edition} but not in Rust 2021.");
            Note::new("other-standard", message)
        };
        let (_, notes) =
            request.compile_in_some_dialect(&"2021", others, STAGED_NAME, command, explain)?;
        // Through the links, to the user's own files.
        let listed = cache::dependencies_in(&folder.join("main.d"), source)?;
        let dependencies = listed
            .iter()
            .map(fs::canonicalize)
            .collect::<Result<_, _>>()?;
        modules.iter().try_for_each(fs::remove_file)?;
        Ok(Record {
            dependencies,
            notes,
        })
    })?;
    let mut launch = Launch::new(built.folder.join("main")).without_env("RUST_BACKTRACE");
    launch.takes_arguments = true;
    Ok(Runnable {
        server: match request.options.cold {
            true => None,
            false => native::preloaded_server(&launch, request.stop)?,
        },
        compiler: Some(compiler),
        staged_name: Some(STAGED_NAME.into()),
        notes: built.notes,
        ..Runnable::new(launch, request.limits)
    })
}

/// Lets `mod name;` in the copy find the files beside the original. Returns the links.
fn link_modules(request: &Request, folder: &Path) -> Vec<std::path::PathBuf> {
    pattern(r"\bmod\s+(\w+)\s*;")
        .captures_iter(&request.source.code)
        .flat_map(|module| [format!("{}.rs", &module[1]), module[1].to_owned()])
        .map(|name| (request.source.folder.join(&name), folder.join(&name)))
        .filter(|(own, link)| own.exists() && sys::symlink(own, link).is_ok())
        .map(|(_, link)| link)
        .collect()
}
