//! Breadth-first from the goals, which are of one colour. Then so is each ring of cells that are equally far from them.
//!
//! The goals are ring 1. A cell's colour gives the lowest bit of its ring's number, and the next bit is enough to tell a
//! nearer neighbour from a farther one. A table needs the higher bits too. They are kept in Gray code, which changes by one
//! bit at a time: that bit is flipped for all the cells of a block that are still to be reached.

use super::{beyond, rows, unpack, within};
use crate::grid::blocks::Blocks;
use crate::grid::{Size, Spec, each};
use crate::search::logarithm::logarithm;

/// `BITS` is 0 for a route alone. For tables it is how many bits a ring's number may have beyond the lowest two.
pub struct Rings<const BLOCKS: usize, const BITS: usize> {
    pub size: Size,
    pub goal_colour: usize,
    /// The number of the last ring, and that of the start's, or 0.
    pub last: u32,
    pub of_start: u32,
    /// By colour: the open cells, those of them that are not reached, and the second bit of each one's ring.
    pub open: [[u128; BLOCKS]; 2],
    pub free: [[u128; BLOCKS]; 2],
    pub second: [[u128; BLOCKS]; 2],
    pub gray: [[[u128; BLOCKS]; BITS]; 2],
}

impl<const BLOCKS: usize, const BITS: usize> Rings<BLOCKS, BITS> {
    /// The ends must be open cells. For a route alone it stops one ring past the start.
    pub const fn new(spec: &Spec<'_>, bytes: &[u8]) -> Self {
        let blocks = Blocks::new(spec.grid.size);
        let width = blocks.width;
        let [first0, even0, odd0, last0] = rows(0);
        let [first1, even1, odd1, last1] = rows(1);
        let open: [[u128; BLOCKS]; 2] = unpack(bytes);
        let [mut free0, mut free1] = open;
        let (mut second0, mut second1) = ([0; BLOCKS], [0; BLOCKS]);
        let (mut gray0, mut gray1) = ([[0; BLOCKS]; BITS], [[0; BLOCKS]; BITS]);
        // The Gray code that each block's free cells have.
        let (mut code0, mut code1) = ([0u32; BLOCKS], [0u32; BLOCKS]);
        // The cells that are offered the next ring of their colour, and a stack of the blocks that have some.
        let (mut offered0, mut offered1) = ([0u128; BLOCKS], [0u128; BLOCKS]);
        let (mut below0, mut below1) = ([0; BLOCKS], [0; BLOCKS]);
        let (mut top0, mut top1) = (0, 0);

        macro_rules! offer {
            ($offered:ident, $below:ident, $top:ident, $block:ident, $bits:expr) => {
                $offered[$block] = $bits
                    | match { $offered[$block] } {
                        0 => {
                            $below[$block] = $top;
                            $top = $block;
                            0
                        }
                        earlier => earlier,
                    }
            };
        }
        macro_rules! offer0 {
            ($block:ident, $bits:expr) => {
                offer!(offered0, below0, top0, $block, $bits)
            };
        }
        macro_rules! offer1 {
            ($block:ident, $bits:expr) => {
                offer!(offered1, below1, top1, $block, $bits)
            };
        }

        let goals = spec.ends.goals;
        let goal_colour = blocks.place(goals[0]).0;
        each!(for index in 0..goals.len() {
            let (colour, block, bit) = blocks.place(goals[index]);
            assert!(colour == goal_colour, "the goals are of one colour");
            if colour == 0 {
                offer0!(block, bit)
            } else {
                offer1!(block, bit)
            }
        });

        let (start_colour, start_block, start_bit) = blocks.place(spec.ends.start);
        let for_tables = BITS > 0;
        let mut ring = 1 - goal_colour as u32;
        let (mut last, mut of_start) = (0, 0);
        // The Gray code of the ring's higher bits, and its latest change, which is all that most blocks have missed.
        let (mut code, mut usual, mut usual_bit) = (0, 0, 0);
        macro_rules! take_ring {
            ($colour:literal, $top:ident $below:ident $offered:ident $free:ident $second:ident $gray:ident $code:ident,
             $first:ident $even:ident $odd:ident $last:ident, $offer:ident) => {
                let has_second = ring & 2 != 0;
                if for_tables
                    && let 0 = ring & 3
                    && ring > 0
                {
                    let count = ring >> 2u32;
                    usual = count & !(count - 1);
                    usual_bit = logarithm!(usual as u128) as usize;
                    code ^= usual;
                }
                loop {
                    let block = $top;
                    if let 0 = block {
                        break;
                    }
                    $top = $below[block];
                    let free = $free[block];
                    let cells = $offered[block] & free;
                    $offered[block] = 0;
                    if let 0 = cells {
                        continue;
                    }
                    $free[block] = free ^ cells;
                    if has_second {
                        $second[block] |= cells;
                    }
                    if for_tables {
                        match $code[block] ^ code {
                            0 => {}
                            changes if changes == usual => $gray[usual_bit][block] ^= free,
                            mut changes => {
                                while changes != 0 {
                                    let rest = changes & (changes - 1);
                                    let bit = logarithm!((changes ^ rest) as u128);
                                    $gray[bit as usize][block] ^= free;
                                    changes = rest;
                                }
                            }
                        }
                        $code[block] = code;
                    }
                    $offer!(block, within!(cells, $even, $odd));
                    beyond!(cells, block, width, $first, $last, $offer);
                }
                if top0 | top1 != 0 {
                    last = ring;
                }
                if let 1.. = of_start {
                    if !for_tables {
                        break;
                    }
                } else if let $colour = start_colour
                    && let 0 = $free[start_block] & start_bit
                {
                    of_start = ring;
                }
                ring += 1;
            };
        }
        while top0 | top1 != 0 {
            take_ring!(0, top0 below0 offered0 free0 second0 gray0 code0, first0 even0 odd0 last0, offer1);
            take_ring!(1, top1 below1 offered1 free1 second1 gray1 code1, first1 even1 odd1 last1, offer0);
        }
        Self {
            size: spec.grid.size,
            goal_colour,
            last,
            of_start,
            open,
            free: [free0, free1],
            second: [second0, second1],
            gray: [gray0, gray1],
        }
    }
}
