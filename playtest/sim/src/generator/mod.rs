//! Makes dungeons from a seed. A plain one is a `plan` of rooms and links, dug by `carve`. One with locks or
//! prefabs begins as a `mission`, which `arrange` lays out, `build` turns into tiles and `stocking` gives its objects.
//! `infill` does the same between the rooms of a map that has some, and `locking` finds where a lock would matter on any.

mod arrange;
mod build;
mod carve;
mod casting;
mod cover;
mod cut;
mod doorways;
mod fitting;
mod ground;
mod infill;
mod link;
mod lock_sites;
mod locked;
mod locking;
mod locks;
mod mission;
mod outline;
mod placement;
mod plain;
mod plan;
mod prefab;
mod request;
mod room;
mod room_graph;
mod space;
mod stocking;

pub use cut::RoomCut;
pub use ground::{CorridorStarts, Ground, gap};
pub use infill::{Infill, NewRoom, generate_within};
pub use locked::{MissionRequest, generate_mission};
pub use locking::{AddedLock, LockError, add_lock_and_key, free_spot, rehang};
pub use plain::generate;
pub use prefab::{Prefab, PrefabError};
pub use request::{DungeonRequest, DungeonStyle, GenerateError, ROOMS, most_locks};
