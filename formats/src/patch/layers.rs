//! The part of a patch that changes art layers. It holds only the layers and the cells that differ.

use super::details::Stale;
use crate::art::{ArtGrid, ArtLayer, TileCodes};
use crate::geometry::{Pos, Rect};
use crate::transform::Transform;

/// Cells in one column of a block that all change from one tile to another.
#[derive(Clone, Copy, Debug, PartialEq)]
struct CellRun {
    x: u8,
    top: u8,
    bottom: u8,
    before: u32,
    after: u32,
}

#[derive(Clone, Debug, PartialEq)]
struct BlockChange {
    /// On the changed map. Cells that leave its frame are outside it, and change to empty.
    corner: Pos,
    codes: TileCodes,
    runs: Vec<CellRun>,
}

impl BlockChange {
    fn between(before: &ArtGrid, after: &ArtGrid, block: Rect) -> BlockChange {
        let (mut codes, mut runs) = (TileCodes::default(), Vec::<CellRun>::new());
        for (pos, tiles) in before.differences_in(after, block) {
            let [before, after] = tiles.map(|tile| codes.encode(tile));
            let (x, y) = ((pos.x - block.min.x) as u8, (pos.y - block.min.y) as u8);
            match runs.last_mut() {
                Some(run) if (run.x, run.bottom, run.before, run.after) == (x, y, before, after) => {
                    run.bottom += 1
                }
                _ => runs.push(CellRun { x, top: y, bottom: y + 1, before, after }),
            }
        }
        runs.shrink_to_fit();
        BlockChange { corner: block.min, codes, runs }
    }

    fn inverse(&self, shift: Pos) -> BlockChange {
        let runs = self.runs.iter().map(|&run| CellRun { before: run.after, after: run.before, ..run });
        BlockChange { corner: self.corner - shift, codes: self.codes.clone(), runs: runs.collect() }
    }

    fn apply(&self, cells: &mut ArtGrid) -> Result<(), Stale> {
        for run in &self.runs {
            let top = self.corner + Pos::new(run.x.into(), run.top.into());
            let area = Rect::new(top, 1, (run.bottom - run.top).into());
            if area.positions().any(|pos| cells.get(pos) != self.codes.decode(run.before)) {
                return Err(Stale);
            }
            match self.codes.decode(run.after) {
                Some(tile) => cells.paint(area, |_| Some(tile)),
                None => cells.clear(area),
            }
        }
        Ok(())
    }
}

/// A layer's place among the others, and the layer without its cells.
type Heading = (usize, ArtLayer);

#[derive(Clone, Debug, PartialEq)]
struct LayerChange {
    before: Option<Heading>,
    after: Option<Heading>,
    blocks: Vec<BlockChange>,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct LayersPatch(Vec<LayerChange>);

fn shifted(layers: &[ArtLayer], shift: Pos) -> Vec<ArtLayer> {
    layers.iter().map(|layer| layer.with_cells(layer.cells.transformed(Transform::shift(shift)))).collect()
}

impl LayersPatch {
    /// What differs, apart from every cell having moved by `shift`.
    pub(super) fn between(before: &[ArtLayer], after: &[ArtLayer], shift: Pos) -> LayersPatch {
        let before = &shifted(before, shift);
        let forerunners = ArtLayer::forerunners(before, after);
        let removed = (0..before.len()).filter(|&old| !forerunners.contains(&Some(old)));
        let kept = forerunners.iter().enumerate().map(|(new, &old)| (old, Some(new)));
        let change = |(old, new): (Option<usize>, Option<usize>)| {
            let sides = [old.map(|index| (index, &before[index])), new.map(|index| (index, &after[index]))];
            let [old, new] = sides.map(|side| side.map(|(_, layer)| layer.cells.clone()).unwrap_or_default());
            let blocks =
                old.differing_blocks(&new).into_iter().map(|block| BlockChange::between(&old, &new, block));
            let [before, after] =
                sides.map(|side| side.map(|(index, layer)| (index, layer.with_cells(ArtGrid::default()))));
            LayerChange { before, after, blocks: blocks.collect() }
        };
        let changes = kept.chain(removed.map(|old| (Some(old), None))).map(change);
        LayersPatch(
            changes.filter(|change| change.before != change.after || !change.blocks.is_empty()).collect(),
        )
    }

    pub(super) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The patch that undoes this one, on a map whose contents have moved back by `shift`.
    pub(super) fn inverse(&self, shift: Pos) -> LayersPatch {
        let inverse = |change: &LayerChange| LayerChange {
            before: change.after.clone(),
            after: change.before.clone(),
            blocks: change.blocks.iter().map(|block| block.inverse(shift)).collect(),
        };
        LayersPatch(self.0.iter().map(inverse).collect())
    }

    /// What the layers become on a map whose contents move by `shift`. They are not yet cut to its frame.
    pub(super) fn applied_to(&self, layers: &[ArtLayer], shift: Pos) -> Result<Vec<ArtLayer>, Stale> {
        let mut untouched: Vec<_> = shifted(layers, shift).into_iter().map(Some).collect();
        let mut changed = Vec::new();
        for change in &self.0 {
            let mut cells = ArtGrid::default();
            if let Some((index, heading)) = &change.before {
                let mut layer = untouched.get_mut(*index).and_then(Option::take).ok_or(Stale)?;
                cells = std::mem::take(&mut layer.cells);
                if layer != *heading {
                    return Err(Stale);
                }
            }
            change.blocks.iter().try_for_each(|block| block.apply(&mut cells))?;
            match &change.after {
                Some((index, heading)) => changed.push((*index, heading.with_cells(cells))),
                None if cells.is_empty() => {}
                None => return Err(Stale),
            }
        }
        let mut layers: Vec<_> = untouched.into_iter().flatten().collect();
        changed.sort_by_key(|&(index, _)| index);
        let others = layers.iter().map(|layer| &layer.name).collect::<Vec<_>>();
        if changed.iter().any(|(_, layer)| others.contains(&&layer.name)) {
            return Err(Stale);
        }
        for (index, layer) in changed {
            layers.insert(index.min(layers.len()), layer);
        }
        Ok(layers)
    }

    /// The bytes that it holds outside itself.
    pub(super) fn memory(&self) -> usize {
        let of_block =
            |block: &BlockChange| size_of_val(block) + block.codes.memory() + size_of_val(&*block.runs);
        let of_layer = |change: &LayerChange| {
            let names = change.before.iter().chain(&change.after).map(|(_, layer)| layer.name.len());
            size_of_val(change) + names.chain(change.blocks.iter().map(of_block)).sum::<usize>()
        };
        self.0.iter().map(of_layer).sum()
    }
}
