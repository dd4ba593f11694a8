//! Facts about programs and shells, on which the proofs rest.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How a program reads its arguments, and what it does when it fails. A program with no entry may fail in silence with any status.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ProgramFacts {
    /// The programs, or programs and subcommands, that these facts hold for.
    pub names: Vec<String>,
    /// The userlands, or for a builtin the shells, on which they were checked. The default is `gnu` and `bash`. On any other, an entry that names it is used instead, or else a failure may give any status.
    #[serde(default)]
    pub checked_on: Vec<Platform>,
    /// Every failure writes to stderr.
    #[serde(default)]
    pub loud: bool,
    /// With nothing on stderr, its status is 0 or one that a rule lists. Without this key it may give any status in silence, as `ps` does when it finds nothing.
    #[serde(default)]
    pub exact: bool,
    /// Flags with which it is not `exact`.
    #[serde(default)]
    pub inexact_with: Vec<String>,
    /// With this many operands or more it is not `exact`.
    pub inexact_from: Option<u8>,
    /// The statuses that a failure can give. Without this key, any.
    pub error_codes: Option<Vec<u8>>,
    /// Flags with which a failure can give any status, such as those whose value is one of a few words.
    #[serde(default)]
    pub any_code_with: Vec<String>,
    /// Statuses with which it may fail in silence all the same.
    #[serde(default)]
    pub silent_codes: Vec<u8>,
    /// Flags with which a failure may write nothing.
    #[serde(default)]
    pub silent_with: Vec<String>,
    /// Flags with which none of these facts hold, unless a `benignExits` rule covers the call. `*` is any flag.
    #[serde(default)]
    pub unknown_with: Vec<String>,
    /// A regex for a script argument with which none of these facts hold.
    pub unknown_if: Option<String>,
    /// A regex for its error lines in any language, where they do not start with its name and a colon.
    pub message: Option<String>,
    /// A regex for lines that it writes to stderr when nothing is wrong.
    pub notices: Option<String>,
    /// A regex for lines on stderr that say that it left something out of its output. They are harmless unless another command reads that output.
    pub omissions: Option<String>,
    /// Flags that take a value.
    #[serde(default)]
    pub value_flags: Vec<String>,
    /// Flags that take two values.
    #[serde(default)]
    pub pair_flags: Vec<String>,
    /// Flags that may stand before a subcommand, besides `valueFlags`.
    #[serde(default)]
    pub global_flags: Vec<String>,
    /// It is part of bash: its messages are the shell's, and its flags end at the first operand.
    #[serde(default)]
    pub builtin: bool,
    /// Its arguments name variables that it sets.
    #[serde(default)]
    pub assigns: bool,
    /// It can change what a later name means.
    #[serde(default)]
    pub steers: bool,
    /// Flags with which it can change what a later name means.
    #[serde(default)]
    pub steers_with: Vec<String>,
    /// With this many operands or more it prints stored text, in which an error message is only data.
    pub shows_from: Option<u8>,
    /// Where it takes its input from, if `showsFrom` does not say it all.
    pub input: Option<Input>,
    /// It looks at other processes, mounts or the network, which a sandbox may hide.
    #[serde(default)]
    pub looks_outside: bool,
    /// Flags with which it asks what a sandbox decides, such as whether a file can be written.
    #[serde(default)]
    pub looks_outside_with: Vec<String>,
    /// It does no work, and at most prints its arguments. After `||` it is no fallback.
    #[serde(default)]
    pub only_speaks: bool,
    /// A regex for the line with which it ends every failure. If its end is seen without that line, it passed.
    pub last_word: Option<String>,
    /// It passes on `all` of its input, or the `first` or `last` lines. Without this key it may pass on any part.
    pub keeps: Option<Keeps>,
    /// It changes files, and leaves that half done in silence if the reader of its output ends early.
    #[serde(default)]
    pub changes_files: bool,
    /// Flags with which it signals every process whose command line matches its last operand, the call's own shell too.
    #[serde(default)]
    pub kills_by_line_with: Vec<String>,
    /// The program whose name runs it, in a shell that has it among its `aliases`. That program's exit rules apply.
    pub stands_in_for: Option<String>,
    /// What a note on its answer adds, such as the files that it leaves out.
    pub caveat: Option<String>,
    /// When it succeeds, `all` of its operands exist, or the `last` one does.
    pub creates: Option<Creates>,
    /// Flags with which it edits the files that it is given.
    #[serde(default)]
    pub edits_with: Vec<String>,
    /// It copies its input to the files that it names.
    #[serde(default)]
    pub tees: bool,
    /// Its first operand says what it runs, and belongs to its name in a signature.
    #[serde(default)]
    pub launches: bool,
    /// It changes the shell's folder: it can `enter` the one that it names, or go `back`.
    pub changes_folder: Option<FolderChange>,
    /// Flags among `valueFlags` whose value is the folder to work in.
    #[serde(default)]
    pub folder_flags: Vec<String>,
    /// It runs a command given in its arguments, and does nothing else that can fail in silence.
    pub wraps: Option<Wraps>,
    /// It finds and runs a program named in its arguments, which is then the one that notes and signatures name.
    pub launcher: Option<Launcher>,
}

