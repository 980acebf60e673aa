//! The fork server for machine code: linked into C and C++ builds, and preloaded into other ones.

use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::ensure;

use super::cache::{self, Record, cached};
use super::{habits, toolchain};
use crate::exec::Launch;
use crate::stop::Stop;

pub const FORK_SERVER: &str = include_str!("servers/fork_server.c");

/// Starts the executable as a server, if it is linked with glibc's loader and there is a C compiler.
pub fn preloaded_server(launch: &Launch, stop: Stop) -> anyhow::Result<Option<Launch>> {
    let mut header = Vec::new();
    std::fs::File::open(&launch.program)?
        .take(4096)
        .read_to_end(&mut header)?;
    let is_dynamic = header.starts_with(b"\x7fELF") && habits::contains(&header, "/ld-linux");
    if !is_dynamic || std::env::var_os("LD_PRELOAD").is_some() {
        return Ok(None);
    }
    // The loader splits its list at these characters.
    let is_loadable = |path: &PathBuf| !path.to_string_lossy().contains([' ', ':']);
    let library = library(stop).ok().filter(is_loadable);
    stop.check()?;
    // Bound once here, symbols need not be looked up in each case.
    Ok(library.map(|path| {
        launch
            .clone()
            .env("LD_PRELOAD", path)
            .env("LD_BIND_NOW", "1")
    }))
}

fn library(stop: Stop) -> anyhow::Result<PathBuf> {
    let compiler = toolchain::find(None, &["cc", "gcc", "clang"], "a C compiler")?;
    let key = (toolchain::fingerprint(&compiler), FORK_SERVER);
    let build = cached(key, |folder: &Path| {
        let source = cache::write(folder, "server.c", FORK_SERVER)?;
        let compile = toolchain::tool(&compiler)
            .args(["-O2", "-shared", "-fPIC", "-o"])
            .args([folder.join("server.so"), source]);
        let complaint = toolchain::complaint(&compile, Duration::from_secs(30), stop)?;
        ensure!(complaint.is_none(), "the fork server does not build");
        Ok(Record::default())
    })?;
    Ok(build.folder.join("server.so"))
}
