constmaze::maze!(mod square = [[0, 0], [0, 0]], unique = true);
fn main() {}
