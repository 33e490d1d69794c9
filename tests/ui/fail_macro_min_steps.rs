const fn step(_: u8, to: u8) -> Option<u8> {
    Some(to)
}
const fn won(at: u8) -> bool {
    at == 1
}

constmaze::puzzle!(mod hop { state: u8 = 0, moves: u8 = [1], step: step, won: won, min-steps: 4294967296u64 });
constmaze::maze!(mod walk = [[0, 0]], min-steps = 4294967296u64);

// These do not wrap to 0 either, and so they hold.
constmaze::puzzle!(mod free { state: u8 = 0, moves: u8 = [1], step: step, won: won, max-steps: 4294967296u64 });
constmaze::maze!(mod loose = [[0, 0]], max-steps = 4294967296u64);
fn main() {}
