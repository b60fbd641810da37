//! Locking that survives a panic.

use std::sync::{Mutex, MutexGuard, PoisonError};

/// One thread's panic, such as a student's, must not take the locks of the others with it.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
