// One flood of an open grid, in a single function or split up. The benchmark appends `SIDE` and `FORM`.
#![allow(long_running_const_eval)]

const AREA: usize = SIDE * SIDE;

macro_rules! visit {
    ($steps:ident, $queue:ident, $tail:expr, $next:expr, $count:expr) => {
        if $steps[$next] == 0 {
            $steps[$next] = $count;
            $queue[$tail] = $next;
            $tail += 1;
        }
    };
}

const fn visit(steps: &mut [u32], queue: &mut [usize], tail: &mut usize, next: usize, count: u32) {
    visit!(steps, queue, *tail, next, count)
}

/// The loop, where `$visit` takes in the cell `$next` at `$count` steps.
macro_rules! flood {
    ($steps:ident, $queue:ident, $tail:ident, |$next:ident, $count:ident| $visit:expr) => {{
        let (mut head, mut $tail) = (0, 1);
        $steps[0] = 1;
        while head < $tail {
            let at = $queue[head];
            let $count = $steps[at] + 1;
            head += 1;
            if at >= SIDE {
                let $next = at - SIDE;
                $visit
            }
            if at + SIDE < AREA {
                let $next = at + SIDE;
                $visit
            }
            if at % SIDE > 0 {
                let $next = at - 1;
                $visit
            }
            if at % SIDE + 1 < SIDE {
                let $next = at + 1;
                $visit
            }
        }
        $steps[AREA - 1] - 1
    }};
}

const fn through_slices(steps: &mut [u32], queue: &mut [usize]) -> u32 {
    flood!(steps, queue, tail, |next, count| visit!(steps, queue, tail, next, count))
}

const fn solve() -> u32 {
    let (mut steps, mut queue) = ([0; AREA], [0; AREA]);
    match FORM {
        0 => flood!(steps, queue, tail, |next, count| visit!(steps, queue, tail, next, count)),
        1 => through_slices(&mut steps, &mut queue),
        _ => flood!(steps, queue, tail, |next, count| visit(&mut steps, &mut queue, &mut tail, next, count)),
    }
}

static STEPS: u32 = solve();

fn main() {
    println!("maze Some({STEPS})");
}
