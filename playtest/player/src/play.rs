//! The screen during play. It takes frames and gives back what the player asks for, and knows no connection.

use art::{Art, Sprite};
use egui::{CursorIcon, Key, LayerId, Order, TextEdit, Ui};
use glam::Vec2;
use level::ModeKind;
use level::grid::tile_at;
use protocol::replica::Frame;
use sim::{Cheat, Choice, Input};

use crate::canvas::{Camera, PlacedSprite, Sprites};
use crate::controls::{Action, Button, Controls, Device};
use crate::devices::Machine;
use crate::hud::{Banner, Hud, Minimap};
use crate::lessons::Lessons;
use crate::menu::{Menu, MenuChoice};
use crate::modes::{ModeScreen, screen_of};
use crate::note_place::{NotePlace, Spot};
use crate::palette::{DUST, GOLD};
use crate::sound::{Cue, Sound};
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
    Menu(Menu),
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
    lessons: Lessons,
    note_place: NotePlace,
    /// Seconds of walking for which the help still shows.
    help_left: f32,
    /// While the mode needs the whole window, whether the player has asked for the help all the same.
    help_over_mode: Option<bool>,
    shows_network: bool,
    is_invulnerable: bool,
    /// Whether nobody else plays, so that the game waits while a dialog is open.
    pub(crate) is_alone: bool,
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
            lessons: Lessons::default(),
            note_place: NotePlace::default(),
            help_left: 0.0,
            help_over_mode: None,
            shows_network: false,
            is_invulnerable: false,
            is_alone: false,
        }
    }

    pub(crate) fn is_in_a_dialog(&self) -> bool {
        !matches!(self.dialog, PlayDialog::None)
    }

    pub(crate) fn show(
        &mut self,
        ui: &mut Ui,
        sprites: &Sprites,
        frame: &Frame,
        machine: &mut Machine,
    ) -> (Input, Vec<PlayerRequest>) {
        let ctx = ui.ctx().clone();
        let is_typing = match self.dialog {
            PlayDialog::None => false,
            PlayDialog::Menu(menu) => menu.takes_keys(),
            PlayDialog::Note(..) => true,
        };
        let has_fights = frame.level.mode.needs().chambers;
        if self.mode.is_none() && machine.is_touch_screen() {
            self.controls.device = Device::Touch;
        }
        self.controls.bindings = machine.preferences.bindings;
        self.controls.read(&ctx, machine.pad(), is_typing, has_fights);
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
        if has_fights && !machine.preferences.knows_the_moves {
            self.lessons.watch(&view);
            machine.preferences.knows_the_moves = self.lessons.are_done();
            // One thing at a time, unless the player has asked for all the controls.
            if self.lessons.show(&hud, &view, &camera) && self.help_left.is_finite() {
                self.help_left = 0.0;
            }
        }
        if self.controls.device == Device::Touch {
            hud.touch_controls(has_fights);
        } else if self.help_over_mode.unwrap_or(self.help_left > 0.0) {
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
        let volume = machine.preferences.volume;
        match &mut self.dialog {
            PlayDialog::None => {}
            PlayDialog::Menu(menu) => {
                let choice = menu.show(&hud, &mut machine.preferences, self.is_alone);
                requests.extend(choice.and_then(|choice| self.leave_menu(choice, frame)));
            }
            PlayDialog::Note(text, place) => {
                let (is_done, note) = write_note(&hud, text, place, frame);
                requests.extend(note);
                if is_done {
                    self.dialog = PlayDialog::None;
                }
            }
        }
        if let Some(&PlayerRequest::Note(_, at)) = requests.last() {
            self.world.pin(at, &view);
            self.banner.raise("", "Your note is pinned");
        }

        self.steer(&ctx, sprites, &view, &camera);
        requests.extend(self.cheat(&view, &camera).map(PlayerRequest::Cheat));
        self.toggle(&ctx, &view);

        let has_chosen = requests.iter().any(|request| matches!(request, PlayerRequest::Choose(_)));
        let clicks = has_chosen || machine.preferences.volume != volume;
        let draws = has_fights && self.input.weapon != view.input.weapon;
        let own = [clicks.then_some(Sound::Click), draws.then_some(Sound::Draw)].into_iter().flatten();
        own.map(Cue::near).chain(self.world.take_cues(&view)).for_each(|cue| machine.play(cue));
        // Not for every notch of a slider that is being dragged.
        if !matches!(self.dialog, PlayDialog::Menu(_)) || !ctx.input(|input| input.pointer.any_down()) {
            machine.keep_changes();
        }
        (self.input, requests)
    }

    fn leave_menu(&mut self, choice: MenuChoice, frame: &Frame) -> Option<PlayerRequest> {
        self.dialog = PlayDialog::None;
        match choice {
            MenuChoice::KeepPlaying => {}
            MenuChoice::Map => self.minimap.shows_all = true,
            MenuChoice::Note => self.dialog = PlayDialog::Note(String::new(), self.note_place.choose(frame)),
            MenuChoice::Leave => return Some(PlayerRequest::Leave),
        }
        None
    }

    fn steer(&mut self, ctx: &egui::Context, sprites: &Sprites, view: &PlayerView<'_>, camera: &Camera) {
        let pointer = ctx.pointer_latest_pos();
        let aim = pointer.map_or(self.input.aim, |pointer| camera.to_world(pointer) - view.frame.pos);
        self.input = self.controls.input(aim);
        let crosshair = match self.controls.device {
            Device::Keyboard => Controls::pointer_in_world(ctx),
            _ if self.is_in_a_dialog() || !view.frame.level.mode.needs().chambers => None,
            Device::Pad | Device::Touch => Some(camera.to_screen(view.frame.pos + self.input.aim)),
        };
        if let Some(pointer) = crosshair {
            ctx.set_cursor_icon(CursorIcon::None);
            let on_top = ctx.layer_painter(LayerId::new(Order::Tooltip, egui::Id::unique("crosshair")));
            sprites.paint(&on_top, PlacedSprite::new(Sprite::Crosshair.frame(0), pointer, 2.0));
        }
    }

    fn cheat(&mut self, view: &PlayerView<'_>, camera: &Camera) -> Option<Cheat> {
        let is_free = |key| view.frame.is_host && !self.controls.bindings.has(Button::Key(key));
        let pressed = |key| is_free(key) && self.controls.was_pressed(key);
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
        let begun = |action| self.controls.has_begun(action);
        if begun(Action::Help) {
            match &mut self.help_over_mode {
                Some(is_shown) => *is_shown ^= true,
                None => self.help_left = if self.help_left > 0.0 { 0.0 } else { f32::INFINITY },
            }
        } else if self.input.walk != [0, 0] {
            self.help_left -= view.seconds;
        }
        self.shows_network ^= pressed(Key::F3);
        self.minimap.shows_all ^= begun(Action::Map);
        if pressed(Key::F11) {
            let is_full = ctx.input(|input| input.viewport().fullscreen == Some(true));
            ctx.send_viewport_cmd(egui::ViewportCommand::Fullscreen(!is_full));
        }
        if begun(Action::Note) {
            self.dialog = PlayDialog::Note(String::new(), self.note_place.choose(view.frame));
        } else if begun(Action::Menu) && !std::mem::take(&mut self.minimap.shows_all) {
            self.dialog = match self.dialog {
                PlayDialog::None => PlayDialog::Menu(Menu::Main),
                _ => PlayDialog::None,
            };
        }
    }
}

