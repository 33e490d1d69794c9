//! The flash and the memory that a flood of 16×16 cells and the guide's mouse take on a Cortex-M4.

use crate::common::consumer::{Consumer, ROOT, without_warning};
use crate::common::mouse;
use constmaze::Movement;

const TARGET: &str = "thumbv7em-none-eabihf";
const PROFILE: &str =
    "[profile.release]\nopt-level = \"s\"\nlto = true\npanic = \"abort\"\ncodegen-units = 1";

/// The bytes of code and constants in a bare program that has these items and runs this body.
fn flash(consumer: &Consumer, items: &str, body: &str) -> usize {
    let program = format!(
        "#![no_std]
        #![no_main]
        use core::hint::black_box;
        {items}
        #[panic_handler]
        fn halt(_: &core::panic::PanicInfo) -> ! {{ loop {{}} }}
        #[no_mangle]
        extern \"C\" fn _start() {{ {body} }}"
    );
    consumer.write("src/main.rs", program);
    without_warning(consumer.cargo(&["build", "--release", "--target", TARGET]));
    let program = consumer.program(&format!("{TARGET}/release"));
    let sections = without_warning(
        consumer
            .command("size")
            .arg("-A")
            .arg(program)
            .output()
            .unwrap(),
    );
    let bytes = |line: &str| match line.split_whitespace().collect::<Vec<_>>()[..] {
        [".text" | ".rodata", bytes, _] => bytes.parse().unwrap(),
        _ => 0,
    };
    sections.lines().map(bytes).sum()
}

pub fn run() {
    let dependency =
        format!("[dependencies]\nconstmaze = {{ path = {ROOT:?}, default-features = false }}");
    let consumer = Consumer::bare("bench_firmware", &format!("{dependency}\n{PROFILE}"));
    let added = consumer
        .command("rustup")
        .args(["target", "add", TARGET])
        .output();
    if !added.is_ok_and(|output| output.status.success()) {
        return println!("skipped: `rustup target add {TARGET}` failed");
    }
    // The entry point's attribute is plain in this edition.
    let manifest = std::fs::read_to_string(consumer.path("Cargo.toml")).unwrap();
    consumer.write(
        "Cargo.toml",
        manifest.replace("edition = \"2024\"", "edition = \"2021\""),
    );

    let words = Movement::new().buffer_len(16, 16);
    let bytes = Movement::new().compact_len(16, 16);
    for (flood, len, memory) in [("flood", words, 4 * words), ("flood_compact", bytes, bytes)] {
        let body = format!(
            "let mut cells = [0; 256];
            let Ok(mut map) = GridMut::new(16, 16, Movement::new(), &mut cells) else {{ return }};
            let (at, goal) = black_box((Cell::new(0, 0), Cell::new(15, 15)));
            let _ = map.set_side(at, black_box(Direction::Down), true);
            black_box(black_box(map.grid()).{flood}(black_box(&[goal][..]), &mut [0; {len}]).ok().map(|flood| flood.next(at)));"
        );
        let flash = flash(&consumer, "use constmaze::*;", &body);
        println!("{flood:14} {flash:6} bytes of flash, {memory:5} of buffer");
    }
    let hardware = "struct Hardware;
        impl Mouse for Hardware {
            fn sees_wall(&self, side: Direction) -> bool { black_box(side as u8) == black_box(0) }
            fn drive(&mut self, way: Direction) { black_box(way); }
            fn begin_fast_run(&mut self) { black_box(1); }
        }";
    let body = "let goals = [Cell::new(7, 7), Cell::new(7, 8), Cell::new(8, 7), Cell::new(8, 8)];
        black_box(race(&mut Hardware, black_box(Cell::new(15, 0)), black_box(&goals)).is_ok());";
    let flash = flash(&consumer, &(mouse::source(16) + hardware), body);
    println!(
        "{:14} {flash:6} bytes of flash, {:5} of maps and buffer",
        "the mouse",
        2 * 256 + bytes
    );
}
