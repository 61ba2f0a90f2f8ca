//! Targets that rise along the order of play.

use std::str::FromStr;
use std::sync::Arc;

use formats::{DifficultyTarget, Map};
use level::Level;
use level::layout::RoomKind;
use sim::rating::{Approaches, order_of_play};

/// From the first chamber's target to that of the last before the boss.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Slope {
    low: DifficultyTarget,
    high: DifficultyTarget,
}

impl Slope {
    /// The level's map, with a target for each chamber that has none and is not pinned.
    pub fn laid_on(self, level: &Arc<Level>) -> Map {
        let (layout, mut map) = (&level.layout, level.map.clone());
        let mut chambers = order_of_play(&Approaches::of(level));
        chambers.retain(|stop| layout.room(stop.room).kind() == RoomKind::Chamber);
        let steps = chambers.iter().filter(|stop| !stop.is_past_the_boss).count().saturating_sub(1);
        let (low, high) = (self.low.health_bars(), self.high.health_bars());
        for (step, stop) in chambers.iter().enumerate().filter(|(_, stop)| !layout.is_pinned(stop.room)) {
            let share = (step as f64 / steps.max(1) as f64).min(1.0);
            let anchor =
                layout.details(stop.room).map_or_else(|| layout.central_tile(stop.room), |(at, _)| at);
            let room = map.details_mut().rooms.entry(anchor).or_default();
            room.target.get_or_insert(DifficultyTarget::rounded(low + (high - low) * share));
        }
        map
    }
}

/// "0.2..0.7".
impl FromStr for Slope {
    type Err = String;

    fn from_str(text: &str) -> Result<Slope, String> {
        let ends = text
            .split_once("..")
            .and_then(|(low, high)| low.trim().parse().ok().zip(high.trim().parse().ok()));
        let (low, high) = ends.ok_or("a curve is two difficulties, such as 0.2..0.7")?;
        let target = |bars| DifficultyTarget::new(bars).map_err(|error| error.to_string());
        let slope = Slope { low: target(low)?, high: target(high)? };
        if low > high {
            Err("the curve rises, so the lower difficulty comes first".to_owned())
        } else {
            Ok(slope)
        }
    }
}
