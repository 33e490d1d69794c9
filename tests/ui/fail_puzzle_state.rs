const fn step((at, _): (u8, bool), jumps: bool) -> Option<(u8, bool)> {
    Some((at + 1, jumps))
}
const fn won((at, _): (u8, bool)) -> bool {
    at == 3
}

constmaze::puzzle!(mod track { state: (u8, bool) = (0, false), moves: bool = [false, true], step: step, won: won });
fn main() {
    let _ = track::STEPS;
}
