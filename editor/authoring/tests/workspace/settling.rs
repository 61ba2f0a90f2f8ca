//! Settling a stopped merge place by place.

use authoring::merge::{Merge, Side, Versions};
use authoring::open_map::{Settling, Standing, StoppedMerge};
use formats::{ArtLayer, ArtTile, Note, Object, Rect};
use level::Setup;
use proptest::prelude::*;

use super::*;

fn base() -> Map {
    let mut map = Map::new(30, 12).unwrap();
    map.fill(map.bounds().grown(-1), Tile::Wall);
    map.fill(map.bounds().grown(-2), Tile::Floor);
    map.layers_mut().push(ArtLayer::new("Ground"));
    let details = map.details_mut();
    details.objects.insert("k".to_owned(), Object::new("key", Pos::new(14, 8)));
    details.notes.insert("n".to_owned(), Note::new("dull", Pos::new(9, 8)));
    details.rooms.entry(Pos::new(2, 2)).or_default().name = Some("Nave".to_owned());
    map
}

fn changed(change: impl FnOnce(&mut Map)) -> Map {
    let mut map = base();
    change(&mut map);
    map
}

impl User {
    /// With the map open as git leaves it.
    fn in_merge(ours: Map, theirs: Map, has_driver: bool) -> (Home, User) {
        let versions = Versions { bases: vec![base()], ours, theirs };
        let merged = Merge::of(&versions.map(|map| map), Side::Ours).unwrap().map;
        let home = Home::new();
        let mut user = home.user();
        user.workspace.maps.add_untitled("a", if has_driver { merged } else { versions.ours.clone() });
        let stopped =
            StoppedMerge { versions, commits: Default::default(), lacks_their_changes: !has_driver };
        let map = user.map();
        map.merge.look_if_due(&map.bench, &Setup::default(), || || Ok(Some(stopped)));
        user.wait_while(|workspace| workspace.maps.front().unwrap().merge.settling.is_none());
        (home, user)
    }

    fn settling(&mut self) -> &Settling {
        self.keep_up();
        self.map().merge.settling.as_ref().unwrap()
    }

    fn choose(&mut self, only: Option<usize>, side: Side) {
        let map = self.map();
        map.merge.settling.as_mut().unwrap().choose(only, side, &mut map.bench).unwrap();
    }
}

#[test]
fn each_place_is_worded_and_picked_by_itself_even_after_the_map_has_grown() {
    let side = |tile, key_x, name: &str| {
        changed(|map| {
            [(5, 4), (5, 6), (24, 4)].into_iter().for_each(|(x, y)| map.set(Pos::new(x, y), tile));
            map.details_mut().objects.get_mut("k").unwrap().at.x = key_x;
            map.details_mut().name = Some(name.to_owned());
        })
    };
    let (_home, mut user) = User::in_merge(side(Tile::Wall, 13, "A"), side(Tile::Reserved, 16, "B"), true);
    let list = &user.settling().disputes.list;
    let words: Vec<_> = list.iter().map(|it| format!("{}: {}", it.title, it.sides.join(" / "))).collect();
    assert_eq!(
        words,
        [
            "2 tiles in the Nave: wall / obstacle",
            "The small key in the Nave: small key at (13, 8) / small key at (16, 8)",
            "1 tile in the Nave: wall / obstacle",
            "The map's name: A / B"
        ]
    );
    user.paint(Tile::Wall, -3, 5);
    user.choose(Some(0), Side::Theirs);
    user.choose(Some(1), Side::Ours);
    user.paint(Tile::InnerWall, 32, 4);
    let (ours, theirs) = (Standing::Chosen(Side::Ours), Standing::Chosen(Side::Theirs));
    assert_eq!(user.settling().standings, [theirs, ours, Standing::Edited, Standing::Open]);
    assert_eq!(user.map().bench.map().tile(Pos::new(13, 6)), Tile::Reserved);
    user.map().bench.travel_to(1);
    assert_eq!(user.settling().standings, [Standing::Open, ours, Standing::Open, Standing::Open]);
}

/// Small edits of every kind, which are likely to meet the other side's.
fn edited_map() -> impl Strategy<Value = Map> {
    prop::collection::vec((0..10, 3..9, 3..6, 0..3usize), 0..10).prop_map(|edits| {
        let mut map = base();
        for (kind, x, y, variant) in edits {
            let (pos, text) = (Pos::new(x, y), ["a", "b", "c"][variant].to_owned());
            let details = map.details_mut();
            match kind {
                0 => _ = details.objects.remove("k"),
                1 => details.objects.values_mut().for_each(|key| key.at = pos + Pos::new(12, 0)),
                2 => details.notes.values_mut().for_each(|note| note.text.clone_from(&text)),
                3 => details.rooms.values_mut().for_each(|room| room.name = Some(text.clone())),
                4 => details.seed = Some(variant as u64),
                5 => details.rules.set("player.health", x.into()),
                6 => map.layers_mut()[0].cells.set(pos, ArtTile::new("cave", variant as _)),
                7 => map.layers_mut()[0].name = text,
                _ => map.fill(Rect::new(pos, 2, 2), [Tile::Wall, Tile::Door, Tile::InnerWall][variant]),
            }
        }
        map
    })
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 48, rng_seed: proptest::test_runner::RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn picking_one_side_everywhere_gives_the_merge_in_its_favour(ours in edited_map(), theirs in edited_map(), has_driver: bool) {
        let versions = Versions { bases: vec![base()], ours: ours.clone(), theirs: theirs.clone() };
        let (_home, mut user) = User::in_merge(ours, theirs, has_driver);
        for side in [Side::Theirs, Side::Ours] {
            for index in 0..user.settling().standings.len() {
                user.choose(Some(index), side);
            }
            prop_assert_eq!(user.map().bench.map(), &Merge::of(&versions.map(|map| map), side).unwrap().map);
            prop_assert!(user.settling().standings.iter().all(|&it| it == Standing::Chosen(side)));
        }
    }
}
