//! What the user chooses in the environment.

use std::env;
use std::fs::File;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::thread::available_parallelism;

use gcnlib::sim::Check;
use gcnlib::{Feature, Library, Setting, Target, WaveSize};

const DEFAULT_GPU: &str = "gfx1100";

pub struct Settings {
    pub target: Target,
    /// A folder of bitcode that takes the place of gcnlib's.
    pub library: Option<PathBuf>,
    /// Whether a GPU without a texture unit has images all the same.
    pub software_images: bool,
    pub threads: NonZeroUsize,
    /// Those beyond what the model always checks.
    pub checks: Vec<Check>,
    /// It gets a line for each launch.
    pub log: Option<File>,
}

impl Settings {
    pub fn is_checking(&self) -> bool {
        !self.checks.is_empty()
    }

    /// The library that serves unless there is a folder.
    pub fn own_library(&self) -> Library {
        if self.software_images {
            Library::with_software_images()
        } else {
            Library::new()
        }
    }

    /// The error names the variable and says what is wrong with it.
    pub fn from_environment() -> Result<Settings, String> {
        let target = match variable("GCNLIB_GPU", target)? {
            Some(chosen) => chosen,
            None => target(DEFAULT_GPU)?,
        };
        let target = variable("GCNLIB_WAVE", |text| with_wave(target, text))?.unwrap_or(target);
        let cores = available_parallelism().unwrap_or(NonZeroUsize::MIN);
        Ok(Settings {
            target,
            library: variable("GCNLIB_LIBRARY", |text| library(target, text))?,
            software_images: variable("GCNLIB_SOFTWARE_IMAGES", switch)?.unwrap_or(false),
            threads: variable("GCNLIB_THREADS", threads)?.unwrap_or(cores),
            checks: variable("GCNLIB_CHECK", checks)?.unwrap_or_default(),
            log: variable("GCNLIB_LOG", log)?,
        })
    }
}

/// `None` if the variable is unset or empty.
fn variable<T>(
    name: &str,
    parse: impl FnOnce(&str) -> Result<T, String>,
) -> Result<Option<T>, String> {
    let Some(value) = env::var_os(name).filter(|value| !value.is_empty()) else {
        return Ok(None);
    };
    let text = value.to_str().ok_or_else(|| "it is not UTF-8".to_string());
    let parsed = text.and_then(parse).map(Some);
    parsed.map_err(|cause| format!("{name}={}: {cause}", value.display()))
}

fn target(text: &str) -> Result<Target, String> {
    text.parse::<Target>().map_err(|error| error.to_string())
}

fn with_wave(target: Target, text: &str) -> Result<Target, String> {
    let (wave, feature) = match text {
        "32" => (WaveSize::Wave32, Feature::Wave32),
        "64" => (WaveSize::Wave64, Feature::Wave64),
        _ => return Err("a wave has 32 or 64 lanes".into()),
    };
    if !target.gpu.has(feature) {
        return Err(format!("{} has no waves of {text} lanes", target.gpu));
    }
    Ok(target.with(Setting::Wave(wave)))
}

fn library(target: Target, text: &str) -> Result<PathBuf, String> {
    // The application may change its working folder.
    let folder = std::fs::canonicalize(text).map_err(|error| error.to_string())?;
    let names = target.file_names();
    match names.iter().find(|name| !folder.join(name).is_file()) {
        Some(name) => Err(format!(
            "the folder has no {name}, which {} needs",
            target.gpu
        )),
        None => Ok(folder),
    }
}

fn switch(text: &str) -> Result<bool, String> {
    match text {
        "0" => Ok(false),
        "1" => Ok(true),
        _ => Err("it must be 0 or 1".into()),
    }
}

fn threads(text: &str) -> Result<NonZeroUsize, String> {
    text.parse().or(Err("it must be a number from 1 on".into()))
}

fn checks(text: &str) -> Result<Vec<Check>, String> {
    let check = |word| match word {
        "races" => Ok(Check::Races),
        "unwritten" => Ok(Check::UnwrittenLocalMemory),
        _ => Err("give 'races', 'unwritten', both with a comma between, or 'all'".into()),
    };
    match text {
        "0" => Ok(Vec::new()),
        "1" | "all" => Ok(vec![Check::Races, Check::UnwrittenLocalMemory]),
        _ => text.split(',').map(check).collect(),
    }
}

fn log(path: &str) -> Result<File, String> {
    let file = File::options().create(true).append(true).open(path);
    file.map_err(|error| error.to_string())
}
