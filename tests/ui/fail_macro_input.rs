constmaze::maze!(mod odd = [[0, 7], [0, 0]]);
constmaze::maze!(mod misspelt = [[0]], uniqe = true);
constmaze::maze!(mod typo = ["S.#", ".xG"]);
constmaze::maze!(mod ragged = ["S.#", ".G"]);
constmaze::maze!(mod spaced = ["S . #", ". . G"]);
constmaze::maze!(mod digits = ["0 1", "0 0"]);
constmaze::maze!(mod mixed = ["S.1", "..G"]);
constmaze::maze!(mod twice = ["S.S", "..G"]);
constmaze::maze!(mod letters = ["S.E", "..G"]);
constmaze::maze!(mod endless = ["S.", ".."], solvable = false);
fn main() {}
