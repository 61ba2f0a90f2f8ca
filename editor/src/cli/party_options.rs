//! The flags of a game that people play, whether it is hosted or published.

use playtest::Hosting;

#[derive(clap::Args, Clone)]
pub(super) struct PartyOptions {
    /// Bots that play alongside as teammates
    #[arg(long, value_name = "N", default_value_t = 0, value_parser = clap::value_parser!(u16).range(..=i64::from(Hosting::MAX_TEAMMATES)))]
    pub(super) bots: u16,

    /// Decides where enemies, food and opponents stand [default: the map's own, or 1]
    #[arg(long)]
    pub(super) seed: Option<u64>,

    /// Show players the whole map from the start, rather than what they have explored
    #[arg(long)]
    pub(super) reveal_map: bool,
}
