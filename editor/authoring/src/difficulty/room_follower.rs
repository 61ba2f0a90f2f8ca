//! Keeps the rooms' figures of an open map up to date, on a worker that sends them as they are refined.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use formats::Pos;
use level::Level;
use sim::rating::Lineup;

use super::figures::Difficulties;
use super::rater::{MAX_ROOMS, MAX_TILES, Played, Rater};
use crate::analysis::Analysis;
use crate::coordinates::DocumentPos;
use crate::worker::{ByIdentity, CancelOnDrop, Repaint, Worker, WorkerFailure, drop_elsewhere};

/// How long the first figures are worked on, and how often better ones are sent. Each costs the window a frame.
const FIRST_NEWS: Duration = Duration::from_millis(100);
const LATER_NEWS: Duration = Duration::from_millis(300);
/// The order of play goes through all of them, and a checkerboard has millions.
const MAX_ROOMS_AND_DOORS: usize = 200_000;
/// The view must move by this many tiles for other rooms to be rated.
const FOCUS_STEP: i32 = 64;

/// Why the editor does not rate this level's rooms, if it does not.
pub fn why_rooms_are_not_rated(level: &Level) -> Option<String> {
    if level.layout.rooms().len() + level.layout.doors().len() > MAX_ROOMS_AND_DOORS {
        return Some("the map has too many rooms and doors to be rated after every edit".to_owned());
    }
    level.check_playable().err().map(|why| why.to_string())
}

struct Request {
    subject: (ByIdentity<Level>, Lineup, Pos),
    news: Receiver<Difficulties>,
}

pub(crate) struct RoomFollower {
    worker: Worker<()>,
    /// Only the worker's jobs lock it, one after the other.
    rater: Arc<Mutex<Rater>>,
    /// For the rater, which takes them when its next job begins. A job may be dropped before that.
    handed_over: Arc<Mutex<Vec<Played>>>,
    asked: Option<Request>,
    cancel: CancelOnDrop,
    is_awaited: bool,
    latest: Option<Arc<Difficulties>>,
    repaint: Repaint,
}

impl RoomFollower {
    pub(crate) fn new(repaint: &Repaint) -> RoomFollower {
        RoomFollower {
            worker: Worker::new("Rating the rooms with bots", repaint),
            rater: Arc::default(),
            handed_over: Arc::default(),
            asked: None,
            cancel: CancelOnDrop::default(),
            is_awaited: false,
            latest: None,
            repaint: repaint.clone(),
        }
    }

    pub(crate) fn latest(&self) -> Option<&Arc<Difficulties>> {
        self.latest.as_ref()
    }

    /// Whether the first figures of the newest version are still to come.
    pub(crate) fn is_awaited(&self) -> bool {
        self.is_awaited
    }

    pub(crate) fn is_refining(&self) -> bool {
        self.worker.is_busy()
    }

    /// So that rooms which balancing has played have those figures at once.
    pub(crate) fn remember(&mut self, runs: impl Iterator<Item = Played>) {
        locked(&self.handed_over).extend(runs);
    }

    /// With no analysis, bots rest. After a failure there are no figures until the next edit.
    pub(crate) fn follow(
        &mut self,
        analysis: Option<&Analysis>,
        lineup: Lineup,
        view: DocumentPos,
    ) -> Option<WorkerFailure> {
        let failure = self.worker.take_newest().and_then(Result::err);
        if let Some(news) = self.asked.as_ref().and_then(|asked| asked.news.try_iter().last()) {
            self.show(Some(news));
        }
        if failure.is_some() {
            self.show(None);
        }
        match analysis.filter(|analysis| why_rooms_are_not_rated(&analysis.level).is_none()) {
            Some(analysis) if analysis.version.is_mid_gesture() => {}
            Some(analysis) => self.ask(analysis, lineup, analysis.origin.pos(view)),
            None if self.asked.is_some() => {
                (self.asked, self.cancel) = (None, CancelOnDrop::default());
                self.show(None);
            }
            None => {}
        }
        failure
    }

    fn show(&mut self, figures: Option<Difficulties>) {
        drop_elsewhere(std::mem::replace(&mut self.latest, figures.map(Arc::new)));
        self.is_awaited = false;
    }

    fn ask(&mut self, analysis: &Analysis, lineup: Lineup, view: Pos) {
        let (level, origin) = (Arc::clone(&analysis.level), analysis.origin);
        let coarse = |along: i32| along / FOCUS_STEP * FOCUS_STEP + FOCUS_STEP / 2;
        let tiles = (level.map.width() * level.map.height()) as usize;
        let may_leave_out = level.layout.rooms().len() > MAX_ROOMS || tiles > MAX_TILES;
        let focus = if may_leave_out { Pos::new(coarse(view.x), coarse(view.y)) } else { Pos::ZERO };
        let subject = (ByIdentity(Arc::clone(&level)), lineup, focus);
        if self.asked.as_ref().is_some_and(|asked| asked.subject == subject) {
            return;
        }
        let (sender, news) = mpsc::channel();
        drop_elsewhere(self.asked.replace(Request { subject, news }));
        (self.cancel, self.is_awaited) = (CancelOnDrop::default(), true);
        let (rater, cancel, repaint) = (Arc::clone(&self.rater), self.cancel.flag(), self.repaint.clone());
        let handed_over = Arc::clone(&self.handed_over);
        self.worker.request(move || {
            let mut rater = locked(&rater);
            rater.remember(std::mem::take(&mut locked(&handed_over)));
            rater.turn_to(&level, origin, lineup, focus);
            refine(&mut rater, &cancel, |figures| {
                if sender.send(figures.clone()).is_ok() {
                    repaint.request();
                }
            });
        });
    }
}

fn locked<T>(shared: &Mutex<T>) -> MutexGuard<'_, T> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

fn refine(rater: &mut Rater, cancel: &AtomicBool, mut send: impl FnMut(&Difficulties)) {
    let mut due = Instant::now() + FIRST_NEWS;
    while !cancel.load(Ordering::Relaxed) && rater.refine(cancel).is_some() {
        if Instant::now() >= due {
            rater.current().into_iter().for_each(&mut send);
            due = Instant::now() + LATER_NEWS;
        }
    }
    rater.current().into_iter().for_each(send);
}
