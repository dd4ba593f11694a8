//! A file for each subcommand.

pub mod check;
pub mod compile;
pub mod doctor;
pub mod eval;
pub mod explain;
pub mod hook;
pub mod init;
pub mod ledger;
pub mod list;
pub mod replay;
pub mod run;
pub mod setup;

/// How the `policy` command itself ends.
#[derive(Clone, Copy)]
pub enum Exit {
    Success,
    /// The policy or the input is wrong.
    Wrong,
    CouldNotRun,
    /// `policy run` passes on its line's status.
    Passed(u8),
}

impl Exit {
    pub fn wrong_if(is_wrong: bool) -> Self {
        if is_wrong { Self::Wrong } else { Self::Success }
    }

    pub fn code(self) -> u8 {
        match self {
            Self::Success => 0,
            Self::Wrong => 1,
            Self::CouldNotRun => 2,
            Self::Passed(code) => code,
        }
    }
}

/// An error that ends in [`Exit::Wrong`]. Any other ends in [`Exit::CouldNotRun`].
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Wrong(pub String);

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Format {
    Text,
    Json,
}
