//! Turns the rings into the distance and flow tables, a row of a block at a time.
//!
//! A block has a byte for each column. Eight words that each hold one bit of every cell, when transposed within those
//! bytes, become eight words that each hold all the bits of one row. The tables stay in such words, since it takes a call
//! to turn one into bytes.

use super::rings::Rings;
use super::rows;
use crate::grid::blocks::{Blocks, EVEN_COLS, SIDE};
use crate::grid::tables::distance_width;
use crate::grid::unrolled;

/// Exchanges the bits of `$high` under a mask with those of `$low` that lie so much further up.
macro_rules! exchange {
    ($shift:literal, $mask:literal, $($low:ident $high:ident),*) => {$(
        let differ = ($low >> $shift ^ $high) & $mask;
        $high ^= differ;
        $low ^= differ << $shift;
    )*};
}

/// Gives bit `k` of a byte of the word `n` the place of bit `n` of that byte of the word `k`.
macro_rules! transpose {
    ($a:ident $b:ident $c:ident $d:ident $e:ident $f:ident $g:ident $h:ident) => {
        exchange!(1u32, 0x5555_5555_5555_5555_5555_5555_5555_5555, $a $b, $c $d, $e $f, $g $h);
        exchange!(2u32, 0x3333_3333_3333_3333_3333_3333_3333_3333, $a $c, $b $d, $e $g, $f $h);
        exchange!(4u32, 0x0f0f_0f0f_0f0f_0f0f_0f0f_0f0f_0f0f_0f0f, $a $e, $b $f, $c $g, $d $h);
    };
}

/// The even bytes of a word, and then its odd ones.
macro_rules! unzip {
    ($word:expr) => {{
        let mut word = $word;
        let differ = (word >> 8u32 ^ word) & 0x0000_ff00_0000_ff00_0000_ff00_0000_ff00;
        word ^= differ ^ differ << 8u32;
        let differ = (word >> 16u32 ^ word) & 0x0000_0000_ffff_0000_0000_0000_ffff_0000;
        word ^= differ ^ differ << 16u32;
        let differ = (word >> 32u32 ^ word) & 0x0000_0000_0000_0000_ffff_ffff_0000_0000;
        word ^ differ ^ differ << 32u32
    }};
}

/// For each cell of one colour, the bit of its neighbour on one side, given the other colour's bits in its own block and in
/// the one on that side.
macro_rules! facing {
    (up, $own:expr, $above:expr, $first:ident $even:ident $odd:ident $last:ident) => {{
        let own = $own;
        own & ($odd | $last) | own << 1u32 & $even | $above >> 7u32 & $first
    }};
    (down, $own:expr, $below:expr, $first:ident $even:ident $odd:ident $last:ident) => {{
        let own = $own;
        own & ($first | $even) | own >> 1u32 & $odd | $below << 7u32 & $last
    }};
    (right, $own:expr, $right:expr, $($rows:ident)*) => {
        ($own >> 8u32 | $right << 120u32)
    };
    (left, $own:expr, $left:expr, $($rows:ident)*) => {
        ($own << 8u32 | $left >> 120u32)
    };
}

/// Sets the bits of some rows in a table: those of the first from the bit `$at` on, and each next `$apart` further.
macro_rules! put {
    ($table:ident, $at:ident, $apart:ident, $($row:expr),*) => {$(
        match $row {
            0 => {}
            row => match $at & 127 {
                0 => $table[$at >> 7u32] |= row,
                shift => {
                    let index = $at >> 7u32;
                    $table[index] |= row << shift;
                    match row >> (128 - shift) {
                        0 => {}
                        rest => $table[index + 1] |= rest,
                    }
                }
            },
        }
        $at += $apart;
    )*};
}

// The macros keep their counts and sets up to date after the last use too.
#[allow(unused_assignments)]
impl<const BLOCKS: usize, const BITS: usize> Rings<BLOCKS, BITS> {
    /// In words.
    pub const fn distance_len(&self) -> usize {
        (self.size.area() * distance_width(self.last as u64 - 1)).div_ceil(16)
    }

