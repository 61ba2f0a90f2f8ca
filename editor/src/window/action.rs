//! What an action is: something that the user can ask for by name, from a menu, a button, a key or the palette.

use authoring::editing::Tool;
use authoring::overlays::Overlay;
use formats::Tile;

use super::icons::Icon;
use super::state::State;

#[derive(Clone, Copy)]
pub(super) struct Action {
    /// Its name in the settings file, which never changes.
    pub(super) name: &'static str,
    pub(super) label: &'static str,
    /// Its default shortcuts, with spaces between them.
    pub(super) keys: &'static str,
    pub(super) hint: &'static str,
    pub(super) icon: Option<Icon>,
    /// Whether its shortcut is taken from a text field that has the keyboard.
    pub(super) works_while_typing: bool,
    is_enabled: fn(&State) -> bool,
    does: Does,
}

#[derive(Clone, Copy)]
pub(super) enum Does {
    Run(fn(&mut State)),
    /// Flips something that is on or off.
    Switch {
        is_on: fn(&State) -> bool,
        flip: fn(&mut State),
    },
    ChooseTool(Tool),
    ChooseTile(Tile),
    /// Flips the overlay of this name.
    Show(&'static str),
}

impl PartialEq for Action {
    fn eq(&self, other: &Action) -> bool {
        self.name == other.name
    }
}

impl Action {
    /// One that is enabled while a map is open.
    pub(super) const fn new(
        name: &'static str,
        label: &'static str,
        keys: &'static str,
        run: fn(&mut State),
    ) -> Action {
        Action::that(name, label, keys, Does::Run(run))
    }

    pub(super) const fn that(
        name: &'static str,
        label: &'static str,
        keys: &'static str,
        does: Does,
    ) -> Action {
        let is_enabled = |state: &State| state.map().is_some();
        Action { name, label, keys, hint: "", icon: None, works_while_typing: false, is_enabled, does }
    }

    /// The switch for an overlay, if it has one.
    pub(super) fn showing(overlay: &Overlay) -> Option<Action> {
        let switch = overlay.in_window.as_ref()?;
        let action = Action::that(switch.action, switch.label, switch.keys, Does::Show(overlay.name));
        Some(action.hint(switch.hint).icon(Icon(switch.icon)))
    }

    pub(super) const fn hint(self, hint: &'static str) -> Action {
        Action { hint, ..self }
    }

    pub(super) const fn icon(self, icon: Icon) -> Action {
        Action { icon: Some(icon), ..self }
    }

    pub(super) const fn enabled_if(self, is_enabled: fn(&State) -> bool) -> Action {
        Action { is_enabled, ..self }
    }

    pub(super) const fn even_with_no_map(self) -> Action {
        self.enabled_if(|_| true)
    }

    pub(super) const fn even_while_typing(self) -> Action {
        Action { works_while_typing: true, ..self }
    }

    pub(super) fn is_enabled(&self, state: &State) -> bool {
        (self.is_enabled)(state)
    }

    /// Whether a switch or a choice is on.
    pub(super) fn is_on(&self, state: &State) -> bool {
        match self.does {
            Does::Run(_) => false,
            Does::Switch { is_on, .. } => is_on(state),
            Does::ChooseTool(tool) => state.toolbox.tool == tool,
            Does::ChooseTile(tile) => state.toolbox.tile == tile && !state.toolbox.art.is_on,
            Does::Show(overlay) => state.settings.shows(overlay),
        }
    }

    /// Does nothing unless it is enabled.
    pub(super) fn run(&self, state: &mut State) {
        state.finish_edits();
        if !self.is_enabled(state) {
            return;
        }
        match self.does {
            Does::Run(run) | Does::Switch { flip: run, .. } => run(state),
            Does::ChooseTool(tool) => state.toolbox.choose_tool(tool),
            Does::ChooseTile(tile) => state.toolbox.choose_tile(tile),
            Does::Show(overlay) => state.settings.toggle(overlay),
        }
    }
}
