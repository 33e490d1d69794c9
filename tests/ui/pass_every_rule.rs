constmaze::include_mazes!("generated/pass_every_rule.rs");

const _: () = assert!(maze::STEPS == 8);

fn main() {
    assert_eq!(maze::ROUTE.to_string(), "LLRRRRRR");
}
