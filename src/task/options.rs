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

    /// To be tried in turn: flags may have been meant for another language.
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
        let plain = (chosen != Tools::default()).then(Tools::default);
        let with = |tools| BuildOptions {
            tools,
            ..self.build.clone()
        };
        [chosen].into_iter().chain(plain).map(with)
    }
}
