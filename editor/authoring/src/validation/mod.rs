//! What is wrong with a map, and how to mend it. The command line and the editor run the same rules.

mod blocker;
mod problem;
mod rule;
mod rules;
mod subject;
mod validator;

pub use problem::{Fix, MAX_LISTED, Problem, Step};
pub use rule::{Rule, Severity};
pub(crate) use subject::{landmark, room_title};
pub use validator::{TargetGame, Validator};
