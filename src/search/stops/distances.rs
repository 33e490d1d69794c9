//! The least cost from each stop to each, with every door open.

use super::graph::Graph;
use super::locks::Locks;
use crate::grid::{MOST_STOPS, each, unrolled};

/// The distance between stops that no legs join.
pub const NEVER: u32 = u32::MAX;
const FARTHEST: u32 = NEVER - 1;
/// Distances are scaled so that the longest is this, which lets a toll be a small part of a step.
pub const LONGEST: u64 = 1 << 20;

pub struct Distances<'b> {
    /// A row for each stop. The last row and the last column are the goals.
    pub table: &'b mut [u32],
    pub width: usize,
    /// The longest before `scale`.
    pub longest: u64,
    /// The stops that one leg leads to from each.
    pub onward: [u128; MOST_STOPS],
}

impl<'b> Distances<'b> {
    /// `table` has a word for each pair. Adds what it does to `work`.
    #[inline]
    pub const fn new(
        graph: &Graph<'_>,
        locks: &Locks<'_>,
        table: &'b mut [u32],
        work: &mut u64,
    ) -> Self {
        let width = locks.count + 1;
        unrolled!(for index in 0..table.len() {
            let (from, to) = (index / width, index % width);
            let arrived = from == to || to == locks.count && locks.ends >> from & 1 != 0;
            table[index] = if arrived { 0 } else { NEVER };
        });
        let mut onward = [0; MOST_STOPS];
        each!(for vertex in 0..graph.vertices {
            let from = vertex / graph.headings;
            let mut leg = vertex * graph.width + 1;
            let end = leg + 3 * graph.rows[leg - 1] as usize;
            unrolled!(while (leg < end) {
                let to = graph.rows[leg] as usize / graph.headings;
                onward[from] |= 1 << to;
                if graph.rows[leg + 1] < table[from * width + to] {
                    table[from * width + to] = graph.rows[leg + 1];
                }
                leg += 3;
            });
        });
        *work += join(table, width) + 2 * table.len() as u64;
        Self {
            longest: 1,
            table,
            width,
            onward,
        }
    }

    /// Rounds down, so that a distance stays a lower bound.
    pub const fn scale(&mut self) {
        let table = &mut *self.table;
        let mut longest: u32 = 1;
        unrolled!(for index in 0..table.len() {
            if table[index] != NEVER && table[index] > longest {
                longest = table[index];
            }
        });
        unrolled!(for index in 0..table.len() {
            if table[index] != NEVER {
                table[index] = (table[index] as u64 * LONGEST / longest as u64) as u32;
            }
        });
        self.longest = longest as u64;
    }

    pub const fn joins(&self, from: usize, to: usize) -> bool {
        self.table[from * self.width + to] != NEVER
    }
}

/// Floyd-Warshall: lets the distances pass through other stops. Gives its work.
#[inline]
const fn join(table: &mut [u32], width: usize) -> u64 {
    let mut work = 0;
    each!(for index in width..table.len() - width {
        let (through, from) = (index / width, index % width);
        if let first @ ..=FARTHEST = table[from * width + through]
            && from != through
        {
            let (mut direct, mut second) = (from * width, through * width);
            let end = direct + width;
            unrolled!(while (direct < end) {
                if let rest @ ..=FARTHEST = table[second] {
                    let sum = first as u64 + rest as u64;
                    if sum < table[direct] as u64 {
                        table[direct] = sum as u32;
                    } else if let NEVER = table[direct] {
                        table[direct] = FARTHEST;
                    }
                }
                direct += 1;
                second += 1;
            });
            work += width as u64 / 4;
        }
    });
    work
}
