//! Parts of slices for `const fn`s, which cannot index by a range.

use super::error::Error;

pub(crate) const fn part<T>(slice: &[T], from: usize, len: usize) -> &[T] {
    slice.split_at(from).1.split_at(len).0
}

pub(crate) const fn part_mut<T>(slice: &mut [T], from: usize, len: usize) -> &mut [T] {
    slice.split_at_mut(from).1.split_at_mut(len).0
}

/// Overwrites the beginning of a slice.
pub(crate) const fn copy_to<T: Copy>(slice: &mut [T], items: &[T]) {
    slice.split_at_mut(items.len()).0.copy_from_slice(items);
}

/// The beginning of a buffer that a program has given, and the rest.
pub(crate) const fn take<T>(
    buffer: &mut [T],
    needed: usize,
) -> Result<(&mut [T], &mut [T]), Error> {
    match buffer.split_at_mut_checked(needed) {
        Some(parts) => Ok(parts),
        None => Err(Error::BufferTooSmall { needed }),
    }
}
