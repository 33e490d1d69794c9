//! Each key of `mazes.toml` as a flag.

use crate::status::CommandError;
use clap::{Arg, ArgAction, ArgMatches};
use constmaze::__cli_support::{Change, KEYS, Loader, Purpose, Syntax, Value, parse_value};
use std::ffi::OsString;

pub fn args() -> impl Iterator<Item = Arg> {
    KEYS.iter().map(|key| {
        let arg = Arg::new(key.name)
            .long(key.name)
            .help(key.help)
            .help_heading("Settings, which win over mazes.toml")
            .action(ArgAction::Append);
        match key.syntax {
            Syntax::Switch => arg
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL"),
            Syntax::Number => arg.value_name("N").allow_negative_numbers(true),
            Syntax::Word(_) | Syntax::Words(_) => {
                arg.value_name("WORD").allow_negative_numbers(true)
            }
            Syntax::Symbols => arg.value_name("A,B").allow_hyphen_values(true),
            Syntax::Pairs => arg.value_name("ROW,COL").allow_hyphen_values(true),
            Syntax::Pair(name) | Syntax::Table(name, _) | Syntax::Links(name) => {
                arg.value_name(name).allow_hyphen_values(true)
            }
        }
    })
}

/// The values that a switch may have. The last two are for `wrap`.
const SWITCH_VALUES: [&str; 4] = ["true", "false", "left-right", "up-down"];

/// Lets `--unique false` mean `--unique=false`, while `--unique FILE` still names a file.
pub fn join_switches(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_switch = |arg: &OsString| {
        KEYS.iter()
            .any(|key| key.syntax == Syntax::Switch && *arg == *format!("--{}", key.name))
    };
    let mut joined: Vec<OsString> = Vec::new();
    for arg in args {
        let is_value: bool = SWITCH_VALUES.iter().any(|value| arg == *value);
        match joined.last_mut().filter(|last| is_value && is_switch(last)) {
            Some(last) => last.extend(["=".as_ref(), arg.as_os_str()]),
            None => joined.push(arg),
        }
    }
    joined
}

pub fn any_given(matches: &ArgMatches) -> bool {
    KEYS.iter().any(|key| matches.contains_id(key.name))
}

/// A loader that puts these flags on top of each maze's settings.
pub fn loader(matches: &ArgMatches) -> Result<Loader, CommandError> {
    let mut changes = Vec::new();
    for key in KEYS {
        let texts = matches.get_many::<String>(key.name).into_iter().flatten();
        let mut values: Vec<Value> = Vec::new();
        for more in texts.map(|text| value(key.syntax, text)) {
            // `--items '[]'` empties the list, as the advice that offers it means.
            let empties =
                key.name == "items" && matches!(&more, Value::List(list) if list.is_empty());
            let merged = match values.pop_if(|_| !empties) {
                Some(all) => merge(key.syntax, all, more),
                None => more,
            };
            values.push(merged);
        }
        for value in values {
            let change = Change::new(key.name, value);
            changes.push(change.map_err(|problem| problem.about(&format!("--{}", key.name)))?);
        }
    }
    Ok(Loader::new(Purpose::Run, changes))
}

/// Takes TOML's own spelling, and one that needs no quotes in a shell: `1,4`, `-1,-1`, `A=a,B=b`.
fn value(syntax: Syntax, text: &str) -> Value {
    let scalar =
        |text: &str| parse_value(text.trim()).unwrap_or_else(|| Value::Text(text.to_owned()));
    let word = |text: &str| Value::Text(text.to_owned());
    let parts = || match text {
        "," => vec![text],
        _ => text.split(',').filter(|part| !part.is_empty()).collect(),
    };
    match (syntax, parse_value(text)) {
        (_, Some(value @ (Value::List(_) | Value::Map(_) | Value::Text(_)))) => value,
        (_, None) if has_blank(text) => Value::Other,
        // `Door={by="needs"}` lacks only the braces of a TOML table.
        (Syntax::Links(_), None) if text.replace(' ', "").contains("={by=") => {
            parse_value(&format!("{{{text}}}")).unwrap_or(Value::Other)
        }
        (Syntax::Symbols | Syntax::Words(_), _) => {
            Value::List(parts().into_iter().map(word).collect())
        }
        (Syntax::Pair(_) | Syntax::Pairs, _) => {
            let numbers = text.trim_matches(['(', ')']).split(',');
            Value::List(numbers.map(scalar).collect())
        }
        (Syntax::Table(..) | Syntax::Links(_), _) => {
            let pair = |part: &str| match (part.rsplit_once('=')?, syntax) {
                ((symbol, value), Syntax::Links(_)) => Some((symbol.to_owned(), word(value))),
                ((symbol, value), _) => Some((symbol.to_owned(), scalar(value))),
            };
            let pairs: Option<Vec<(String, Value)>> = parts().into_iter().map(pair).collect();
            pairs.map_or(Value::Other, Value::Map)
        }
        _ => scalar(text),
    }
}

/// Whether advice was pasted with its blank still in it: `["#", SYMBOLS]`.
fn has_blank(text: &str) -> bool {
    let inside: Option<&str> = text.strip_prefix('[').and_then(|own| own.strip_suffix(']'));
    inside.is_some_and(|inside| inside.ends_with(|last: char| last.is_ascii_uppercase()))
}

/// A flag given again adds to a list or a table, and otherwise replaces the value.
fn merge(syntax: Syntax, all: Value, more: Value) -> Value {
    let elements = |value: Value| match value {
        Value::List(list)
            if syntax != Syntax::Pairs || matches!(list.first(), Some(Value::List(_))) =>
        {
            list
        }
        single => vec![single],
    };
    match (all, more) {
        (Value::Map(all), Value::Map(more)) => Value::Map(more.into_iter().chain(all).collect()),
        (all @ Value::List(_), more) if !matches!(syntax, Syntax::Pair(_)) => {
            Value::List([elements(all), elements(more)].concat())
        }
        (_, more) => more,
    }
}
