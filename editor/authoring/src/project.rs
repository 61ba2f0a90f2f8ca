//! `doppelforge.ron`: the kit, target game, rule levels, simulation limits and mappings that a team shares.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use formats::{Format, LoadOptions};
use level::kit::syntax::Node;
use level::kit::text_edit::with_value;
use ron::extensions::Extensions;
use ron::value::RawValue;
use serde::Deserialize;

use crate::exits::Exits;
use crate::kits::KitFinder;
use crate::mapping::{Mapping, Mappings};
use crate::project_folder::ProjectFolder;
use crate::reading::{MapReader, may_be_foreign};
use crate::validation::{Rule, Severity, TargetGame, Validator};

pub const FILE_NAME: &str = "doppelforge.ron";
/// Version 2 adds `kit`, `import` and `imports`, which version 1 may have too, so that adding one is a single line.
pub(crate) const VERSION: u32 = 2;
const MAX_BYTES: u64 = 64 << 10;
const MAX_NESTING: usize = 32;

/// The settings for a map. The default is what applies where there is no project file.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Project {
    kit: Option<String>,
    /// None for a map that has no file yet.
    kit_finder: Option<KitFinder>,
    layer: Option<String>,
    mappings: Mappings,
    validator: Validator,
    deny_warnings: bool,
    limits: Limits,
}

/// What `simulate` accepts, as means over a map's runs.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Limits {
    pub max_deaths: Option<f64>,
    pub max_minutes: Option<f64>,
    /// How far the whole interval of a room's difficulty may lie from its target.
    pub target_tolerance: Option<f64>,
}

#[derive(Clone, Debug, thiserror::Error)]
pub enum ProjectError {
    #[error(transparent)]
    Unreadable(#[from] formats::Error),
    #[error("{}: {cause}", path.display())]
    Invalid { path: PathBuf, cause: String },
}

impl Project {
    /// The nearest project file in the map's folder or above it.
    pub fn file_for(map: &Path) -> Option<PathBuf> {
        let folder = map.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
        folder
            .canonicalize()
            .ok()?
            .ancestors()
            .map(|folder| folder.join(FILE_NAME))
            .find(|file| file.exists())
    }

    /// The settings for the map at this path, which need not exist yet.
    pub fn for_map(map: &Path) -> Result<Project, ProjectError> {
        let project_file = Project::file_for(map);
        let project = match project_file.clone() {
            Some(path) => {
                let text = formats::read_text(&path, MAX_BYTES)?;
                Project::from_ron(&text).map_err(|cause| ProjectError::Invalid { path, cause })?
            }
            None => Project::default(),
        };
        Ok(project.placed(map, project_file))
    }

    /// With all that depends on where the map and the project file are.
    fn placed(self, map: &Path, project_file: Option<PathBuf>) -> Project {
        let mut project = self;
        project.validator.is_for_npy_file = Format::of(map).is_ok_and(|format| format == Format::Npy);
        let folder = ProjectFolder::of(map, project_file.as_deref());
        let reader = MapReader {
            folder: folder.clone(),
            usual_layer: project.layer.clone(),
            mappings: project.mappings.clone(),
            project_file: project_file.clone(),
            project_fault: None,
        };
        let usual_kit = project_file.map(|file| as_seen_from(map, file)).zip(project.kit.clone());
        let has_usual_kit = usual_kit.is_some();
        project.kit_finder = Some(KitFinder { map: map.to_owned(), folder, usual_kit });
        project.validator.exits = Some(Exits { map: map.to_owned(), reader, has_usual_kit });
        project
    }

    /// The same, with a broken project file taken for an empty one.
    fn for_map_anyway(map: &Path) -> Project {
        Project::for_map(map).unwrap_or_else(|error| {
            let mut empty = Project::default().placed(map, Project::file_for(map));
            empty.validator.exits.iter_mut().for_each(|it| it.reader.project_fault = Some(error.to_string()));
            empty
        })
    }

    /// Where the exits of the map at this path can lead, even if the project file is broken.
    pub fn exits(map: &Path) -> Exits {
        Project::for_map_anyway(map).validator.exits.expect("it has been placed")
    }

    /// Where the kit of the map at this path is, even if the project file is broken.
    pub fn kit_finder_for(map: &Path) -> KitFinder {
        Project::for_map_anyway(map).kit_finder.expect("it has been placed")
    }

    /// A warning, if a map that names no kit would have its project's at `from` and not at `to`.
    pub fn kit_left_behind(from: &Path, to: &Path) -> Option<String> {
        let kit_at = |map| Project::kit_finder_for(map).file(None)?.canonicalize().ok();
        let kit = kit_at(from).filter(|kit| kit_at(to).as_ref() != Some(kit))?;
        Some(format!("{} is in another project, so it no longer has the kit {}", to.display(), kit.display()))
    }

    pub fn kit_finder(&self) -> Option<&KitFinder> {
        self.kit_finder.as_ref()
    }

    /// How to read the map at this path. A broken project file is left for [`for_map`](Project::for_map) to
    /// report, unless the map cannot be read without it.
    pub fn reader(map: &Path) -> MapReader {
        if may_be_foreign(map) { Project::exits(map).reader } else { MapReader::default() }
    }

    /// The same for one of our own formats, with the Tiled layer that the user has chosen, if any.
    pub fn load_options(map: &Path, chosen_layer: Option<&str>) -> LoadOptions {
        Project::reader(map).options(chosen_layer)
    }

