//! Generating a dungeon, or a part of the open one: a sheet of results that follow the settings, to choose one from.

mod form;
mod preview;

use std::path::{Path, PathBuf};
use std::sync::Arc;

use authoring::generating::prefabs::{self, UsablePrefabs};
use authoring::generating::{Candidate, InPlace, Replaced, Scope};
use authoring::new_map::with_starting_numbers;
use authoring::open_map::OpenMap;
use authoring::words::{capitalised, counted};
use authoring::worker::Derived;
use egui::{Role, Sense, Stroke, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use level::kit::Kit;
use sim::generator::{DungeonRequest, MissionRequest, Prefab};

use super::dialog::{Dialog, Outcome, confirm, heading};
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::dialog_queue::Destination;
use crate::window::theme::ACCENT;
use form::Choices;
use preview::Preview;

const COLUMNS: usize = 2;
const ROWS: usize = 3;
const SHEET: usize = COLUMNS * ROWS;
const GAP: f32 = 6.0;
/// The ground that a room of the usual size takes, with its share of the corridors.
const TILES_PER_ROOM: usize = 1400;

/// One place of the sheet. Each has a worker of its own, so that a slow seed does not hold up the rest.
struct Thumbnail {
    result: Derived<Choices, Result<Candidate, String>>,
    preview: Preview,
}

impl Thumbnail {
    fn candidate(&self) -> Option<&Candidate> {
        self.result.latest()?.as_ref().as_ref().ok()
    }
}

pub(super) struct Generator {
    destination: Destination,
    /// None for a new map.
    in_place: Option<Arc<InPlace>>,
    replaced: Option<Replaced>,
    /// With the seed of the sheet's first place.
    choices: Choices,
    own_prefabs: Derived<(), UsablePrefabs>,
    sheet: [Thumbnail; SHEET],
    chosen: usize,
    preview: Preview,
}

impl Generator {
    pub(super) fn new(cx: &Context, destination: Destination) -> Generator {
        let map = cx.state.map();
        let in_place = map.and_then(|map| {
            let scope = match destination {
                Destination::NewMap => return None,
                Destination::Selection => Scope::Selection(map.bench.selection().clone()),
                Destination::WholeMap => Scope::WholeMap { may_grow: cx.state.settings.grows_map },
            };
            Some(Arc::new(InPlace { map: map.bench.map().clone(), setup: map.game.setup.clone(), scope }))
        });
        let analysis = map.and_then(OpenMap::analysis);
        let replaced =
            in_place.as_ref().zip(analysis).map(|(open, it)| open.scope.replaced(&it.level.layout));
        let mut choices = Choices::default();
        if let Some((open, replaced)) = in_place.as_deref().zip(replaced) {
            choices.take_after(replaced, rooms_that_suit(&open.scope));
        }
        // A new map has the built-in look, whatever is open.
        let art = &if in_place.is_some() { cx.art.clone() } else { cx.art.with_kit(&Kit::built_in()) };
        let thumbnail = |_| Thumbnail {
            result: Derived::new("Generating the dungeon", &cx.state.repaint),
            preview: Preview::new(art),
        };
        Generator {
            destination,
            in_place,
            replaced,
            choices,
            own_prefabs: Derived::new("Reading the prefabs", &cx.state.repaint),
            sheet: std::array::from_fn(thumbnail),
            chosen: 0,
            preview: Preview::new(art),
        }
    }

    fn kit(&self) -> Arc<Kit> {
        self.in_place.as_ref().map_or_else(Kit::built_in, |open| open.setup.kit.clone())
    }

    fn seed_at(&self, place: usize) -> u64 {
        self.choices.dungeon.seed.wrapping_add(place as u64)
    }

    fn follow(&mut self, cx: &Context) {
        let kit = self.kit();
        self.own_prefabs.follow((), |()| {
            let map = cx.state.map().and_then(OpenMap::path).map(Path::to_owned);
            let named_kit = self.in_place.as_ref().and_then(|open| open.map.details().kit.clone());
            let (library, kit): (PathBuf, _) = (cx.state.places.prefabs(), kit.clone());
            move || prefabs::own(&library, map.as_deref(), named_kit.as_deref(), &kit)
        });
        let own = self.own_prefabs.latest().filter(|_| self.choices.has_own_prefabs);
        for place in 0..SHEET {
            let dungeon = DungeonRequest { seed: self.seed_at(place), ..self.choices.dungeon };
            self.sheet[place].result.follow(Choices { dungeon, ..self.choices }, |&choices| {
                let (own, in_place, kit) = (own.cloned(), self.in_place.clone(), kit.clone());
                move || {
                    let built_in = if choices.has_built_in_prefabs { Prefab::built_in() } else { &[] };
                    let prefabs =
                        built_in.iter().chain(own.iter().flat_map(|own| &own.prefabs)).cloned().collect();
                    let request = MissionRequest { dungeon, locks: choices.locks, prefabs, kit };
                    let made = match in_place {
                        Some(open) => Candidate::in_place(&request, &open),
                        None => Candidate::new_map(&request),
                    };
                    made.map_err(|why| capitalised(&why.to_string()))
                }
            });
        }
    }

    /// Says whether one was double-clicked.
    fn pictures(&mut self, cx: &Context, ui: &mut Ui) -> bool {
        let height = (ui.ctx().content_rect().height() - 330.0).clamp(130.0, 440.0);
        let (whole, _) = ui.allocate_exact_size(vec2(ui.available_width(), height), Sense::hover());
        let size = vec2(whole.width() * 0.18, (height + GAP) / ROWS as f32 - GAP);
        let (large, rest) = whole.split_left_right_at_x(whole.right() - (size.x + GAP) * COLUMNS as f32);
        let mut is_taken = false;
        for place in 0..SHEET {
            let cell = vec2((place % COLUMNS) as f32, (place / COLUMNS) as f32) * (size + Vec2::splat(GAP));
            let rect = egui::Rect::from_min_size(rest.min + vec2(GAP, 0.0) + cell, size);
            let (name, is_chosen) = (format!("Result of seed {}", self.seed_at(place)), place == self.chosen);
            let response = ui.interact(rect, ui.scope_id().with(("thumbnail", place)), Sense::click());
            response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_chosen, &name));
            if response.clicked() {
                self.chosen = place;
            }
            is_taken |= response.double_clicked();
            let Thumbnail { result, preview } = &mut self.sheet[place];
            preview.paint(cx, ui, rect, result.latest().map(|it| &**it), result.is_busy());
            let edge = match place == self.chosen {
                true => Stroke::new(2.0, ACCENT),
                false if response.hovered() || response.has_focus() => {
                    Stroke::new(1.0, ui.visuals().text_color())
                }
                false => Stroke::NONE,
            };
            ui.painter().rect_stroke(rect, preview::ROUNDING, edge, StrokeKind::Inside);
        }
        let result = &self.sheet[self.chosen].result;
        self.preview.paint(cx, ui, large, result.latest().map(|it| &**it), result.is_busy());
        is_taken
    }

    fn caption(&self, ui: &mut Ui) {
        let (result, warning) = (&self.sheet[self.chosen].result, ui.visuals().warn_fg_color);
        match result.latest().map(|it| &**it) {
            Some(Ok(Candidate { level, rooms, locks, remarks, .. })) => {
                let facts = [
                    Some(format!("Seed {}", self.seed_at(self.chosen))),
                    Some(counted(*rooms as usize, if self.in_place.is_some() { "new room" } else { "room" })),
                    (*locks > 0).then(|| counted(*locks as usize, "lock")),
                    Some(format!("{} × {} tiles", level.map.width(), level.map.height())),
                ];
                ui.horizontal_wrapped(|ui| {
                    ui.weak(facts.into_iter().flatten().collect::<Vec<_>>().join("  ·  "));
                    remarks.iter().for_each(|remark| _ = ui.colored_label(warning, remark));
                });
            }
            Some(Err(why)) => _ = ui.colored_label(warning, why),
            None => _ = ui.weak(result.failure().map_or("Digging…".to_owned(), ToString::to_string)),
        }
    }
}

