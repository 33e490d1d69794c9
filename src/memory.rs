//! Whether there is memory left, so that its lack is an error and does not end the process.

use std::fs;
use std::time::{Duration, Instant};

/// What a `Watch` keeps free, which is more than a program can fill between two of its looks.
const SPARE: u64 = 128 << 20;
const BETWEEN_LOOKS: Duration = Duration::from_millis(10);

/// Whether so much memory can be had. Rust ends the process where an ordinary allocation fails.
pub fn can_allocate(bytes: u64) -> bool {
    let mut probe: Vec<u8> = Vec::new();
    let reserved = usize::try_from(bytes).is_ok_and(|bytes| probe.try_reserve_exact(bytes).is_ok());
    std::hint::black_box(probe);
    reserved
}

/// Watches the memory that other people's code allocates, whose amount is not known.
pub struct Watch {
    /// `None` in WebAssembly, which has no clock, and never gives back the memory that a probe takes.
    last_look: Option<Instant>,
}

impl Watch {
    pub fn new() -> Self {
        Self {
            last_look: (!cfg!(target_family = "wasm")).then(Instant::now),
        }
    }

    /// Whether memory is about to run out. Most calls only read the clock.
    pub fn is_low(&mut self) -> bool {
        match &mut self.last_look {
            Some(last) if last.elapsed() > BETWEEN_LOOKS => *last = Instant::now(),
            _ => return false,
        }
        !self.has_room(0)
    }

    /// Whether so much can be allocated and filled, with some to spare.
    pub fn has_room(&self, bytes: u64) -> bool {
        let needed: u64 = bytes + SPARE;
        self.last_look.is_none()
            || can_allocate(needed) && unused().is_none_or(|unused| unused > needed)
    }
}

/// The bytes that Linux has left, on the machine and in its container. It grants more than that, and kills a process that
/// fills it.
fn unused() -> Option<u64> {
    let number = |file: &str, label: &str| -> Option<u64> {
        let text: String = fs::read_to_string(file).ok()?;
        let line: &str = text.lines().find_map(|line| line.strip_prefix(label))?;
        line.split_whitespace().next()?.parse().ok()
    };
    let machine: u64 =
        1024 * (number("/proc/meminfo", "MemAvailable:")? + number("/proc/meminfo", "SwapFree:")?);
    let container: Option<u64> = number("/sys/fs/cgroup/memory.max", "").and_then(|limit| {
        Some(limit.saturating_sub(number("/sys/fs/cgroup/memory.stat", "anon ")?))
    });
    Some(container.map_or(machine, |container| container.min(machine)))
}
