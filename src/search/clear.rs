//! Zeroes memory in a `const fn`, where a loop over it would cost more than many a search.

use crate::grid::macros::min;

/// The most words that are copied at once. So many stay in a processor's nearest cache.
const CHUNK: usize = 4096;

/// Zeroes the first `count` words, or all if there are fewer.
pub(crate) const fn clear(buffer: &mut [u32], count: usize) {
    let count = min!(count, buffer.len());
    let mut done = 0;
    while done < count && done < 16 {
        buffer[done] = 0;
        done += 1;
    }
    while done < count {
        let mut more = min!(done, CHUNK);
        if more > count - done {
            more = count - done;
        }
        let (zeros, rest) = buffer.split_at_mut(done);
        rest.split_at_mut(more)
            .0
            .copy_from_slice(zeros.split_at(more).0);
        done += more;
    }
}