fn rooms_that_suit(scope: &Scope) -> u32 {
    match scope {
        Scope::Selection(area) => (area.count() / TILES_PER_ROOM) as u32,
        Scope::WholeMap { .. } => DungeonRequest::default().rooms,
    }
}

fn what_goes(Replaced { rooms, pinned, .. }: Replaced) -> String {
    let replaces = format!("Replaces {}", counted(rooms as usize, "room"));
    match (rooms, pinned) {
        (0, _) => "Adds rooms, and joins them to those that are there.".to_owned(),
        (_, 0) => format!("{replaces}. To keep one, pin it first."),
        (_, _) => format!("{replaces}, and keeps {}.", counted(pinned as usize, "pinned room")),
    }
}

impl Dialog for Generator {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        let (title, button) = match self.destination {
            Destination::NewMap => ("Generate a dungeon", "Open as a new map"),
            Destination::Selection => ("Generate in the selection", "Put it in the map"),
            Destination::WholeMap => ("Generate again", "Put it in the map"),
        };
        heading(ui, title, (ui.ctx().content_rect().width() - 60.0).clamp(480.0, 900.0));
        if let Some(replaced) = self.replaced {
            ui.weak(what_goes(replaced));
        }
        self.choices.form(
            ui,
            self.in_place.is_some(),
            self.own_prefabs.latest().map(|own| &**own),
            SHEET as u64,
        );
        self.follow(cx);
        ui.add_space(4.0);
        let is_taken = self.pictures(cx, ui);
        self.caption(ui);
        let chosen = &self.sheet[self.chosen];
        let ready = chosen.candidate().filter(|_| !chosen.result.is_busy());
        let take = || match ready {
            Some(Candidate { patch: Some(patch), .. }) => {
                cx.send(MapCommand::TakeGenerated(Box::new(patch.clone())))
            }
            Some(Candidate { level, .. }) => {
                let name = format!("Dungeon {}", self.seed_at(self.chosen));
                cx.send(Command::OpenUntitled { name, map: with_starting_numbers(level.map.clone()) });
            }
            None => {}
        };
        if is_taken && ready.is_some() {
            take();
            return Outcome::Close;
        }
        confirm(ui, button, ready.is_some(), take)
    }
}
