//! Whether there is memory left, so that its lack is an error and does not end the process.

/// Whether so much memory can be had. Rust ends the process where an ordinary allocation fails.
pub fn can_allocate(bytes: u64) -> bool {
    let mut probe: Vec<u8> = Vec::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(probe);
    reserved
}
