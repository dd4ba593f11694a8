//! Finds where each value of a YAML text is written, and refuses what would make the loader run away.
//!
//! The loader gives values without places, so the text is also read as a stream of parser events. The index maps each
//! value's JSON pointer to the bytes of its key and of itself:
//!
//! ```text
//! extraRules:            /extraRules              key `extraRules`
//!   - command: acme      /extraRules/0/command    key `command`, value `acme`
//!     exitCodes: [3]     /extraRules/0/exitCodes/0    key and value `3`, since a list's entry has no key
//! ```
//!
//! The loader also copies an anchored value for each alias, so a few lines such as `b: &b [*a, *a, *a]` can come to
//! gigabytes. This pass copies nothing. It remembers the size of each anchored value, and adds that for each alias.

use std::{collections::HashMap, ops::Range};

use saphyr_parser::{Event, Parser, ScalarStyle, ScanError};

use crate::limits::{YAML_BYTES, YAML_DEPTH, YAML_NODES};

/// The parser's id for the anchor of a value that has none.
const NO_ANCHOR: usize = 0;
/// No key of ours is this long, and the pointer of each value below a key repeats it.
const KEY_CHARS: usize = 100;
/// No value of ours lies this far down. Those that do are placed at what holds them, to bound the index's size.
const POINTER_BYTES: usize = 200;

#[derive(Debug, Default)]
pub struct Index {
    /// By JSON pointer.
    spans: HashMap<String, Spans>,
    /// Reading goes on after a duplicate key, and stops at any other error.
    pub errors: Vec<(Range<usize>, YamlError)>,
    /// The values that reading the text holds in memory: with aliases expanded, unless an error stops it before that.
    pub nodes: usize,
    /// The bytes of those values.
    pub bytes: usize,
}

#[derive(Debug, Default, Clone)]
pub struct Spans {
    pub key: Range<usize>,
    pub value: Range<usize>,
}

#[derive(Debug)]
pub enum YamlError {
    Syntax(String),
    DuplicateKey { first: Range<usize> },
    SecondDocument,
    TooDeep,
    TooLarge,
}

impl Index {
    pub fn of(text: &str) -> Self {
        let offsets = ByteOffsets::of(text);
        let mut indexer = Indexer::default();
        for parsed in Parser::new_from_str(text) {
            let (event, span) = match parsed {
                Ok(parsed) => parsed,
                Err(error) => {
                    let at = error.marker().index();
                    return indexer.stop(offsets.span(at, at + 1), YamlError::from_parser(&error));
                }
            };
            let span = offsets.span(span.start.index(), span.end.index());
            if let Err(error) = indexer.read(event, span.clone()) {
                return indexer.stop(span, error);
            }
        }
        indexer.index
    }

    /// The spans of a value, or of the nearest one that holds it, since merged keys have none of their own.
    pub fn find(&self, mut pointer: &str) -> Spans {
        loop {
            if let Some(spans) = self.spans.get(pointer) {
                return spans.clone();
            }
            let Some((parent, _)) = pointer.rsplit_once('/') else {
                return Spans::default();
            };
            pointer = parent;
        }
    }

    fn insert(&mut self, pointer: &str, parent: &str, spans: Spans) {
        if pointer.len() > POINTER_BYTES {
            return;
        }
        let key = spans.key.clone();
        let Some(earlier) = self.spans.insert(pointer.into(), spans) else {
            return;
        };
        // What lies under a repeated key repeats too, and is no error of its own.
        let parent_start = self.spans.get(parent).map_or(0, |spans| spans.key.start);
        if earlier.key.start >= parent_start {
            self.errors.push((key, YamlError::DuplicateKey { first: earlier.key }));
        }
    }

    /// A block has no span of its own, so it takes that of the first thing in it.
    fn fill_empty_span(&mut self, pointer: &str, span: &Range<usize>) {
        if let Some(spans) = self.spans.get_mut(pointer)
            && spans.value.is_empty()
        {
            spans.value = span.clone();
        }
    }
}

impl YamlError {
    fn from_parser(error: &ScanError) -> Self {
        if error.info().contains("recursion limit") {
            return Self::TooDeep;
        }
        Self::Syntax(error.info().into())
    }

    pub fn is_duplicate_key(&self) -> bool {
        matches!(self, Self::DuplicateKey { .. })
    }
}

/// A key as one step of a JSON pointer.
pub fn pointer_step(key: &str) -> String {
    key.replace('~', "~0").replace('/', "~1")
}

/// The parser counts characters, and spans count bytes.
struct ByteOffsets {
    of_chars: Vec<u32>,
    text_end: usize,
}

impl ByteOffsets {
    fn of(text: &str) -> Self {
        Self {
            of_chars: text.char_indices().map(|(at, _)| at as u32).collect(),
            text_end: text.len(),
        }
    }

    fn span(&self, start: usize, end: usize) -> Range<usize> {
        let byte = |at: usize| self.of_chars.get(at).map_or(self.text_end, |&offset| offset as usize);
        byte(start)..byte(end)
    }
}

/// How much a value comes to once its aliases are expanded.
#[derive(Clone, Copy)]
struct Size {
    nodes: usize,
    bytes: usize,
    depth: usize,
}

