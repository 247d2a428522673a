//! The options of a build, a compilation and a link.

use crate::device::Device;

const ARGUMENT_INFO: &str = "-cl-kernel-arg-info";

/// Those that clang knows under the same name.
const SWITCHES: &[&str] = &[
    "-cl-fp32-correctly-rounded-divide-sqrt",
    ARGUMENT_INFO,
    "-cl-mad-enable",
    "-cl-single-precision-constant",
    "-cl-strict-aliasing",
    "-cl-uniform-work-group-size",
    "-w",
    "-g",
    "-O0",
    "-O1",
    "-O2",
    "-O3",
];

/// A link takes these too. They only give leave, so a link need not act on them.
const MATH: &[&str] = &[
    "-cl-denorms-are-zero",
    "-cl-fast-relaxed-math",
    "-cl-finite-math-only",
    "-cl-no-signed-zeros",
    "-cl-unsafe-math-optimizations",
];

/// The device promises no independent forward progress anyway.
const NO_FORWARD_PROGRESS: &str = "-cl-no-subgroup-ifp";

/// Each has a value, in the same word or in the next.
const WITH_VALUE: &[&str] = &["-D", "-U", "-I", "-include"];

const LANGUAGES: &[&str] = &["CL1.0", "CL1.1", "CL1.2", "CL2.0", "CL3.0"];

fn words(options: &str) -> Result<Vec<String>, String> {
    shlex::split(options).ok_or_else(|| "a quotation in the options does not end".into())
}

/// Clang's flags for these build options. The error is for the build's log.
pub fn clang_flags(device: &Device, options: &str) -> Result<Vec<String>, String> {
    let mut flags = device_flags(device);
    flags.push("-O2".into());
    let mut words = words(options)?.into_iter();
    while let Some(word) = words.next() {
        match word.as_str() {
            NO_FORWARD_PROGRESS => {}
            "-cl-opt-disable" => flags.push("-O0".into()),
            option if WITH_VALUE.contains(&option) => {
                match words.next() {
                    Some(value) if !value.is_empty() => flags.push(word + &value),
                    // As for a C compiler, an empty folder is none.
                    Some(_) if option == "-I" => {}
                    // Alone, the option would take clang's next argument for its value.
                    _ => return Err(format!("{option} needs a value")),
                }
            }
            option if is_for_clang(option) => flags.push(word),
            _ => return Err(format!("unknown option '{word}'")),
        }
    }
    flags.extend(feature_macros(device, &flags));
    // The optimiser removes and merges accesses, and the checks must see those of the source.
    if device.settings.is_checking() {
        flags.push("-O0".into());
    }
    Ok(flags)
}

fn is_for_clang(option: &str) -> bool {
    let language = option.strip_prefix("-cl-std=");
    // With a comma, `-W` passes anything to another tool.
    let is_warning = option.starts_with("-W") && !option.contains(',');
    let families = WITH_VALUE.iter().chain(&["-fno-builtin", "-ffp-contract="]);
    SWITCHES.contains(&option)
        || MATH.contains(&option)
        || is_warning
        || language.is_some_and(|it| LANGUAGES.contains(&it.to_uppercase().as_str()))
        || families.into_iter().any(|lead| option.starts_with(lead))
}

/// Makes the macros and builtins of OpenCL C agree with what the device reports.
fn device_flags(device: &Device) -> Vec<String> {
    let names = [device.extensions(), device.features()].concat();
    let clangs_own = "cl_clang_storage_class_specifiers";
    let list = format!("-cl-ext=-all,+{clangs_own},+{}", names.join(",+"));
    let mut flags = vec!["-Xclang".into(), list];
    if !device.has_images() {
        flags.extend(["-U__IMAGE_SUPPORT__", "-Ucl_khr_depth_images"].map(String::from));
    }
    flags
}

/// Clang 19 ignores some features in `-cl-ext`, such as the work-group functions, and leaves their
/// macros to the driver. Only OpenCL C 3.0 has them, and the last `-cl-std` of `flags` counts.
fn feature_macros(device: &Device, flags: &[String]) -> Vec<String> {
    let mut languages = flags.iter().filter_map(|it| it.strip_prefix("-cl-std="));
    match languages.next_back() {
        Some(language) if language.eq_ignore_ascii_case("CL3.0") => {
            Vec::from_iter(device.features().iter().map(|name| format!("-D{name}=1")))
        }
        _ => Vec::new(),
    }
}

pub fn asks_for_argument_info(options: &str) -> bool {
    words(options).is_ok_and(|words| words.iter().any(|word| word == ARGUMENT_INFO))
}

/// Whether the options of a link ask for a library.
pub fn creates_library(options: &str) -> Option<bool> {
    let words = words(options).ok()?;
    let is_library = words.iter().any(|word| word == "-create-library");
    let is_known = |word: &String| match word.as_str() {
        "-create-library" | NO_FORWARD_PROGRESS => true,
        "-enable-link-options" => is_library,
        option => MATH.contains(&option),
    };
    words.iter().all(is_known).then_some(is_library)
}
