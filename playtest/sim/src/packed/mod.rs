//! A level, or a change to one, in the compact form that sessions send and recordings store. A change
//! to this form needs a new version of both.

mod layers;
mod objects;

use std::io::{Read, Write};
use std::sync::Arc;

use flate2::Compression;
use flate2::read::DeflateDecoder;
use flate2::write::DeflateEncoder;
use formats::{ArtLayer, Encounter, EnemyKind, Map, Pos, Rect, RoomDetails, RuleOverrides, Tile};
use level::kit::Kit;
use level::{Level, ModeKind, Rules};
use serde::{Deserialize, Serialize};

use layers::PackedLayers;
use objects::PackedObjects;

/// About what an object with a field or two takes in memory.
const BYTES_PER_OBJECT: usize = 512;
const MOST_OVERRIDES: usize = 1000;
/// A block of art that has moved may lie across four new ones.
const BYTES_PER_MOVED_BLOCK: usize = 4 * 4096;
const BYTES_PER_SHARED_BLOCK: usize = 32;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct PackedLevel {
    size: (u16, u16),
    /// How far the earlier map's contents have moved; none if this owes nothing to an earlier map.
    shift: Option<(i16, i16)>,
    /// The columns that differ from the earlier map, or from void.
    columns: Vec<u16>,
    /// Their tile ids, deflated.
    #[serde(with = "serde_bytes")]
    tiles: Vec<u8>,
    name: Option<String>,
    rooms: Vec<PackedRoom>,
    mode: String,
    /// The rules that differ from the defaults.
    rules: Vec<(String, f64)>,
    /// Version 1 of recordings ends before this.
    #[serde(default)]
    objects: PackedObjects,
    #[serde(default)]
    boss: Option<String>,
    #[serde(default)]
    layers: PackedLayers,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct PackedRoom {
    at: (i16, i16),
    name: Option<String>,
    /// The counts of the built-in kinds.
    encounter: Option<Vec<u16>>,
    /// Version 1 of recordings ends before this.
    #[serde(default)]
    other_species: Vec<(String, u16)>,
    #[serde(default)]
    theme: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the map in it is damaged")]
pub struct DamagedLevel;

impl PackedLevel {
    /// Packs `level`, as a change to an earlier map that has moved by a shift if there is one.
    pub fn of(level: &Level, earlier: Option<(&Map, Pos)>) -> PackedLevel {
        let map = &level.map;
        let narrow = |pos: Pos| Some((i16::try_from(pos.x).ok()?, i16::try_from(pos.y).ok()?));
        let earlier = earlier.filter(|&(_, shift)| narrow(shift).is_some());
        let base = base_for(map.bounds().max, earlier).expect("the size is that of a map");
        let differs =
            |&x: &i32| !std::ptr::eq(map.column(x), base.column(x)) && map.column(x) != base.column(x);
        let columns: Vec<_> = (0..map.width()).filter(differs).map(|x| x as u16).collect();
        let mut deflater = DeflateEncoder::new(Vec::new(), Compression::new(3));
        let ids = |&x: &u16| map.column(x.into()).iter().map(|tile| tile.id()).collect::<Vec<_>>();
        let written = columns.iter().try_for_each(|x| deflater.write_all(&ids(x)));
        let counts =
            |encounter: Encounter| EnemyKind::ALL.iter().map(|&kind| encounter.count(kind)).collect();
        let room = |(&at, room): (&Pos, &RoomDetails)| {
            Some(PackedRoom {
                at: narrow(at)?,
                name: room.name.clone(),
                encounter: room.encounter.map(counts),
                other_species: room.encounter.iter().flat_map(other_species).collect(),
                theme: room.theme.clone(),
            })
        };
        PackedLevel {
            size: (map.width() as u16, map.height() as u16),
            shift: earlier.and_then(|(_, shift)| narrow(shift)),
            columns,
            tiles: written.and_then(|()| deflater.finish()).expect("writing to memory does not fail"),
            name: map.details().name.clone(),
            rooms: map.details().rooms.iter().filter_map(room).collect(),
            mode: level.mode.name().to_owned(),
            rules: level.rules.overrides().iter().map(|(name, value)| (name.to_owned(), value)).collect(),
            objects: PackedObjects::of(&map.details().objects, &base.details().objects),
            boss: map.details().boss.clone(),
            layers: PackedLayers::of(map.layers(), &base_layers(map.bounds(), earlier)),
        }
    }

    /// How far the earlier map has moved, if this is a change to one.
    pub fn shift(&self) -> Option<Pos> {
        self.shift.map(|(x, y)| Pos::new(x.into(), y.into()))
    }

    /// About the memory that unpacking it adds to the earlier map's.
    pub(crate) fn weight(&self, earlier: Option<&Map>) -> usize {
        let (width, height) = (usize::from(self.size.0), usize::from(self.size.1));
        let same_frame = |map: &Map| map.bounds().max == Pos::new(width as i32, height as i32);
        let copies_all = self.shift.is_some_and(|shift| shift != (0, 0) || !earlier.is_some_and(same_frame));
        let kept_objects =
            earlier.filter(|_| self.shift.is_some()).map_or(0, |map| map.details().objects.len());
        let tiles = 16 * width + height * if copies_all { width } else { self.columns.len() };
        let kept_layers = earlier.filter(|_| self.shift.is_some()).map_or(&[][..], Map::layers);
        let kept_blocks: usize = kept_layers.iter().map(|layer| layer.cells.blocks().len()).sum();
        let art = kept_blocks * if copies_all { BYTES_PER_MOVED_BLOCK } else { BYTES_PER_SHARED_BLOCK };
        (tiles + art + BYTES_PER_OBJECT * kept_objects + 16 * self.objects.weight())
            .saturating_add(self.layers.weight())
    }

    /// `map` is what [`unpack_map`](PackedLevel::unpack_map) gave. The kit travels apart from it.
    pub fn level_of(&self, map: Map, kit: &Arc<Kit>) -> Result<Level, DamagedLevel> {
        Ok(Level::new(map, self.mode()?, rules_with(kit, &self.overrides())))
    }

    pub fn unpack_map(&self, earlier: Option<&Map>) -> Result<Map, DamagedLevel> {
        let earlier =
            self.shift().map(|shift| earlier.map(|map| (map, shift)).ok_or(DamagedLevel)).transpose()?;
        let mut map =
            base_for(Pos::new(self.size.0.into(), self.size.1.into()), earlier).ok_or(DamagedLevel)?;
        if !self.columns.is_sorted_by(|a, b| a < b) || self.columns.last() >= Some(&self.size.0) {
            return Err(DamagedLevel);
        }
        let (mut inflater, mut ids) =
            (DeflateDecoder::new(self.tiles.as_slice()), vec![0; self.size.1.into()]);
        for &x in &self.columns {
            inflater.read_exact(&mut ids).map_err(|_| DamagedLevel)?;
            let mut top = Pos::new(x.into(), 0);
            for run in ids.chunk_by(u8::eq) {
                map.fill(Rect::new(top, 1, run.len() as i32), Tile::from_id(run[0]).ok_or(DamagedLevel)?);
                top.y += run.len() as i32;
            }
        }
        let bounds = map.bounds();
        *map.layers_mut() = self.layers.unpack(&base_layers(bounds, earlier), bounds).ok_or(DamagedLevel)?;
        let details = map.details_mut();
        details.name.clone_from(&self.name);
        details.boss.clone_from(&self.boss);
        details.rooms = self.rooms.iter().map(PackedRoom::unpack).collect::<Result<_, _>>()?;
        self.objects.apply_to(&mut details.objects).ok_or(DamagedLevel)?;
        Ok(map)
    }

    pub(crate) fn mode(&self) -> Result<ModeKind, DamagedLevel> {
        self.mode.parse().map_err(|_| DamagedLevel)
    }

    pub(crate) fn overrides(&self) -> RuleOverrides {
        let mut overrides = RuleOverrides::default();
        let plausible = self.rules.iter().take(MOST_OVERRIDES).filter(|(name, _)| name.len() <= 300);
        plausible.for_each(|(name, value)| overrides.set(name, *value));
        overrides
    }
}

/// Rules that this release no longer has, or no longer allows, keep their defaults.
pub(crate) fn rules_with(kit: &Arc<Kit>, overrides: &RuleOverrides) -> Rules {
    let mut rules = Rules::of(Arc::clone(kit));
    rules.apply(overrides);
    rules
}

impl PackedRoom {
    fn unpack(&self) -> Result<(Pos, RoomDetails), DamagedLevel> {
        let mut details = RoomDetails::default();
        details.name.clone_from(&self.name);
        details.theme.clone_from(&self.theme);
        if let Some(counts) = &self.encounter {
            let built_in = EnemyKind::ALL.iter().zip(counts).map(|(kind, &count)| (kind.species(), count));
            let others = self.other_species.iter().map(|(name, count)| (name.as_str(), *count));
            let all = built_in
                .chain(others)
                .try_fold(Encounter::default(), |all, (name, count)| all.with_species(name, count));
            details.encounter = Some(all.map_err(|_| DamagedLevel)?);
        }
        Ok((Pos::new(self.at.0.into(), self.at.1.into()), details))
    }
}

fn other_species(encounter: &Encounter) -> impl Iterator<Item = (String, u16)> {
    let others =
        encounter.iter().filter(|&(name, _)| EnemyKind::ALL.iter().all(|kind| kind.species() != name));
    others.map(|(name, count)| (name.to_owned(), count))
}

/// With no art layers, of which a larger map may have fewer.
fn base_for(size: Pos, earlier: Option<(&Map, Pos)>) -> Option<Map> {
    match earlier {
        Some((map, shift)) => map.without_layers().reframed(Rect::new(-shift, size.x, size.y)).ok(),
        None => Map::new(size.x, size.y).ok(),
    }
}

fn base_layers(bounds: Rect, earlier: Option<(&Map, Pos)>) -> Vec<ArtLayer> {
    let Some((map, shift)) = earlier else { return Vec::new() };
    let frame = bounds.shifted(-shift);
    if frame == map.bounds() {
        return map.layers().to_vec();
    }
    map.layers().iter().map(|layer| layer.with_cells(layer.cells.reframed(frame))).collect()
}