    pub fn from_ron(text: &str) -> Result<Project, String> {
        let options = ron::Options::default()
            .with_default_extension(Extensions::IMPLICIT_SOME)
            .with_recursion_limit(MAX_NESTING);
        // A newer file may have fields that this release lacks, so its version is the better message.
        if let Ok(Versioned { version }) = options.from_str(text)
            && !(1..=VERSION).contains(&version)
        {
            return Err(format!(
                "the file has version {version}, and this Doppelforge reads versions 1 to {VERSION}"
            ));
        }
        let StoredProject { kit, game, layer, import, imports, validate, simulate, .. } =
            options.from_str(text).map_err(|error| {
                format!("line {}, column {}: {}", error.span.start.line, error.span.start.col, error.code)
            })?;
        let [import, imports] = [import, imports].map(|raw| raw.map(|raw| Node::found_in(text, raw)));
        let mappings = Mappings::read(import, imports).map_err(|error| {
            let help = error.help.map_or(String::new(), |help| format!("; {help}"));
            format!("line {}, column {}: {}{help}", error.line, error.column, error.message)
        })?;
        for name in mappings.all().flat_map(|mapping| &mapping.allow) {
            Rule::adjustable(name)?;
        }
        let mut validator = Validator::default();
        let unknown_game = |name| format!("there is no game {name:?}; the only one is \"original\"");
        validator.game =
            game.map(|name| name.parse::<TargetGame>().map_err(|_| unknown_game(name))).transpose()?;
        for (name, level) in validate.levels {
            validator.set_level(Rule::adjustable(&name)?, level.severity());
        }
        let limits = Limits {
            max_deaths: checked_limit("max_deaths", simulate.max_deaths)?,
            max_minutes: checked_limit("max_minutes", simulate.max_minutes)?,
            target_tolerance: checked_limit("target_tolerance", simulate.target_tolerance)?,
        };
        Ok(Project {
            kit,
            kit_finder: None,
            layer,
            mappings,
            validator,
            deny_warnings: validate.deny_warnings,
            limits,
        })
    }

    /// Its `import`.
    pub fn usual_mapping(&self) -> Option<&Arc<Mapping>> {
        self.mappings.usual.as_ref()
    }

    pub fn validator(&self) -> Validator {
        self.validator.clone()
    }

    /// Whether a warning fails validation.
    pub fn denies_warnings(&self) -> bool {
        self.deny_warnings
    }

    pub fn limits(&self) -> Limits {
        self.limits
    }
}

/// Puts each piece of RON at its path in a project file, which is made if need be. The rest of it stays as it is.
pub(crate) fn set_values(file: &Path, values: &[(&[&str], String)]) -> Result<(), String> {
    let mut text = match file.exists() {
        true => formats::read_text(file, MAX_BYTES).map_err(|error| error.to_string())?,
        false => format!("(\n    version: {VERSION},\n)\n"),
    };
    for (path, value) in values {
        text = with_value(&text, path, value).map_err(|error| format!("{}:{error}", file.display()))?;
    }
    if text.len() as u64 > MAX_BYTES {
        return Err(format!("{} would be past its limit of {MAX_BYTES} bytes", file.display()));
    }
    formats::write_atomically(file, |out| out.write_all(text.as_bytes())).map_err(|error| error.to_string())
}

/// A command that was given a relative path speaks of relative ones, which GitHub's annotations need.
pub(crate) fn as_seen_from(map: &Path, file: PathBuf) -> PathBuf {
    let here = Path::new(".").canonicalize().ok().filter(|_| map.is_relative());
    here.and_then(|here| Some(file.strip_prefix(here).ok()?.to_owned())).unwrap_or(file)
}

fn checked_limit(name: &str, limit: Option<f64>) -> Result<Option<f64>, String> {
    match limit {
        Some(value) if !(0.0..f64::INFINITY).contains(&value) => {
            Err(format!("`{name}` is {value}, but must be a number from 0 up"))
        }
        _ => Ok(limit),
    }
}

#[derive(Deserialize)]
#[serde(rename = "Project")]
struct Versioned {
    version: u32,
}

#[derive(Deserialize)]
#[serde(rename = "Project", deny_unknown_fields)]
struct StoredProject<'a> {
    #[serde(rename = "version")]
    _version: u32,
    kit: Option<String>,
    game: Option<String>,
    layer: Option<String>,
    #[serde(borrow)]
    import: Option<&'a RawValue>,
    imports: Option<&'a RawValue>,
    #[serde(default)]
    validate: StoredValidate,
    #[serde(default)]
    simulate: StoredSimulate,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Validate", default, deny_unknown_fields)]
struct StoredValidate {
    #[serde(with = "serde_with::rust::maps_duplicate_key_is_error")]
    levels: BTreeMap<String, StoredLevel>,
    deny_warnings: bool,
}

#[derive(Default, Deserialize)]
#[serde(rename = "Simulate", default, deny_unknown_fields)]
struct StoredSimulate {
    max_deaths: Option<f64>,
    max_minutes: Option<f64>,
    target_tolerance: Option<f64>,
}

#[derive(Deserialize)]
#[serde(rename = "Level", rename_all = "lowercase")]
enum StoredLevel {
    #[serde(alias = "Error")]
    Error,
    #[serde(alias = "Warning")]
    Warning,
    #[serde(alias = "Note")]
    Note,
    #[serde(alias = "Allow")]
    Allow,
}

impl StoredLevel {
    fn severity(self) -> Option<Severity> {
        match self {
            StoredLevel::Error => Some(Severity::Error),
            StoredLevel::Warning => Some(Severity::Warning),
            StoredLevel::Note => Some(Severity::Note),
            StoredLevel::Allow => None,
        }
    }
}
