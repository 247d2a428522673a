//! Why a command did not finish, and what the user can do about it.

use std::io;

use gcnlib::Error;

#[derive(Debug, thiserror::Error)]
pub enum Failure {
    #[error("{}", with_advice(.0))]
    Library(#[from] Error),
    #[error("cannot write to standard output: {0}")]
    Stdout(#[from] io::Error),
    #[error("{0}")]
    Message(String),
}

impl From<String> for Failure {
    fn from(message: String) -> Failure {
        Failure::Message(message)
    }
}

/// Adds the cures that take `--force`, which mean nothing to a caller of the library.
pub fn with_advice(error: &Error) -> String {
    match error {
        Error::NotOurs { .. } => {
            format!("{error}; choose another prefix, or replace it with --force")
        }
        Error::Input { path, .. } if path.ends_with(".gcnlib-manifest") => {
            format!("{error}; `gcnlib build --force` replaces it")
        }
        _ => error.to_string(),
    }
}
