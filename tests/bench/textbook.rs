// The baseline in Rust: a const breadth-first search as a textbook gives it. The benchmark appends `N` and `GRID`.
#![allow(long_running_const_eval)]

const MOVES: [(isize, isize); 4] = [(-1, 0), (1, 0), (0, 1), (0, -1)];

const fn solve(grid: &[[u8; N]; N]) -> usize {
    let mut seen = [[false; N]; N];
    let mut parent = [[(0, 0); N]; N];
    let mut queue = [(0, 0); N * N];
    let (mut head, mut tail) = (0, 1);
    seen[0][0] = true;
    while head < tail {
        let (row, col) = queue[head];
        head += 1;
        if row == N - 1 && col == N - 1 {
            break;
        }
        let mut index = 0;
        while index < 4 {
            let (next_row, next_col) = (row as isize + MOVES[index].0, col as isize + MOVES[index].1);
            index += 1;
            if next_row < 0 || next_col < 0 || next_row >= N as isize || next_col >= N as isize {
                continue;
            }
            let (next_row, next_col) = (next_row as usize, next_col as usize);
            if grid[next_row][next_col] == 0 && !seen[next_row][next_col] {
                seen[next_row][next_col] = true;
                parent[next_row][next_col] = (row, col);
                queue[tail] = (next_row, next_col);
                tail += 1;
            }
        }
    }
    let (mut at, mut steps) = ((N - 1, N - 1), 0);
    while at.0 != 0 || at.1 != 0 {
        at = parent[at.0][at.1];
        steps += 1;
    }
    steps
}

static STEPS: usize = solve(&GRID);

fn main() {
    println!("maze Some({STEPS})");
}
