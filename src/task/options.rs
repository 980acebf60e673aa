use std::path::{Path, PathBuf};

use crate::program::{BuildOptions, Language, Program, Tools, languages};

/// The command's options, as far as they apply to helpers.
#[derive(Clone, Default)]
pub struct HelperOptions {
    build: BuildOptions,
    /// Those of the tested programs, for which a chosen compiler or interpreter was meant.
    languages: Vec<&'static str>,
}

impl HelperOptions {
    pub fn new(command: &BuildOptions, programs: &[PathBuf]) -> Self {
        let programs = programs.iter().flat_map(|path| Program::all_at(path));
        let language = |program| match program {
            Program::File(path) => languages::of_file(&path).map(|it| it.name),
            Program::Command(_) => None,
        };
        HelperOptions {
            languages: programs.flatten().filter_map(language).collect(),
            build: BuildOptions {
                language: None,
                strict: false,
                sanitize: false,
                ..command.clone()
            },
        }
    }

    /// To be tried in turn. Flags may have been meant for another language, and a chosen compiler is
    /// often one under suspicion, so a helper gets that only if it needs it.
    pub fn for_file(&self, path: &Path) -> impl Iterator<Item = BuildOptions> {
        let (tools, language) = (&self.build.tools, languages::of_file(path));
        let is_meant = |language: &Language| self.languages.contains(&language.name);
        let chosen = match language.is_some_and(is_meant) {
            true => tools.clone(),
            false => Tools {
                flags: tools.flags.clone(),
                ..Tools::default()
            },
        };
        let with_usual_compiler = Tools {
            compiler: None,
            ..chosen.clone()
        };
        let mut turns = vec![with_usual_compiler, chosen, Tools::default()];
        turns.dedup();
        let with = |tools| BuildOptions {
            tools,
            ..self.build.clone()
        };
        turns.into_iter().map(with)
    }
}