impl ProgramFacts {
    pub fn is_checked_on(&self, platform: Platform) -> bool {
        if self.checked_on.is_empty() {
            return matches!(platform, Platform::Gnu | Platform::Bash);
        }
        self.checked_on.contains(&platform)
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Platform {
    Gnu,
    Bsd,
    Busybox,
    Bash,
    Zsh,
    Sh,
}

/// Where a program takes its input from. A call that has none has searched nothing, whatever its status says.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Input {
    /// Its operands from this one on are files, and without them it reads stdin. Without this key it always reads stdin.
    pub files_from: Option<u8>,
    /// Flags that give the pattern or script, so that every operand is a file.
    #[serde(default)]
    pub script_flags: Vec<String>,
    /// With no file it searches the current folder.
    #[serde(default)]
    pub recursive: bool,
    /// Flags with which it searches the current folder, or needs no input.
    #[serde(default)]
    pub recursive_with: Vec<String>,
    /// Unless it is recursive, it takes a folder for an empty file and says nothing.
    #[serde(default)]
    pub skips_folders: bool,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum FolderChange {
    Enter,
    Back,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Keeps {
    All,
    First,
    Last,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Creates {
    All,
    Last,
}

/// Where the program that a launcher runs is named.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Launcher {
    /// Its own flags, besides `valueFlags`. After any other it is not known which word is the program.
    #[serde(default)]
    pub flags: Vec<String>,
    /// A flag after which a module stands in place of the program.
    pub module_flag: Option<String>,
    /// Without `moduleFlag` it runs a script of its own language, and is itself the program.
    #[serde(default)]
    pub only_modules: bool,
}

/// Where a wrapper's command starts, and what becomes of its status.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct Wraps {
    /// Its own flags, besides `valueFlags`. With any other it is an unknown program.
    #[serde(default)]
    pub flags: Vec<String>,
    /// Flags with which it runs nothing.
    #[serde(default)]
    pub unless_flags: Vec<String>,
    /// Operands of its own before the command.
    #[serde(default)]
    pub skip: u8,
    /// `NAME=value` words may stand before the command.
    #[serde(default)]
    pub assignments: bool,
    /// It is a shell: the command is a script, given with `-c`.
    #[serde(default)]
    pub shell: bool,
    /// It runs the command for batches of operands, and gives this status if any run is not 0.
    pub batch_status: Option<u8>,
    /// The command starts after one of these words.
    #[serde(default)]
    pub after: Vec<String>,
    /// The words that can end the command, each with the `batchStatus` that it brings.
    #[serde(default)]
    pub until: BTreeMap<String, u8>,
}

/// Facts about the shells.
#[derive(Debug, Default, Clone, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase", deny_unknown_fields)]
pub struct ShellFacts {
    /// Tools whose command is a bash line, run in a new shell.
    pub bash_tools: Vec<String>,
    /// Tools whose command is a PowerShell line.
    pub powershell_tools: Vec<String>,
    /// Names that mean something else in PowerShell.
    pub powershell_aliases: Vec<String>,
    /// The aliases of each cmdlet that `programs` describes.
    #[serde(default)]
    pub cmdlets: BTreeMap<String, Vec<String>>,
    /// A regex for a PowerShell error record, up to the line with its message. The group `command` names what failed.
    pub error_record: Option<String>,
    /// A regex for a PowerShell line that deals with its own errors.
    pub handles_errors: Option<String>,
    /// A regex for the words of an `echo` with which a line says that it wants a status other than 0.
    pub expects_failure: Option<String>,
    /// A regex for what a program says when the reader of its pipe has gone.
    pub closed_pipe: Option<String>,
    /// A regex for a command, with its words joined by spaces, that may print a zero byte.
    pub prints_binary: Option<String>,
    /// Folders whose programs are the real ones.
    pub system_folders: Vec<String>,
    /// A regex for how a shell's own messages start, in any language.
    pub message: String,
    /// A regex for lines that a shell writes to stderr when nothing is wrong with the line.
    pub notices: String,
    /// A regex for the variables that change what a name means or how a program ends.
    pub steering_variables: String,
    /// A regex for the places that a sandbox may replace with empty ones.
    pub sandbox_hides: Option<String>,
    /// A regex for a word that names a log.
    pub logs: Option<String>,
    /// A regex for a line after which a program goes on, whatever error it quotes.
    pub warnings: Option<String>,
}
