//! Whatever is done to a map, undo takes it back through every state it was in.

use authoring::editing::{LayerEdit, Preset, presets};
use formats::{Format, SaveOptions};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::*;

pub(super) fn seeded(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

#[derive(Clone, Debug)]
enum Deed {
    Gesture { tool: Tool, tile: Tile, size: i32, switches: [bool; 7], path: Vec<(i32, i32)> },
    Nudge(i32, i32),
    Turn(Transform),
    CopyToStamp,
    Delete,
    Hold(Preset),
    HoldArt(i32, i32, bool),
    PutArtDown,
    Layers(LayerEdit),
    Duplicate,
    Name(i32, i32),
    Resize(i32, i32, i32),
    Crop,
    Undo,
    Redo,
}

fn deed() -> impl Strategy<Value = Deed> {
    let path = prop::collection::vec((-6..40, -6..34), 1..4);
    let gesture = (select(Tool::ALL), select(&Tile::ALL[..]), 1..8, any::<[bool; 7]>(), path);
    prop_oneof![
        12 => gesture.prop_map(|(tool, tile, size, switches, path)| Deed::Gesture { tool, tile, size, switches, path }),
        5 => (4..20, 4..18, 0..3, any::<bool>()).prop_map(|(x, y, far, keys)| {
            let path = vec![(x, y), (x + far / 2 * 3, y)];
            Deed::Gesture { tool: Tool::Objects, tile: Tile::Floor, size: 1, switches: [keys; 7], path }
        }),
        3 => select(presets(&Toolbox::default().kinds)).prop_map(Deed::Hold),
        4 => (1..4, 1..3, any::<bool>()).prop_map(|(width, height, is_random)| Deed::HoldArt(width, height, is_random)),
        1 => Just(Deed::PutArtDown),
        3 => (0..3usize, 0..6usize, any::<bool>()).prop_map(|(layer, kind, flag)| {
            let (rename, lower) = (LayerEdit::Rename(layer, flag.to_string()), LayerEdit::Move { from: layer, to: 0 });
            let edits = [LayerEdit::Add(layer), rename, lower, LayerEdit::Hide(layer, flag), LayerEdit::Lock(layer, flag), LayerEdit::Delete(layer)];
            Deed::Layers(edits[kind].clone())
        }),
        2 => (-9..9, -9..9).prop_map(|(x, y)| Deed::Nudge(x, y)),
        2 => select(&[Transform::FLIP_LEFT_RIGHT, Transform::CLOCKWISE, Transform::ANTICLOCKWISE][..]).prop_map(Deed::Turn),
        2 => (0..30, 0..30).prop_map(|(x, y)| Deed::Name(x, y)),
        1 => (1..50, 1..50, 0..3).prop_map(|(width, height, anchor)| Deed::Resize(width, height, anchor)),
        5 => select(vec![Deed::CopyToStamp, Deed::Delete, Deed::Duplicate, Deed::Crop, Deed::Undo, Deed::Redo]),
    ]
}

fn act(desk: &mut Desk, deed: Deed) {
    let Desk { bench, toolbox } = desk;
    match deed {
        Deed::Gesture { tool, tile, size, switches: [a, b, c, d, e, f, g], path } => {
            (toolbox.tile, toolbox.brush_size, toolbox.corridor_width, toolbox.cave_size) =
                (tile, size, size, size);
            (toolbox.round_room, toolbox.filled, toolbox.grows_map) = (a, b, c || d);
            (toolbox.mirror_left_right, toolbox.mirror_up_down, toolbox.tool) = (a && e, b && f, tool);
            let keys = Keys { shift: e && f, control: g && d };
            bench.hover(toolbox, Some(at(path[0].0, path[0].1)), keys);
            desk.drag_with(keys, tool, &path).inspect(|escape| desk.bench.fill_escaping(escape, g));
        }
        Deed::Nudge(x, y) => bench.nudge(at(x, y), toolbox),
        Deed::Turn(turn) => bench.turn_selection(turn, toolbox),
        Deed::CopyToStamp => bench.copy().into_iter().for_each(|piece| toolbox.take_stamp(piece)),
        Deed::Delete => bench.delete_selection(),
        Deed::Hold(preset) => toolbox.choose_preset(preset),
        Deed::HoldArt(width, height, is_random) => {
            toolbox.choose_art(art_layers::block(0, 1, width, height));
            toolbox.art.is_random = is_random;
        }
        Deed::PutArtDown => toolbox.choose_tile(toolbox.tile),
        Deed::Layers(edit) => _ = bench.edit_layers(edit, &mut toolbox.art),
        Deed::Duplicate => bench.duplicate_selection(toolbox),
        Deed::Name(x, y) => desk.name_room(at(x, y), "Room"),
        Deed::Resize(width, height, anchor) => desk.resize(width, height, at(anchor, 2 - anchor)),
        Deed::Crop => desk.crop(),
        Deed::Undo => bench.undo(),
        Deed::Redo => bench.redo(),
    }
}

proptest! {
    #![proptest_config(seeded(96))]

    #[test]
    fn undoing_everything_restores_the_first_bytes(deeds in prop::collection::vec(deed(), 1..40)) {
        let bytes = |desk: &Desk| formats::encode(desk.bench.map(), Format::Ron, &SaveOptions::default()).unwrap();
        let mut desk = Desk::empty(32, 28);
        desk.drag(Tool::Room, &[(4, 4), (20, 18)]);
        desk.name_room(at(9, 9), "Crypt");
        desk.toolbox.choose_art(art_layers::block(0, 0, 3, 2));
        desk.drag(Tool::Line, &[(2, 2), (24, 20)]);
        desk.toolbox.choose_tile(Tile::Wall);
        desk.drag(Tool::Wand, &[(9, 9)]);
        let first = desk.steps();
        let mut states = vec![bytes(&desk)];
        for deed in deeds {
            let (steps, travels) = (desk.steps(), matches!(deed, Deed::Undo | Deed::Redo));
            if matches!(deed, Deed::Undo) && steps == first {
                continue;
            }
            act(&mut desk, deed);
            if !travels && desk.steps() > steps {
                states.splice(steps - first + 1.., [bytes(&desk)]);
            }
            prop_assert_eq!(&bytes(&desk), &states[desk.steps() - first]);
        }
        for (step, state) in states.iter().enumerate().chain(states.iter().enumerate().rev()) {
            desk.bench.travel_to(first + step);
            prop_assert_eq!(&bytes(&desk), state);
        }
        prop_assert_eq!(desk.shift(), Pos::ZERO);
    }
}
