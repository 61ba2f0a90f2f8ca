//! Choosing a file: with the system's dialog where there is one, and else by a typed path.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};
use std::time::{Duration, Instant};

use authoring::export::ExportKind;
use authoring::notice::Notice;
use authoring::open_map::KitEdit;
use authoring::worker::Worker;
use authoring::workspace::{Destination, FileRequest};
use egui::{ScrollArea, Ui};
use formats::Format;

use super::dialog::{Dialog, Outcome, buttons, heading, main_field};
use crate::window::command::{Command, MapCommand};
use crate::window::context::Context;
use crate::window::dialog_queue::{DialogRequest, Purpose};
use crate::window::state::State;
use crate::window::widgets::{list_row, select_all};

/// With no dialog to show, the system answers as if it were cancelled, only faster than a person could.
const FASTEST_CANCEL: Duration = Duration::from_millis(700);
const MAX_LISTED: usize = 500;

fn title(purpose: &Purpose) -> &'static str {
    match purpose {
        Purpose::Open => "Open a map",
        Purpose::Save(..) => "Save the map as",
        Purpose::Export(_, ExportKind::Copy) => "Export a copy as",
        Purpose::Export(_, ExportKind::Baked) => "Export a baked copy as",
        Purpose::Publish(_) => "Publish a page as",
        Purpose::Compare => "Compare with a map",
        Purpose::Recordings => "Open recordings",
        Purpose::Kit => "Use a kit",
        Purpose::Sprite(_) => "Choose a sprite sheet",
        Purpose::Tileset => "Choose a tileset's image",
    }
}

fn extensions(purpose: &Purpose) -> Vec<&'static str> {
    match purpose {
        Purpose::Recordings => vec![sim::recording::EXTENSION],
        Purpose::Publish(_) => vec!["html"],
        Purpose::Kit => vec!["ron"],
        Purpose::Sprite(_) | Purpose::Tileset => vec!["png"],
        Purpose::Export(_, ExportKind::Baked) => Format::ALL
            .iter()
            .filter(|format| format.holds_details())
            .map(|format| format.extension())
            .collect(),
        _ => Format::ALL.iter().map(|format| format.extension()).collect(),
    }
}

/// The folder to start in, and the name to offer.
fn suggestion(purpose: &Purpose, state: &State) -> (PathBuf, String) {
    let (file, name) = state.map().map_or((None, String::new()), |map| (map.path(), map.name()));
    let near = file.or(state.settings.recent.first().map(PathBuf::as_path)).and_then(Path::parent);
    let folder = near.map_or_else(|| std::env::current_dir().unwrap_or_default(), Path::to_owned);
    match purpose {
        Purpose::Save(..) if state.map().is_some_and(|map| map.bench.document().imported().is_some()) => {
            let level = state.map().and_then(|map| map.bench.document().imported()?.level.clone());
            let stem =
                level.map_or(name, |level| level.replace(|letter: char| !letter.is_alphanumeric(), "_"));
            (folder, Path::new(&stem).with_extension(Format::Ron.extension()).display().to_string())
        }
        Purpose::Save(..) if file.is_some() => (folder, name),
        Purpose::Save(..) => (folder, format!("{}.ron", name.to_lowercase().replace(' ', "-"))),
        &Purpose::Export(_, kind) => {
            let last = state.map().and_then(|map| map.exports.last()).and_then(|target| target.path.parent());
            let format = if kind == ExportKind::Baked { Format::Tmx } else { Format::Npy };
            let name = Path::new(&name).with_extension(format.extension()).display().to_string();
            (last.map_or(folder, Path::to_owned), name)
        }
        Purpose::Publish(_) => (folder, Path::new(&name).with_extension("html").display().to_string()),
        Purpose::Recordings => (state.places.recordings(), String::new()),
        Purpose::Open | Purpose::Compare | Purpose::Kit | Purpose::Sprite(_) | Purpose::Tileset => {
            (folder, String::new())
        }
    }
}

