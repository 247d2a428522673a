//! Finding clangs and running them.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::io::{self, Read, Seek};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Duration;
use std::{env, fs};

use wait_timeout::ChildExt;

const LIMIT: Duration = Duration::from_secs(120);

pub struct Clang {
    pub path: PathBuf,
}

/// How a run ended, and all that it printed.
pub struct Reply {
    pub is_success: bool,
    pub text: String,
}

impl Reply {
    /// The line that says most about a failure.
    pub fn complaint(&self) -> &str {
        let mut lines = self.text.lines();
        lines
            .clone()
            .find(|line| line.contains("error"))
            .or(lines.next())
            .unwrap_or("it failed and printed nothing")
    }
}

impl Clang {
    /// Each `clang` and `clang-N` in `PATH`, once, by the name that starts it.
    pub fn all() -> Vec<Clang> {
        let is_clang = |name: &str| {
            name == "clang"
                || name
                    .strip_prefix("clang-")
                    .is_some_and(|number| number.parse::<u32>().is_ok())
        };
        let mut names = HashSet::new();
        let mut programs = HashSet::new();
        let mut found = Vec::new();
        for folder in env::split_paths(&env::var_os("PATH").unwrap_or_default()) {
            let entries = fs::read_dir(&folder).into_iter().flatten().flatten();
            let mut here: Vec<_> = entries
                .filter_map(|entry| entry.file_name().into_string().ok())
                .collect();
            here.retain(|name| is_clang(name));
            here.sort_by(|a, b| b.cmp(a));
            for name in here {
                let is_new = fs::canonicalize(folder.join(&name))
                    .is_ok_and(|program| programs.insert(program));
                if names.insert(name.clone()) && is_new {
                    found.push(Clang { path: name.into() });
                }
            }
        }
        found
    }

    pub fn run(&self, args: impl IntoIterator<Item = impl AsRef<OsStr>>) -> Result<Reply, String> {
        reply(Command::new(&self.path).args(args))
            .map_err(|error| format!("cannot run it: {error}"))
    }

    pub fn major_version(&self) -> Result<u32, String> {
        let reply = self.run(["--version"])?;
        let number = reply
            .text
            .split_once("clang version ")
            .and_then(|(_, rest)| rest.split('.').next()?.parse().ok());
        number.ok_or_else(|| format!("it is not clang: --version gave '{}'", reply.complaint()))
    }

    /// The bitcode files that it would link, from what `-###` printed.
    pub fn linked_files(plan: &Reply) -> Vec<PathBuf> {
        let words: Vec<String> = plan
            .text
            .lines()
            .filter_map(shlex::split)
            .flatten()
            .collect();
        let pairs = words
            .windows(2)
            .filter(|pair| matches!(&*pair[0], "-mlink-builtin-bitcode" | "-mlink-bitcode-file"));
        pairs.map(|pair| Path::new(&pair[1]).into()).collect()
    }
}

fn reply(command: &mut Command) -> io::Result<Reply> {
    let mut log = tempfile::tempfile()?;
    let mut child = command
        .stdin(Stdio::null())
        .stdout(log.try_clone()?)
        .stderr(log.try_clone()?)
        .spawn()?;
    let Some(status) = child.wait_timeout(LIMIT)? else {
        child.kill().and_then(|()| child.wait())?;
        return Err(io::Error::other(format!(
            "it was still running after {} seconds",
            LIMIT.as_secs()
        )));
    };
    let mut bytes = Vec::new();
    log.rewind().and_then(|()| log.read_to_end(&mut bytes))?;
    Ok(Reply {
        is_success: status.success(),
        text: String::from_utf8_lossy(&bytes).into(),
    })
}
