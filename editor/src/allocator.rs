//! The program's memory allocator.

/// Page faults are a third of validating a large map with the system's allocator. This one takes memory in
/// huge pages, and is quicker with the server's many small buffers too.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

/// For a command that analyses several maps in turn. Otherwise freed memory is kept for a second, and on a huge map
/// the next analysis comes on top of it.
pub(crate) fn give_back_at_once() {
    mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, 0);
}

/// For the editor's window. Freed memory is otherwise given back by whichever thread allocates when that falls due,
/// and after the analysis of a huge map that takes two frames.
#[cfg(feature = "gui")]
pub(crate) fn give_back_in_the_background() {
    use std::sync::Once;
    use std::time::Duration;

    const PERIOD: Duration = Duration::from_secs(4);
    /// So much longer than the period that it never falls due.
    const DELAY_MILLISECONDS: std::ffi::c_long = 60_000;
    static STARTED: Once = Once::new();
    STARTED.call_once(|| {
        mimalloc::option_set(mimalloc::sys::mi_option_purge_delay, DELAY_MILLISECONDS);
        std::thread::spawn(|| {
            loop {
                std::thread::sleep(PERIOD);
                mimalloc::collect(true);
            }
        });
    });
}
