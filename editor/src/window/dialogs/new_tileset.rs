//! Adding a tileset to the kit: its name and how its image is cut, with the cuts drawn on the image.

use std::path::{Path, PathBuf};

use authoring::editing::Pattern;
use authoring::worker::Worker;
use egui::{DragValue, Stroke, StrokeKind, TextureHandle, TextureOptions, Ui, vec2};
use formats::{ArtTile, Pos, Rect};
use level::kit::{LARGEST_TILE, MAX_IMAGE_BYTES, Tileset, WIDEST_GAP};
use player::canvas::color_image;

use super::dialog::{Dialog, Outcome, confirm, heading, main_field};
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::theme::SELECTED;

const WIDTH: f32 = 440.0;
const PREVIEW_HEIGHT: f32 = 280.0;
/// The first of these that divides the image's sides is offered.
const USUAL_SIZES: [u32; 4] = [32, 16, 24, 8];
const MOST_CUTS_DRAWN: u32 = 4096;

pub(super) struct NewTileset {
    file: PathBuf,
    tileset: Tileset,
    reader: Worker<Result<TextureHandle, String>>,
    /// None while it is being read.
    image: Option<Result<TextureHandle, String>>,
}

fn read(ctx: &egui::Context, file: &Path) -> Result<TextureHandle, String> {
    let bytes = formats::read_file(file, MAX_IMAGE_BYTES as u64).map_err(|error| error.to_string())?;
    art::image_size(&bytes).map_err(|fault| format!("{} {fault}", file.display()))?;
    let image = formats::decode_png(&bytes).map_err(|error| format!("{}: {error}", file.display()))?;
    Ok(ctx.load_texture("new tileset", color_image(&image), TextureOptions::NEAREST))
}

fn pixels_of(image: &TextureHandle) -> [u32; 2] {
    image.resolution().map(|pixels| pixels as u32)
}

impl NewTileset {
    pub(super) fn of(cx: &Context, file: PathBuf) -> NewTileset {
        let mut reader = Worker::new("Reading the tileset's image", &cx.state.repaint);
        let (ctx, wanted) = (cx.state.egui.clone(), file.clone());
        reader.request(move || read(&ctx, &wanted));
        let stem = file.file_stem().unwrap_or_default().to_string_lossy();
        let name = stem.replace(|letter: char| !ArtTile::is_tileset_name(&letter.to_string()), "-");
        let size = [USUAL_SIZES[0]; 2];
        let tileset = Tileset { name, image: String::new(), size, margin: 0, spacing: 0, columns: None };
        NewTileset { file, tileset, reader, image: None }
    }

    fn take_image(&mut self) {
        let Some(outcome) = self.reader.take() else { return };
        let image = self.image.insert(outcome.unwrap_or_else(|failure| Err(failure.to_string())));
        if let Ok(sides) = image.as_ref().map(pixels_of) {
            let fitting = USUAL_SIZES.into_iter().find(|size| sides.iter().all(|side| side % size == 0));
            self.tileset.size = fitting.map_or(self.tileset.size, |size| [size; 2]);
        }
    }

    fn numbers(&mut self, ui: &mut Ui) {
        let Tileset { size: [width, height], margin, spacing, .. } = &mut self.tileset;
        let mut field = |name, value: &mut u32, range| {
            let label = ui.label(name);
            ui.add(DragValue::new(value).range(range).speed(0.1)).labelled_by(label.id).changed()
        };
        let is_square = width == height;
        if field("Tile size", width, 1..=LARGEST_TILE) && is_square {
            *height = *width;
        }
        field("×", height, 1..=LARGEST_TILE);
        field("Margin", margin, 0..=WIDEST_GAP);
        field("Spacing", spacing, 0..=WIDEST_GAP);
    }

    fn preview(&self, ui: &mut Ui, image: &TextureHandle) {
        let zoom = (vec2(WIDTH, PREVIEW_HEIGHT) / image.resolution_vec2()).min_elem();
        let shown = ui.add(egui::Image::new((image.id(), image.resolution_vec2() * zoom))).rect;
        let points = |[x, y]: [u32; 2]| vec2(x as f32, y as f32) * zoom;
        for corner in (0..MOST_CUTS_DRAWN).map_while(|number| self.tileset.corner(number, pixels_of(image))) {
            let tile = egui::Rect::from_min_size(shown.min + points(corner), points(self.tileset.size));
            let line = Stroke::new(1.0, SELECTED.gamma_multiply(0.5));
            ui.painter().rect_stroke(tile, 0.0, line, StrokeKind::Middle);
        }
    }

    /// The tileset's columns and rows, or what stands in its way.
    fn grid(&self, cx: &Context) -> Result<[u32; 2], String> {
        let image = self.image.clone().unwrap_or(Err("Reading the image…".to_owned()))?;
        let grid = self.tileset.grid(pixels_of(&image));
        let objections = [
            (!ArtTile::is_tileset_name(&self.tileset.name), ArtTile::TILESET_NAMES),
            (
                cx.art.tile_art().tileset_index(&self.tileset.name).is_some(),
                "the kit has a tileset of this name",
            ),
            (grid.contains(&0), "the image is smaller than one tile"),
        ];
        let objection = objections.into_iter().find(|objection| objection.0);
        objection.map_or(Ok(grid), |(_, text)| Err(authoring::words::capitalised(text)))
    }

    fn add(&self, cx: &Context, columns: u32) {
        // With its columns fixed, widening the image later cannot scramble what has been painted.
        let tileset = Tileset { columns: Some(columns), ..self.tileset.clone() };
        let mut toolbox = cx.state.toolbox.clone();
        if let Some(first) = Pattern::of_tileset(&tileset.name, columns, Rect::new(Pos::ZERO, 1, 1)) {
            toolbox.choose_art(first);
        }
        cx.send(MapCommand::AddTileset(tileset, self.file.clone()));
        cx.send(Command::SetToolbox(toolbox));
    }
}

impl Dialog for NewTileset {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        self.take_image();
        heading(ui, "Add a tileset", WIDTH);
        main_field(ui, &mut self.tileset.name, "Tileset name", "cave");
        ui.horizontal(|ui| self.numbers(ui));
        if let Some(Ok(image)) = &self.image {
            self.preview(ui, image);
        }
        let grid = self.grid(cx);
        match &grid {
            Ok([columns, rows]) => ui.weak(format!("{columns} × {rows} tiles")),
            Err(objection) => ui.colored_label(ui.visuals().warn_fg_color, objection),
        };
        confirm(ui, "Add", grid.is_ok(), || grid.iter().for_each(|&[columns, _]| self.add(cx, columns)))
    }
}
