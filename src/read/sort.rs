//! One stable sort for every type. The standard sorts are compiled anew for each type and order, which a clean build feels.

use std::cmp::Ordering;

pub fn sort<T: Ord>(items: &mut [T]) {
    sort_by(items, T::cmp);
}

pub fn sort_by<T>(items: &mut [T], order: impl Fn(&T, &T) -> Ordering) {
    let by_place = |one: usize, other: usize| order(&items[one], &items[other]);
    for (place, from) in swaps(items.len(), &by_place).into_iter().enumerate() {
        items.swap(place, from);
    }
}

/// For each place in turn, the place with which to swap it.
fn swaps(len: usize, order: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut from: Vec<usize> = (0..len).collect();
    from.sort_by(|&one, &other| order(one, other));
    for place in 0..len {
        // What stood on an earlier place has been swapped away from there.
        while from[place] < place {
            from[place] = from[from[place]];
        }
    }
    from
}
