//! The sprite sheets as the `--assets` folder has them now. The editor and the game window each follow that
//! folder with this, so they agree after a repaint.

use std::path::Path;
use std::sync::mpsc::{self, Receiver};

use art::{Art, ArtError, Sheet};
use authoring::worker::Repaint;

use crate::watch::Watch;

pub(crate) struct LiveSheets {
    art: Art,
    reloads: Option<(Watch, Receiver<Result<Art, ArtError>>)>,
}

impl LiveSheets {
    pub(crate) fn new(art: Art) -> LiveSheets {
        LiveSheets { art, reloads: None }
    }

    /// Reads the folder again after each change, on the watch's thread.
    pub(crate) fn watch(&mut self, folder: &Path, repaint: &Repaint) -> anyhow::Result<()> {
        let names = Sheet::ALL.map(Sheet::file_name);
        let present = folder.read_dir()?.flatten().map(|entry| entry.file_name());
        let in_other_case = present.filter(|found| names.iter().any(|name| found.eq_ignore_ascii_case(name)));
        let files: Vec<_> =
            in_other_case.chain(names.map(Into::into)).map(|name| folder.join(name)).collect();
        let ((sender, reloads), folder, repaint) = (mpsc::channel(), folder.to_owned(), repaint.clone());
        let reload = move || {
            sender.send(Art::load(Some(&folder))).ok();
            repaint.request();
        };
        self.reloads = Some((Watch::new(files, reload)?, reloads));
        Ok(())
    }

    /// Takes in a repaint. After an error the last good sheets stay.
    pub(crate) fn keep_up(&mut self) -> Result<(), ArtError> {
        if let Some(newest) = self.reloads.as_ref().and_then(|(_, reloads)| reloads.try_iter().last()) {
            self.art = newest?;
        }
        Ok(())
    }

    pub(crate) fn art(&self) -> &Art {
        &self.art
    }
}
