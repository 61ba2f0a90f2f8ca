//! Which keys do what: the table's defaults, and the user's changes to them.

use authoring::stored_settings::KeyChanges;
use egui::{Event, Key, KeyboardShortcut, Modifiers};

use super::action::Action;
use super::actions;

const MODIFIERS: [(&str, Modifiers); 3] =
    [("Ctrl", Modifiers::COMMAND), ("Alt", Modifiers::ALT), ("Shift", Modifiers::SHIFT)];

fn parse(text: &str) -> Option<KeyboardShortcut> {
    let mut parts = text.rsplit('+').map(str::trim);
    let key = Key::from_name(parts.next()?)?;
    let modifier = |part: &str| Some(MODIFIERS.iter().find(|(name, _)| name.eq_ignore_ascii_case(part))?.1);
    let modifiers = parts.try_fold(Modifiers::NONE, |all, part| Some(all | modifier(part)?))?;
    Some(KeyboardShortcut::new(modifiers, key))
}

/// As settings and docs write it, and as [`parse`] reads it.
fn spelt(shortcut: &KeyboardShortcut) -> String {
    let held = MODIFIERS.iter().filter(|(_, modifier)| shortcut.modifiers.contains(*modifier));
    let key = match shortcut.logical_key {
        Key::Minus => "-",
        key @ (Key::Equals | Key::Comma | Key::OpenBracket | Key::CloseBracket) => key.symbol_or_name(),
        key => key.name(),
    };
    held.map(|&(name, _)| name).chain([key]).collect::<Vec<_>>().join("+")
}

/// The shortcut that an event presses. The clipboard's keys arrive as events of their own.
pub(super) fn shortcut_of(event: &Event) -> Option<KeyboardShortcut> {
    use Key::{AltLeft, AltRight, ControlLeft, ControlRight, ShiftLeft, ShiftRight, SuperLeft, SuperRight};
    let (held, key) = match *event {
        Event::Key { key: AltLeft | AltRight | ControlLeft | ControlRight, .. }
        | Event::Key { key: ShiftLeft | ShiftRight | SuperLeft | SuperRight, .. } => return None,
        Event::Key { key, pressed: true, modifiers, .. } => (modifiers, key),
        Event::Copy => (Modifiers::COMMAND, Key::C),
        Event::Cut => (Modifiers::COMMAND, Key::X),
        _ => return None,
    };
    let modifiers = Modifiers { command: held.command || held.ctrl, ctrl: false, mac_cmd: false, ..held };
    Some(KeyboardShortcut::new(modifiers, key))
}

#[derive(Clone)]
pub(super) struct Keymap(Vec<(KeyboardShortcut, Action)>);

fn defaults(action: Action) -> impl Iterator<Item = KeyboardShortcut> {
    action.keys.split_whitespace().filter_map(parse)
}

impl Default for Keymap {
    fn default() -> Keymap {
        Keymap(
            actions::all().flat_map(|(_, action)| defaults(action).map(move |keys| (keys, action))).collect(),
        )
    }
}

impl Keymap {
    /// The defaults with these changes. Names and keys that this release does not know are passed over.
    pub(super) fn with_changes(changes: &KeyChanges) -> Keymap {
        let mut keymap = Keymap::default();
        for (_, action) in actions::all() {
            if let Some(keys) = changes.get(action.name) {
                keymap.bind(action, keys.iter().filter_map(|keys| parse(keys)));
            }
        }
        keymap
    }

    /// How it differs from the defaults, by the actions' names.
    pub(super) fn changes(&self) -> KeyChanges {
        let changed = actions::all().filter(|&(_, action)| !self.shortcuts(action).eq(defaults(action)));
        changed.map(|(_, action)| (action.name.to_owned(), self.spellings(action).collect())).collect()
    }

    /// Gives an action these shortcuts and no others, taking them from any action that had them.
    pub(super) fn bind(&mut self, action: Action, shortcuts: impl IntoIterator<Item = KeyboardShortcut>) {
        self.0.retain(|&(_, other)| other != action);
        for shortcut in shortcuts {
            self.0.retain(|&(other, _)| other != shortcut);
            self.0.push((shortcut, action));
        }
    }

    pub(super) fn action(&self, pressed: KeyboardShortcut) -> Option<Action> {
        let bound =
            |pressed| self.0.iter().find(|&&(shortcut, _)| shortcut == pressed).map(|&(_, action)| action);
        // On some layouts, digits and punctuation are typed with Shift.
        let symbol = pressed.logical_key.symbol_or_name();
        let may_need_shift = symbol.len() == 1 && !symbol.starts_with(char::is_alphabetic);
        let unshifted =
            KeyboardShortcut { modifiers: Modifiers { shift: false, ..pressed.modifiers }, ..pressed };
        bound(pressed).or_else(|| bound(unshifted).filter(|_| may_need_shift))
    }

