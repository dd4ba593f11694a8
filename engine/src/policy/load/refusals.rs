//! The words for files that gave no text.

use super::files::{Content, File};
use crate::{
    limits::{FILES, TOTAL_BYTES},
    policy::source::{Code, Place, Problem},
};

/// Why the file has no bytes, unless it has.
pub fn of(file: &File) -> Option<Problem> {
    let problem = |code, message: &str, help| Problem::new(code, Place::whole_file(&file.name()), message, help);
    Some(match &file.content {
        Content::Bytes(_) => return None,
        Content::Missing => problem(Code::MissingPath, "this path does not exist", "check its spelling"),
        Content::Unreadable(why) => {
            let message = format!("cannot read it: {why}");
            problem(Code::Unreadable, &message, "check its type and permissions")
        }
        Content::BeingWritten(writer) => {
            let message = match writer {
                Some(process) => format!("process {process} still has it open for writing"),
                None => "it is still being written".into(),
            };
            problem(Code::BeingWritten, &message, "it is read once its writer has closed it")
        }
        Content::TooManyFiles => {
            let message = format!("with this path the policy has more files than the limit of {FILES}");
            problem(Code::Limit, &message, "keep only rules here, and join small files")
        }
        Content::TooManyBytes => {
            let limit = TOTAL_BYTES >> 20;
            let message = format!("with this path the policy's files are together past the limit of {limit} MiB");
            problem(Code::Limit, &message, "keep only rules here")
        }
    })
}
