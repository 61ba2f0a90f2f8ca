//! The tiles that an object of a scene stands on and covers.

use formats::scene::{SceneLayer, SceneObject, Shape, Tool};
use formats::{Error, Pos};
use glam::DVec2;

use super::effort::Effort;
use super::frame::{PlacedLevel, middles_between, tile_at, tile_count};

pub(super) struct PlacedObject<'a> {
    pub(super) object: &'a SceneObject,
    pub(super) layer: &'a SceneLayer,
    pub(super) level: &'a PlacedLevel<'a>,
}

impl PlacedObject<'_> {
    /// A pixel of the object before it is turned, as a point of the map.
    fn on_map(&self, pixel: DVec2) -> DVec2 {
        let pivot = DVec2::from(self.object.pivot);
        let turned = DVec2::from_angle(self.object.rotation.to_radians()).rotate(pixel - pivot) + pivot;
        self.level.point(self.layer, turned.into()).into()
    }

    /// LDtk gives an entity the cell of its pivot. A tall picture in Tiled stands on its feet.
    pub(super) fn tile(&self, tool: Tool) -> Pos {
        let SceneObject { corner, size, pivot, .. } = self.object;
        let [corner, size, pivot] = [corner, size, pivot].map(|&it| DVec2::from(it));
        let cell = DVec2::from(self.layer.cell.map(f64::from));
        let pixel = match (tool, &self.object.shape) {
            (Tool::Ldtk, _) => pivot + (0.5 - (pivot - corner) / size.max(DVec2::ONE)) * cell,
            (_, Shape::Polygon(corners)) if !corners.is_empty() => {
                pivot + corners.iter().map(|&it| DVec2::from(it)).sum::<DVec2>() / corners.len() as f64
            }
            _ if self.object.tile.is_some() => {
                corner + DVec2::new(size.x / 2.0, size.y - size.y.min(cell.y) / 2.0)
            }
            _ => corner + size / 2.0,
        };
        tile_at(self.on_map(pixel).into())
    }

    /// The tiles of its level whose middles are inside it, or if it is too small for that, its own tile.
    pub(super) fn covered(&self, tool: Tool, effort: &mut Effort) -> Result<Vec<Pos>, Error> {
        let outline: Vec<DVec2> = self.outline().into_iter().map(|pixel| self.on_map(pixel)).collect();
        let bound =
            |pick: fn(DVec2, DVec2) -> DVec2| outline.iter().copied().reduce(pick).unwrap_or_default();
        let area = middles_between(bound(DVec2::min).into(), bound(DVec2::max).into());
        let area = area.intersection(self.level.area);
        effort.spend(tile_count(area).saturating_mul(outline.len() as u64))?;
        let middle = |pos: &Pos| DVec2::new(pos.x.into(), pos.y.into()) + 0.5;
        let covered: Vec<Pos> = area.positions().filter(|pos| is_inside(middle(pos), &outline)).collect();
        let own = Some(self.tile(tool)).filter(|&pos| self.level.area.contains(pos));
        Ok(if covered.is_empty() { own.into_iter().collect() } else { covered })
    }

    fn outline(&self) -> Vec<DVec2> {
        const ELLIPSE_CORNERS: u32 = 24;
        let (corner, size) = (DVec2::from(self.object.corner), DVec2::from(self.object.size));
        match &self.object.shape {
            Shape::Box => [DVec2::ZERO, DVec2::X, DVec2::ONE, DVec2::Y].map(|it| corner + it * size).to_vec(),
            Shape::Ellipse => {
                let angles = (0..ELLIPSE_CORNERS).map(|it| std::f64::consts::TAU * f64::from(it));
                let rim = angles.map(|angle| DVec2::from_angle(angle / f64::from(ELLIPSE_CORNERS)));
                rim.map(|direction| corner + (direction + 1.0) * size / 2.0).collect()
            }
            Shape::Polygon(corners) => {
                corners.iter().map(|&it| DVec2::from(it) + DVec2::from(self.object.pivot)).collect()
            }
            Shape::Mark => Vec::new(),
        }
    }
}

/// A line from a point inside to the right crosses the outline an odd number of times.
fn is_inside(point: DVec2, outline: &[DVec2]) -> bool {
    let sides = outline.iter().zip(outline.iter().cycle().skip(1));
    let crossed = sides.filter(|&(&from, &to)| {
        (from.y > point.y) != (to.y > point.y)
            && point.x < from.lerp(to, (point.y - from.y) / (to.y - from.y)).x
    });
    crossed.count() % 2 == 1
}