/// Says whether it is finished, and gives the note unless it was dropped.
fn write_note(
    hud: &Hud<'_>,
    text: &mut String,
    (spot, place): &(Spot, &str),
    frame: &Frame,
) -> (bool, Option<PlayerRequest>) {
    hud.dialog("note", 420.0, |ui| {
        let label =
            hud.row(ui, Sprite::Pin, |ui| ui.label(format!("A note for the designer, pinned {place}")));
        let is_sent = ui.input(|input| input.key_pressed(Key::Enter));
        let is_dropped = ui.input(|input| input.key_pressed(Key::Escape));
        let field =
            TextEdit::singleline(text).char_limit(sim::text::MAX_NOTE_CHARS).desired_width(f32::INFINITY);
        let field = ui.add(field).labelled_by(label.id);
        if !field.has_focus() {
            field.request_focus();
        }
        let is_touched = hud.controls.device == Device::Touch && ui.button("Pin it").clicked();
        if hud.controls.device != Device::Touch {
            ui.colored_label(DUST, "Enter pins it, Esc drops it");
        }
        let (is_sent, at) = (is_sent || is_touched, spot.in_frame(frame).unwrap_or(frame.pos));
        let note = (is_sent && !text.trim().is_empty()).then(|| PlayerRequest::Note(text.clone(), at));
        (is_sent || is_dropped, note)
    })
}
