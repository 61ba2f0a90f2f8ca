//! The progression as a diagram: a box for the ground between barriers, with the keys and levers that lie in it,
//! and a line for each lock, gate, one-way door and teleporter. It is a tree that grows to the right from the
//! start, so no lines cross: a second way to a place ends in that place's name. A tile of the drawing is one point.

use std::cmp::Reverse;
use std::collections::VecDeque;

use art::{Color, own_icon, thing_cells};
use formats::{Pos, Rect};
use glam::Vec2;
use level::Level;
use level::grid::offset_of;
use level::proof::{Need, Passage, Progression, Zone};
use level::things::{Behaviour, ThingFlags, ThingIndex};

use super::progression::{last_stage, need_label, stage_color, stage_name};
use crate::drawing::colors::{CLEAR, HIGHLIGHT, INK, SHADE, faded, mix};
use crate::drawing::{Anchor, Drawing, Label, Shape, Size, Stroke, TextLine, arrow};
use crate::words::room_name;

const BOX: Pos = Pos::new(132, 54);
/// The height of a name that stands for a box elsewhere.
const MENTION_HEIGHT: i32 = 26;
const GAP: Pos = Pos::new(76, 8);
const MARGIN: i32 = 10;
const ICON: f32 = 16.0;
const MAX_OPENERS: usize = 6;
const MAX_TITLE_CHARS: usize = 19;
const MAX_BOXES: usize = 400;

pub struct KeyGraph {
    pub drawing: Drawing,
    /// All that is drawn lies between (0, 0) and this.
    pub size: Pos,
    /// Each box, and the part of the map that it stands for.
    pub boxes: Vec<(Rect, Rect)>,
}

/// A passage as the tree takes it, and the zone at its far end.
#[derive(Clone, Copy)]
struct Branch<'a> {
    passage: &'a Passage,
    zone: usize,
    /// Whether the zone has its box on another branch.
    is_mention: bool,
}

impl KeyGraph {
    pub fn of(level: &Level, progression: &Progression) -> KeyGraph {
        let mut graph = KeyGraph { drawing: Drawing::default(), size: Pos::ZERO, boxes: Vec::new() };
        let Some(start) = progression.zones.iter().position(|zone| zone.has_start) else { return graph };
        let (branches, last) = (branches(progression, start), last_stage(progression));
        let first = Rect::new(Pos::new(MARGIN, MARGIN), BOX.x, BOX.y);
        graph.add_zone(level, &progression.zones[start], last, first);
        let onwards =
            |zone: usize, frame: Rect| branches[zone].iter().enumerate().rev().map(move |it| (frame, it));
        let mut stack: Vec<_> = onwards(start, first).collect();
        while let Some((parent, (place, branch))) = stack.pop().filter(|_| graph.boxes.len() < MAX_BOXES) {
            // The first branch shares its parent's row, and each other one begins under all that is drawn.
            let height = if branch.is_mention { MENTION_HEIGHT } else { BOX.y };
            let top =
                if place == 0 { parent.min.y + (BOX.y - height) / 2 } else { graph.size.y - MARGIN + GAP.y };
            let (frame, zone) = (
                Rect::new(Pos::new(parent.max.x + GAP.x, top), BOX.x, height),
                &progression.zones[branch.zone],
            );
            let need = progression.needs.get(&branch.passage.thing).copied();
            graph.add_passage(level, branch.passage, need, [parent, frame]);
            if branch.is_mention {
                let line = TextLine {
                    text: format!("to {}", title(level, zone)),
                    size: 11.0,
                    color: faded(INK, 0.75),
                };
                graph.drawing.labels.push(Label::new(middle(frame), vec![line]));
                graph.add_box(level, zone, frame, CLEAR, Stroke::new(1.0, faded(INK, 0.25)));
            } else {
                graph.add_zone(level, zone, last, frame);
                stack.extend(onwards(branch.zone, frame));
            }
        }
        graph
    }

    fn add_box(&mut self, level: &Level, zone: &Zone, frame: Rect, fill: Color, stroke: Stroke) {
        self.drawing.ground.push(Shape::Rectangle { tiles: frame.grown(-5), margin: 5.0, fill, stroke });
        let rooms = zone.rooms.iter().map(|&room| level.layout.room(room).bounds());
        self.boxes.push((frame, rooms.fold(Rect::new(zone.tile, 1, 1), Rect::union)));
        self.size = Pos::new(self.size.x.max(frame.max.x + MARGIN), self.size.y.max(frame.max.y + MARGIN));
    }

