//! How people played each room of a recording, in terms that can be measured of bots too.

mod conduct;
mod stay;
mod visits;

pub use conduct::Conduct;
pub use visits::{Visit, visits};
