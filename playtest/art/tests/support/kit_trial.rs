//! Putting a kit's text through all that a stranger's goes through: reading, playing, reloading and drawing.
//! A test and a fuzz target share it.

use std::sync::Arc;

use art::{Art, Renderer, TileStyle, sprite_cell, thing_cells};
use formats::{Map, Object, Pos, Rect, Tile};
use level::kit::{Kit, KitSource};
use level::{Level, Setup};
use sim::bots::{Bot, Persona};
use sim::{Cheat, Game, GameCommand, PlayerId};

const PLAYER: PlayerId = PlayerId(1);
/// The most shots and living enemies that the limits allow, and some to spare for players and their shots.
const MOST_ENTITIES: usize = 2048 + 2 * 256 + 100;
/// The last of a kit's are its own.
const MOST_PLACED: usize = 20;

/// A start room with one of each object, a chamber with one of each species, and the boss's room.
fn level_with(kit: &Arc<Kit>) -> Arc<Level> {
    let tile = |pos: Pos| match (pos.x, pos.y) {
        (4, 8) => Tile::Spawn,
        (36, 8) => Tile::Boss,
        (10 | 28, 8) => Tile::Door,
        (10 | 28, _) => Tile::Wall,
        (2..42, 2..16) => Tile::Floor,
        _ => Tile::Wall,
    };
    let (mut map, setup) =
        (Map::from_fn(44, 18, tile).unwrap(), Setup { kit: kit.clone(), ..Setup::default() });
    let place = |left: i32, number: i32| Pos::new(left + number % 5, 3 + number / 5);
    let kinds: Vec<_> = kit.kinds().names().collect();
    for (number, kind) in (0..).zip(kinds.into_iter().rev().take(MOST_PLACED)) {
        map.details_mut().add_object(Object::new(kind, place(3, number)));
    }
    let rules = level::Rules::of(kit.clone());
    let species: Vec<_> = rules.species.iter().collect();
    for (number, species) in (0..).zip(species.into_iter().rev().take(MOST_PLACED)) {
        map.details_mut()
            .add_object(Object::new("enemy", place(20, number)).with("species", species.name.as_str()));
    }
    Arc::new(Level::lenient(map, &setup).0)
}

/// Says whether the text is a kit. If it is, a bot fights its enemies and then its boss, for this long in all.
pub(crate) fn try_kit(text: &str, ticks: u32) -> bool {
    let kit = match Kit::read(KitSource::of_text(text)) {
        Ok(kit) => kit,
        Err(error) => {
            assert!((1..=text.split('\n').count()).contains(&error.line), "{error}");
            return false;
        }
    };
    let picture: Arc<[u8]> = include_bytes!("../../../../assets/items.png").as_slice().into();
    let images =
        kit.image_names().into_iter().take(8).map(|name| (name.to_owned(), picture.clone())).collect();
    let kit = Arc::new(kit.with_images(images));
    let (level, art) = (level_with(&kit), Art::built_in().with_kit(&kit));
    let (mut game, mut bot) = (Game::new(level.clone(), 1), Bot::new(Persona::Explorer, 1));
    game.apply(GameCommand::Join { player: PLAYER, is_human: true });
    game.apply(GameCommand::Cheat(PLAYER, Cheat::Invulnerable(true)));
    game.apply(GameCommand::Cheat(PLAYER, Cheat::Teleport { x: 19, y: 9 }));
    for tick in 0..ticks {
        if tick == ticks / 2 {
            // The kit goes and comes back in the middle of the fight.
            for level in [level_with(&Kit::built_in()), level.clone()] {
                game.apply(GameCommand::Edit { level, shift: Pos::ZERO });
                game.step();
            }
        } else if tick == ticks * 2 / 3 {
            game.apply(GameCommand::Cheat(PLAYER, Cheat::ClearRoom));
            game.apply(GameCommand::Cheat(PLAYER, Cheat::Teleport { x: 34, y: 9 }));
        }
        let input = bot.decide(&game.sight(PLAYER).unwrap()).input;
        game.apply(GameCommand::Move(PLAYER, input));
        game.step();
        assert!(game.entities().len() <= MOST_ENTITIES);
        assert!(game.entities().iter().all(|it| it.pos.is_finite() && it.health.is_finite()), "tick {tick}");
    }
    draw(&level, &art, &game);
    true
}

fn draw(level: &Level, art: &Art, game: &Game) {
    Renderer::new(art, TileStyle::Art, 4).draw(&level.map, Rect::new(Pos::new(7, 0), 6, 10));
    let things = level.layout.things();
    let of_things =
        things.iter().flat_map(|(index, _)| thing_cells(&level.kit, things, index, &game.progress().flags));
    let of_species = level.rules.species.iter().flat_map(|species| {
        level::kit::SpritePose::ALL.map(|pose| sprite_cell(&level.kit, species.sprite(), pose, 1.3))
    });
    for (cell, _) in of_things.chain(of_species) {
        assert!(cell.tiles() > 0.0 && cell.tiles() <= 16.0 && !art.cell(cell).is_empty(), "{cell:?}");
    }
}
