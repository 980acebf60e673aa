//! JavaScript on Node.js. A copy runs, so that `__dirname` is in the scratch folder too.

use super::{Language, Request};
use crate::exec::{Launch, scratch_dir};
use crate::limits::MIB;
use crate::program::source::JAVASCRIPT_SYNTAX;
use crate::program::{Runnable, cache, toolchain};
use crate::text::pattern;

pub static JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js", "mjs", "cjs"],
    doubler: "console.log(2 * require('fs').readFileSync(0, 'utf8'));",
    syntax: JAVASCRIPT_SYNTAX,
    compile_seconds: 30,
    can_sanitize: false,
    build,
};

pub const WHERE_ARE_YOU: &[&str] = &["-p", "process.execPath"];

fn build(request: &Request) -> anyhow::Result<Runnable> {
    let chosen = request.tools.interpreter.as_deref();
    let launcher = toolchain::find(chosen, &["node", "nodejs"], "Node.js, package nodejs")?;
    let node = toolchain::behind_launcher(launcher, WHERE_ARE_YOU, request.stop)?;
    let source = request.source;
    let is_module = source.name.ends_with(".mjs")
        || pattern(r#"(?m)^\s*(import[\s{*"']|export\s)"#).is_match(&source.code);
    let staged_name = if is_module {
        "submission.mjs"
    } else {
        "submission.cjs"
    };
    let folder = scratch_dir()?;
    let copy = cache::write(folder.path(), staged_name, request.content())?;
    request.compile(
        &toolchain::tool(&node).arg("--check").arg(copy),
        staged_name,
    )?;
    let mut launch = Launch::new(node)
        .env("NODE_PATH", source.folder.join("node_modules"))
        .env("ONLINE_JUDGE", "true")
        .arg("--stack-size=65500")
        .arg(format!(
            "--max-old-space-size={}",
            request.limits.memory / MIB
        ))
        .args(&request.tools.flags)
        .args(&request.tools.run_flags)
        .arg(staged_name);
    launch.staged = local_modules(request);
    launch
        .staged
        .push((staged_name.into(), request.content().into()));
    Ok(Runnable {
        is_slow_language: true,
        staged_name: Some(staged_name.into()),
        ..Runnable::new(launch, request.limits)
    })
}

/// The files beside the source that it loads with `require("./name")` or `import`.
fn local_modules(request: &Request) -> Vec<(String, Vec<u8>)> {
    let source = request.source;
    pattern(r#"(?:require\s*\(|from|import)\s*["']\./([^/"'\n]+)["']"#)
        .captures_iter(&source.text)
        .flat_map(|module| [module[1].to_owned(), format!("{}.js", &module[1])])
        .filter_map(|name| Some((name.clone(), std::fs::read(source.folder.join(name)).ok()?)))
        .collect()
}
