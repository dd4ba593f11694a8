//! Where a step's input comes from and its output goes.

/// Where a file descriptor leads.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Sink {
    Stdout,
    Stderr,
    /// Another command reads it.
    Pipe,
    /// A substitution takes it as its value.
    Captured,
    File,
    /// The call's own stdin, on which an agent sends nothing.
    NoInput,
    /// Closed, or not known to be open.
    Closed,
}

impl Sink {
    /// Whether what is written there is in the event.
    pub fn is_visible(self) -> bool {
        matches!(self, Self::Stdout | Self::Stderr)
    }
}

/// Where descriptors 0 to 9 lead.
#[derive(Debug, Clone, Copy)]
pub struct Io([Sink; 10]);

impl Default for Io {
    fn default() -> Self {
        Self([Sink::Closed; 10])
            .with(0, Sink::NoInput)
            .with(1, Sink::Stdout)
            .with(2, Sink::Stderr)
    }
}

impl Io {
    pub fn stdin(self) -> Sink {
        self.get(0)
    }

    pub fn stdout(self) -> Sink {
        self.get(1)
    }

    pub fn stderr(self) -> Sink {
        self.get(2)
    }

    pub fn get(self, fd: usize) -> Sink {
        self.0.get(fd).copied().unwrap_or(Sink::Closed)
    }

    pub fn with(mut self, fd: usize, sink: Sink) -> Self {
        if let Some(slot) = self.0.get_mut(fd) {
            *slot = sink;
        }
        self
    }
}
