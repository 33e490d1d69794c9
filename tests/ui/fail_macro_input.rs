constmaze::maze!(mod odd = [[0, 7], [0, 0]]);
constmaze::maze!(mod misspelt = [[0]], uniqe = true);
fn main() {}
