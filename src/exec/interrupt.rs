//! Ctrl-C and its kin. Programs have their own process groups and miss the terminal's signal.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, LazyLock};

static REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);
static EVER_REQUESTED: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// From now on these signals only set a flag, so that the best failure so far can be shown.
pub fn catch() -> std::io::Result<()> {
    super::sys::catch_interrupts(&EVER_REQUESTED)?;
    super::sys::catch_interrupts(&REQUESTED)
}

pub fn is_requested() -> bool {
    REQUESTED.load(Ordering::Relaxed)
}

/// Stays true after [`allow_last_runs`].
pub fn has_happened() -> bool {
    EVER_REQUESTED.load(Ordering::Relaxed)
}

/// Lets programs run again until the next signal.
pub fn allow_last_runs() {
    REQUESTED.store(false, Ordering::Relaxed);
}

pub fn check() -> anyhow::Result<()> {
    anyhow::ensure!(!is_requested(), "interrupted");
    Ok(())
}
