//! A text and the places in it that may not be shown.

use std::ops::Range;

use bstr::ByteSlice;

const MASK: &str = "[redacted]";

/// Patterns read `text` as it is. Whatever is taken from it goes through [`Masked::part`], so that no cut or capture
/// can part a secret from what marks it.
pub struct Masked<'t> {
    pub text: &'t [u8],
    /// In order, and no two touch.
    hidden: Vec<Range<usize>>,
}

impl<'t> Masked<'t> {
    pub fn new(text: &'t [u8], mut places: Vec<Range<usize>>) -> Self {
        places.sort_by_key(|place| place.start);
        let mut hidden: Vec<Range<usize>> = Vec::new();
        for place in places {
            match hidden.last_mut() {
                Some(last) if place.start <= last.end => last.end = last.end.max(place.end),
                _ => hidden.push(place),
            }
        }
        Self { text, hidden }
    }

    pub fn whole(&self) -> String {
        self.part(0..self.text.len())
    }

    pub fn part(&self, range: Range<usize>) -> String {
        let plain = |part: Range<usize>| self.text.get(part).unwrap_or_default().to_str_lossy();
        let mut shown = String::new();
        let mut done = range.start;
        for place in &self.hidden {
            if place.start < range.end && range.start < place.end {
                shown.push_str(&plain(done..place.start));
                shown.push_str(MASK);
                done = place.end;
            }
        }
        shown.push_str(&plain(done..range.end));
        shown
    }
}
