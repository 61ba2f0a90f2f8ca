//! What each action does.

use std::sync::Arc;

use authoring::editing::{Area, MAX_BRUSH_SIZE, Tool, piece};
use egui::{ThemePreference, ViewportCommand, vec2};
use formats::{Map, Pos};

use super::Action;
use crate::window::Editor;
use crate::window::dialogs::{self, Purpose};
use crate::window::panels::Page;
use crate::window::settings::SCALES;
use crate::window::tab::Tab;

const NEW_MAP_SIZE: (i32, i32) = (128, 96);
const PAN_POINTS: f32 = 64.0;

impl Editor {
    pub(in crate::window) fn perform(&mut self, action: Action) {
        self.tabs.iter_mut().for_each(Tab::commit_typing);
        if !self.is_enabled(action) {
            return;
        }
        match action {
            Action::New => {
                let map = Map::new(NEW_MAP_SIZE.0, NEW_MAP_SIZE.1).expect("the size is within the limits");
                self.open_untitled("Untitled", map);
            }
            Action::Generate => self.ask(dialogs::Generator::new(self)),
            Action::Open => self.choose_file(Purpose::Open),
            Action::OpenByPath => self.type_path(Purpose::Open),
            Action::OpenExample => self.open_untitled("Example", crate::window::start_page::example()),
            Action::Recover => {
                if self.offer_all_recoveries() == 0 {
                    self.notices.tell("There is no unsaved work to recover");
                }
            }
            Action::Save => self.save(None),
            Action::SaveAs => self.choose_file(Purpose::Save { then: None }),
            Action::SaveByPath => self.type_path(Purpose::Save { then: None }),
            Action::Export => self.choose_file(Purpose::Export),
            Action::Revert => self.reload(),
            Action::CloseTab => self.close_tab(),
            Action::Quit => self.quit(),
            Action::Paste => self.ctx.send_viewport_cmd(ViewportCommand::RequestPaste),
            Action::SaveStamp => self.ask(dialogs::StampName::default()),
            Action::Preferences => self.ask(dialogs::Preferences::default()),
            Action::Palette => self.ask(dialogs::Palette::default()),
            Action::GrowMap => self.settings.grows_map ^= true,
            Action::CompareWithFile => self.choose_file(Purpose::Compare),
            Action::CompareWithCommit => self.compare_with_commit(),
            Action::Tool(tool) => self.toolbox.tool = tool,
            Action::Tile(tile) => self.toolbox.choose_tile(tile),
            Action::ChangeSize(by) => {
                if let Some(size) = self.toolbox.size_mut() {
                    *size = (*size + by).clamp(1, MAX_BRUSH_SIZE);
                }
            }
            Action::MirrorLeftRight => self.toolbox.mirror_left_right ^= true,
            Action::MirrorUpDown => self.toolbox.mirror_up_down ^= true,
            Action::Show(overlay) => self.settings.toggle(overlay),
            Action::SwitchTab(by) => self.tabs.cycle(by),
            Action::SidePanel => self.page = self.page.xor(Some(Page::Problems)),
            Action::SwitchTheme => {
                let is_dark = self.ctx.theme() == egui::Theme::Dark;
                self.settings.theme = if is_dark { ThemePreference::Light } else { ThemePreference::Dark };
            }
            Action::Scale(by) => {
                let tenths = (self.settings.scale * 10.0).round() + by as f32;
                self.settings.scale = (tenths / 10.0).clamp(*SCALES.start(), *SCALES.end());
            }
            Action::Play => self.play(false),
            Action::PlayFromPointer => self.play(true),
            Action::StopPlaying => self.stop_playing(),
            Action::WatchBot => self.watch_bot(),
            Action::OpenRecordings => self.choose_file(Purpose::Recordings),
            _ => self.perform_on_map(action),
        }
    }

    fn perform_on_map(&mut self, action: Action) {
        let Some(tab) = self.tabs.active_mut() else { return };
        let moves_view = matches!(action, Action::Zoom(_) | Action::Fit | Action::Pan(..));
        if !moves_view && tab.stop_watching() && action == Action::Cancel {
            return;
        }
        let (pointed, toolbox) = (tab.pointed_tile(), &mut self.toolbox);
        let bench = &mut tab.bench;
        match action {
            Action::Undo => bench.undo(),
            Action::Redo => bench.redo(),
            Action::Cancel if bench.cancel() => {}
            Action::Cancel if toolbox.tool == Tool::Stamp => toolbox.tool = Tool::Select,
            Action::Cancel | Action::Deselect => bench.select(Area::default()),
            Action::Cut | Action::Copy => {
                if let Some(piece) = bench.copy() {
                    self.ctx.copy_text(piece::to_text(&piece));
                }
                if action == Action::Cut {
                    bench.delete_selection("Cut");
                }
            }
            Action::Delete => bench.delete_selection("Delete"),
            Action::SelectAll => bench.select(bench.map().bounds().into()),
            Action::FillSelection => bench.fill_selection("Fill selection", toolbox.tile),
            Action::Turn(turn) if toolbox.tool == Tool::Stamp => {
                toolbox.stamp = toolbox.stamp.take().map(|stamp| Arc::new(piece::turned(&stamp, turn)));
            }
            Action::Turn(turn) => bench.turn_selection(turn, toolbox),
            Action::Nudge(x, y) => bench.nudge(Pos::new(x, y), toolbox),
            Action::Resize => {
                let dialog = dialogs::Resize::of(bench.map());
                self.ask(dialog);
            }
            Action::Crop => {
                let before = bench.map().bounds();
                self.notices.report(bench.crop());
                if bench.map().bounds() == before {
                    self.notices.tell("There is nothing to crop");
                }
            }
            Action::FixAll => self.notices.tell(if tab.apply_safe_fixes() {
                "Applied the safe fixes"
            } else {
                "No problem has a safe fix"
            }),
            Action::NextProblem => {
                self.page = Some(Page::Problems);
                tab.go_to_next_problem();
            }
            Action::InspectRoom => {
                self.page = Some(Page::Room);
                if let Some(pos) = pointed {
                    tab.inspect(pos);
                }
                tab.inspector.wants_focus = true;
            }
            Action::StopComparing => tab.compared_with = None,
            Action::FloorFill => match pointed.filter(|&pos| bench.map().tile(pos) == formats::Tile::Void) {
                Some(pos) => {
                    let escape = bench.fill_floor(pos, toolbox);
                    self.ask_about_escape(escape);
                }
                None => self.notices.tell("Point at the void to be filled with floor"),
            },
            Action::CenterMirror => {
                bench.center_mirror_on(pointed.filter(|&pos| bench.map().bounds().contains(pos)))
            }
            Action::Zoom(steps) => tab.view.zoom_by(1.5_f32.powi(steps)),
            Action::Fit => tab.fit(),
            Action::Pan(x, y) => tab.view.pan(-vec2(x as f32, y as f32) * PAN_POINTS),
            _ => {}
        }
    }

    /// Takes up pasted text as the stamp.
    pub(in crate::window) fn paste(&mut self, text: &str) {
        match piece::from_text(text) {
            Ok(piece) => self.toolbox.take_stamp(piece),
            Err(error) => self.notices.warn(format!("The clipboard holds no tiles: {error}")),
        }
    }
}
