//! What the long run keeps between one start and the next, for as long as the code stays the same.

use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use gcnlib::Library;
use serde::Serialize;
use serde::de::DeserializeOwned;

use crate::harness::setup::Setup;
use crate::harness::subject::Subject;
use crate::support;

/// A file for one kind of result about one subject.
pub struct Store {
    file: PathBuf,
    fingerprint: u64,
}

impl Store {
    /// What it holds is forgotten when the subject's code or the `method` changes.
    pub fn new(subject: &Subject, kind: &str, method: impl Hash) -> Store {
        let library = Library::new();
        let mut hasher = DefaultHasher::new();
        for setup in Setup::KEEPING {
            let bundle = library.bundle(&support::target(setup.gpu));
            let code = bundle.only(subject.name()).unwrap().bitcode().unwrap();
            code.hash(&mut hasher);
        }
        method.hash(&mut hasher);
        let folder = support::scratch_dir().join("accuracy");
        fs::create_dir_all(&folder).unwrap();
        Store {
            file: folder.join(format!("{}.{kind}.json", subject.name())),
            fingerprint: hasher.finish(),
        }
    }

    pub fn load<T: DeserializeOwned>(&self) -> Option<T> {
        let json = fs::read(&self.file).ok()?;
        let (fingerprint, value): (u64, T) = serde_json::from_slice(&json).ok()?;
        (fingerprint == self.fingerprint).then_some(value)
    }

    /// A run that is stopped meanwhile leaves the file as it was.
    pub fn save(&self, value: &impl Serialize) {
        let draft = self.file.with_extension("draft");
        let json = serde_json::to_vec(&(self.fingerprint, value)).unwrap();
        fs::write(&draft, json).unwrap();
        fs::rename(&draft, &self.file).unwrap();
    }
}
