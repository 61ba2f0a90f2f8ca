//! A thread for work that the interface must not wait for, where only the newest request matters.

use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};

/// Of 0 to 99: below normal on every system, yet enough to get on while other programs fill the cores.
const PRIORITY: u8 = 25;

/// Lowers this thread's priority, so that a frame does not wait for a core.
pub fn give_way_to_the_interface() {
    let priority = ThreadPriorityValue::try_from(PRIORITY).expect("it is in range");
    // If the system refuses, frames are only less even.
    set_current_thread_priority(ThreadPriority::Crossplatform(priority)).ok();
}

type Job<T> = (u64, Box<dyn FnOnce() -> T + Send>);

pub struct Worker<T> {
    next: Arc<Mutex<Option<Job<T>>>>,
    bell: SyncSender<()>,
    results: Receiver<(u64, T)>,
    requested: u64,
    answered: u64,
}

impl<T: Send + 'static> Worker<T> {
    /// The thread gathers requests for `delay` before it takes the newest, and calls `done` after each.
    pub fn new(delay: Duration, done: impl Fn() + Send + 'static) -> Worker<T> {
        let next: Arc<Mutex<Option<Job<T>>>> = Arc::default();
        let ((bell, rung), (answer, results)) = (mpsc::sync_channel(1), mpsc::channel());
        let waiting = next.clone();
        std::thread::spawn(move || {
            give_way_to_the_interface();
            for () in rung {
                std::thread::sleep(delay);
                let job = waiting.lock().unwrap_or_else(PoisonError::into_inner).take();
                if job.is_some_and(|(number, job)| answer.send((number, job())).is_ok()) {
                    done();
                }
            }
        });
        Worker { next, bell, results, requested: 0, answered: 0 }
    }

    /// Replaces any request that has not been started.
    pub fn request(&mut self, job: impl FnOnce() -> T + Send + 'static) {
        self.requested += 1;
        *self.next.lock().unwrap_or_else(PoisonError::into_inner) = Some((self.requested, Box::new(job)));
        // A bell that is already rung needs no second ring.
        self.bell.try_send(()).ok();
    }

    /// The newest result since the last call, which may answer an older request than the last.
    pub fn take(&mut self) -> Option<T> {
        let (number, result) = self.results.try_iter().last()?;
        self.answered = number;
        Some(result)
    }

    /// Whether the result of the last request is still to be taken.
    pub fn is_busy(&self) -> bool {
        self.answered < self.requested
    }
}
