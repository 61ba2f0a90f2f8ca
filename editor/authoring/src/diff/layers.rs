//! Which art layers were added, removed, rearranged or painted.

use formats::{ArtGrid, ArtLayer, Map, Pos, Rect, Transform};

use crate::words::counted;

#[derive(Clone, Debug)]
pub struct LayerChange {
    /// `added`, `removed` or `changed`.
    pub kind: &'static str,
    pub name: String,
    pub message: String,
    /// How many cells differ.
    pub count: usize,
    /// Around those cells, in the new map's coordinates.
    pub area: Rect,
    /// Before and after, in the new map's coordinates.
    cells: [ArtGrid; 2],
}

impl LayerChange {
    /// The cells that differ within `area`.
    pub fn places_in(&self, area: Rect) -> impl Iterator<Item = Pos> {
        self.cells[0].differences_in(&self.cells[1], area.intersection(self.area)).map(|(pos, _)| pos)
    }

    /// None if nothing differs. `remarks` are about all but its cells.
    fn of(
        kind: &'static str,
        name: &str,
        cells: [ArtGrid; 2],
        mut remarks: Vec<String>,
        map: &Map,
    ) -> Option<LayerChange> {
        let (mut area, mut tally) = (Rect::default(), [0; 3]);
        for (pos, [old, new]) in cells[0].differences(&cells[1]) {
            area = area.union(Rect::new(pos, 1, 1));
            tally[if old.is_none() {
                0
            } else if new.is_some() {
                1
            } else {
                2
            }] += 1;
        }
        let count = tally.iter().sum();
        if count > 0 {
            let deeds =
                tally.into_iter().zip(["painted", "repainted", "erased"]).filter(|&(cells, _)| cells > 0);
            let deeds: Vec<_> =
                deeds.map(|(cells, deed)| format!("{} {deed}", counted(cells, "cell"))).collect();
            let [first, last] = [area.min, area.max - Pos::new(1, 1)].map(|pos| map.place(pos));
            let place = if count == 1 { format!("at {first}") } else { format!("from {first} to {last}") };
            remarks.push(format!("{}, {place}", deeds.join(", ")));
        }
        let message = format!("layer {name:?}: {}", remarks.join("; "));
        (!remarks.is_empty()).then(|| LayerChange {
            kind,
            name: name.to_owned(),
            message,
            count,
            area,
            cells,
        })
    }
}

/// From the bottom layer up, and then those that were removed.
pub(super) fn changes(before: &Map, after: &Map, shift: Pos) -> Vec<LayerChange> {
    let moved = |layer: &ArtLayer| layer.with_cells(layer.cells.transformed(Transform::shift(shift)));
    let old_layers: Vec<_> = before.layers().iter().map(moved).collect();
    let forerunners = ArtLayer::forerunners(&old_layers, after.layers());
    let mut changes = Vec::new();
    for (index, (new, &forerunner)) in after.layers().iter().zip(&forerunners).enumerate() {
        let (kind, old_cells, remarks) = match forerunner {
            None => ("added", ArtGrid::default(), vec!["added".to_owned()]),
            Some(old) => {
                let mut remarks = heading_changes(&old_layers[old], new);
                let overtaken = forerunners[..index].iter().rposition(|&below| below > Some(old));
                remarks.extend(overtaken.map(|below| format!("now above {:?}", after.layers()[below].name)));
                ("changed", old_layers[old].cells.clone(), remarks)
            }
        };
        changes.extend(LayerChange::of(kind, &new.name, [old_cells, new.cells.clone()], remarks, after));
    }
    for (_, old) in old_layers.iter().enumerate().filter(|&(index, _)| !forerunners.contains(&Some(index))) {
        let cells = [old.cells.clone(), ArtGrid::default()];
        changes.extend(LayerChange::of("removed", &old.name, cells, vec!["removed".to_owned()], after));
    }
    changes
}

fn heading_changes(old: &ArtLayer, new: &ArtLayer) -> Vec<String> {
    let switched =
        |was: bool, is: bool, words: [&str; 2]| (was != is).then(|| words[usize::from(is)].to_owned());
    let remarks = [
        (old.name != new.name).then(|| format!("was {:?}", old.name)),
        switched(old.is_hidden, new.is_hidden, ["shown", "hidden"]),
        switched(old.is_locked, new.is_locked, ["unlocked", "locked"]),
    ];
    remarks.into_iter().flatten().collect()
}
