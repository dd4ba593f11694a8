//! Reads a regex as its matcher will.

use regex_syntax::{ParserBuilder, hir::Hir};

pub fn parse(source: &str, is_unicode: bool) -> Result<Hir, Box<regex_syntax::Error>> {
    let mut parser = ParserBuilder::new()
        .unicode(is_unicode)
        .utf8(false)
        .multi_line(true)
        .build();
    parser.parse(source).map_err(Box::new)
}
