//! Slices for `const fn`s, which cannot index by a range, and have no `fill`.

use super::error::Error;
use super::macros::{each, min};

pub const fn part<T>(slice: &[T], from: usize, len: usize) -> &[T] {
    slice.split_at(from).1.split_at(len).0
}

pub const fn part_mut<T>(slice: &mut [T], from: usize, len: usize) -> &mut [T] {
    slice.split_at_mut(from).1.split_at_mut(len).0
}

/// Overwrites the beginning of a slice.
pub const fn copy_to<T: Copy>(slice: &mut [T], items: &[T]) {
    slice.split_at_mut(items.len()).0.copy_from_slice(items);
}

/// The beginning of a buffer that a program has given, and the rest.
pub const fn take<T>(buffer: &mut [T], needed: usize) -> Result<(&mut [T], &mut [T]), Error> {
    match buffer.split_at_mut_checked(needed) {
        Some(parts) => Ok(parts),
        None => Err(Error::BufferTooSmall { needed }),
    }
}

/// The most words that are copied at once. So many stay in a processor's nearest cache.
const CHUNK: usize = 4096;

/// Zeroes the first `count` words, or all if there are fewer. It copies, since a loop would cost more than many a search.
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
