//! What the host of `serve --console` can type.

use anyhow::{Context, bail};
use playtest::Session;

use super::output;

pub(super) const HELP: &str = "type players, kick NAME, renew, yes [NAME] or no [NAME]";

pub(super) fn obey(line: &str, session: &mut Session) -> anyhow::Result<()> {
    let (verb, name) = line.trim().split_once(' ').unwrap_or((line.trim(), ""));
    let (overview, name) = (session.overview(), name.trim());
    let is_named = |other: &str| other.to_lowercase() == name.to_lowercase();
    match verb.to_lowercase().as_str() {
        "" => {}
        "players" => {
            let names: Vec<&str> = overview.players.iter().map(|player| &*player.name).collect();
            output::note(format_args!("{} playing: {}", names.len(), names.join(", ")));
        }
        "kick" => {
            // Two names may differ only in case.
            let exact = overview.players.iter().find(|player| &*player.name == name);
            let player = exact.or_else(|| overview.players.iter().find(|player| is_named(&player.name)));
            session.kick(player.with_context(|| format!("no player is called \"{name}\""))?.id)?;
        }
        "renew" => session.renew_invite()?,
        answer @ ("yes" | "no") => {
            let asking: Vec<_> =
                overview.knocks.iter().filter(|knock| name.is_empty() || is_named(&knock.name)).collect();
            match (&asking[..], name) {
                ([], "") => bail!("nobody is asking to join"),
                ([], _) => bail!("nobody called \"{name}\" is asking to join"),
                ([_, _, ..], "") => bail!("several are asking to join; type {answer} and a name"),
                ([knock, ..], _) => session.answer_knock(knock.from, answer == "yes"),
            }
        }
        _ => bail!(HELP),
    }
    Ok(())
}
