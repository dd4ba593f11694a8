//! Every bound on input. `docs/policy-reference.md` states them for users.

/// Bytes in one policy file.
pub const FILE_BYTES: usize = 4 << 20;
/// Bytes in all policy files together.
pub const TOTAL_BYTES: usize = 8 << 20;
/// Policy files in all locations together.
pub const FILES: usize = 1000;
/// List entries in all of the user's layers together.
pub const RULES: usize = 20_000;
/// Problems that reading the files reports. Past it, each further file gives only its first.
pub const PROBLEMS: usize = 10_000;
/// Lists and mappings inside one another.
pub const YAML_DEPTH: usize = 32;
/// Values in all of the user's layers together once their aliases are expanded.
pub const YAML_NODES: usize = 500_000;
/// Bytes of text in all of the user's layers together once their aliases are expanded.
pub const YAML_BYTES: usize = 16 << 20;
/// Bytes in one regex as written.
pub const REGEX_BYTES: usize = 16 << 10;
/// Characters and character ranges in one regex once its counted repeats are expanded.
pub const REGEX_WEIGHT: usize = 100_000;
/// The same for all of the user's regexes together.
pub const TOTAL_REGEX_WEIGHT: usize = 20_000_000;
/// Bytes in one line of an event file or a session log.
pub const EVENT_BYTES: usize = 32 << 20;
/// Bytes of one output stream that patterns see: half from its head and half from its tail.
pub const SCANNED_BYTES: usize = 1 << 20;
/// Bytes in a shell line that is analysed.
pub const LINE_BYTES: usize = 16 << 10;
/// `$(`, `<(` and `>(` in a shell line: nesting them multiplies the parser's work.
pub const SUBSTITUTIONS: usize = 8;
/// Commands in a shell line, and how deep they may nest.
pub const COMMANDS: usize = 256;
