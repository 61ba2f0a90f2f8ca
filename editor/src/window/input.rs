//! Keys and the pointer on the map, handled in the order they happened however many arrive in one frame.

use authoring::editing::Keys;
use egui::{Event, Key, Modifiers, MouseWheelSource, MouseWheelUnit, PointerButton, Pos2, Vec2, vec2};

use super::Editor;
use super::actions::{Action, shortcut_of};

/// A right button that moves farther than this is panning, not picking.
const CLICK_POINTS: f32 = 4.0;
const ZOOM_PER_NOTCH: f32 = 1.25;
const POINTS_PER_NOTCH: f32 = 50.0;

#[derive(Default)]
pub(super) struct Pointer {
    at: Option<Pos2>,
    pub(super) keys: Keys,
    pub(super) holds_space: bool,
    pub(super) pan: Option<Pan>,
}

pub(super) struct Pan {
    button: PointerButton,
    travelled: f32,
}

fn keys_of(modifiers: Modifiers) -> Keys {
    Keys { shift: modifiers.shift, control: modifiers.command || modifiers.ctrl }
}

impl Editor {
    pub(super) fn handle_input(&mut self) {
        let (events, dropped) =
            self.ctx.input(|input| (input.events.clone(), input.raw.dropped_files.clone()));
        for file in dropped.iter() {
            self.open(file.path());
        }
        for (index, event) in events.iter().enumerate() {
            match *event {
                Event::PointerMoved(to) => {
                    let is_overtaken = matches!(events.get(index + 1), Some(Event::PointerMoved(_)));
                    if !is_overtaken || self.toolbox.is_freehand() {
                        self.move_pointer(to);
                    }
                }
                Event::PointerButton { pos, button, pressed, modifiers } => {
                    self.pointer.keys = keys_of(modifiers);
                    self.move_pointer(pos);
                    if pressed { self.press(button) } else { self.release(button) }
                }
                Event::PointerGone => self.pointer.at = None,
                Event::ModifiersChanged(modifiers) => {
                    self.pointer.keys = keys_of(modifiers);
                    self.follow_pointer();
                }
                Event::WindowFocused(false) => self.pointer.holds_space = false,
                Event::Key { key: Key::Space, pressed, .. } => self.pointer.holds_space = pressed,
                Event::MouseWheel { unit, delta, source, modifiers, .. } => {
                    self.scroll(unit, delta, source, modifiers)
                }
                Event::Zoom(factor) => self.navigate(Vec2::ZERO, factor),
                _ => self.press_key(event),
            }
        }
        self.follow_pointer();
    }

    fn press_key(&mut self, event: &Event) {
        if !self.dialogs.is_empty() || egui::Popup::is_any_open(&self.ctx) {
            return;
        }
        let is_typing = self.ctx.text_edit_focused();
        if let (Event::Paste(text), false) = (event, is_typing) {
            self.paste(text);
        }
        let Some(shortcut) = shortcut_of(event) else { return };
        let Some(action) = self.settings.keymap.action(shortcut) else { return };
        let works_while_typing =
            matches!(action, Action::Save | Action::Play | Action::Palette | Action::Quit)
                && (shortcut.modifiers.command || shortcut.logical_key == Key::F5);
        if !is_typing || works_while_typing {
            // Otherwise a dialog that this opens would see the same key.
            self.ctx.input_mut(|input| input.events.retain(|other| other != event));
            self.perform(action);
        }
    }

    /// Tells the map where the pointer is, unless something lies between them, and carries on any drag.
    fn follow_pointer(&mut self) {
        let is_free = self.dialogs.is_empty() && !egui::Popup::is_any_open(&self.ctx);
        let is_bare =
            |at: Pos2| self.ctx.layer_id_at(at).is_none_or(|layer| layer.order == egui::Order::Background);
        let Some(tab) = self.tabs.active_mut() else { return };
        // The strip along the edge belongs to the handles that resize the panels.
        let screen = tab.view.camera.screen.shrink(3.0);
        tab.view.pointer = self.pointer.at.filter(|&at| is_free && screen.contains(at) && is_bare(at));
        if let Some(at) = self.pointer.at {
            tab.bench.drag(tab.camera().tile_at(at), self.pointer.keys);
        }
    }

    fn move_pointer(&mut self, to: Pos2) {
        let moved = to - self.pointer.at.replace(to).unwrap_or(to);
        if let (Some(pan), Some(tab)) = (&mut self.pointer.pan, self.tabs.active_mut()) {
            pan.travelled += moved.length();
            tab.view.pan(moved);
        }
        self.follow_pointer();
    }

    fn press(&mut self, button: PointerButton) {
        let Some(tab) = self.tabs.active_mut() else { return };
        if button == PointerButton::Secondary && tab.bench.cancel() {
            return;
        }
        let Some(pos) = tab.pointed_tile() else { return };
        tab.commit_typing();
        self.ctx.memory_mut(egui::Memory::stop_text_input);
        if button == PointerButton::Primary && !self.pointer.holds_space {
            tab.view.land();
            if !tab.stop_watching() {
                tab.bench.press(&self.toolbox, pos, self.pointer.keys);
            }
        } else {
            self.pointer.pan = Some(Pan { button, travelled: 0.0 });
        }
    }

    fn release(&mut self, button: PointerButton) {
        let pan = self.pointer.pan.take_if(|pan| pan.button == button);
        let Some(tab) = self.tabs.active_mut() else { return };
        let is_right_click =
            pan.is_some_and(|pan| button == PointerButton::Secondary && pan.travelled < CLICK_POINTS);
        if let Some(pos) = tab.pointed_tile().filter(|_| is_right_click) {
            self.toolbox.choose_tile(tab.bench.map().tile(pos));
            tab.inspect(pos);
        }
        if let Some((start, end)) = tab.bench.dragged().filter(|_| button == PointerButton::Primary) {
            if self.toolbox.tool.selects() && start == end {
                tab.inspect(end);
            }
            let escape = tab.bench.release(&mut self.toolbox);
            self.ask_about_escape(escape);
        }
    }

    /// A wheel zooms and a trackpad pans. Ctrl makes either zoom, and Shift makes a wheel pan sideways.
    fn scroll(&mut self, unit: MouseWheelUnit, delta: Vec2, source: MouseWheelSource, modifiers: Modifiers) {
        let is_trackpad = unit == MouseWheelUnit::Point
            || matches!(source, MouseWheelSource::Trackpad | MouseWheelSource::Momentum);
        let points = if unit == MouseWheelUnit::Point { delta } else { delta * POINTS_PER_NOTCH };
        let zoom = ZOOM_PER_NOTCH.powf(points.y / POINTS_PER_NOTCH);
        match keys_of(modifiers) {
            Keys { control: true, .. } => self.navigate(Vec2::ZERO, zoom),
            _ if is_trackpad => self.navigate(points, 1.0),
            Keys { shift: true, .. } => self.navigate(vec2(points.x + points.y, 0.0), 1.0),
            _ => self.navigate(vec2(points.x, 0.0), zoom),
        }
    }

    fn navigate(&mut self, pan: Vec2, zoom: f32) {
        if let Some(tab) = self.tabs.active_mut().filter(|tab| tab.view.pointer.is_some()) {
            tab.view.pan(pan);
            tab.view.zoom_by(zoom);
        }
    }
}
