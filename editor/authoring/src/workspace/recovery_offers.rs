//! Offering the work that a crash left behind.

use super::maps::OpenMaps;
use super::request::{Effect, FileRequest};
use crate::editing::Document;
use crate::notice::{Notice, Question};
use crate::open_map::AbandonedWork;
use crate::words::counted;

pub(super) fn offer_all(maps: &OpenMaps, even_if_none: bool) -> Vec<Effect> {
    let offers: Vec<_> = maps.abandoned_work().into_iter().map(offer).collect();
    if offers.is_empty() && even_if_none {
        return vec![Effect::Notice(Notice::plain("There is no unsaved work to recover"))];
    }
    offers
}

pub(super) fn offer_for(maps: &OpenMaps, document: &Document) -> Vec<Effect> {
    let is_its_own = |work: &AbandonedWork| work.file.as_ref().is_some_and(|file| document.is_at(file));
    maps.abandoned_work().into_iter().filter(is_its_own).map(offer).collect()
}

pub(super) fn mention(maps: &OpenMaps) -> Vec<Effect> {
    if maps.abandoned_work().is_empty() {
        return Vec::new();
    }
    vec![Effect::Notice(Notice::warning("Another map has unsaved work: see File > Recover unsaved work"))]
}

fn offer(work: AbandonedWork) -> Effect {
    let untitled = || match work.load() {
        Ok(map) => format!("an untitled map of {} × {} tiles", map.width(), map.height()),
        Err(_) => "an untitled map".to_owned(),
    };
    let name = work.file.as_ref().map_or_else(untitled, |file| file.display().to_string());
    let mut text = format!(
        "The editor stopped {} ago with unsaved edits to {name}. Recovering them changes no file until you save.",
        age(&work)
    );
    let file_written = work.file.as_ref().and_then(|file| file.metadata().ok()?.modified().ok());
    if file_written > Some(work.written) {
        text += "\n\nThe file has changed since. The recovered map lacks those changes, and undoing brings them back.";
    }
    let question = Question::new("Recover unsaved work?", text)
        .answer("Recover", FileRequest::Recover(work.clone()))
        .answer("Discard it", FileRequest::DiscardRecovery(work));
    Effect::Ask(None, question.dismissed_by("Not now"))
}

fn age(work: &AbandonedWork) -> String {
    match work.written.elapsed().unwrap_or_default().as_secs() as usize / 60 {
        0 => "less than a minute".to_owned(),
        minutes @ ..120 => counted(minutes, "minute"),
        minutes @ ..2880 => counted(minutes / 60, "hour"),
        minutes => counted(minutes / 1440, "day"),
    }
}
