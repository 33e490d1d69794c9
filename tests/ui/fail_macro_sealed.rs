constmaze::maze!(mod sealed = [[0, 1], [1, 0]]);
fn main() {}
