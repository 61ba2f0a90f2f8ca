//! Folders of prefabs. Each is a map of one room, so it can be opened, edited and compared like any other.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use formats::{Format, Map, Pos};
use level::Level;
use level::kit::Kit;
use level::layout::{Layout, RoomId};
use sim::generator::{Prefab, PrefabError};

use crate::file_names::unused_file;
use crate::kits::{is_kit_file, path_after_move};
use crate::project::Project;

/// A search for maps passes over files that end so, because a room alone is no valid dungeon.
pub const FILE_ENDING: &str = ".prefab.ron";

/// The maps in a folder.
#[derive(Debug, Default)]
pub struct PrefabFolder {
    maps: Vec<(PathBuf, Map)>,
    /// Why each of its other map files could not be read.
    pub faults: Vec<String>,
}

/// What a folder gives the generator.
#[derive(Debug, Default)]
pub struct UsablePrefabs {
    pub prefabs: Vec<Prefab>,
    /// Why each of the other maps is no prefab.
    pub faults: Vec<String>,
    /// What is left out of those that are.
    pub warnings: Vec<String>,
}

impl PrefabFolder {
    /// In the order of their names, so that a seed gives the same dungeon wherever the folder is. Pictures and tables
    /// are passed over, being more often art and notes than rooms.
    pub fn read(folder: &Path) -> io::Result<PrefabFolder> {
        let mut files: Vec<PathBuf> =
            fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>()?;
        files.retain(|file| {
            file.is_file() && Format::of(file).is_ok_and(|it| ![Format::Png, Format::Csv].contains(&it))
        });
        files.sort();
        let mut read = PrefabFolder::default();
        for file in files {
            match formats::load(&file) {
                Ok(loaded) => read.maps.push((file, loaded.into_map())),
                Err(_) if is_kit_file(&file) => {}
                Err(error) => read.faults.push(error.to_string()),
            }
        }
        Ok(read)
    }

    /// The kits that its maps name, as a map at this path would name them.
    pub fn kits_named_from(&self, path: &Path) -> impl Iterator<Item = String> {
        self.maps.iter().filter_map(move |(file, map)| kit_named_from(map, file, path))
    }

    pub fn usable_with(&self, kit: &Arc<Kit>) -> UsablePrefabs {
        let mut usable = UsablePrefabs { faults: self.faults.clone(), ..UsablePrefabs::default() };
        for (file, map) in &self.maps {
            match Prefab::of(map, kit) {
                Ok(prefab) => {
                    if !prefab.left_out.is_empty() {
                        let left_out = prefab.left_out.join(", ");
                        usable
                            .warnings
                            .push(format!("{}: the generator leaves out {left_out}", file.display()));
                    }
                    usable.prefabs.push(prefab);
                }
                Err(why) => usable.faults.push(format!("{}: it is no prefab, because {why}", file.display())),
            }
        }
        usable
    }
}

/// The kit of a map that is in `file`, as a map at `path` would name it.
fn kit_named_from(map: &Map, file: &Path, path: &Path) -> Option<String> {
    let kit = map.details().kit.as_ref()?;
    Some(path_after_move(kit, file, path).unwrap_or_else(|| kit.clone()))
}

/// Where the prefabs of the map at this path are kept: in its project's folder, or else beside it.
pub fn folder_for(map: &Path) -> PathBuf {
    Project::file_for(map).as_deref().unwrap_or(map).with_file_name("prefabs")
}

/// Those of the map's project and of the user's `library`, for a map that has `kit` and names it so.
pub fn own(library: &Path, map: Option<&Path>, named_kit: Option<&str>, kit: &Arc<Kit>) -> UsablePrefabs {
    let mut all = PrefabFolder::default();
    for folder in map.map(folder_for).as_deref().into_iter().chain([library]) {
        match PrefabFolder::read(folder) {
            Ok(PrefabFolder { maps, faults }) => {
                all.maps.extend(maps);
                all.faults.extend(faults);
            }
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => all.faults.push(format!("{}: {error}", folder.display())),
        }
    }
    let foreign = all.maps.extract_if(.., |(file, prefab)| {
        kit_named_from(prefab, file, map.unwrap_or(file)).is_some_and(|kit| Some(kit.as_str()) != named_kit)
    });
    all.faults
        .extend(foreign.map(|(file, _)| format!("{}: it is for maps with another kit", file.display())));
    all.usable_with(kit)
}

/// A room of an open map, which makes a prefab.
#[derive(Clone, Debug)]
pub struct CutRoom {
    piece: Map,
    /// A tile of its floor.
    floor: Pos,
    /// The file of the map, from which the piece names its kit.
    source: Option<PathBuf>,
    /// What of it the generator does not build with, in words.
    pub left_out: Vec<String>,
}

impl CutRoom {
    pub fn of(level: &Level, room: RoomId, source: Option<&Path>) -> Result<CutRoom, PrefabError> {
        let mut piece = Prefab::cut_out(&level.map, &level.layout, room)?;
        let left_out = Prefab::of(&piece, &level.kit)?.left_out;
        piece.details_mut().kit.clone_from(&level.map.details().kit);
        let layout = Layout::of(&piece);
        let (room, _) = layout.rooms().next().ok_or(PrefabError::NoFloor)?;
        let floor = layout.details(room).map_or_else(|| layout.central_tile(room), |(at, _)| at);
        Ok(CutRoom { piece, floor, source: source.map(Path::to_owned), left_out })
    }

    pub fn name(&self) -> Option<&str> {
        self.piece.details().rooms.get(&self.floor)?.name.as_deref()
    }

    /// Every room that is built from it has this name.
    #[must_use]
    pub fn named(&self, name: &str) -> CutRoom {
        let mut named = self.clone();
        let details = named.piece.details_mut();
        details.name = Some(name.to_owned());
        details.rooms.entry(self.floor).or_default().name = Some(name.to_owned());
        named
    }

    /// Adds it to the folder, never replacing another, and gives its file.
    pub fn save(&self, folder: &Path) -> Result<PathBuf, formats::Error> {
        fs::create_dir_all(folder)?;
        let (file, mut piece) =
            (unused_file(folder, self.name().unwrap_or("room"), FILE_ENDING), self.piece.clone());
        if let Some(source) = &self.source {
            piece.details_mut().kit = kit_named_from(&self.piece, source, &file);
        }
        formats::save(&piece, &file)?;
        Ok(file)
    }
}
