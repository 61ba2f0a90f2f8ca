//! What a mapping that is being made would give: a picture, its rooms and its problems.

use art::{Art, TileStyle};
use formats::{Map, Pos};
use image::{RgbaImage, imageops};
use level::layout::RoomKind;

use super::draft::ImportDraft;
use crate::analysis::{Analysis, AnalysisOptions};
use crate::import::ArtWanted;
use crate::kits::Kits;
use crate::overlays::{self, Extent, Medium, OverlayInput};
use crate::project::Project;
use crate::reading::Opened;
use crate::render::{Picture, paint};
use crate::validation::{Problem, Severity};

const OVERLAYS: [&str; 2] = ["rooms", "problems"];
const MAX_SCALE: u32 = 32;
/// What solid tiles are tinted with.
const SOLID: [u8; 3] = [230, 60, 60];

pub struct ImportPreview {
    pub picture: RgbaImage,
    pub rooms: usize,
    /// Errors and warnings.
    pub problems: Vec<Problem>,
    pub notes: Vec<String>,
}

impl ImportPreview {
    /// Of this level, or of the file's first map. The picture is at most `side` pixels each way.
    pub fn of(draft: &ImportDraft, level: Option<&str>, side: u32) -> Result<ImportPreview, String> {
        let (source, mapping) = (&draft.source, &draft.mapping);
        let opened = source
            .select(level)
            .and_then(|all| Opened::of(source, &all[0], mapping, &ArtWanted::Yes, source.notes(mapping)))
            .map_err(|error| error.to_string())?;
        let kit = Kits::with_images().of_opened(&Project::kit_finder_for(&source.path), &opened);
        let options = AnalysisOptions {
            setup: kit.setup(&Default::default()),
            validator: Project::for_map(&source.path)
                .unwrap_or_default()
                .validator()
                .for_import(opened.imported.as_ref()),
            extras: overlays::extras_for(|name| OVERLAYS.contains(&name)),
            ..Default::default()
        };
        let (map, art) = (opened.loaded.map(), Art::built_in().with_images(&kit.images));
        let scale = (side / map.width().max(map.height()) as u32).clamp(1, MAX_SCALE);
        let mut picture =
            Picture::new(map, map.bounds(), &art, TileStyle::Art, scale).map_err(|it| it.to_string())?;
        let analysis = Analysis::of(map.clone(), &options);
        let extent = Extent { area: map.bounds(), points_per_tile: scale as f32, medium: Medium::Picture };
        paint(
            &mut picture,
            &overlays::draw(&OverlayInput::new(&analysis, extent), |name| OVERLAYS.contains(&name)),
        );
        let mut picture = picture.into_image();
        hatch_solid_tiles(&mut picture, map, scale);
        let shrinking = picture.width().max(picture.height()).div_ceil(side);
        if shrinking > 1 {
            picture = imageops::thumbnail(
                &picture,
                picture.width().div_ceil(shrinking),
                picture.height().div_ceil(shrinking),
            );
        }
        Ok(ImportPreview {
            picture,
            rooms: analysis.level.layout.rooms().filter(|(_, room)| room.kind() != RoomKind::Passage).count(),
            problems: analysis
                .problems
                .iter()
                .filter(|problem| problem.severity != Severity::Note)
                .cloned()
                .collect(),
            notes: opened.loaded.notes().to_vec(),
        })
    }
}

/// The art hides our tiles, and which of it is solid is the very question.
fn hatch_solid_tiles(picture: &mut RgbaImage, map: &Map, scale: u32) {
    for (x, y, pixel) in picture.enumerate_pixels_mut() {
        let tile = map.tile(Pos::new((x / scale) as i32, (y / scale) as i32));
        if (x + y) % 6 < 2 && !tile.is_walkable() && tile != formats::Tile::Void {
            pixel.0.iter_mut().zip(SOLID).for_each(|(channel, tint)| *channel = channel.midpoint(tint));
        }
    }
}
