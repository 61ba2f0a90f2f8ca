//! Threads for work that the interface must not wait for, where only the newest request matters.

use std::any::Any;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;

use thread_priority::{ThreadPriority, ThreadPriorityValue, set_current_thread_priority};

/// Of 0 to 99: below normal on every system, yet enough to get on while other programs fill the cores.
const BACKGROUND_PRIORITY: u8 = 25;

/// Lowers this thread's priority, so that a frame does not wait for a core.
pub fn give_way_to_the_interface() {
    let priority = ThreadPriorityValue::try_from(BACKGROUND_PRIORITY).expect("it is in range");
    // If the system refuses, frames are only less even.
    set_current_thread_priority(ThreadPriority::Crossplatform(priority)).ok();
    #[cfg(target_os = "linux")]
    leave_a_core_free().ok();
}

/// For a process with a window. Linux clears a huge page whole when it is first touched, which can outlast a frame.
pub fn keep_page_faults_short() {
    #[cfg(target_os = "linux")]
    nix::sys::prctl::set_thp_disable(true).ok();
}

/// Linux gives a thread of any priority its turn on a core that it shares, and a turn outlasts a frame.
#[cfg(target_os = "linux")]
fn leave_a_core_free() -> nix::Result<()> {
    use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
    use nix::unistd::Pid;

    let mut cores = sched_getaffinity(Pid::this())?;
    let first = (0..CpuSet::count()).find(|&core| cores.is_set(core) == Ok(true));
    first.map_or(Ok(()), |core| cores.unset(core))?;
    // With one core this leaves none, which the system refuses. Zero stands for the calling thread.
    sched_setaffinity(Pid::from_raw(0), &cores)
}

/// Freeing a huge map's analysis takes milliseconds, which a frame cannot spare.
pub(crate) fn drop_elsewhere(garbage: impl Send + 'static) {
    rayon::spawn(move || drop(garbage));
}

/// How another thread tells the interface that there is something new to show.
#[derive(Clone)]
pub struct Repaint(Arc<dyn Fn() + Send + Sync>);

impl Repaint {
    pub fn new(repaint: impl Fn() + Send + Sync + 'static) -> Repaint {
        Repaint(Arc::new(repaint))
    }

    pub fn request(&self) {
        (self.0)();
    }
}

/// A job panicked. Its worker goes on with the next.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{work} failed, through a fault in Doppelforge: {cause}")]
pub struct WorkerFailure {
    work: &'static str,
    cause: String,
}

impl WorkerFailure {
    fn of(work: &'static str, panic: &(dyn Any + Send)) -> WorkerFailure {
        let cause = panic.downcast_ref::<&str>().copied().or(panic.downcast_ref().map(String::as_str));
        WorkerFailure { work, cause: cause.unwrap_or("it gave no reason").to_owned() }
    }
}

type Job<T> = (u64, Box<dyn FnOnce() -> T + Send>);

/// A thread that does the newest of the jobs that it is given, and ends when this is dropped.
pub struct Worker<T> {
    next: Arc<Mutex<Option<Job<T>>>>,
    bell: SyncSender<()>,
    results: Receiver<(u64, Result<T, WorkerFailure>)>,
    requested: u64,
    answered: u64,
}

