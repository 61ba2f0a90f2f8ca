//! Rating the rooms of one version of a map after another, without playing again what has been played.

use std::collections::VecDeque;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use formats::Pos;
use level::Level;
use level::grid::middle_of;
use level::layout::RoomId;
use sim::rating::{Approaches, Lineup, Rating, RoomTrial, order_of_play};

use super::figures::{Difficulties, RoomDifficulty};
use crate::coordinates::Origin;

/// The rooms that are rated at once, and the tiles of their bounds. As many again are remembered.
pub(super) const MAX_ROOMS: usize = 200;
pub(super) const MAX_TILES: usize = 1 << 22;

pub(super) type Played = (Arc<RoomTrial>, Arc<Rating>);

#[derive(Default)]
pub(super) struct Rater {
    current: Option<Difficulties>,
    /// Of earlier versions and other bots, the newest first, so that an undo has its figure at once.
    remembered: VecDeque<Played>,
}

impl Rater {
    pub(super) fn current(&self) -> Option<&Difficulties> {
        self.current.as_ref()
    }

    /// Takes in runs that were played elsewhere.
    pub(super) fn remember(&mut self, runs: Vec<Played>) {
        runs.into_iter().for_each(|played| self.remembered.push_front(played));
    }

    /// Goes on to another version. If it has too many rooms, those nearest to `focus` are rated.
    pub(super) fn turn_to(&mut self, level: &Arc<Level>, origin: Origin, lineup: Lineup, focus: Pos) {
        let earlier = self.current.take();
        for room in earlier.iter().flat_map(|earlier| earlier.rooms.values()) {
            self.remembered.push_front((Arc::clone(&room.trial), Arc::clone(&room.rating)));
        }
        let earlier = earlier.filter(|earlier| (earlier.lineup, earlier.level.mode) == (lineup, level.mode));
        let approaches = Approaches::of(level);
        let (chosen, left_out) = nearest_rooms(&approaches, focus);
        let with_forerunner = |room: RoomId| {
            let trial = RoomTrial::new(&approaches, room, lineup);
            let forerunner =
                earlier.as_ref().and_then(|earlier| earlier.forerunner(&level.layout, room, origin));
            let is_edited = forerunner.is_some_and(|old| !old.trial.plays_like(&trial));
            (trial, forerunner, is_edited)
        };
        let trials: Vec<_> = chosen.into_iter().map(with_forerunner).collect();
        let is_any_edited = trials.iter().any(|&(.., is_edited)| is_edited);
        let rooms = trials.into_iter().map(|(trial, forerunner, is_edited)| {
            let baseline = match forerunner {
                // Edits of one room in a row add up.
                Some(old) if is_edited => Some(Arc::clone(old.baseline.as_ref().unwrap_or(&old.rating))),
                Some(old) if !is_any_edited => old.baseline.clone(),
                _ => None,
            };
            (trial.room(), RoomDifficulty { rating: self.recall(&trial), trial: Arc::new(trial), baseline })
        });
        let rooms = rooms.collect();
        let order_of_play = if left_out == 0 { order_of_play(&approaches).into() } else { Arc::default() };
        self.current =
            Some(Difficulties { level: Arc::clone(level), origin, lineup, rooms, left_out, order_of_play });
        self.forget_the_oldest();
    }

    fn recall(&mut self, trial: &RoomTrial) -> Arc<Rating> {
        let index = self.remembered.iter().position(|(known, _)| known.plays_like(trial));
        index.and_then(|index| self.remembered.remove(index)).map(|(_, rating)| rating).unwrap_or_default()
    }

    fn forget_the_oldest(&mut self) {
        let mut tiles = 0;
        self.remembered.retain(|(trial, rating)| {
            tiles += (trial.level().map.width() * trial.level().map.height()) as usize;
            tiles <= MAX_TILES && rating.runs() > 0
        });
        self.remembered.truncate(MAX_ROOMS);
    }

    /// Plays one run of the unsettled room that has had the least play, so a room that was just edited comes first.
    /// `None` means that all are settled, or that `cancel` was set.
    pub(super) fn refine(&mut self, cancel: &AtomicBool) -> Option<()> {
        let unsettled = self.current.as_mut()?.rooms.values_mut().filter(|room| !room.rating.is_settled());
        let room = unsettled.min_by_key(|room| room.rating.ticks())?;
        Arc::make_mut(&mut room.rating).play(&room.trial, 1, cancel)
    }
}

/// Also says how many are left out.
fn nearest_rooms(approaches: &Approaches, focus: Pos) -> (Vec<RoomId>, usize) {
    let layout = &approaches.level().layout;
    let mut rooms: Vec<_> = approaches.rooms_to_rate().collect();
    let (all, mut tiles_left) = (rooms.len(), MAX_TILES);
    rooms.sort_by_cached_key(|&room| layout.room(room).middle().distance(middle_of(focus)) as u32);
    let fits = |&room: &RoomId| {
        let bounds = layout.room(room).bounds();
        let after = tiles_left.checked_sub((bounds.width() * bounds.height()) as usize);
        tiles_left = after.unwrap_or(tiles_left);
        after.is_some()
    };
    let chosen: Vec<_> = rooms.into_iter().filter(fits).take(MAX_ROOMS).collect();
    let left_out = all - chosen.len();
    (chosen, left_out)
}

