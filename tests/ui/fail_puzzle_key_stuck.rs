/// A place on a track, and whether a leg is broken.
type Runner = (u8, bool);

const fn step((at, is_hurt): Runner, jumps: bool) -> Option<Runner> {
    if is_hurt { None } else { Some((at + 1, jumps)) }
}
// It takes one who has jumped for one who has walked.
const fn key((at, _): Runner) -> u128 {
    at as u128
}
const fn won((at, _): Runner) -> bool {
    at == 3
}

constmaze::puzzle!(mod track { state: Runner = (0, false), moves: bool = [false, true], step: step, key: key, won: won, never-stuck: true });
fn main() {}
