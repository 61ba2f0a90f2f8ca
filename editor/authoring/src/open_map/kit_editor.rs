//! Changing an open map's kit from a form. Each finished change is written to the kit's file at once, with its
//! comments kept, and reaches the editor and the players as any saved kit does.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use level::kit::text_edit::{with_value, without};
use level::kit::{Kit, KitSource, Tileset, quoted};

use crate::kits::writing;

const MAX_STEPS: usize = 200;

#[derive(Clone, Debug, PartialEq)]
pub enum KitEdit {
    /// Puts RON at a path of the kit's text, or with none removes what is there. It is only shown until `Finish`.
    Set {
        path: Vec<String>,
        ron: Option<String>,
    },
    /// Brings an image into the kit's folder, and puts its name at a path.
    Image {
        path: Vec<String>,
        file: PathBuf,
    },
    /// Adds a tileset, whose image is this file and is brought into the kit's folder.
    Tileset(Tileset, PathBuf),
    Finish,
    Undo,
    Redo,
}

#[derive(Default)]
pub struct KitEditor {
    /// The kit with changes that have not been read back from its file yet.
    ahead: Option<Arc<Kit>>,
    /// The file's text, while `ahead` has changes that are not written.
    unwritten_over: Option<String>,
    /// The text before and after each change that was written.
    steps: Vec<[String; 2]>,
    applied: usize,
    /// Why the last change was not taken.
    refusal: Option<String>,
}

impl KitEditor {
    /// What a form shows, given the kit that is in use.
    pub fn kit<'a>(&'a self, in_use: &'a Arc<Kit>) -> &'a Arc<Kit> {
        self.ahead.as_ref().unwrap_or(in_use)
    }

    pub fn is_unfinished(&self) -> bool {
        self.unwritten_over.is_some()
    }

    pub fn can_undo(&self) -> bool {
        self.applied > 0
    }

    pub fn can_redo(&self) -> bool {
        self.applied < self.steps.len()
    }

    pub fn refusal(&self) -> Option<&str> {
        self.refusal.as_deref()
    }

    /// So that an undo never takes back what was done on another occasion, out of sight.
    pub fn forget_steps(&mut self) {
        (self.steps, self.applied, self.refusal) = (Vec::new(), 0, None);
    }

    pub(super) fn refuse(&mut self, why: String) {
        self.refusal = Some(why);
    }

    /// The kit in use is now what the file holds.
    pub(super) fn caught_up(&mut self) {
        self.ahead.take_if(|_| self.unwritten_over.is_none());
    }

    /// Says whether the kit's file was written.
    pub(super) fn perform(&mut self, edit: KitEdit, in_use: &Arc<Kit>, file: &Path) -> Result<bool, String> {
        if edit != KitEdit::Finish {
            self.refusal = None;
        }
        match edit {
            KitEdit::Set { path, ron } => self.set(&path, ron.as_deref(), in_use).map(|()| false),
            KitEdit::Image { path, file: image } => {
                let name = level::kit::text_edit::in_quotes(&writing::bring_image(file, &image)?);
                self.set(&path, Some(&name), in_use)?;
                self.finish(file).map(|_| true)
            }
            KitEdit::Tileset(tileset, image) => {
                let tileset = Tileset { image: writing::bring_image(file, &image)?, ..tileset };
                self.set(&["tilesets".to_owned(), tileset.name.clone()], Some(&tileset.to_ron()), in_use)?;
                self.finish(file).map(|_| true)
            }
            KitEdit::Finish => self.finish(file),
            KitEdit::Undo if self.can_undo() => {
                let [before, after] = &self.steps[self.applied - 1];
                writing::replace_text(file, after, before)?;
                (self.applied, self.ahead, self.unwritten_over) = (self.applied - 1, None, None);
                Ok(true)
            }
            KitEdit::Redo if self.can_redo() => {
                let [before, after] = &self.steps[self.applied];
                writing::replace_text(file, before, after)?;
                (self.applied, self.ahead, self.unwritten_over) = (self.applied + 1, None, None);
                Ok(true)
            }
            KitEdit::Undo | KitEdit::Redo => Ok(false),
        }
    }

    /// Only a change that leaves a sound kit is taken.
    fn set(&mut self, path: &[String], ron: Option<&str>, in_use: &Arc<Kit>) -> Result<(), String> {
        let KitSource { text: old, images } = self.kit(in_use).source().clone();
        let text = ron.map_or_else(|| without(&old, path), |ron| with_value(&old, path, ron));
        let text = text.map_err(|error| error.message)?;
        let kit = Kit::read(KitSource { text: text.clone(), images }).map_err(|error| {
            if ron.is_none() {
                let line = text.lines().nth(error.line - 1).unwrap_or_default().trim().trim_end_matches(',');
                return format!("That cannot be removed while another part of the kit says {}", quoted(line));
            }
            let help = error.help.map_or(String::new(), |help| format!("; {help}"));
            format!("That would leave a mistake in the kit: {}{help}", error.message)
        })?;
        self.ahead = Some(Arc::new(kit));
        self.unwritten_over.get_or_insert(old);
        Ok(())
    }

    fn finish(&mut self, file: &Path) -> Result<bool, String> {
        let Some((old, kit)) = self.unwritten_over.take().zip(self.ahead.clone()) else { return Ok(false) };
        let new = &kit.source().text;
        if *new == old {
            return Ok(false);
        }
        writing::replace_text(file, &old, new)?;
        self.steps.truncate(self.applied);
        self.steps.push([old, new.clone()]);
        self.steps.drain(..self.steps.len().saturating_sub(MAX_STEPS));
        self.applied = self.steps.len();
        Ok(true)
    }
}
