//! Dijkstra's search over the junctions of a narrow maze, which runs along the corridors between them and writes nothing
//! on the way.
//!
//! It begins at the start, since most generators carve a maze from there, and then little of it is nearer than the goal.
//! The junctions of the shortest routes are marked backward, and a walk from the start settles the ties.
//!
//! It serves a build: its arrays are locals, which the interpreter indexes fastest.

use super::answer::Answer;
use crate::grid::{Cell, Error, Spec, copy_to, unrolled};

/// Set on the start and the goals, so that a run stops there as on a junction.
const END: u8 = 0x80;

/// Leaves a corridor's cell by the side that does not lead `$back`. `$other` is given the sides of any other cell but that one.
macro_rules! onward {
    ($cells:ident, $cols:ident, $at:ident, $back:ident, [$down:expr, $right:expr, $left:expr], $sides:pat => $other:expr) => {
        match $cells[$at] ^ $back {
            0x68 => {
                $at -= $cols;
                $back = 4;
            }
            0x64 => {
                $at += $cols;
                $back = 8;
                $down;
            }
            0x62 => {
                $at += 1;
                $back = 1;
                $right;
            }
            0x61 => {
                $at -= 1;
                $back = 2;
                $left;
            }
            $sides => $other,
        }
    };
}

/// The route on a plain grid, packed into `words`. Its ends must be open cells, and `AREA` at least the number of its cells
/// and more than twice that of its junctions and ends.
pub const fn search<'w, const AREA: usize>(
    spec: &Spec<'_>,
    words: &'w mut [u32],
) -> Result<Answer<'w>, Error> {
    let cols: usize = spec.grid.size.cols;
    let start: usize = spec.ends.start.row * cols + spec.ends.start.col;
    let mut cells: [u8; AREA] = [0; AREA];
    copy_to(&mut cells, spec.grid.cells);
    // A junction's nearness is `top` less its steps from the start, or 0. Its ways are the sides that lead there in so few.
    let top: u32 = AREA as u32;
    let (mut nearness, mut ways): ([u32; AREA], [u8; AREA]) = ([0; AREA], [0; AREA]);
    // The lists share these entries. Each has the number of the next, or 0, in its high half.
    let mut entries: [u64; AREA] = [0; AREA];
    // For each nearness, the number of an entry with a junction that waits.
    let mut heads: [u32; AREA] = [0; AREA];
    // For each junction, an entry with one just before it on a shortest route, above four bits for the side that leaves that.
    let mut sources: [u64; AREA] = [0; AREA];
    // The start's way cancels its `END`, unless it is a goal too.
    (nearness[start], ways[start], entries[1]) = (top, END, start as u64);
    cells[start] |= END;
    let mut goals: &[Cell] = spec.ends.goals;
    while let [goal, later @ ..] = goals {
        let at: usize = goal.row * cols + goal.col;
        (cells[at], ways[at], goals) = (cells[at] | END, 0, later);
    }

    let (mut at, mut back, mut near, mut source): (usize, u8, u32, u64);
    let mut now: u32 = top;
    let (mut waiting, mut count): (u32, usize) = (1, 1);
    macro_rules! run {
        ($sides:ident & $side:literal, $first:expr, $back:literal; $($steps:literal)*) => {
            if let $side = $sides & $side {
                at = $first;
                back = $back;
                near = now;
                'run: {
                    loop {
                        $(onward!(cells, cols, at, back, [(), (), ()], sides => {
                            if let 0x60 = sides {
                                break 'run;
                            }
                            near -= $steps;
                            break;
                        });)*
                        near -= 8;
                    }
                    let old: u32 = nearness[at];
                    if near > old {
                        nearness[at] = near;
                        ways[at] = back;
                        sources[at] = source | $side;
                        let list: usize = near as usize;
                        count += 1;
                        entries[count] = (heads[list] as u64) << 32u32 | at as u64;
                        heads[list] = count as u32;
                    } else if near == old {
                        ways[at] |= back;
                        count += 1;
                        entries[count] = sources[at];
                        sources[at] = (count as u64) << 32u32 | source | $side;
                    }
                }
            }
        };
    }
    loop {
        if let 0 = waiting {
            let mut list: usize = now as usize;
            unrolled!(loop {
                if let 0 = list {
                    return Err(Error::NoRoute);
                }
                list -= 1;
                waiting = heads[list];
                if let 0 = waiting {
                } else {
                    break;
                }
            });
            now = list as u32;
        }
        let entry: u64 = entries[waiting as usize];
        let from: usize = entry as u32 as usize;
        waiting = (entry >> 32u32) as u32;
        if nearness[from] == now {
            let sides: u8 = cells[from] ^ ways[from];
            if sides >= 0x80 {
                break;
            }
            source = (from as u64) << 4u32;
            run!(sides & 8, from - cols, 4; 1 2 3 4 5 6 7 8);
            run!(sides & 4, from + cols, 8; 1 2 3 4 5 6 7 8);
            run!(sides & 2, from + 1, 1; 1 2 3 4 5 6 7 8);
            run!(sides & 1, from - 1, 2; 1 2 3 4 5 6 7 8);
        }
    }

    // The sides by which shortest routes leave each junction. `heads` is now a stack of those whose sources are to be marked.
    let mut exits: [u8; AREA] = [0; AREA];
    (goals, count) = (spec.ends.goals, 0);
    while let [goal, later @ ..] = goals {
        at = goal.row * cols + goal.col;
        if nearness[at] == now {
            (heads[count], count) = (at as u32, count + 1);
        }
        goals = later;
    }
    while count > 0 {
        count -= 1;
        source = sources[heads[count] as usize];
        while source > 0 {
            at = (source as u32 >> 4u32) as usize;
            if let 0 = exits[at] {
                heads[count] = at as u32;
                count += 1;
            }
            exits[at] |= source as u8 & 15;
            source = entries[(source >> 32u32) as usize];
        }
    }

    // The first and the second bit of each of sixteen moves.
    let (mut low, mut high): (u32, u32) = (0, 0);
    let (mut index, mut forks): (usize, u8) = (0, 0);
    (at, back) = (start, 0);
    macro_rules! walk {
        ($($bit:literal)*) => {
            $(onward!(cells, cols, at, back, [low |= $bit, high |= $bit, (low |= $bit, high |= $bit)], _ => {
                let sides: u8 = exits[at];
                if let 0 = sides {
                    break;
                }
                forks |= sides & (sides - 1);
                if sides >= 8 {
                    (at, back) = (at - cols, 4);
                } else if sides >= 4 {
                    (at, back, low) = (at + cols, 8, low | $bit);
                } else if sides >= 2 {
                    (at, back, high) = (at + 1, 1, high | $bit);
                } else {
                    (at, back, low, high) = (at - 1, 2, low | $bit, high | $bit);
                }
            });)*
        };
    }
    loop {
        walk!(0x1 0x4 0x10 0x40 0x100 0x400 0x1000 0x4000);
        walk!(0x1_0000 0x4_0000 0x10_0000 0x40_0000 0x100_0000 0x400_0000 0x1000_0000 0x4000_0000);
        words[index] = high << 1u32 | low;
        (index, low, high) = (index + 1, 0, 0);
    }
    if index < words.len() {
        words[index] = high << 1 | low;
    }
    let ends: [Cell; 2] = [spec.ends.start, spec.grid.size.cell(at)];
    let steps: usize = (top - now) as usize;
    Answer::plain(&spec.grid, ends, steps, words, Some(forks == 0))
}