    /// A cell's entry is the number of its ring.
    pub const fn distances<const LEN: usize>(&self) -> [u128; LEN] {
        let (cols, area) = (self.size.cols, self.size.area());
        let Blocks { width, count } = Blocks::new(self.size);
        let [open0, open1] = self.open;
        let [free0, free1] = self.free;
        let [second0, second1] = self.second;
        let [gray0, gray1] = &self.gray;
        let highest = self.last.ilog2() as usize;
        let even_cols = EVEN_COLS;
        let apart = 16 * cols;
        let mut table = [0; LEN];
        // For each byte of an entry, its bits on a block's even rows, and then on its odd ones.
        let mut bits = [[0u128; 8]; 8];
        let mut block = width;
        while block < count - width {
            block += 1;
            let reached0 = open0[block] ^ free0[block];
            let reached1 = open1[block] ^ free1[block];
            if let 0 = reached0 | reached1 {
                continue;
            }
            macro_rules! by_rows {
                ($even:expr, $place:expr, $bits0:expr, $bits1:expr) => {{
                    let (even, place) = ($even, $place);
                    let bits0 = $bits0;
                    let bits1 = $bits1;
                    let swapped = (bits0 ^ bits1) & even_cols;
                    bits[even][place] = bits1 ^ swapped;
                    bits[even | 1][place] = bits0 ^ swapped;
                }};
            }
            match self.goal_colour {
                0 => by_rows!(0, 0, reached0, 0),
                _ => by_rows!(0, 0, 0, reached1),
            }
            by_rows!(0, 1, second0[block], second1[block]);
            let mut bits0 = 0;
            let mut bits1 = 0;
            let mut bit = highest;
            unrolled!(while (bit > 1) {
                let plane = bit - 2;
                bits0 ^= gray0[plane][block];
                bits1 ^= gray1[plane][block];
                by_rows!(bit >> 2u32 & 6, bit & 7, bits0 & reached0, bits1 & reached1);
                bit -= 1;
            });
            let first = corner(block, width, cols);
            let mut part = highest >> 2u32 | 1;
            loop {
                let [mut a, mut b, mut c, mut d, mut e, mut f, mut g, mut h] = bits[part];
                if a | b | c | d | e | f | g | h != 0 {
                    transpose!(a b c d e f g h);
                    let mut at = ((part >> 1u32) * area + first + (part & 1) * cols) << 3u32;
                    put!(table, at, apart, a, b, c, d, e, f, g, h);
                }
                match part {
                    0 => break,
                    _ => part -= 1,
                }
            }
        }
        table
    }

    pub const fn flows<const LEN: usize>(&self) -> [u128; LEN] {
        let cols = self.size.cols;
        let Blocks { width, count } = Blocks::new(self.size);
        let [open0, open1] = self.open;
        let [free0, free1] = self.free;
        let [second0, second1] = self.second;
        let [first0, even0, odd0, last0] = rows(0);
        let [first1, even1, odd1, last1] = rows(1);
        // The ring before an odd one has the same second bit, and that before an even one has the other.
        let (flip0, flip1) = if self.goal_colour == 0 {
            (u128::MAX, 0)
        } else {
            (0, u128::MAX)
        };
        let (even_cols, odd_cols) = (EVEN_COLS, !EVEN_COLS);
        let apart = 4 * cols;
        let mut table = [0; LEN];
        let mut block = width;
        while block < count - width {
            block += 1;
            let mut left0 = open0[block] ^ free0[block];
            let mut left1 = open1[block] ^ free1[block];
            if let 0 = left0 | left1 {
                continue;
            }
            let farther0 = second0[block] ^ flip0;
            let farther1 = second1[block] ^ flip1;
            // Takes out of those left the cells whose neighbour on one side is in a nearer ring.
            macro_rules! nearer {
                ($side:ident, $beside:expr) => {{
                    let beside = $beside;
                    let cells0 = left0
                        & facing!($side, open1[block], open1[beside], first0 even0 odd0 last0)
                        & (facing!($side, second1[block], second1[beside], first0 even0 odd0 last0) ^ farther0);
                    let cells1 = left1
                        & facing!($side, open0[block], open0[beside], first1 even1 odd1 last1)
                        & (facing!($side, second0[block], second0[beside], first1 even1 odd1 last1) ^ farther1);
                    left0 ^= cells0;
                    left1 ^= cells1;
                    (cells0, cells1)
                }};
            }
            let (up0, up1) = nearer!(up, block - width);
            let (down0, down1) = nearer!(down, block + width);
            let (right0, right1) = nearer!(right, block + 1);
            let (mut c, mut g) = nearer!(left, block - 1);

            // An entry is 1 for up, 2 for down, 3 for right and 4 for left. A byte of the table is an even column and an odd
            // one, and each word is to be an even row's bytes and then an odd row's.
            macro_rules! by_columns {
                ($low:ident $high:ident, $bits0:expr, $bits1:expr) => {
                    let bits0 = $bits0;
                    let bits1 = $bits1;
                    $low = unzip!(bits0 & even_cols | bits1 << 8u32 & odd_cols);
                    $high = unzip!(bits1 >> 8u32 & even_cols | bits0 & odd_cols);
                };
            }
            let (mut a, mut b, mut e, mut f);
            let (mut d, mut h) = (0, 0);
            by_columns!(a e, up0 | right0, up1 | right1);
            by_columns!(b f, down0 | right0, down1 | right1);
            by_columns!(c g, c, g);
            transpose!(a b c d e f g h);
            let mut at = corner(block, width, cols) << 2u32;
            macro_rules! put_pairs {
                ($($pair:ident)*) => {$(put!(table, at, apart, $pair & 0xffff_ffff_ffff_ffff, $pair >> 64u32);)*};
            }
            put_pairs!(a b c d e f g h);
        }
        table
    }
}

/// The index of a block's first cell.
const fn corner(block: usize, width: usize, cols: usize) -> usize {
    (((block - 1) / width - 1) * cols + (block - 1) % width) * SIDE
}
