//! What the game calls keys, rewards and directions.

use glam::Vec2;
use level::things::Reward;
use sim::Input;

pub(super) fn key_phrase(name: Option<&str>) -> String {
    match name {
        None => "a small key".to_owned(),
        Some(name) if name == "key" || name.ends_with(" key") => format!("the {name}"),
        Some(name) => format!("the {name} key"),
    }
}

pub(super) fn reward_phrase(reward: Reward, amount: u32) -> String {
    match reward {
        Reward::Treasure => format!("treasure worth {amount}"),
        upgrade => format!("{amount}% more {upgrade}"),
    }
}

/// Where something lies, given the way to it.
pub(super) fn bearing(way: Vec2) -> &'static str {
    const BY_ROW: [[&str; 3]; 3] = [
        ["to the north-west", "to the north", "to the north-east"],
        ["to the west", "here", "to the east"],
        ["to the south-west", "to the south", "to the south-east"],
    ];
    let [column, row] = Input::keys_for(way).map(|sign| (sign + 1) as usize);
    BY_ROW[row][column]
}
