//! Turning placed rooms into tiles.

use formats::{Map, Pos, Tile, Transform};
use rand_chacha::ChaCha8Rng;

use super::locks::unused_id;
use super::mission::Part;
use super::placement::Placement;
use super::prefab::Stance;
use super::room::{Form, Room};
use super::{carve, cover};

/// `parts` has one for each room.
pub(super) fn rooms_and_links(map: &mut Map, placed: &Placement, parts: &[Part], rng: &mut ChaCha8Rng) {
    for room in &placed.rooms {
        match &room.form {
            Form::Dug(outline) => carve::floor(map, outline.moved(room.offset), rng),
            Form::Prefab(_, stance) => lay(map, stance, room.offset, rng),
        }
    }
    for join in &placed.joins {
        carve::way(map, join.link, rng);
    }
    for (room, part) in placed.rooms.iter().zip(parts) {
        match &room.form {
            Form::Dug(outline) => {
                let outline = outline.moved(room.offset);
                match part {
                    Part::Start => map.set(outline.center, Tile::Spawn),
                    Part::Boss => map.set(outline.center, Tile::Boss),
                    Part::Trunk | Part::Detour | Part::DeadEnd => {}
                }
                cover::furnish(map, outline, rng);
            }
            // A corridor is dug from the doorstep, where a marker may have stood.
            Form::Prefab(_, stance) => {
                let steps = stance.doorways.iter().flat_map(|doorway| doorway.row(0).positions());
                for step in steps.filter(|&step| stance.piece.tile(step).is_walkable()) {
                    map.set(step + room.offset, stance.piece.tile(step));
                }
            }
        }
    }
    for area in placed.rooms.iter().map(Room::bounds).chain(placed.joins.iter().map(|it| it.link.footprint()))
    {
        carve::wall_in(map, area);
    }
}

fn lay(map: &mut Map, stance: &Stance, corner: Pos, rng: &mut ChaCha8Rng) {
    let piece = &stance.piece;
    for pos in piece.bounds().positions().filter(|&pos| piece.tile(pos) != Tile::Void) {
        map.set(pos + corner, piece.tile(pos));
    }
    map.lay_art(piece, corner);
    let mut details = piece.details().clone().transformed(Transform::shift(corner));
    details.rename_objects(|| unused_id(map.details(), rng));
    map.details_mut().add_placed(details);
}
