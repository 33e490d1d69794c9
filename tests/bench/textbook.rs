// The baseline in Rust: a const breadth-first search as a textbook gives it. The benchmark appends the grid and its ends.
#![allow(long_running_const_eval)]

const MOVES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];

const fn solve(grid: &[[u8; COLS]; ROWS]) -> usize {
    let mut seen = [[false; COLS]; ROWS];
    let mut parent = [[(0, 0); COLS]; ROWS];
    let mut queue = [START; ROWS * COLS];
    let (mut head, mut tail) = (0, 1);
    seen[START.0][START.1] = true;
    while head < tail {
        let (row, col) = queue[head];
        head += 1;
        if row == GOAL.0 && col == GOAL.1 {
            break;
        }
        let mut index = 0;
        while index < 4 {
            let next_row = row as isize + MOVES[index].0;
            let next_col = col as isize + MOVES[index].1;
            index += 1;
            if next_row < 0 || next_col < 0 || next_row >= ROWS as isize || next_col >= COLS as isize {
                continue;
            }
            let next_row = next_row as usize;
            let next_col = next_col as usize;
            if grid[next_row][next_col] == 0 && !seen[next_row][next_col] {
                seen[next_row][next_col] = true;
                parent[next_row][next_col] = (row, col);
                queue[tail] = (next_row, next_col);
                tail += 1;
            }
        }
    }
    let mut at = GOAL;
    let mut steps = 0;
    while at.0 != START.0 || at.1 != START.1 {
        at = parent[at.0][at.1];
        steps += 1;
    }
    steps
}

static STEPS: usize = solve(&GRID);

fn main() {
    println!("maze Some({STEPS})");
}
