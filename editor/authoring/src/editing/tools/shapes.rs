//! The shapes that tools draw. Every line and ring is joined by its sides, so no wall has a diagonal gap.

use formats::{Pos, Rect, Transform};

use crate::editing::area::Area;

/// The tiles from `from` to `to`, each sharing a side with the one before.
fn line(from: Pos, to: Pos) -> impl Iterator<Item = Pos> {
    let way = to - from;
    std::iter::successors(Some(from), move |&pos| {
        let gone = pos - from;
        let ahead = |gone: i32, other: i32| (2 * i64::from(gone.abs()) + 1) * i64::from(other.abs());
        let sideways = ahead(gone.x, way.y) < ahead(gone.y, way.x);
        (pos != to)
            .then(|| pos + if sideways { Pos::new(way.x.signum(), 0) } else { Pos::new(0, way.y.signum()) })
    })
}

/// A brush's tiles round (0, 0).
pub(super) fn nib(size: i32, round: bool) -> Area {
    let frame = Rect::new(-Pos::new((size - 1) / 2, (size - 1) / 2), size, size);
    if round { ellipse(frame) } else { frame.into() }
}

pub(super) fn stroke(from: Pos, to: Pos, nib: &Area) -> Area {
    let dab = |pos: Pos| nib.strips().iter().map(move |strip| Rect::new(strip.min + pos, 1, strip.height()));
    line(from, to).flat_map(dab).collect()
}

/// A stroke of whole blocks, from a grid of them that has a corner at `corner`.
pub(super) fn block_stroke(from: Pos, to: Pos, size: Pos, corner: Pos) -> Area {
    let block_of =
        |pos: Pos| Pos::new((pos.x - corner.x).div_euclid(size.x), (pos.y - corner.y).div_euclid(size.y));
    let tiles_of =
        |block: Pos| Rect::new(corner + Pos::new(block.x * size.x, block.y * size.y), size.x, size.y);
    line(block_of(from), block_of(to)).map(tiles_of).collect()
}

/// A stroke that swells and narrows like a cave. Its edge depends only on where it is drawn.
pub(super) fn rough_stroke(from: Pos, to: Pos, size: i32) -> Area {
    let dab = |pos: Pos| {
        let (x, y) = (pos.x as f32, pos.y as f32);
        let wave = |phase: f32| {
            ((x * 0.47 + y * 0.21 + phase).sin() + (y * 0.53 - x * 0.17 + 2.0 * phase).sin()) / 2.0
        };
        let reach = |phase: f32| (size as f32 / 2.0 * (0.9 + 0.45 * wave(phase))) as i32;
        let frame =
            Rect::spanning(pos - Pos::new(reach(0.0), reach(1.3)), pos + Pos::new(reach(2.9), reach(4.4)));
        ellipse(frame).union(&Rect::new(pos, 1, 1).into()).strips().to_vec()
    };
    line(from, to).flat_map(dab).collect()
}

pub(super) fn ellipse(frame: Rect) -> Area {
    let (width, height) = (f64::from(frame.width()), f64::from(frame.height()));
    let column = |x: i32| {
        let across = (f64::from(x) + 0.5) / width * 2.0 - 1.0;
        let inset = (height / 2.0 * (1.0 - (1.0 - across * across).sqrt()) + 0.15).round() as i32;
        let inset = inset.min((frame.height() - 1) / 2);
        Rect::new(frame.min + Pos::new(x, inset), 1, frame.height() - 2 * inset)
    };
    (0..frame.width()).map(column).collect()
}

/// The square from `start` that reaches `end`.
pub(super) fn square(start: Pos, end: Pos) -> Rect {
    let way = end - start;
    let side = way.x.abs().max(way.y.abs());
    let towards = |part: i32| if part < 0 { -side } else { side };
    Rect::spanning(start, start + Pos::new(towards(way.x), towards(way.y)))
}

/// `end`, moved to the nearest of the eight directions from `start`.
pub(super) fn snapped(start: Pos, end: Pos) -> Pos {
    let way = end - start;
    let length = way.x.abs().max(way.y.abs());
    let part = |part: i32| if 2 * part.abs() > length { length * part.signum() } else { 0 };
    start + Pos::new(part(way.x), part(way.y))
}

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Mirror {
    /// A tile's place plus its image's, which is whole even when the mirror stands between two tiles.
    pub(crate) sum: Pos,
    pub(crate) left_right: bool,
    pub(crate) up_down: bool,
}

impl Mirror {
    /// For the original and each image, whether it is flipped left to right and upside down.
    pub(super) fn flips(self) -> impl DoubleEndedIterator<Item = (bool, bool)> {
        let all = [(false, false), (true, false), (false, true), (true, true)];
        all.into_iter()
            .filter(move |&(left_right, up_down)| left_right <= self.left_right && up_down <= self.up_down)
    }

    fn point(self, pos: Pos, left_right: bool, up_down: bool) -> Pos {
        let image = self.sum - pos;
        Pos::new(if left_right { image.x } else { pos.x }, if up_down { image.y } else { pos.y })
    }

    pub(super) fn rect(self, rect: Rect, left_right: bool, up_down: bool) -> Rect {
        let [a, b] = [rect.min, rect.max - Pos::new(1, 1)].map(|pos| self.point(pos, left_right, up_down));
        Rect::spanning(a, b)
    }

    /// For the original and each image, the flip that leads from it to the original and back. The original is last.
    pub(super) fn transforms(self) -> impl Iterator<Item = Transform> {
        self.flips().rev().map(move |(left_right, up_down)| {
            let turns = [(left_right, Transform::FLIP_LEFT_RIGHT), (up_down, Transform::FLIP_UP_DOWN)];
            let turn = turns
                .into_iter()
                .filter(|turn| turn.0)
                .fold(Transform::IDENTITY, |all, turn| all.then(turn.1));
            turn.then(Transform::shift(self.point(Pos::ZERO, left_right, up_down) - turn.pos(Pos::ZERO)))
        })
    }

    pub(crate) fn points(self, pos: Pos) -> Vec<Pos> {
        self.flips().map(|(left_right, up_down)| self.point(pos, left_right, up_down)).collect()
    }

    pub(super) fn area(self, area: Area) -> Area {
        let image = |(left_right, up_down)| {
            area.strips().iter().map(move |&strip| self.rect(strip, left_right, up_down))
        };
        self.flips().flat_map(image).collect()
    }
}
