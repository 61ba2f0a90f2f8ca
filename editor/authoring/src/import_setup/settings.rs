//! The settings under which a level of another game shows its own problems, and none of ours.

use formats::{Error, Map, Tile};
use level::grid::Mask;
use level::kit::Kit;
use level::layout::{Layout, RoomKind};

use crate::import::{ArtWanted, Source};
use crate::mapping::{Mapping, Meaning};

/// The first of a file's maps stand for the rest.
const MAX_MAPS_TRIED: usize = 64;

type Test<'a> = &'a dyn Fn(&Map, &Layout) -> bool;

/// Each setting is judged on the maps that those before it give.
pub(super) fn choose_settings(source: &Source, mapping: &mut Mapping) -> Result<(), Error> {
    let selections = source.select(None)?;
    let in_any = |mapping: &Mapping, holds: Test| {
        for selection in selections.iter().take(MAX_MAPS_TRIED) {
            let (map, ..) = source.map(selection, mapping, &ArtWanted::No)?;
            if holds(&map, &Layout::of(&map)) {
                return Ok::<_, Error>(true);
            }
        }
        Ok(false)
    };
    let leaks = |_: &Map, layout: &Layout| !layout.leaks().is_empty();
    mapping.has_only_placed_enemies = true;
    mapping.walls_the_edge =
        in_any(mapping, &|map, layout| leaks(map, layout) || !layout.margin_floor().is_empty())?;
    mapping.adds_a_spawn = in_any(mapping, &|_, layout| layout.spawn().is_none())?;
    // Where the floor simply ends, the game that it was made for has no way to walk on.
    if in_any(mapping, &leaks)?
        && let Some(first) = mapping.layers.first_mut().filter(|first| first.empty == Meaning::Nothing)
    {
        first.empty = Meaning::Tile(Tile::Wall);
    }
    mapping.clears_the_outside =
        in_any(mapping, &|_, layout| layout.rooms().any(|(id, _)| !layout.is_reachable(id)))?;
    mapping.adds_doors = in_any(mapping, &|map, layout| {
        let has_fights = !Mask::of(map, |tile| tile == Tile::Boss).is_empty() || has_kind(map, "enemy");
        has_fights && layout.doors().len() == 0
    })?;

    let kit = Kit::built_in();
    let needs: [(&[&str], Test); 3] = [
        (&["no-boss"], &|map, layout| layout.boss().is_none() && !has_kind(map, "exit")),
        (&["empty-chamber", "late-wake"], &|_, layout| {
            layout.rooms().any(|(_, it)| it.kind() == RoomKind::Chamber)
        }),
        (&["unknown-object"], &|map, _| {
            map.details().objects.values().any(|object| {
                kit.kinds()
                    .of(object)
                    .is_none_or(|kind| object.fields.keys().any(|name| kind.field(name).is_none()))
            })
        }),
    ];
    for (rules, is_needed) in needs {
        if in_any(mapping, is_needed)? {
            mapping.allow.extend(rules.iter().map(|&rule| rule.to_owned()));
        }
    }
    Ok(())
}

fn has_kind(map: &Map, kind: &str) -> bool {
    map.details().objects.values().any(|object| object.kind == kind)
}
