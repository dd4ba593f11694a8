//! One pass over YAML events that locates every value, and refuses what would make the loader run away.

use std::{collections::HashMap, ops::Range};

use saphyr_parser::{Event, Parser, ScalarStyle};

use crate::limits::{YAML_BYTES, YAML_DEPTH, YAML_NODES};

#[derive(Debug, Default, Clone)]
pub struct Spans {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

#[derive(Debug)]
pub enum Fault {
    Syntax(String),
    DuplicateKey { first: Range<usize> },
    SecondDocument,
    TooDeep,
    TooLarge,
}

#[derive(Debug, Default)]
pub struct Index {
    spans: HashMap<String, Spans>,
    pub faults: Vec<(Range<usize>, Fault)>,
}

/// How much a value comes to once its aliases are expanded.
#[derive(Default, Clone, Copy)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

/// A list or mapping that is still being read.
struct Open {
    pointer: String,
    anchor: usize,
    is_mapping: bool,
    items: usize,
    key: Option<(String, Range<usize>)>,
    size: Size,
}

#[derive(Default)]
struct Reader {
    index: Index,
    open: Vec<Open>,
    anchors: HashMap<usize, Size>,
    has_document: bool,
}

impl Index {
    pub fn of(text: &str) -> Self {
        // The parser counts characters.
        let offsets: Vec<u32> = text.char_indices().map(|(at, _)| at as u32).collect();
        let byte = |at: usize| offsets.get(at).map_or(text.len(), |&offset| offset as usize);
        let mut reader = Reader::default();
        for event in Parser::new_from_str(text) {
            let read = match event {
                Ok((event, span)) => {
                    let span = byte(span.start.index())..byte(span.end.index());
                    reader.read(event, span.clone()).map_err(|fault| (span, fault))
                }
                Err(error) => {
                    let at = error.marker().index();
                    let is_too_deep = error.info().contains("recursion limit");
                    Err((
                        byte(at)..byte(at + 1),
                        if is_too_deep {
                            Fault::TooDeep
                        } else {
                            Fault::Syntax(error.info().into())
                        },
                    ))
                }
            };
            if let Err(fault) = read {
                reader.index.faults.push(fault);
                break;
            }
        }
        reader.index
    }

    /// The spans of a value, or of the nearest one that holds it, since merged keys have none of their own.
    pub fn find(&self, mut pointer: &str) -> Spans {
        loop {
            match (self.spans.get(pointer), pointer.rsplit_once('/')) {
                (Some(spans), _) => return spans.clone(),
                (None, Some((parent, _))) => pointer = parent,
                (None, None) => return Spans::default(),
            }
        }
    }
}

impl Reader {
    fn read(&mut self, event: Event<'_>, span: Range<usize>) -> Result<(), Fault> {
        match event {
            Event::Scalar(text, ScalarStyle::Plain, ..) if self.open.is_empty() && matches!(&*text, "" | "~") => Ok(()),
            Event::Scalar(text, _, anchor, _) => {
                self.start(&text, span)?;
                self.finish(
                    anchor,
                    Size {
                        nodes: 1,
                        bytes: text.len(),
                        depth: 0,
                    },
                )
            }
            Event::Alias(anchor) => {
                self.start("*", span)?;
                // An alias inside its own anchor has no size yet, and no end.
                self.finish(0, *self.anchors.get(&anchor).ok_or(Fault::TooLarge)?)
            }
            Event::SequenceStart(anchor, _) | Event::MappingStart(anchor, _) => {
                let pointer = self.start("?", span)?;
                let is_mapping = matches!(event, Event::MappingStart(..));
                let size = Size {
                    nodes: 1,
                    bytes: 0,
                    depth: 1,
                };
                self.open.push(Open {
                    pointer,
                    anchor,
                    is_mapping,
                    items: 0,
                    key: None,
                    size,
                });
                if self.open.len() > YAML_DEPTH {
                    Err(Fault::TooDeep)
                } else {
                    Ok(())
                }
            }
            Event::SequenceEnd | Event::MappingEnd => self
                .open
                .pop()
                .map_or(Ok(()), |closed| self.finish(closed.anchor, closed.size)),
            _ => Ok(()),
        }
    }

    /// Notes where a key or value starts, and gives its pointer.
    fn start(&mut self, text: &str, span: Range<usize>) -> Result<String, Fault> {
        let Some(parent) = self.open.last_mut() else {
            if std::mem::replace(&mut self.has_document, true) {
                return Err(Fault::SecondDocument);
            }
            self.index.spans.insert(
                String::new(),
                Spans {
                    key: span.clone(),
                    value: span,
                },
            );
            return Ok(String::new());
        };
        // A block has no span of its own, so it takes that of the first thing in it.
        if let Some(spans) = self
            .index
            .spans
            .get_mut(&parent.pointer)
            .filter(|spans| spans.value.is_empty())
        {
            spans.value = span.clone();
        }
        let (step, key) = match parent.key.take() {
            Some(key) => key,
            None if parent.is_mapping => {
                // No key of ours is this long, and each value below would repeat it.
                let key: String = text.chars().take(100).collect();
                parent.key = Some((key.replace('~', "~0").replace('/', "~1"), span));
                return Ok(format!("{}/?", parent.pointer));
            }
            None => (parent.items.to_string(), span.clone()),
        };
        parent.items += 1;
        let pointer = format!("{}/{step}", parent.pointer);
        let repeated = self.index.spans.insert(
            pointer.clone(),
            Spans {
                key: key.clone(),
                value: span,
            },
        );
        // What lies under a repeated key repeats too, and is no fault of its own.
        let parent_start = self.index.spans.get(&parent.pointer).map_or(0, |spans| spans.key.start);
        if let Some(first) = repeated.filter(|first| first.key.start >= parent_start) {
            self.index.faults.push((key, Fault::DuplicateKey { first: first.key }));
        }
        Ok(pointer)
    }

    fn finish(&mut self, anchor: usize, size: Size) -> Result<(), Fault> {
        if anchor != 0 {
            self.anchors.insert(anchor, size);
        }
        let Some(Open { size: total, .. }) = self.open.last_mut() else {
            return Ok(());
        };
        total.nodes += size.nodes;
        total.bytes += size.bytes;
        total.depth = total.depth.max(size.depth + 1);
        if total.depth > YAML_DEPTH {
            return Err(Fault::TooDeep);
        }
        if total.nodes > YAML_NODES || total.bytes > YAML_BYTES {
            Err(Fault::TooLarge)
        } else {
            Ok(())
        }
    }
}