    fn shortcuts(&self, action: Action) -> impl Iterator<Item = KeyboardShortcut> {
        self.0.iter().filter(move |&&(_, other)| other == action).map(|&(shortcut, _)| shortcut)
    }

    pub(super) fn spellings(&self, action: Action) -> impl Iterator<Item = String> {
        self.shortcuts(action).map(|shortcut| spelt(&shortcut))
    }

    /// The action's first shortcut, for showing; empty if it has none.
    pub(super) fn text(&self, action: Action) -> String {
        let text = self.spellings(action).next().unwrap_or_default();
        if cfg!(target_os = "macos") { as_on_a_mac(&text) } else { text }
    }
}

/// Either key works there, but the system takes Cmd+Tab, and Cmd+F5 for its screen reader.
fn as_on_a_mac(keys: &str) -> String {
    let command = if keys.ends_with("+Tab") || keys.ends_with("+F5") { "Ctrl" } else { "Cmd" };
    keys.replace("Ctrl", command).replace("Alt", "Option")
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;
    use std::fmt::Write;

    use super::actions::{MENUS, Menu, map, tools};
    use super::*;

    #[test]
    fn default_shortcuts_parse_and_do_not_clash() {
        let (mut taken, mut names) = (HashSet::new(), HashSet::new());
        for (_, action) in actions::all() {
            assert!(names.insert(action.name), "two actions are named {}", action.name);
            for keys in action.keys.split_whitespace() {
                assert_eq!(parse(keys).map(|shortcut| spelt(&shortcut)).as_deref(), Some(keys));
                assert!(taken.insert(keys), "{keys} is bound twice");
            }
        }
    }

    #[test]
    fn a_mac_is_shown_only_keys_that_reach_the_editor() {
        let shown = ["Ctrl+Alt+S", "Ctrl+Shift+Tab", "Ctrl+F5"].map(as_on_a_mac);
        assert_eq!(shown, ["Cmd+Option+S", "Ctrl+Shift+Tab", "Ctrl+F5"]);
        let (key, modifiers) = (Key::Tab, Modifiers::CTRL);
        let pressed = Event::Key { key, physical_key: None, pressed: true, repeat: false, modifiers };
        assert_eq!(Keymap::default().action(shortcut_of(&pressed).unwrap()).unwrap().name, "next-tab");
    }

    #[test]
    fn every_tool_is_in_a_menu() {
        for &tool in authoring::editing::Tool::ALL {
            assert!(actions::all().any(|(_, action)| action == tools::choose_tool(tool)), "{tool:?}");
        }
    }

    #[test]
    fn a_key_taken_from_another_action_stays_taken_when_stored() {
        let mut keymap = Keymap::default();
        keymap.bind(map::CROP, parse("B"));
        let stored = Keymap::with_changes(&keymap.changes());
        assert_eq!(stored.action(parse("B").unwrap()).unwrap().name, "crop");
        assert_eq!(stored.text(tools::choose_tool(authoring::editing::Tool::Brush)), "");
    }

    #[test]
    fn digits_work_on_layouts_that_type_them_with_shift() {
        let action = |keys| Keymap::default().action(parse(keys).unwrap()).map(|action| action.name);
        assert_eq!(action("Shift+3"), Some("tile-3"));
        assert_eq!(action("Shift+B"), None);
    }

    #[test]
    fn the_shortcuts_page_is_current() {
        let mut page = "# Editor shortcuts\n\n\
            Generated from the editor's table of actions: run `UPDATE_DOCS=1 cargo test` after changing it.\n\
            Change any key in **Edit > Preferences and keys**. On macOS, Ctrl is Cmd, except with Tab and F5. For the mouse, see\n\
            [the editor](editor.md#moving-about).\n"
            .to_owned();
        for Menu { title, groups } in MENUS.iter() {
            writeln!(page, "\n## {title}\n\n| Action | Keys | Notes |\n| --- | --- | --- |").unwrap();
            for action in groups.iter().flatten() {
                let keys: Vec<_> = action.keys.split_whitespace().map(|keys| format!("`{keys}`")).collect();
                writeln!(page, "| {} | {} | {} |", action.label, keys.join(" or "), action.hint).unwrap();
            }
        }
        let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../docs/shortcuts.md");
        if std::env::var_os("UPDATE_DOCS").is_some() {
            std::fs::write(path, &page).unwrap();
        }
        assert!(std::fs::read_to_string(path).unwrap() == page, "run `UPDATE_DOCS=1 cargo test`");
    }
}
