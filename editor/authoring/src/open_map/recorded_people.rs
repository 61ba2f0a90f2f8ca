//! The people whose recordings have been opened over a map: their figure for each room, and bots fitted to them.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use level::Level;
use sim::bots::{Persona, Reflexes};
use sim::rating::Lineup;

use crate::analysis::Analysis;
use crate::difficulty::why_rooms_are_not_rated;
use crate::notice::Notice;
use crate::people::{Fit, HumanFigures, People};
use crate::words::capitalised;
use crate::worker::{ByIdentity, CancelOnDrop, Derived, Repaint, Worker, on_a_pool_of_its_own};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum PeopleCommand {
    Fit(Persona),
    /// Also stops a fit that is being made.
    DropFit,
    Forget,
}

pub struct RecordedPeople {
    people: Option<Arc<People>>,
    figures: Derived<(ByIdentity<People>, ByIdentity<Level>), HumanFigures>,
    fitter: Worker<Result<Fit, String>>,
    /// The guesses that have been played, while it fits.
    fitting: Option<(Arc<AtomicUsize>, CancelOnDrop)>,
    fit: Option<Fit>,
    repaint: Repaint,
}

impl RecordedPeople {
    pub(super) fn new(repaint: &Repaint) -> RecordedPeople {
        RecordedPeople {
            people: None,
            figures: Derived::new("Counting people's visits", repaint),
            fitter: Worker::new("Fitting the bots to people", repaint),
            fitting: None,
            fit: None,
            repaint: repaint.clone(),
        }
    }

    /// They take the place of those before. A fit stays until it is dropped or made again.
    pub(crate) fn seat(&mut self, people: People) {
        let has_visits = people.visits().next().is_some();
        self.people = has_visits.then(|| Arc::new(people));
    }

    pub fn has_people(&self) -> bool {
        self.people.is_some()
    }

    pub fn figures(&self) -> Option<&Arc<HumanFigures>> {
        self.figures.latest().filter(|_| self.has_people())
    }

    /// A fit holds only for the persona that it was made with.
    pub fn fit_of(&self, persona: Persona) -> Option<Fit> {
        self.fit.filter(|fit| fit.persona == persona)
    }

    pub(super) fn reflexes_of(&self, persona: Persona) -> Option<Reflexes> {
        self.fit_of(persona).map(|fit| fit.reflexes)
    }

    /// The share that is done, while it fits.
    pub fn progress(&self) -> Option<f32> {
        let (guesses, _) = self.fitting.as_ref()?;
        Some(guesses.load(Ordering::Relaxed) as f32 / Fit::GUESSES as f32)
    }

    pub(super) fn is_counting(&self) -> bool {
        self.has_people() && self.figures.is_busy()
    }

    pub fn perform(&mut self, command: PeopleCommand) {
        match command {
            PeopleCommand::Fit(persona) => self.start_fitting(persona),
            PeopleCommand::DropFit => (self.fitting, self.fit) = (None, None),
            PeopleCommand::Forget => (self.people, self.fitting) = (None, None),
        }
    }

    fn start_fitting(&mut self, persona: Persona) {
        let Some(people) = self.people.clone() else { return };
        let (guesses, cancel) = self.fitting.insert(Default::default());
        let (guesses, cancel, repaint) = (Arc::clone(guesses), cancel.flag(), self.repaint.clone());
        self.fitter.request(move || {
            let on_guess = || {
                guesses.fetch_add(1, Ordering::Relaxed);
                repaint.request();
            };
            on_a_pool_of_its_own(|| Fit::find(&people, Lineup::one(persona), &cancel, on_guess))?
                .map_err(|why| capitalised(&why.to_string()))
        });
    }

    pub(super) fn follow(&mut self, analysis: Option<&Analysis>) -> Option<Notice> {
        if let Some(result) = self.fitter.take()
            && self.fitting.take().is_some()
        {
            match result {
                Ok(Ok(fit)) => self.fit = Some(fit),
                Ok(Err(why)) => return Some(Notice::warning(why)),
                Err(failure) => return Some(Notice::warning(failure)),
            }
        }
        let people = self.people.clone()?;
        let analysis = analysis
            .filter(|it| !it.version.is_mid_gesture() && why_rooms_are_not_rated(&it.level).is_none())?;
        let (level, origin) = (Arc::clone(&analysis.level), analysis.origin);
        let inputs = (ByIdentity(Arc::clone(&people)), ByIdentity(Arc::clone(&level)));
        let job = move || HumanFigures { rooms: people.on(&level), level, origin };
        self.figures.follow(inputs, |_| job).map(Notice::warning)
    }
}
