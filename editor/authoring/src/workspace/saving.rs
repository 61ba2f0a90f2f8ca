//! Saving. Nothing is replaced unseen or left out without a question.

use formats::{ErrorKind, Format};

use super::maps::OpenMaps;
use super::request::{AfterSaving, Destination, Effect, FileRequest};
use super::{closing, disk_changes};
use crate::new_map::{LOST_STARTING_NUMBERS, loses_only_starting_numbers};
use crate::notice::{Notice, Question};
use crate::open_map::{MapId, OpenMap};
use crate::project::Project;
use crate::words::capitalised;

pub(super) fn save(maps: &mut OpenMaps, id: MapId, then: AfterSaving) -> Vec<Effect> {
    let Some(map) = maps.get(id) else { return Vec::new() };
    match map.path().filter(|_| map.bench.document().imported().is_none()).map(|path| path.to_owned()) {
        Some(path) => save_to(maps, id, path.into(), then),
        None => vec![Effect::AskWhereToSave { map: id, then }],
    }
}

pub(super) fn save_to(maps: &mut OpenMaps, id: MapId, mut to: Destination, then: AfterSaving) -> Vec<Effect> {
    let Some(map) = maps.get_mut(id) else { return Vec::new() };
    if to.path.extension().is_none() {
        // What was agreed was for another name.
        to = to.path.with_extension(Format::Ron.extension()).into();
    }
    let from = map.path().filter(|_| map.bench.details().kit.is_none());
    let kit_warning = from.and_then(|from| Project::kit_left_behind(from, &to.path));
    let becomes_another_map = map.path().is_some() && !map.bench.document().is_at(&to.path);
    let loses_starting_numbers =
        !map.bench.document().is_at(&to.path) && loses_only_starting_numbers(map.bench.map(), &to.path);
    to.may_lose |= loses_starting_numbers;
    if let Err(question) = write(map, to, then) {
        return vec![Effect::Ask(Some(id), question)];
    }
    // It may have another file now.
    map.merge.look_again();
    if becomes_another_map {
        // Or one key would write it over the exports of the map that it was.
        map.exports.clear();
    }
    let mut effects = vec![Effect::Notice(Notice::plain(format!("Saved {}", map.name())))];
    if loses_starting_numbers {
        effects.push(Effect::Notice(Notice::plain(capitalised(LOST_STARTING_NUMBERS))));
    }
    effects.extend(kit_warning.map(|warning| Effect::Notice(Notice::warning(warning))));
    effects.extend(map.path().map(|path| Effect::UsedFile(path.to_owned())));
    effects.extend(disk_changes::read_projects(maps));
    effects.extend(match then {
        AfterSaving::GoOn => Vec::new(),
        AfterSaving::Close => closing::close(maps, id),
        AfterSaving::Quit => closing::quit(maps),
    });
    effects
}

/// Saves, or returns the question that stands in the way.
fn write(map: &mut OpenMap, to: Destination, then: AfterSaving) -> Result<(), Question<FileRequest>> {
    let id = map.id();
    let save_to = |to: Destination| FileRequest::SaveTo { map: id, to, then };
    let elsewhere = FileRequest::ChooseWhereToSave { map: id, then };
    let is_own_file = map.bench.document().is_at(&to.path);
    if !to.may_replace && is_own_file && map.bench.document().has_unread_change() {
        let text = format!("Another program has changed {}, and its version could not be read.", map.name());
        return Err(Question::new("Replace the changed file?", text)
            .answer("Save elsewhere…", elsewhere)
            .answer("Replace it", save_to(Destination { may_replace: true, ..to })));
    }
    if !to.may_replace && !is_own_file && to.path.exists() {
        return Err(ask_to_replace(to, save_to));
    }
    let mut details = map.bench.map().details().clone();
    // They go beside a file that cannot hold them.
    details.notes.clear();
    let losses = Some((to.path.clone(), details, map.bench.map().layers().to_vec()));
    if to.may_lose {
        map.accepted_losses.clone_from(&losses);
    }
    map.bench.save_as(&to.path, map.accepted_losses == losses).map_err(|error| {
        if error.kind() == ErrorKind::Lossy {
            let text = format!("{}. A .ron file beside it would lose nothing.", capitalised(error.message()));
            Question::new("This format would lose something", text)
                .answer("Save as .ron", save_to(to.path.with_extension(Format::Ron.extension()).into()))
                .answer("Save without them", save_to(Destination { may_lose: true, ..to }))
        } else {
            let text = format!("{error}\n\nThe file is as it was, and the map is still open.");
            Question::failure("The map was not saved", text).answer("Save elsewhere…", elsewhere)
        }
    })
}

pub(super) fn ask_to_replace(
    to: Destination,
    request: impl Fn(Destination) -> FileRequest,
) -> Question<FileRequest> {
    Question::new("Replace the file?", format!("{} already exists.", to.path.display()))
        .answer("Replace", request(Destination { may_replace: true, ..to }))
}
