//! Publishing an open map as a page, in the background.

use std::collections::VecDeque;
use std::error::Error;
use std::path::{Path, PathBuf};

use art::Art;
use formats::Map;
use level::{Level, Setup};
use sim::published::PublishedGame;

use super::request::{Destination, Effect, FileRequest};
use super::saving::ask_to_replace;
use crate::campaign::LinkedMaps;
use crate::kits::Kits;
use crate::notice::{Notice, Question};
use crate::open_map::OpenMap;
use crate::publish::{WebPlayer, check_page_name, game_of, size_in_words};
use crate::worker::{Repaint, Worker};

/// The map as it is now, saved or not, with the mode and the seed that F5 would play.
struct Job {
    map: Map,
    /// Its exits lead nowhere until it has one.
    file: Option<PathBuf>,
    name: String,
    setup: Setup,
    kits: Kits,
    seed: u64,
    program: PathBuf,
    assets: Option<PathBuf>,
    page: PathBuf,
}

pub(super) struct Publisher {
    /// A worker does only its newest request, and every page is wanted.
    waiting: VecDeque<Job>,
    worker: Worker<Result<Vec<Notice>, String>>,
}

impl Publisher {
    pub(super) fn new(repaint: &Repaint) -> Publisher {
        Publisher { waiting: VecDeque::new(), worker: Worker::new("Publishing", repaint) }
    }

    pub(super) fn publish(
        &mut self,
        map: &OpenMap,
        mut to: Destination,
        program: &Path,
        assets: Option<&Path>,
    ) -> Vec<Effect> {
        if to.path.extension().is_none() {
            to = to.path.with_extension("html").into();
        }
        if let Err(error) = check_page_name(&to.path) {
            return failure(error);
        }
        if let Some(error) = map.kit().fatal_error() {
            return failure(error);
        }
        if !to.may_replace && to.path.exists() {
            let question = ask_to_replace(to, |to| FileRequest::Publish { map: map.id(), to });
            return vec![Effect::Ask(Some(map.id()), question)];
        }
        self.waiting.push_back(Job {
            map: map.bench.committed().map.clone(),
            file: map.path().map(Path::to_owned),
            name: map.name(),
            setup: map.game.setup.clone(),
            kits: map.kits().clone(),
            seed: map.seed(),
            program: program.to_owned(),
            assets: assets.map(Path::to_owned),
            page: to.path,
        });
        self.follow()
    }

    pub(super) fn is_busy(&self) -> bool {
        self.worker.is_busy() || !self.waiting.is_empty()
    }

    pub(super) fn follow(&mut self) -> Vec<Effect> {
        let effects = match self.worker.take() {
            Some(Ok(Ok(notices))) => notices.into_iter().map(Effect::Notice).collect(),
            Some(Ok(Err(why))) => failure(why),
            Some(Err(panic)) => failure(panic),
            None => Vec::new(),
        };
        if let Some(job) = self.waiting.pop_front_if(|_| !self.worker.is_busy()) {
            self.worker.request(move || job.run().map_err(|error| error.to_string()));
        }
        effects
    }
}

impl Job {
    fn run(self) -> Result<Vec<Notice>, Box<dyn Error>> {
        let player = WebPlayer::find(&self.program)?;
        let level = Level::playable(self.map, &self.setup)?;
        let linked = self.file.map(|file| LinkedMaps::starting_with(&level, &file, &self.setup, &self.kits));
        let LinkedMaps { campaign, warnings, .. } = linked.unwrap_or_default();
        let art = Art::load(self.assets.as_deref())?;
        let game = PublishedGame { campaign, seed: self.seed, ..game_of(level, Path::new(&self.name), &art) };
        let size = size_in_words(player.write_page(Some(&game), &self.page)?);
        let done = Notice::plain(format!("Published {} ({size}). Any browser plays it", self.page.display()));
        Ok([done].into_iter().chain(warnings.iter().map(Notice::warning)).collect())
    }
}

fn failure(why: impl std::fmt::Display) -> Vec<Effect> {
    vec![Effect::Ask(None, Question::failure("The page was not written", why))]
}