/// `may_replace` says that the user has already agreed to replace a file of this name.
fn use_files(cx: &Context, purpose: &Purpose, paths: Vec<PathBuf>, may_replace: bool) {
    let Some(first) = paths.first().cloned() else { return };
    let to = Destination { path: first, may_replace, may_lose: false };
    match purpose {
        Purpose::Open => paths.into_iter().for_each(|path| cx.send(FileRequest::Open { path, layer: None })),
        &Purpose::Save(map, then) => cx.send(FileRequest::SaveTo { map, to, then }),
        &Purpose::Export(map, kind) => cx.send(FileRequest::Export { map, to, kind }),
        &Purpose::Publish(map) => cx.send(FileRequest::Publish { map, to }),
        Purpose::Compare => cx.send(MapCommand::CompareWithFile(to.path)),
        Purpose::Kit => cx.send(MapCommand::UseKit(to.path)),
        Purpose::Sprite(path) => {
            cx.send(MapCommand::EditKit(KitEdit::Image { path: path.clone(), file: to.path }))
        }
        Purpose::Tileset => cx.send(Command::AskNext(DialogRequest::NewTileset(to.path))),
        Purpose::Recordings => cx.send(FileRequest::OpenRecordings(paths)),
    }
}

/// Holds the window still while the system's dialog is open. Its worker gives none if there is no such dialog.
pub(super) struct SystemDialog {
    purpose: Purpose,
    worker: Worker<Option<Vec<PathBuf>>>,
}

impl SystemDialog {
    pub(super) fn open(purpose: Purpose, state: &State) -> SystemDialog {
        let (folder, name) = suggestion(&purpose, state);
        let mut worker = Worker::at_full_priority("Showing the system's file dialog", &state.repaint);
        let wanted = purpose.clone();
        worker.request(move || {
            let purpose = &wanted;
            let dialog =
                rfd::FileDialog::new().set_title(title(purpose)).set_directory(folder).set_file_name(name);
            let (dialog, asked) =
                (dialog.add_filter("Doppelforge files", &extensions(purpose)), Instant::now());
            let paths = match purpose {
                Purpose::Save(..) | Purpose::Export(..) | Purpose::Publish(_) => {
                    dialog.save_file().map(|path| vec![path])
                }
                Purpose::Compare | Purpose::Kit | Purpose::Sprite(_) | Purpose::Tileset => {
                    dialog.pick_file().map(|path| vec![path])
                }
                Purpose::Open | Purpose::Recordings => dialog.pick_files(),
            };
            paths.or((asked.elapsed() > FASTEST_CANCEL).then(Vec::new))
        });
        SystemDialog { purpose, worker }
    }
}

impl Dialog for SystemDialog {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, title(&self.purpose), 360.0);
        ui.label("Waiting for the system's file dialog.");
        let chosen = self.worker.take().map(|chosen| {
            chosen.inspect_err(|failure| cx.send(Command::Tell(Notice::warning(failure)))).unwrap_or_default()
        });
        match (chosen, buttons(ui, &["Type a path instead", "Cancel"], true)) {
            (Some(Some(paths)), _) => use_files(cx, &self.purpose, paths, true),
            (Some(None), _) | (_, Some(0)) => {
                cx.send(Command::AskNext(DialogRequest::TypePath(self.purpose.clone())))
            }
            (None, None) => return Outcome::Stay,
            (None, Some(_)) => {}
        }
        Outcome::Close
    }
}

pub(super) struct TypedPath {
    purpose: Purpose,
    text: String,
    /// Where a name typed alone is.
    folder: PathBuf,
    /// A folder, and the names in it. Those of folders end in a separator.
    listing: Option<(PathBuf, Vec<String>)>,
    is_new: bool,
}

impl TypedPath {
    pub(super) fn new(purpose: Purpose, state: &State) -> TypedPath {
        let (folder, name) = suggestion(&purpose, state);
        TypedPath {
            purpose,
            text: folder.join(name).display().to_string(),
            folder,
            listing: None,
            is_new: true,
        }
    }

