constmaze::maze!(mod square = [[0, 0], [0, 0]], unique = true);
constmaze::maze!(mod pit = ["S.G", "#v#", "#.#"], one-way = { v = "down" }, never-stuck = true);
fn main() {}
