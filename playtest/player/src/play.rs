//! The screen during play. It takes frames and gives back what the player asks for, and knows no connection.

use art::{Art, Sprite};
use egui::{CursorIcon, Key, LayerId, Order, TextEdit, Ui};
use glam::Vec2;
use level::ModeKind;
use level::grid::tile_at;
use protocol::replica::Frame;
use sim::{Cheat, Choice, Input};

use crate::canvas::{Camera, PlacedSprite, Sprites};
use crate::controls::Controls;
use crate::hud::{Banner, Hud, Minimap};
use crate::modes::{ModeScreen, screen_of};
use crate::note_place::{NotePlace, Spot};
use crate::palette::{DUST, GOLD};
use crate::view::PlayerView;
use crate::world::WorldRenderer;

/// The help goes by itself once the player has walked for this long.
const WALKING_WITH_HELP_SECONDS: f32 = 5.0;
/// After a stall, effects carry on from where they were.
const LONGEST_FRAME_SECONDS: f32 = 0.1;

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum PlayerRequest {
    Choose(Choice),
    Cheat(Cheat),
    Note(String, Vec2),
    Leave,
}

#[derive(Default)]
enum PlayDialog {
    #[default]
    None,
    Menu,
    /// With where it goes, in words too.
    Note(String, (Spot, &'static str)),
}

pub(crate) struct PlayScreen {
    world: WorldRenderer,
    minimap: Minimap,
    mode: Option<(ModeKind, Box<dyn ModeScreen>)>,
    controls: Controls,
    input: Input,
    dialog: PlayDialog,
    banner: Banner,
    note_place: NotePlace,
    /// Seconds of walking for which the help still shows.
    help_left: f32,
    /// While the mode needs the whole window, whether the player has asked for the help all the same.
    help_over_mode: Option<bool>,
    shows_network: bool,
    is_invulnerable: bool,
}

impl PlayScreen {
    pub(crate) fn new(art: &Art) -> PlayScreen {
        PlayScreen {
            world: WorldRenderer::new(art),
            minimap: Minimap::new(art),
            mode: None,
            controls: Controls::default(),
            input: Input::default(),
            dialog: PlayDialog::None,
            banner: Banner::default(),
            note_place: NotePlace::default(),
            help_left: 0.0,
            help_over_mode: None,
            shows_network: false,
            is_invulnerable: false,
        }
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        sprites: &Sprites,
        frame: &Frame,
    ) -> (Input, Vec<PlayerRequest>) {
        let ctx = ui.ctx().clone();
        let is_typing = matches!(self.dialog, PlayDialog::Note(..));
        ctx.input(|input| self.controls.read(input, is_typing));
        let (time, seconds) =
            ctx.input(|input| (input.time as f32, input.stable_dt.min(LONGEST_FRAME_SECONDS)));
        let view = PlayerView { frame, input: self.input, time, seconds };

        self.note_place.follow(frame);
        self.mode.take_if(|(kind, _)| *kind != frame.level.mode);
        let (_, mode) = self.mode.get_or_insert_with(|| {
            self.help_left = WALKING_WITH_HELP_SECONDS;
            (frame.level.mode, screen_of(frame.level.mode))
        });
        let camera = self.world.show(ui.painter(), sprites, &view, mode.as_mut());
        let hud = Hud { ctx: &ctx, sprites, controls: &self.controls };
        let mut requests = Vec::from_iter(mode.hud(&hud, &view).map(PlayerRequest::Choose));
        hud.leaderboard(&view);
        self.minimap.show(&hud, &view);
        self.banner.show(&hud, seconds);
        self.help_over_mode = mode.needs_whole_window(&view).then_some(self.help_over_mode == Some(true));
        if self.help_over_mode.unwrap_or(self.help_left > 0.0) {
            hud.help(&view, mode.help());
        } else {
            hud.help_hint();
        }
        if self.shows_network {
            hud.network(&view);
        }
        if frame.is_paused {
            hud.dialog("paused", 280.0, |ui| {
                hud.heading(ui, "Paused", 4.0, GOLD);
                ui.label("The host has paused the game.");
            });
        }
        requests.extend(self.dialog.show(&hud, frame));
        if let Some(&PlayerRequest::Note(_, at)) = requests.last() {
            self.world.pin(at, &view);
            self.banner.raise("", "Your note is pinned");
        }

        self.steer(&ctx, sprites, &view, &camera);
        requests.extend(self.cheat(&view, &camera).map(PlayerRequest::Cheat));
        self.toggle(&ctx, &view);
        (self.input, requests)
    }

    fn steer(&mut self, ctx: &egui::Context, sprites: &Sprites, view: &PlayerView<'_>, camera: &Camera) {
        let pointer = ctx.pointer_latest_pos();
        let aim = pointer.map_or(self.input.aim, |pointer| camera.to_world(pointer) - view.frame.pos);
        let is_on_dialog =
            |pointer| ctx.layer_id_at(pointer).is_some_and(|layer| layer.order == Order::Foreground);
        let in_world = pointer.filter(|&pointer| !is_on_dialog(pointer));
        self.input = ctx.input(|input| self.controls.input(input, aim, in_world.is_some()));
        if let Some(pointer) = in_world {
            ctx.set_cursor_icon(CursorIcon::None);
            let on_top = ctx.layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("crosshair")));
            sprites.paint(&on_top, PlacedSprite::new(Sprite::Crosshair.frame(0), pointer, 2.0));
        }
    }

