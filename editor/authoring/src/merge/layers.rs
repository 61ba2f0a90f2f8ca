//! Merging art layers: which there are, their names and order, and their cells one by one.

use formats::{ArtGrid, ArtLayer, FilePos, Map, Pos, Rect};

use super::arbiter::Arbiter;
use super::versions::{Conflict, Side, Versions, three_way};
use crate::diff::wording::or_none;
use crate::words::counted;

/// What makes a layer the same one in every version, however it was renamed.
#[derive(Clone, Copy, PartialEq)]
enum Identity<'a> {
    InBase(usize),
    Added(&'a str),
}

/// The layers of versions that are all in one frame.
pub(super) fn merged(
    versions: &Versions<Map>,
    arbiter: &mut Arbiter,
) -> (Vec<ArtLayer>, Vec<ContestedCells>) {
    let base = versions.bases.first().map_or(&[][..], Map::layers);
    let identities = versions.map(|map| identities_in(map.layers(), base));
    let (mut layers, mut contested) = (Vec::<ArtLayer>::new(), Vec::new());
    for identity in merged_order(&identities, arbiter) {
        let sides =
            identities.map(|all| all.iter().find(|(other, _)| *other == identity).map(|&(_, layer)| layer));
        let Some(mut layer) = merged_layer(&sides, arbiter, &mut contested) else { continue };
        // The sides may have given one name to different layers.
        if layers.iter().any(|other| other.name == layer.name) {
            layer.name = ArtLayer::free_name(&layer.name, &layers);
        }
        layers.push(layer);
    }
    (layers, contested)
}

type Identified<'a> = Vec<(Identity<'a>, &'a ArtLayer)>;

fn identities_in<'a>(layers: &'a [ArtLayer], base: &[ArtLayer]) -> Identified<'a> {
    let identified = |(old, layer): (Option<usize>, &'a ArtLayer)| {
        (old.map_or(Identity::Added(&layer.name), Identity::InBase), layer)
    };
    ArtLayer::forerunners(base, layers).into_iter().zip(layers).map(identified).collect()
}

/// The order of the side that changed it. A layer that only the other has goes above the one that it was above.
fn merged_order<'a>(versions: &Versions<Identified<'a>>, arbiter: &mut Arbiter) -> Vec<Identity<'a>> {
    let orders = versions.map(|layers| layers.iter().map(|&(identity, _)| identity).collect::<Vec<_>>());
    let is_shared = |identity: &Identity| orders.iter().all(|order| order.contains(identity));
    let shared = orders.map(|order| order.iter().copied().filter(is_shared).collect::<Vec<_>>());
    let (chosen, is_conflict) = shared.merged(arbiter.winner);
    if is_conflict {
        let message = "the order of the art layers: both sides changed it".to_owned();
        arbiter.conflicts.push(Conflict { area: None, message });
    }
    let (mut order, other) =
        if chosen == shared.ours { (orders.ours, orders.theirs) } else { (orders.theirs, orders.ours) };
    let mut next = 0;
    for identity in other {
        match order.iter().position(|&known| known == identity) {
            Some(index) => next = index + 1,
            None => {
                order.insert(next, identity);
                next += 1;
            }
        }
    }
    order
}

fn merged_layer(
    sides: &Versions<Option<&ArtLayer>>,
    arbiter: &mut Arbiter,
    contested: &mut Vec<ContestedCells>,
) -> Option<ArtLayer> {
    let (Some(ours), Some(theirs)) = (sides.ours, sides.theirs) else {
        let what = format!("the art layer {:?}", sides.ours.or(sides.theirs)?.name);
        return arbiter.choose(&what, None, sides.clone(), |_| "changed it".to_owned()).cloned();
    };
    let names = sides.map(|side| side.map(|layer| layer.name.as_str()));
    let name = arbiter.choose("an art layer's name", None, names, |name| format!("{name:?}"))?;
    let mut layer = ArtLayer::new(name);
    let flag = |of: fn(&ArtLayer) -> bool| sides.map(|side| side.is_some_and(of)).merged(arbiter.winner).0;
    (layer.is_hidden, layer.is_locked) = (flag(|layer| layer.is_hidden), flag(|layer| layer.is_locked));
    let bases =
        sides.bases.iter().map(|base| base.map(|layer| layer.cells.clone()).unwrap_or_default()).collect();
    let grids = Versions { bases, ours: ours.cells.clone(), theirs: theirs.cells.clone() };
    layer.cells = merged_cells(name, &grids, arbiter.winner, contested);
    Some(layer)
}

fn merged_cells(
    name: &str,
    grids: &Versions<ArtGrid>,
    winner: Side,
    contested: &mut Vec<ContestedCells>,
) -> ArtGrid {
    let (mut cells, mut found) = (grids.ours.clone(), None);
    for (pos, [ours, theirs]) in grids.ours.differences(&grids.theirs) {
        let (tile, is_conflict) =
            three_way(grids.bases.iter().map(|base| base.get(pos)), ours, theirs, winner);
        cells.set(pos, tile);
        if is_conflict {
            let all = found.get_or_insert_with(|| ContestedCells {
                layer: name.to_owned(),
                first: pos,
                sides: format!("ours has {}, theirs has {}", or_none(ours), or_none(theirs)),
                area: Rect::default(),
                count: 0,
            });
            (all.area, all.count) = (all.area.union(Rect::new(pos, 1, 1)), all.count + 1);
        }
    }
    contested.extend(found);
    cells
}

/// The cells of one layer that the sides painted differently. They are worded once the merged map's frame is known.
pub(super) struct ContestedCells {
    layer: String,
    first: Pos,
    sides: String,
    area: Rect,
    count: usize,
}

impl ContestedCells {
    /// The merged map begins at `corner` of the versions' frame, which its file calls `file_origin`.
    pub(super) fn conflict(self, corner: Pos, file_origin: FilePos) -> Conflict {
        let ContestedCells { layer, first, sides, area, count } = self;
        let [first, from, to] =
            [first, area.min, area.max - Pos::new(1, 1)].map(|pos| file_origin + (pos - corner));
        let message = match count {
            1 => format!("the cell of the art layer {layer:?} at {first}: {sides}"),
            _ => format!(
                "{} of the art layer {layer:?} from {from} to {to}: at {first} {sides}",
                counted(count, "cell")
            ),
        };
        Conflict { area: Some(area.shifted(-corner)), message }
    }
}
