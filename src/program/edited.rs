//! Builds of a program's source with changes, as if its file had them.

use super::{BuildOptions, Language, Runnable, Source, languages};
use crate::exec::Files;
use crate::limits::Limits;
use crate::note::OTHER_STANDARD;
use crate::stop::Interrupt;

/// Builds other bytes in the way that one program was built.
#[derive(Clone)]
pub struct Rebuilder {
    pub language: &'static Language,
    /// The original.
    pub source: Source,
    pub options: BuildOptions,
    /// The problem's.
    pub limits: Limits,
    files: Files,
}

impl Rebuilder {
    /// `None` for a program without a source.
    pub fn new(program: &Runnable, limits: Limits, interrupt: Interrupt) -> Option<Self> {
        let options = BuildOptions {
            is_edited: !program.notes.iter().any(|note| note.code == OTHER_STANDARD),
            interrupt,
            ..program.options.clone()
        };
        Some(Rebuilder {
            language: program.language?,
            source: program.source.clone()?,
            files: program.launch.files.clone(),
            options,
            limits,
        })
    }

    pub fn build(&self, bytes: Vec<u8>) -> anyhow::Result<Runnable> {
        let (language, options) = (self.language, self.options.clone());
        let (name, folder) = (self.source.name.clone(), self.source.folder.clone());
        let source = Source::new(name, folder, bytes, language.syntax);
        let mut runnable = languages::compile(language, &source, &options, self.limits)?;
        runnable.server.take_if(|_| options.cold);
        (runnable.launches()).for_each(|launch| launch.files = self.files.clone());
        Ok(Runnable {
            language: Some(language),
            is_sanitized: options.sanitize && language.can_sanitize,
            source: Some(source),
            options,
            ..runnable
        })
    }
}