    fn cheat(&mut self, view: &PlayerView<'_>, camera: &Camera) -> Option<Cheat> {
        let pressed = |key| view.frame.is_host && self.controls.was_pressed(key);
        let has_fights = view.frame.level.mode.needs().chambers;
        if pressed(Key::I) && has_fights {
            self.is_invulnerable = !self.is_invulnerable;
            self.banner.raise("", if self.is_invulnerable { "Invulnerable" } else { "Vulnerable again" });
            Some(Cheat::Invulnerable(self.is_invulnerable))
        } else if pressed(Key::T) {
            let pointed_at = view.frame.pos + self.input.aim;
            let tile = tile_at(self.minimap.place_under(camera.to_screen(pointed_at)).unwrap_or(pointed_at));
            Some(Cheat::Teleport { x: tile.x, y: tile.y })
        } else {
            pressed(Key::K).then_some(Cheat::ClearRoom)
        }
    }

    fn toggle(&mut self, ctx: &egui::Context, view: &PlayerView<'_>) {
        let pressed = |key| self.controls.was_pressed(key);
        if pressed(Key::H) || pressed(Key::F1) {
            match &mut self.help_over_mode {
                Some(is_shown) => *is_shown ^= true,
                None => self.help_left = if self.help_left > 0.0 { 0.0 } else { f32::INFINITY },
            }
        } else if self.input.walk != [0, 0] {
            self.help_left -= view.seconds;
        }
        self.shows_network ^= pressed(Key::F3);
        self.minimap.shows_all ^= pressed(Key::M);
        if pressed(Key::F11) {
            let is_full = ctx.input(|input| input.viewport().fullscreen == Some(true));
            ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
        }
        if pressed(Key::N) {
            self.dialog = PlayDialog::Note(String::new(), self.note_place.choose(view.frame));
        } else if pressed(Key::Escape) && !std::mem::take(&mut self.minimap.shows_all) {
            self.dialog =
                if matches!(self.dialog, PlayDialog::Menu) { PlayDialog::None } else { PlayDialog::Menu };
        }
    }
}

impl PlayDialog {
    fn show(&mut self, hud: &Hud<'_>, frame: &Frame) -> Option<PlayerRequest> {
        let (is_done, request) = match self {
            PlayDialog::None => return None,
            PlayDialog::Menu => hud.dialog("menu", 260.0, |ui| {
                hud.heading(ui, "Menu", 3.0, GOLD);
                ui.colored_label(DUST, "The game goes on meanwhile.");
                (
                    ui.button("Keep playing").clicked(),
                    ui.button("Leave the game").clicked().then_some(PlayerRequest::Leave),
                )
            }),
            PlayDialog::Note(text, (spot, place)) => hud.dialog("note", 420.0, |ui| {
                let label = hud
                    .row(ui, Sprite::Pin, |ui| ui.label(format!("A note for the designer, pinned {place}")));
                let is_sent = ui.input(|input| input.key_pressed(Key::Enter));
                let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
                let field = TextEdit::singleline(text)
                    .char_limit(sim::text::MAX_NOTE_CHARS)
                    .desired_width(f32::INFINITY);
                let field = ui.add(field).labelled_by(label.id);
                if !field.has_focus() {
                    field.request_focus();
                }
                ui.colored_label(DUST, "Enter pins it, Esc drops it");
                let at = spot.in_frame(frame).unwrap_or(frame.pos);
                let note =
                    (is_sent && !text.trim().is_empty()).then(|| PlayerRequest::Note(text.clone(), at));
                (is_sent || is_dropped, note)
            }),
        };
        if is_done {
            *self = PlayDialog::None;
        }
        request
    }
}
