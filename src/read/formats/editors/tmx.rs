//! Tiled's XML, in the shape of its JSON.

use crate::read::problem::{Problem, malformed};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

/// The parser goes down a level of the stack for each.
const DEEPEST: usize = 64;

pub fn parse(text: &str) -> Result<Value, Problem> {
    refuse_depth(text)?;
    // Old maps begin with a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    let document = Document::parse_with_options(text, options).map_err(|error| {
        malformed(
            "XML",
            &error,
            text,
            error.pos().row as usize,
            error.pos().col as usize,
        )
    })?;
    let root = document.root_element();
    let mut members = element(root);
    members.insert("type".to_owned(), root.tag_name().name().into());
    Ok(members.into())
}

fn refuse_depth(text: &str) -> Result<(), Problem> {
    let mut depth: usize = 0;
    for (at, _) in text.match_indices('<') {
        let tag = text[at + 1..].split('<').next().unwrap_or_default();
        if tag.starts_with('/') {
            depth = depth.saturating_sub(1);
        } else if !tag.starts_with(['?', '!']) && !tag.trim_ascii_end().ends_with("/>") {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(Problem::new(
                format!("elements are nested more than {DEEPEST} deep"),
                "ungroup some layers",
            )
            .at_offset(at));
        }
    }
    Ok(())
}

fn element(node: Node<'_, '_>) -> Map<String, Value> {
    let mut members: Map<String, Value> = node
        .attributes()
        .map(|attribute| (attribute.name().to_owned(), attribute.value().into()))
        .collect();
    for child in node.children().filter(Node::is_element) {
        match child.tag_name().name() {
            tag @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child);
                layer.insert(
                    "type".to_owned(),
                    if tag == "layer" { "tilelayer" } else { tag }.into(),
                );
                push(&mut members, "layers", layer);
            }
            "properties" => members.extend(element(child)),
            "property" => {
                let mut property = element(child);
                // A text of several lines stands inside the element.
                property.entry("value").or_insert_with(|| {
                    child
                        .text()
                        .filter(|_| !child.children().any(|inner| inner.is_element()))
                        .into()
                });
                push(&mut members, "properties", property);
            }
            "data" => members.extend(data(child)),
            "image" => _ = members.insert("image".to_owned(), child.attribute("source").into()),
            tag @ ("tileset" | "object") if node.has_tag_name("template") => {
                _ = members.insert(tag.to_owned(), element(child).into())
            }
            tag @ ("tileset" | "object" | "tile") => {
                push(&mut members, &format!("{tag}s"), element(child))
            }
            shape => _ = members.insert(shape.to_owned(), element(child).into()),
        }
    }
    members
}

fn push(members: &mut Map<String, Value>, key: &str, more: Map<String, Value>) {
    match members.get_mut(key) {
        Some(Value::Array(list)) => list.push(more.into()),
        _ => _ = members.insert(key.to_owned(), vec![more].into()),
    }
}

/// A layer's or a chunk's attributes, with its tiles as `data` or its `chunks`.
fn data(node: Node<'_, '_>) -> Map<String, Value> {
    let mut members: Map<String, Value> = node
        .attributes()
        .map(|attribute| (attribute.name().to_owned(), attribute.value().into()))
        .collect();
    let children = |tag: &'static str| node.children().filter(move |child| child.has_tag_name(tag));
    children("chunk").for_each(|chunk| push(&mut members, "chunks", data(chunk)));
    let tiles: Vec<Value> = children("tile")
        .map(|tile| tile.attribute("gid").unwrap_or("0").into())
        .collect();
    let text = || {
        node.children()
            .filter(Node::is_text)
            .filter_map(|child| child.text())
            .collect::<String>()
            .into()
    };
    members.insert(
        "data".to_owned(),
        if tiles.is_empty() {
            text()
        } else {
            tiles.into()
        },
    );
    members
}