#[cfg(test)]
mod tests {
    use formats::{Encounter, EnemyKind, Map, Object, Rect, Tile};
    use level::Setup;
    use sim::bots::Persona;

    use super::*;

    const FIRST: Pos = Pos::new(12, 2);
    const SECOND: Pos = Pos::new(22, 2);

    /// A start room, and in a row after it a chamber for each number of skeletons.
    fn dungeon(skeletons: &[u16]) -> Map {
        let mut map = Map::new(12 + 10 * skeletons.len() as i32, 12).unwrap();
        map.fill(map.bounds().grown(-1), Tile::Wall);
        map.fill(Rect::new(Pos::new(2, 2), 8, 8), Tile::Floor);
        map.set(Pos::new(4, 5), Tile::Spawn);
        for (&count, left) in skeletons.iter().zip((12..).step_by(10)) {
            map.fill(Rect::new(Pos::new(left, 2), 8, 8), Tile::Floor);
            map.fill(Rect::new(Pos::new(left - 2, 5), 2, 1), Tile::Door);
            map.details_mut().rooms.entry(Pos::new(left, 2)).or_default().encounter =
                Some(Encounter::default().with(EnemyKind::Skeleton, count));
        }
        map
    }

    impl Rater {
        fn show(&mut self, map: Map, focus: Pos) {
            let level = Arc::new(Level::lenient(map, &Setup::default()).0);
            self.turn_to(&level, Origin::AS_OPENED, Lineup::one(Persona::Rusher), focus);
        }

        /// Returns the runs that it took.
        fn settle_on(&mut self, map: Map) -> usize {
            self.show(map, Pos::ZERO);
            std::iter::from_fn(|| self.refine(&AtomicBool::new(false))).count()
        }

        fn room(&self, tile: Pos) -> Option<&RoomDifficulty> {
            self.current()?.at(Origin::AS_OPENED.document_pos(tile))
        }
    }

    #[test]
    fn only_the_edited_room_is_played_again_and_marked_and_an_undo_plays_nothing() {
        let mut rater = Rater::default();
        rater.settle_on(dungeon(&[1, 2]));
        let [first, second] = [FIRST, SECOND].map(|tile| rater.room(tile).unwrap().text());

        let runs = rater.settle_on(dungeon(&[4, 2]));
        let edited = rater.room(FIRST).unwrap();
        assert_eq!(runs, edited.rating.runs() as usize);
        assert!(edited.change().unwrap() > 0.1 && edited.estimate().unwrap().margin <= Rating::MARGIN);
        assert_eq!(rater.room(SECOND).unwrap().text(), second);

        assert_eq!(rater.settle_on(dungeon(&[1, 2])), 0);
        assert_eq!(rater.room(FIRST).unwrap().text(), first);
    }

    #[test]
    fn a_wall_or_a_placed_enemy_marks_no_other_room_even_of_the_same_outline() {
        let edits: [fn(&mut Map); 2] = [
            |map| map.set(Pos::new(13, 8), Tile::InnerWall),
            |map| _ = map.details_mut().add_object(Object::new("enemy", Pos::new(15, 8))),
        ];
        let mut rater = Rater::default();
        rater.settle_on(dungeon(&[1, 1]));
        let untouched = rater.room(SECOND).unwrap().text();
        for edit in edits {
            let mut map = dungeon(&[1, 1]);
            edit(&mut map);
            rater.settle_on(map);
            assert!(rater.room(FIRST).unwrap().baseline.is_some());
            assert!(rater.room(SECOND).unwrap().baseline.is_none());
            assert_eq!(rater.room(SECOND).unwrap().text(), untouched);
        }
    }

    #[test]
    fn an_edit_that_only_stirs_the_dice_moves_the_figure_but_marks_no_change() {
        let (mut rater, mut map) = (Rater::default(), dungeon(&[2]));
        rater.settle_on(map.clone());
        let before = rater.room(FIRST).unwrap().estimate();
        map.set(Pos::new(19, 9), Tile::InnerWall);
        rater.settle_on(map);
        let after = rater.room(FIRST).unwrap();
        assert!(after.estimate() != before && after.change().is_none());
    }

    #[test]
    fn of_too_many_rooms_those_near_the_view_are_rated() {
        let (mut rater, map) = (Rater::default(), dungeon(&[1; MAX_ROOMS + 5]));
        let last = Pos::new(map.width() - 5, 2);
        rater.show(map, last);
        assert_eq!(rater.current().unwrap().left_out, 5);
        assert!(rater.room(last).is_some() && rater.room(FIRST).is_none());
    }
}
