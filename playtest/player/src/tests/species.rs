//! A kit's enemies in the game window.

use level::kit::{Kit, KitSource};
use sim::Pose;

use super::*;

#[test]
fn a_kits_boss_is_named_and_drawn_in_every_pose_even_with_its_images_missing() {
    let text = r#"(version: 1, boss: "ogre", enemies: {"ogre": (
        label: "Old Grum", sprite: "ogre.png", size: 3, moves: "charge", rest_seconds: 1,
        attacks: {"fan": (shot: "rock.png", windup_seconds: 0.3, damage: 0)},
    )})"#;
    let rules = Rules::of(Arc::new(Kit::read(KitSource::of_text(text)).unwrap()));
    let mut window = window_on(Level::new(Map::from_rows(TWO_ROOMS).unwrap(), ModeKind::Dungeon, rules));
    teleport(&mut window, ME, 11, 4);
    play_until(&mut window, "Old Grum");
    let mut unseen = vec![Pose::WindingUp, Pose::Crouching, Pose::Charging];
    for _ in 0..200 {
        window.step();
        unseen.retain(|&pose| window.state().game.entities().iter().all(|entity| entity.pose != pose));
    }
    assert_eq!(unseen, []);
}
