//! Zeroes memory in a `const fn`, where a loop over it would cost more than many a search.

use crate::grid::{copy_to, each, min};

/// The most words that are copied at once. So many stay in a processor's nearest cache.
const CHUNK: usize = 4096;

/// Zeroes the first `count` words, or all if there are fewer.
pub const fn clear(buffer: &mut [u32], count: usize) {
    let count: usize = min!(count, buffer.len());
    let mut done: usize = min!(count, 16);
    each!(for index in 0..done {
        buffer[index] = 0
    });
    while done < count {
        let more: usize = min!(min!(done, CHUNK), count - done);
        let (zeros, rest) = buffer.split_at_mut(done);
        copy_to(rest, zeros.split_at(more).0);
        done += more;
    }
}
