//! Tiled's XML, in the shape of its JSON.

use crate::read::problem::malformed;
use crate::read::{Problem, Result, problem};
use roxmltree::{Document, Node, ParsingOptions};
use serde_json::{Map, Value};

/// The deepest nesting of elements. The parser recurses once for each level.
const DEEPEST: usize = 64;
/// The bytes that a document's own entities may swell to.
const MOST_EXPANDED: usize = 1 << 24;
/// roxmltree follows so many references for each one in the document.
const NESTED_REFERENCES: usize = 256;
/// The delimiters of comments and the like, whose content may look like tags.
const OPAQUE: [(&str, &str); 3] = [("<!--", "-->"), ("<![CDATA[", "]]>"), ("<?", "?>")];

pub fn parse(text: &str) -> Result<Value> {
    let document: Document<'_> = xml(text)?;
    let root = document.root_element();
    let mut members = element(root);
    members.insert("type".to_owned(), root.tag_name().name().into());
    Ok(members.into())
}

/// Any document of XML.
pub fn xml(text: &str) -> Result<Document<'_>> {
    refuse_excess(text)?;
    // Old maps begin with a DOCTYPE.
    let options = ParsingOptions {
        allow_dtd: true,
        ..ParsingOptions::default()
    };
    Document::parse_with_options(text, options).map_err(|error| {
        let place: [usize; 2] = [error.pos().row as usize, error.pos().col as usize];
        malformed("XML", &error.to_string(), text, place)
    })
}

/// Refuses what would overflow the parser's stack or fill the memory. The parser finds all other faults.
fn refuse_excess(text: &str) -> Result<()> {
    let mut depth: usize = 0;
    let mut entities = 0;
    let mut next = 0;
    while let Some(at) = text[next..].find('<').map(|at| next + at) {
        let rest = &text[at..];
        if let Some((begin, end)) = OPAQUE.iter().find(|(begin, _)| rest.starts_with(begin)) {
            let inner = &rest[begin.len()..];
            next = at + begin.len() + inner.find(end).unwrap_or(inner.len());
            continue;
        }
        next = at + 1;
        let tag = tag(&rest[1..]);
        if rest.starts_with("<!") {
            entities += usize::from(rest.starts_with("<!ENTITY"));
            if tag.is_none() {
                return Err(odd_doctype("holds markup").at_offset(at));
            }
        } else if rest.starts_with("</") {
            depth = depth.saturating_sub(1);
        } else if !tag.is_some_and(|tag| tag.ends_with('/')) {
            depth += 1;
        }
        if depth > DEEPEST {
            return Err(problem!(
                "elements are nested more than {DEEPEST} deep",
                help = "ungroup some layers"
            )
            .at_offset(at));
        }
    }
    let references = match entities {
        0 => 0,
        1 => text.matches('&').count(),
        _ => text.matches('&').count().saturating_mul(NESTED_REFERENCES),
    };
    if references.saturating_mul(text.len()) > MOST_EXPANDED {
        let fault = format!(
            "has entities that may swell past {} MiB",
            MOST_EXPANDED >> 20
        );
        return Err(odd_doctype(&fault).at_offset(text.find("<!ENTITY")));
    }
    Ok(())
}

/// The text up to a tag's `>`, or a DOCTYPE's `[`. `None` if another tag begins first.
fn tag(text: &str) -> Option<&str> {
    let mut quote: Option<u8> = None;
    for (at, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (_, b'<') => break,
            (None, b'>' | b'[') => return Some(&text[..at]),
            (None, b'"' | b'\'') => quote = Some(byte),
            _ if quote == Some(byte) => quote = None,
            _ => {}
        }
    }
    None
}

fn odd_doctype(fault: &str) -> Problem {
    problem!(
        "the DOCTYPE {fault}",
        help = "open the file in Tiled and save it again, which writes none"
    )
}

fn element(node: Node<'_, '_>) -> Map<String, Value> {
    let mut members: Map<String, Value> = attributes(node);
    for child in node.children().filter(Node::is_element) {
        match child.tag_name().name() {
            tag @ ("layer" | "objectgroup" | "imagelayer" | "group") => {
                let mut layer = element(child);
                let kind: &str = if tag == "layer" { "tilelayer" } else { tag };
                layer.insert("type".to_owned(), kind.into());
                push(&mut members, "layers", layer);
            }
            "properties" => members.extend(element(child)),
            tag @ ("property" | "item") => {
                let mut property = element(child);
                // A text of several lines stands inside the element.
                let is_text: bool = !child.children().any(|inner| inner.is_element());
                property
                    .entry("value")
                    .or_insert(child.text().filter(|_| is_text).into());
                let list: &str = if tag == "item" { "items" } else { "properties" };
                push(&mut members, list, property);
            }
            "data" => members.extend(data(child)),
            "image" => {
                members.insert("image".to_owned(), child.attribute("source").into());
                for side in ["width", "height"] {
                    members.insert(format!("image{side}"), child.attribute(side).into());
                }
            }
            tag @ ("tileset" | "object") if node.has_tag_name("template") => {
                _ = members.insert(tag.to_owned(), element(child).into())
            }
            tag @ ("tileset" | "object" | "tile" | "objecttype") => {
                push(&mut members, &format!("{tag}s"), element(child))
            }
            shape => _ = members.insert(shape.to_owned(), element(child).into()),
        }
    }
    members
}

fn attributes(node: Node<'_, '_>) -> Map<String, Value> {
    let all = node.attributes();
    Map::from_iter(all.map(|own| (own.name().into(), own.value().into())))
}

fn push(members: &mut Map<String, Value>, key: &str, more: Map<String, Value>) {
    match members.get_mut(key) {
        Some(Value::Array(list)) => list.push(more.into()),
        _ => _ = members.insert(key.to_owned(), vec![more].into()),
    }
}

/// A layer's or a chunk's attributes, with its tiles as `data` or its `chunks`.
fn data(node: Node<'_, '_>) -> Map<String, Value> {
    let mut members: Map<String, Value> = attributes(node);
    let children = |tag: &'static str| node.children().filter(move |child| child.has_tag_name(tag));
    for chunk in children("chunk") {
        push(&mut members, "chunks", data(chunk));
    }
    let tiles: Vec<Value> = children("tile")
        .map(|tile| tile.attribute("gid").unwrap_or("0").into())
        .collect();
    let texts = node.children().filter(Node::is_text);
    let text: String = texts.filter_map(|child| child.text()).collect();
    let data: Value = if tiles.is_empty() {
        text.into()
    } else {
        tiles.into()
    };
    members.insert("data".to_owned(), data);
    members
}