    /// Paths are often pasted with quotes or spaces round them.
    fn path(&self) -> PathBuf {
        let path = Path::new(self.text.trim().trim_matches(['"', '\'']));
        let in_home = path.strip_prefix("~").ok().zip(std::env::home_dir());
        in_home.map_or_else(|| self.folder.join(path), |(rest, home)| home.join(rest))
    }

    fn list(&self, folder: &Path) -> Vec<String> {
        let extensions = extensions(&self.purpose);
        let name = |path: PathBuf| {
            let name = path.file_name()?.to_str().filter(|name| !name.starts_with('.'))?;
            let is_wanted = extensions
                .iter()
                .any(|wanted| path.extension().is_some_and(|it| it.eq_ignore_ascii_case(wanted)));
            if path.is_dir() {
                Some(format!("{name}{MAIN_SEPARATOR}"))
            } else {
                is_wanted.then(|| name.to_owned())
            }
        };
        let entries = std::fs::read_dir(folder).into_iter().flatten().flatten();
        let mut names: Vec<_> = entries.filter_map(|entry| name(entry.path())).take(MAX_LISTED).collect();
        names.sort_by_key(|name| (!name.ends_with(MAIN_SEPARATOR), name.to_lowercase()));
        names
    }

    /// Says whether a file was double-clicked.
    fn browse(&mut self, ui: &mut Ui) -> bool {
        let path = self.path();
        let folder = if path.is_dir() { &path } else { path.parent().unwrap_or(&path) };
        let listing = self.listing.take().filter(|(listed, _)| listed == folder);
        let (_, names) =
            self.listing.insert(listing.unwrap_or_else(|| (folder.to_owned(), self.list(folder))));
        let mut is_chosen = false;
        ui.weak(format!("In {}", folder.display()));
        ScrollArea::vertical().min_scrolled_height(220.0).max_height(220.0).auto_shrink(false).show(
            ui,
            |ui| {
                if let Some(parent) = folder.parent().filter(|_| list_row(ui, false, "..", "up").clicked()) {
                    (self.text, self.folder) = (parent.join("").display().to_string(), parent.to_owned());
                }
                for name in names.iter() {
                    let row = list_row(ui, folder.join(name) == path, name, "");
                    is_chosen |= row.double_clicked() && folder.join(name) == path;
                    if row.clicked() {
                        let chosen = folder.join(name);
                        self.text = chosen.display().to_string();
                        self.folder = if chosen.is_dir() { chosen } else { folder.to_owned() };
                    }
                }
            },
        );
        is_chosen
    }
}

impl Dialog for TypedPath {
    fn show(&mut self, cx: &Context, ui: &mut Ui) -> Outcome {
        heading(ui, title(&self.purpose), 520.0);
        let field = main_field(ui, &mut self.text, "Path", "");
        if field.has_focus() && !ui.is_sizing_pass() && std::mem::take(&mut self.is_new) {
            select_all(&field, &self.text);
        }
        let is_double_clicked = self.browse(ui);
        let (path, is_save) = (
            self.path(),
            matches!(self.purpose, Purpose::Save(..) | Purpose::Export(..) | Purpose::Publish(_)),
        );
        let extensions = extensions(&self.purpose).join(" .");
        ui.weak(if matches!(self.purpose, Purpose::Publish(_)) {
            "One .html file, which plays the map in a browser".to_owned()
        } else if is_save {
            format!("The extension chooses the format: .{extensions}")
        } else {
            format!("Reads .{extensions}")
        });
        let is_ready = path.file_name().is_some() && (!path.is_dir() || self.purpose == Purpose::Recordings);
        match buttons(ui, &[if is_save { "Save" } else { "Open" }, "Cancel"], is_ready)
            .or((is_double_clicked && is_ready).then_some(0))
        {
            Some(0) => use_files(cx, &self.purpose, vec![path], false),
            Some(_) => {}
            None => return Outcome::Stay,
        }
        Outcome::Close
    }
}
