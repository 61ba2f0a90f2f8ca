//! A map's rooms and doors, as an export lists them.

use std::path::Path;

use formats::export::{ExportContext, Survey, SurveyedDoor, SurveyedRoom};
use formats::{Format, Map};
use level::layout::{Layout, RoomId};

/// Noise has millions, which would bury the rest of the file.
pub(super) const MOST_ROOMS_AND_DOORS: usize = 20_000;

/// Whether an export of this map says more than its tiles.
pub(super) fn is_whole(map: &Map, format: Format) -> bool {
    match format {
        Format::Ldtk | Format::Json => true,
        Format::Tmx | Format::Tmj => !map.contents().is_empty(),
        _ => false,
    }
}

/// None if there are too many.
pub(super) fn survey(map: &Map) -> Option<Survey> {
    let layout = Layout::of(map);
    if layout.rooms().len() + layout.doors().len() > MOST_ROOMS_AND_DOORS {
        return None;
    }
    let (neighbours, numbers) =
        (layout.neighbours(), |rooms: &[RoomId]| rooms.iter().map(|it| it.0).collect());
    let rooms = layout.rooms().map(|(id, room)| SurveyedRoom {
        kind: room.kind().name(),
        bounds: room.bounds(),
        area: room.area(),
        anchor: layout.details(id).map_or_else(|| layout.central_tile(id), |(at, _)| at),
        neighbours: numbers(&neighbours.of_room(id)),
    });
    let doors = layout.doors().map(|door| SurveyedDoor {
        bounds: door.bounds(),
        tiles: door.tiles().collect(),
        rooms: numbers(door.rooms()),
    });
    let objects = map.details().objects.iter();
    let in_rooms = objects.filter_map(|(id, object)| Some((id.clone(), layout.room_at(object.at)?.0)));
    Some(Survey { rooms: rooms.collect(), doors: doors.collect(), rooms_of_objects: in_rooms.collect() })
}

pub(super) fn title_of(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}

/// For saving over a file that itself knows the map's tilesets and kinds.
pub(crate) fn context_without_kit(map: &Map, format: Format) -> ExportContext {
    let survey = is_whole(map, format).then(|| survey(map)).flatten();
    ExportContext { survey: survey.unwrap_or_default(), ..ExportContext::default() }
}
