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