impl<T: Send + 'static> Worker<T> {
    /// `work` begins the sentence that reports a failure, as in "Analysing the map".
    pub fn new(work: &'static str, repaint: &Repaint) -> Worker<T> {
        Worker::gathering(work, Duration::ZERO, repaint)
    }

    /// One that gathers requests for `delay` before it takes the newest.
    pub fn gathering(work: &'static str, delay: Duration, repaint: &Repaint) -> Worker<T> {
        Worker::spawn(work, delay, repaint, give_way_to_the_interface)
    }

    /// For jobs that start threads, which on Linux would inherit a lowered priority.
    pub fn at_full_priority(work: &'static str, repaint: &Repaint) -> Worker<T> {
        Worker::spawn(work, Duration::ZERO, repaint, || ())
    }

    fn spawn(work: &'static str, delay: Duration, repaint: &Repaint, set_priority: fn()) -> Worker<T> {
        let next: Arc<Mutex<Option<Job<T>>>> = Arc::default();
        let (bell, rung) = mpsc::sync_channel(1);
        let (answer, results) = mpsc::channel();
        let (waiting, repaint) = (next.clone(), repaint.clone());
        std::thread::spawn(move || {
            set_priority();
            for () in rung {
                std::thread::sleep(delay);
                let newest = waiting.lock().unwrap_or_else(PoisonError::into_inner).take();
                let Some((number, job)) = newest else { continue };
                // A job owns what it works on, so a panic leaves nothing half changed for the next.
                let result = catch_unwind(AssertUnwindSafe(job));
                if answer.send((number, result.map_err(|panic| WorkerFailure::of(work, &*panic)))).is_ok() {
                    repaint.request();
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
    pub(crate) fn take_newest(&mut self) -> Option<Result<T, WorkerFailure>> {
        let (number, result) = self.results.try_iter().last()?;
        self.answered = number;
        Some(result)
    }

    /// The result of the last request, once. Those of earlier requests are dropped.
    pub fn take(&mut self) -> Option<Result<T, WorkerFailure>> {
        self.take_newest().filter(|_| !self.is_busy())
    }

    /// As [`take`](Worker::take), but waits for the result if it is still to come.
    pub(crate) fn wait(&mut self) -> Option<Result<T, WorkerFailure>> {
        let last = self.is_busy().then_some(self.requested)?;
        self.answered = last;
        self.results.iter().find(|&(number, _)| number == last).map(|(_, result)| result)
    }

    /// Whether the result of the last request is still to be taken.
    pub fn is_busy(&self) -> bool {
        self.answered < self.requested
    }
}

/// For long work on every core, during which rayon's common pool must stay free for analysing edits.
pub(crate) fn on_a_pool_of_its_own<T: Send>(work: impl FnOnce() -> T + Send) -> Result<T, String> {
    let pool = rayon::ThreadPoolBuilder::new().start_handler(|_| give_way_to_the_interface()).build();
    Ok(pool.map_err(|error| error.to_string())?.install(work))
}

/// A value that a worker makes again whenever its inputs change. It may be a moment behind them.
pub struct Derived<Inputs, T> {
    worker: Worker<T>,
    asked: Option<Inputs>,
    latest: Option<Result<Arc<T>, WorkerFailure>>,
}

impl<Inputs: PartialEq + Send + 'static, T: Send + Sync + 'static> Derived<Inputs, T> {
    pub fn new(work: &'static str, repaint: &Repaint) -> Derived<Inputs, T> {
        Derived { worker: Worker::new(work, repaint), asked: None, latest: None }
    }

    /// Takes in a finished value, and starts the job for these inputs unless they are the last ones.
    /// Returns a failure that is news. The value is gone after one, so that nothing stale is shown.
    pub fn follow<Job: FnOnce() -> T + Send + 'static>(
        &mut self,
        inputs: Inputs,
        job_for: impl FnOnce(&Inputs) -> Job,
    ) -> Option<WorkerFailure> {
        let mut news = None;
        if let Some(result) = self.worker.take() {
            news = result.as_ref().err().filter(|&failure| self.failure() != Some(failure)).cloned();
            drop_elsewhere(self.latest.replace(result.map(Arc::new)));
        }
        // The worker wakes the interface when it is done, so nothing is missed by waiting for it.
        if !self.worker.is_busy() && self.asked.as_ref() != Some(&inputs) {
            let job = job_for(&inputs);
            let earlier = self.asked.replace(inputs);
            self.worker.request(move || {
                drop(earlier);
                job()
            });
        }
        news
    }

    /// The inputs of the value that was last asked for.
    pub fn inputs(&self) -> Option<&Inputs> {
        self.asked.as_ref()
    }

    pub fn latest(&self) -> Option<&Arc<T>> {
        self.latest.as_ref()?.as_ref().ok()
    }

    /// Why there is no value, if its last job failed.
    pub fn failure(&self) -> Option<&WorkerFailure> {
        self.latest.as_ref()?.as_ref().err()
    }

    pub fn is_busy(&self) -> bool {
        self.worker.is_busy()
    }
}

/// An `Arc` as one of a [`Derived`] value's inputs: equal to another only if it is the same one.
pub struct ByIdentity<T>(pub Arc<T>);

impl<T> Clone for ByIdentity<T> {
    fn clone(&self) -> ByIdentity<T> {
        ByIdentity(self.0.clone())
    }
}

impl<T> PartialEq for ByIdentity<T> {
    fn eq(&self, other: &ByIdentity<T>) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

/// Sets its flag when it is dropped, which tells a job that its result is no longer wanted.
#[derive(Default)]
pub(crate) struct CancelOnDrop(Arc<AtomicBool>);

impl CancelOnDrop {
    pub(crate) fn flag(&self) -> Arc<AtomicBool> {
        self.0.clone()
    }
}

impl Drop for CancelOnDrop {
    fn drop(&mut self) {
        self.0.store(true, Ordering::Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn repaint_and_wait() -> (Repaint, Receiver<()>) {
        let (woken, wait) = mpsc::channel();
        (Repaint::new(move || woken.send(()).unwrap()), wait)
    }

    #[test]
    fn a_panic_is_reported_once_takes_the_stale_value_away_and_the_next_job_runs() {
        let (repaint, wait) = repaint_and_wait();
        let mut quotient = Derived::new("Dividing", &repaint);
        let mut settle = |divisor: i32, dividend: i32| {
            let job_for = |&(divisor, dividend): &(i32, i32)| move || dividend / divisor;
            quotient.follow((divisor, dividend), job_for);
            wait.recv().unwrap();
            let news = quotient.follow((divisor, dividend), job_for).map(|failure| failure.to_string());
            (quotient.latest().map(|value| **value), news)
        };
        assert_eq!(settle(2, 6), (Some(3), None));
        let news = "Dividing failed, through a fault in Doppelforge: attempt to divide by zero";
        assert_eq!(settle(0, 6), (None, Some(news.to_owned())));
        assert_eq!(settle(0, 7), (None, None));
        assert_eq!(settle(3, 6), (Some(2), None));
    }

    #[test]
    fn the_result_of_a_request_that_was_overtaken_is_dropped() {
        let (repaint, wait) = repaint_and_wait();
        let ((begun, has_begun), (finish, may_finish)) = (mpsc::channel(), mpsc::channel());
        let mut worker = Worker::new("Counting", &repaint);
        worker.request(move || begun.send(()).map(|()| 1).unwrap());
        has_begun.recv().unwrap();
        worker.request(move || may_finish.recv().map(|()| 2).unwrap());
        wait.recv().unwrap();
        assert!(worker.take().is_none() && worker.is_busy());
        finish.send(()).unwrap();
        wait.recv().unwrap();
        assert_eq!(worker.take(), Some(Ok(2)));
    }
}
