//! A map for things that are opened and may never be closed, such as a call without a result.

use std::collections::HashMap;

const MOST_ENTRIES: usize = 10_000;

/// Forgets everything once it is full. Its users lose a detail then, and never grow without limit.
#[derive(Debug)]
pub struct BoundedMap<T>(HashMap<String, T>);

impl<T> Default for BoundedMap<T> {
    fn default() -> Self {
        Self(HashMap::new())
    }
}

impl<T> BoundedMap<T> {
    pub fn insert(&mut self, key: String, value: T) {
        if self.0.len() >= MOST_ENTRIES {
            self.0.clear();
        }
        self.0.insert(key, value);
    }

    pub fn get_mut(&mut self, key: &str) -> Option<&mut T> {
        self.0.get_mut(key)
    }

    pub fn remove(&mut self, key: &str) -> Option<T> {
        self.0.remove(key)
    }
}
