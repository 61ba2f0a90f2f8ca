//! The options that give bots another reaction and aim: by number, or by fitting them to recordings.

use std::path::PathBuf;
use std::sync::atomic::AtomicBool;

use anyhow::bail;
use authoring::people::{Fit, People};
use authoring::recordings::NamedRecording;
use sim::bots::{Persona, Reflexes};
use sim::rating::Lineup;
use sim::time::{Tick, seconds, ticks};

use super::output;

#[derive(clap::Args)]
pub(super) struct ReflexOptions {
    /// First fit the persona's reaction and aim to the people in these recordings or folders, which may be of any map
    #[arg(long, value_name = "FILE", num_args = 1.., conflicts_with_all = ["reaction", "aim_error"])]
    fit_to: Vec<PathBuf>,

    /// The bots' reaction in seconds, as a fit has printed it [default: the persona's]
    #[arg(long, value_name = "S", requires = "aim_error", value_parser = parse_reaction)]
    reaction: Option<Tick>,

    /// The most that the bots' aim is off, as a fit has printed it [default: the persona's]
    #[arg(
        long, value_name = "DEGREES", requires = "reaction",
        value_parser = clap::value_parser!(u32).range(0..=i64::from(*Reflexes::AIM_ERRORS.end()))
    )]
    aim_error: Option<u32>,
}

fn parse_reaction(text: &str) -> Result<Tick, String> {
    let (least, most) = (seconds(*Reflexes::REACTIONS.start()), seconds(*Reflexes::REACTIONS.end()));
    let reaction = text.parse().ok().map(ticks).filter(|reaction| Reflexes::REACTIONS.contains(reaction));
    reaction.ok_or_else(|| format!("a reaction is from {least} to {most} seconds"))
}

impl ReflexOptions {
    /// Also gives the fit, if one was asked for, and tells of it.
    pub(super) fn settle(
        &self,
        personas: &[Persona],
        seed: u64,
    ) -> anyhow::Result<(Option<Reflexes>, Option<Fit>)> {
        let Some(first) = self.fit_to.first() else {
            let given = self.reaction.zip(self.aim_error);
            return Ok((
                given.map(|(reaction, aim_error_degrees)| Reflexes { reaction, aim_error_degrees }),
                None,
            ));
        };
        let &[persona] = personas else { bail!("`--fit-to` fits one persona, not all") };
        let mut people = People::default();
        NamedRecording::load_all(&self.fit_to)?.iter().for_each(|named| people.add(&named.recording));
        let bar = output::progress_bar(first, Fit::GUESSES as u64, "guesses")?;
        let fit =
            Fit::find(&people, Lineup { seed, ..Lineup::one(persona) }, &AtomicBool::new(false), || {
                bar.inc(1)
            });
        bar.finish_and_clear();
        let fit = fit?;
        if fit.is_close {
            output::note(fit)
        } else {
            output::warning(fit)
        }
        output::note(format_args!(
            "`--persona {persona} --reaction {:.2} --aim-error {}` gives the same bots",
            seconds(fit.reflexes.reaction),
            fit.reflexes.aim_error_degrees
        ));
        Ok((Some(fit.reflexes), Some(fit)))
    }
}
