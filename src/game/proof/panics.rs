//! Turns a panic in a game's rules into text.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::cell::{RefCell, RefMut};
use std::panic::{self, AssertUnwindSafe, PanicHookInfo};
use std::sync::Once;
use std::thread;

thread_local! {
    /// `Some` while this thread is in `caught`. It then takes the place of the last panic.
    static PLACE: RefCell<Option<String>> = const { RefCell::new(None) };
}

/// Runs some rules. The error is the place and the message of their panic, such as `src/rules.rs:7:9: no player`.
///
/// The panic is not printed, unless `RUST_BACKTRACE` asks for its backtrace.
pub fn caught<T>(work: impl FnOnce() -> T) -> Result<T, String> {
    static HOOKED: Once = Once::new();
    HOOKED.call_once(|| {
        let former: Box<dyn Fn(&PanicHookInfo<'_>) + Send + Sync> = panic::take_hook();
        panic::set_hook(Box::new(move |info: &PanicHookInfo<'_>| {
            if !note_place(info) || Backtrace::capture().status() == BacktraceStatus::Captured {
                former(info);
            }
        }));
    });
    let outer: Option<String> = PLACE.replace(Some(String::new()));
    let result: thread::Result<T> = panic::catch_unwind(AssertUnwindSafe(work));
    let place: String = PLACE.replace(outer).unwrap_or_default();
    result.map_err(|payload| {
        let literal: Option<&str> = payload.downcast_ref::<&str>().copied();
        let made: Option<&str> = payload.downcast_ref::<String>().map(String::as_str);
        let message: &str = literal.or(made).unwrap_or("no message");
        // It may quote a level's own text.
        let spell = |each: char| match each {
            _ if each.is_control() && each != '\n' => each.escape_debug().to_string(),
            _ => each.to_string(),
        };
        place + ": " + &message.chars().map(spell).collect::<String>()
    })
}

/// Gives whether the panic is going to be caught here.
fn note_place(info: &PanicHookInfo<'_>) -> bool {
    let note = |place: &RefCell<Option<String>>| {
        let mut place: RefMut<'_, Option<String>> = place.borrow_mut();
        if place.is_some() {
            *place = Some(info.location().map(ToString::to_string).unwrap_or_default());
        }
        place.is_some()
    };
    PLACE.try_with(note).unwrap_or(false)
}