impl Size {
    const EMPTY_COLLECTION: Self = Self {
        nodes: 1,
        bytes: 0,
        depth: 1,
    };

    fn of_scalar(text: &str) -> Self {
        Self {
            nodes: 1,
            bytes: text.len(),
            depth: 0,
        }
    }

    fn add(&mut self, child: Self) -> Result<(), YamlError> {
        self.nodes += child.nodes;
        self.bytes += child.bytes;
        self.depth = self.depth.max(child.depth + 1);
        if self.depth > YAML_DEPTH {
            return Err(YamlError::TooDeep);
        }
        if self.nodes > YAML_NODES || self.bytes > YAML_BYTES {
            return Err(YamlError::TooLarge);
        }
        Ok(())
    }
}

/// A list or mapping that is still being read.
struct Collection {
    pointer: String,
    anchor: usize,
    next: Next,
    size: Size,
}

/// What the next node in a collection will be. To the parser, a mapping is keys and values in turn.
enum Next {
    ListEntry { position: usize },
    Key,
    Value { step: String, key: Range<usize> },
}

#[derive(Default)]
struct Indexer {
    index: Index,
    /// Outermost first.
    open: Vec<Collection>,
    anchored: HashMap<usize, Size>,
}

impl Indexer {
    fn read(&mut self, event: Event<'_>, span: Range<usize>) -> Result<(), YamlError> {
        match event {
            Event::Scalar(text, style, ..) if self.is_empty_document(&text, style) => Ok(()),
            Event::Scalar(text, _, anchor, _) => {
                self.locate(&text, span)?;
                self.count(anchor, Size::of_scalar(&text))
            }
            Event::Alias(anchor) => {
                self.locate("*", span)?;
                // An alias inside its own anchor has no size yet, and no end.
                let size = self.anchored.get(&anchor).ok_or(YamlError::TooLarge)?;
                self.count(NO_ANCHOR, *size)
            }
            Event::SequenceStart(anchor, _) => self.enter(anchor, Next::ListEntry { position: 0 }, span),
            Event::MappingStart(anchor, _) => self.enter(anchor, Next::Key, span),
            Event::SequenceEnd | Event::MappingEnd => self.leave(),
            _ => Ok(()),
        }
    }

    fn stop(mut self, span: Range<usize>, error: YamlError) -> Index {
        self.index.errors.push((span, error));
        self.index
    }

    /// As after a closing `---`.
    fn is_empty_document(&self, text: &str, style: ScalarStyle) -> bool {
        self.open.is_empty() && style == ScalarStyle::Plain && matches!(text, "" | "~")
    }

    fn enter(&mut self, anchor: usize, next: Next, span: Range<usize>) -> Result<(), YamlError> {
        let pointer = self.locate("?", span)?;
        self.open.push(Collection {
            pointer,
            anchor,
            next,
            size: Size::EMPTY_COLLECTION,
        });
        if self.open.len() > YAML_DEPTH {
            return Err(YamlError::TooDeep);
        }
        Ok(())
    }

    fn leave(&mut self) -> Result<(), YamlError> {
        let Some(closed) = self.open.pop() else {
            return Ok(());
        };
        self.count(closed.anchor, closed.size)
    }

    /// Notes where a node starts, and gives its pointer. `name` is what the node is called if it is a key.
    fn locate(&mut self, name: &str, span: Range<usize>) -> Result<String, YamlError> {
        // Collections that are still open have not been added up, and each may be just within the limit.
        self.index.nodes += 1;
        if self.index.nodes > YAML_NODES {
            return Err(YamlError::TooLarge);
        }
        let Some(parent) = self.open.last_mut() else {
            return self.locate_document(span);
        };
        self.index.fill_empty_span(&parent.pointer, &span);
        let (step, key) = match std::mem::replace(&mut parent.next, Next::Key) {
            Next::Key => {
                let name: String = name.chars().take(KEY_CHARS).collect();
                let step = pointer_step(&name);
                parent.next = Next::Value { step, key: span };
                // Only a key that is itself a collection needs a pointer, for what it holds.
                return Ok(format!("{}/?", parent.pointer));
            }
            Next::Value { step, key } => (step, key),
            Next::ListEntry { position } => {
                parent.next = Next::ListEntry { position: position + 1 };
                (position.to_string(), span.clone())
            }
        };
        let pointer = format!("{}/{step}", parent.pointer);
        self.index.insert(&pointer, &parent.pointer, Spans { key, value: span });
        Ok(pointer)
    }

    fn locate_document(&mut self, span: Range<usize>) -> Result<String, YamlError> {
        if !self.index.spans.is_empty() {
            return Err(YamlError::SecondDocument);
        }
        let spans = Spans {
            key: span.clone(),
            value: span,
        };
        self.index.spans.insert(String::new(), spans);
        Ok(String::new())
    }

    /// Adds a finished node to the size of its collection.
    fn count(&mut self, anchor: usize, size: Size) -> Result<(), YamlError> {
        if anchor != NO_ANCHOR {
            self.anchored.insert(anchor, size);
        }
        if let Some(parent) = self.open.last_mut() {
            return parent.size.add(size);
        }
        self.index.nodes = size.nodes;
        self.index.bytes = size.bytes;
        Ok(())
    }
}
