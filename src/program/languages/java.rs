//! Java, whatever the file, the package and the classes are called.

use std::fs;

use super::{Language, Request};
use crate::note::Note;
use crate::program::cache::{self, Record};
use crate::program::jvm::{self, Entry, Jvm};
use crate::program::source::C_SYNTAX;
use crate::program::{CompileError, Runnable, class_file, toolchain};
use crate::text::pattern;

pub static JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    doubler: "public class Main { public static void main(String[] args) { \
              System.out.println(2 * new java.util.Scanner(System.in).nextInt()); } }",
    syntax: C_SYNTAX,
    compile_seconds: 30,
    can_sanitize: false,
    build,
};

fn build(request: &Request) -> anyhow::Result<Runnable> {
    let jvm = Jvm::find(&request.tools, request.stop)?;
    let compiler = match (&request.tools.compiler, jvm::sibling(&jvm.java, "javac")) {
        (None, Some(own)) => own,
        _ => request.compiler(&["javac"], jvm::INSTALL)?,
    };
    let public = public_class(&request.source.code).unwrap_or("Main".into());
    let strict = request.options.strict;
    let staged_name = format!("{}.java", if strict { "Main" } else { &public });
    let key = [&compiler, &jvm.java].map(|tool| toolchain::fingerprint(tool));
    let built = request.cached(key, &staged_name, |folder, source| {
        let compile = jvm::javac(&compiler, folder).args(&request.tools.flags);
        if let Some(message) = request.complaint(&compile.arg(source))? {
            let mut error = request.compile_error(&message, &staged_name);
            error
                .notes
                .extend((strict && public != "Main").then(|| not_main(&public)));
            return Err(error.into());
        }
        let main = class_file::main_class(folder, &public)?;
        let main = main.ok_or_else(|| CompileError::new("No class has a `main` method."))?;
        cache::write(folder, "main-class", &main)?;
        Ok(Record::default())
    })?;
    let main = fs::read_to_string(built.folder.join("main-class"))?;
    let notes = Vec::from_iter((main != "Main").then(|| not_main(&main)));
    let entry = Entry::Class {
        folder: built.folder,
        name: if strict { "Main".into() } else { main },
    };
    Ok(Runnable {
        compiler: Some(compiler),
        staged_name: Some(staged_name),
        notes,
        ..jvm.runnable(&entry, request.options, request.limits)?
    })
}

fn not_main(class: &str) -> Note {
    let message = format!(
        "The program's class is {class}. Many judges start only a class named Main, with no \
         `package` line."
    );
    Note::new("class-name", message)
}

/// The public top-level type, after which `javac` wants the file named.
fn public_class(code: &str) -> Option<String> {
    let mut depth = 0;
    let top_level: String = code
        .chars()
        .filter(|character| {
            depth += i32::from(*character == '{') - i32::from(*character == '}');
            depth == 0
        })
        .collect();
    let declaration = r"\bpublic\b[^;}]*?\b(?:class|interface|enum|record)\s+([^\s<(}/]+)";
    Some(pattern(declaration).captures(&top_level)?[1].to_owned())
}