    fn add_zone(&mut self, level: &Level, zone: &Zone, last_stage: u32, frame: Rect) {
        let color = stage_color(zone.stage, last_stage);
        let stroke =
            if zone.has_goal { Stroke::new(2.0, INK) } else { Stroke::new(1.5, mix(color, INK, 0.25)) };
        self.add_box(level, zone, frame, mix(art::rgb(0x14121d), color, 0.3), stroke);
        let facts = [
            (zone.has_start, "start".to_owned()),
            (true, stage_name(zone.stage)),
            (zone.has_goal, "goal".to_owned()),
        ];
        let facts: Vec<_> = facts.into_iter().filter_map(|(is_so, fact)| is_so.then_some(fact)).collect();
        let lines = vec![
            TextLine { text: title(level, zone), size: 11.5, color: INK },
            TextLine { text: facts.join(" · "), size: 10.0, color: mix(color, INK, 0.6) },
        ];
        let shown = &zone.openers[..zone.openers.len().min(MAX_OPENERS)];
        let lift = if shown.is_empty() { 0.0 } else { ICON / 2.0 + 1.0 };
        self.drawing.labels.push(Label::new(middle(frame) - Vec2::Y * lift, lines));
        for (place, &opener) in shown.iter().enumerate() {
            let across = (place as f32 - (shown.len() - 1) as f32 / 2.0) * (ICON + 3.0);
            self.add_icon(level, opener, middle(frame) + Vec2::new(across, BOX.y as f32 / 2.0 - ICON * 0.7));
        }
    }

    fn add_passage(&mut self, level: &Level, passage: &Passage, need: Option<Need>, [from, to]: [Rect; 2]) {
        let stroke = if need == Some(Need::Needed) {
            Stroke::new(2.0, HIGHLIGHT)
        } else {
            Stroke::new(1.0, faded(INK, 0.7))
        };
        let (start, end) =
            (Vec2::new(from.max.x as f32, middle(from).y), Vec2::new(to.min.x as f32, middle(to).y));
        let (upper, lower) = (start + Vec2::X * 12.0, Vec2::new(start.x + 12.0, end.y));
        self.drawing.ground.extend([[start, upper], [upper, lower]].map(|ends| Shape::Line { ends, stroke }));
        if passage.is_one_way {
            self.drawing.ground.extend(arrow([lower, end], 0.0, stroke, 1.0));
        } else {
            self.drawing.ground.push(Shape::Line { ends: [lower, end], stroke });
        }
        let at = lower.midpoint(end) - Vec2::X * 2.0;
        let disc = Shape::Circle { center: at.into(), radius: Size::Points(ICON * 0.7), fill: SHADE, stroke };
        self.drawing.signs.push(disc);
        self.add_icon(level, passage.thing, at);
        let mark = need.filter(|&need| need == Need::Optional);
        self.drawing
            .labels
            .extend(mark.and_then(|need| need_label(need, Anchor { at, points_above: ICON + 2.0 })));
    }

    fn add_icon(&mut self, level: &Level, thing: ThingIndex, center: Vec2) {
        let things = level.layout.things();
        let cells = match &things[thing].behaviour {
            Behaviour::Lock { name } => own_icon(&level.kit, things, thing, false, 0.0)
                .unwrap_or_else(|| art::padlock_cells(things, name.as_deref())),
            _ => thing_cells(&level.kit, things, thing, ThingFlags::NONE),
        };
        let (center, side) = (center.into(), Size::Points(ICON));
        self.drawing.signs.extend(cells.into_iter().map(|(cell, tint)| Shape::Sprite {
            cell,
            center,
            side,
            tint,
        }));
    }
}

fn middle(frame: Rect) -> Vec2 {
    (offset_of(frame.min) + offset_of(frame.max)) / 2.0
}

/// The name of its largest room, and of one that the designer has named if there is one.
fn title(level: &Level, zone: &Zone) -> String {
    let layout = &level.layout;
    let chief =
        zone.rooms.iter().max_by_key(|&&room| (layout.name(room).is_some(), layout.room(room).area()));
    let title = chief.map_or("A doorway".to_owned(), |&room| room_name(layout, room));
    if title.chars().count() > MAX_TITLE_CHARS { format!("{title:.MAX_TITLE_CHARS$}…") } else { title }
}

/// For each zone, the passages that lead on from it. Each passage is taken once, from the end nearer the start.
fn branches(progression: &Progression, start: usize) -> Vec<Vec<Branch<'_>>> {
    let zones = &progression.zones;
    let (mut ways, mut branches) = (vec![Vec::new(); zones.len()], vec![Vec::new(); zones.len()]);
    for (index, passage) in progression.passages.iter().enumerate() {
        ways[passage.from].push((index, passage.to));
        ways[passage.to].extend((!passage.is_one_way).then_some((index, passage.from)));
    }
    let (mut has_box, mut is_taken) = (vec![false; zones.len()], vec![false; progression.passages.len()]);
    let mut waiting = VecDeque::from([start]);
    has_box[start] = true;
    while let Some(from) = waiting.pop_front() {
        for &(index, zone) in
            ways[from].iter().filter(|&&(index, _)| !std::mem::replace(&mut is_taken[index], true))
        {
            let is_mention = std::mem::replace(&mut has_box[zone], true);
            branches[from].push(Branch { passage: &progression.passages[index], zone, is_mention });
            waiting.extend((!is_mention).then_some(zone));
        }
        // The goal and what leads on come before dead ends.
        branches[from].sort_by_key(|it: &Branch| {
            (it.is_mention, !zones[it.zone].has_goal, Reverse(ways[it.zone].len()))
        });
    }
    branches
}
