//! The code and the memory that a flood of 16×16 cells takes, in a program that is built to be small.

use crate::common::consumer::{Consumer, ROOT, without_warning};
use constmaze::Movement;

const PROFILE: &str =
    "[profile.release]\nopt-level = \"s\"\nlto = true\npanic = \"abort\"\ncodegen-units = 1";

/// The bytes of machine code in a program that sets a wall and then evaluates `answer`.
fn code(consumer: &Consumer, answer: &str) -> usize {
    let program = format!(
        "use constmaze::*;
        use std::hint::black_box;
        fn main() {{
            let mut cells = [0; 256];
            let mut map = GridMut::new(16, 16, Movement::new(), &mut cells).unwrap();
            let (at, goal) = black_box((Cell::new(0, 0), Cell::new(15, 15)));
            map.set_side(at, black_box(Direction::Down), true).unwrap();
            let grid = black_box(map.grid());
            assert!(black_box({answer}) == Some(Some(Cell::new(0, 1))));
            black_box((grid, goal));
        }}"
    );
    consumer.write("src/main.rs", program);
    without_warning(consumer.cargo(&["run", "--release"]));
    let sections = without_warning(
        consumer
            .command("size")
            .arg("-A")
            .arg(consumer.program("release"))
            .output()
            .unwrap(),
    );
    let text = sections
        .lines()
        .find_map(|line| line.strip_prefix(".text"))
        .unwrap();
    text.split_whitespace().next().unwrap().parse().unwrap()
}

pub fn run() {
    let dependency =
        format!("[dependencies]\nconstmaze = {{ path = {ROOT:?}, default-features = false }}");
    let consumer = Consumer::bare("bench_firmware", &format!("{dependency}\n{PROFILE}"));
    let base = code(&consumer, "Some(Some(Cell::new(0, 1)))");
    let words = Movement::new().buffer_len(16, 16);
    let bytes = Movement::new().compact_len(16, 16);
    for (flood, len, memory) in [("flood", words, 4 * words), ("flood_compact", bytes, bytes)] {
        let answer = format!(
            "grid.{flood}(black_box(&[goal][..]), black_box(&mut [0; {len}][..])).ok().map(|flood| flood.next(at))"
        );
        println!(
            "{flood:14} {:6} bytes of code, {memory:5} of buffer",
            code(&consumer, &answer) - base
        );
    }
}
