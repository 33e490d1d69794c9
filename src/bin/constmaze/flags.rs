//! Each key of `mazes.toml` as a flag.

use crate::status::Failure;
use clap::{Arg, ArgAction, ArgMatches};
use constmaze::__front::limits::Purpose;
use constmaze::__front::load::Loader;
use constmaze::__front::settings::config::{Changes, parse_value};
use constmaze::__front::settings::usage::Change;
use constmaze::__front::settings::{KEYS, Settings, Value};
use std::ffi::OsString;

const SWITCHES: [&str; 8] = [
    "several",
    "join",
    "skip",
    "unique",
    "connected",
    "wrap",
    "through-goal",
    "never-stuck",
];

pub fn args() -> impl Iterator<Item = Arg> {
    KEYS.into_iter().map(|(key, _, help)| {
        let arg = Arg::new(key)
            .long(key)
            .help(help)
            .help_heading("Settings, which win over mazes.toml")
            .action(ArgAction::Append);
        match key {
            _ if SWITCHES.contains(&key) => arg
                .num_args(0..=1)
                .require_equals(true)
                .default_missing_value("true")
                .value_name("BOOL"),
            "wall" | "floor" | "start" | "goal" | "items" | "spent" | "collect" => {
                arg.value_name("A,B").allow_hyphen_values(true)
            }
            "start-at" | "goal-at" => arg.value_name("ROW,COL").allow_hyphen_values(true),
            "lines" => arg.value_name("FIRST,LAST").allow_hyphen_values(true),
            "doors" => arg.value_name("DOOR=KEY").allow_hyphen_values(true),
            "portals" => arg.value_name("PORTAL=TARGET").allow_hyphen_values(true),
            "one-way" => arg.value_name("SYMBOL=DIRECTION").allow_hyphen_values(true),
            "wall-bits" => arg.value_name("SIDE=BIT"),
            "costs" => arg.value_name("SYMBOL=N").allow_hyphen_values(true),
            _ => arg
                .value_name(
                    if key.ends_with("cost") || key.ends_with("steps") || key.ends_with("size") {
                        "N"
                    } else {
                        "WORD"
                    },
                )
                .allow_negative_numbers(true),
        }
    })
}

/// Lets `--unique false` mean `--unique=false`, while `--unique FILE` still names a file.
pub fn join_switches(args: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let is_switch = |arg: &OsString| SWITCHES.iter().any(|key| *arg == *format!("--{key}"));
    let mut joined: Vec<OsString> = Vec::new();
    for arg in args {
        match joined
            .last_mut()
            .filter(|last| is_switch(last) && (arg == "true" || arg == "false"))
        {
            Some(last) => last.extend(["=".as_ref(), arg.as_os_str()]),
            None => joined.push(arg),
        }
    }
    joined
}

pub fn any_given(matches: &ArgMatches) -> bool {
    KEYS.iter().any(|(key, ..)| matches.contains_id(key))
}

/// A loader that puts these flags on top of each maze's settings.
pub fn loader(matches: &ArgMatches) -> Result<Loader, Failure> {
    let mut changes = Changes::new();
    for (key, ..) in KEYS {
        let Some(value) = matches.get_many::<String>(key).and_then(|texts| {
            texts
                .map(|text| value(key, text))
                .reduce(|all, more| merge(key, all, more))
        }) else {
            continue;
        };
        Settings::default()
            .set(key, &value)
            .map_err(|problem| problem.about(&format!("--{key}")))?;
        changes.push(Change {
            key: key.to_owned(),
            value,
            span: None,
        });
    }
    Ok(Loader::new(Purpose::Run, changes))
}

/// Takes TOML's own spelling, and one that needs no quotes in a shell: `1,4`, `-1,-1`, `A=a,B=b`.
fn value(key: &str, text: &str) -> Value {
    let scalar =
        |text: &str| parse_value(text.trim()).unwrap_or_else(|| Value::Text(text.to_owned()));
    let word = |text: &str| Value::Text(text.to_owned());
    let parts = || {
        if text == "," {
            vec![text]
        } else {
            text.split(',').filter(|part| !part.is_empty()).collect()
        }
    };
    match (key, parse_value(text)) {
        (_, Some(value @ (Value::List(_) | Value::Map(_) | Value::Text(_)))) => value,
        ("wall" | "floor" | "start" | "goal" | "items" | "spent" | "collect" | "tables", _) => {
            Value::List(parts().into_iter().map(word).collect())
        }
        ("start-at" | "goal-at" | "lines", _) => Value::List(
            text.trim_matches(['(', ')'])
                .split(',')
                .map(scalar)
                .collect(),
        ),
        ("doors" | "portals" | "one-way" | "costs" | "wall-bits", _) => {
            let pair = |part: &str| {
                part.rsplit_once('=').map(|(symbol, value)| {
                    (
                        symbol.to_owned(),
                        if matches!(key, "costs" | "wall-bits") {
                            scalar(value)
                        } else {
                            word(value)
                        },
                    )
                })
            };
            parts()
                .into_iter()
                .map(pair)
                .collect::<Option<_>>()
                .map_or(Value::Other, Value::Map)
        }
        _ => scalar(text),
    }
}

/// A flag given again adds to a list or a table, and otherwise replaces the value.
fn merge(key: &str, all: Value, more: Value) -> Value {
    let elements = |value: Value| match value {
        Value::List(list) if key != "goal-at" || matches!(list.first(), Some(Value::List(_))) => {
            list
        }
        single => vec![single],
    };
    match (all, more) {
        (Value::Map(all), Value::Map(more)) => Value::Map(more.into_iter().chain(all).collect()),
        (all @ Value::List(_), more) if key != "start-at" && key != "lines" => {
            Value::List([elements(all), elements(more)].concat())
        }
        (_, more) => more,
    }
}
