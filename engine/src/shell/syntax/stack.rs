//! Keeps recursion off the end of the stack. An overflow would abort the host, and cannot be caught.

use crate::limits::LINE_BYTES;

const BYTES_FOR_ONE_LEVEL: usize = 64 << 10;
const BYTES_FOR_ONE_NESTING: usize = 4 << 10;
const GROWTH: usize = 1 << 20;
/// Unoptimised frames are far larger.
const SCALE: usize = if cfg!(debug_assertions) { 8 } else { 1 };

/// Runs `work` with enough stack to parse, convert and drop a text, which can nest once for each byte.
pub fn with_stack_to_parse<T>(text: &str, work: impl FnOnce() -> T) -> T {
    let deepest = text.len().min(LINE_BYTES);
    let needed = (deepest * BYTES_FOR_ONE_NESTING + BYTES_FOR_ONE_LEVEL) * SCALE;
    stacker::maybe_grow(needed, 2 * needed, work)
}

/// Runs one level of a recursion of our own.
pub fn with_stack_for_one_level<T>(work: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(BYTES_FOR_ONE_LEVEL * SCALE, GROWTH * SCALE, work)
}
