//! Finding the kernel that the user means.

use std::path::Path;

use gcnlib::sim::kernel::{Kernel, Param, Unit};

/// As in `scale<float>(float*, int)`, which tells overloads apart.
fn signature(kernel: &Kernel) -> String {
    let types: Vec<_> = kernel.params().iter().map(Param::type_name).collect();
    format!("{}({})", kernel.name(), types.join(", "))
}

/// A parameter as the source declares it, less its qualifiers.
pub fn declaration(param: &Param) -> String {
    let name = param.name().map(|name| format!(" {name}"));
    format!("{}{}", param.type_name(), name.unwrap_or_default())
}

fn list(kernels: &[&Kernel]) -> String {
    let line = |kernel: &&Kernel| {
        let params: Vec<_> = kernel.params().iter().map(declaration).collect();
        let line = format!("\n  {}({})", kernel.name(), params.join(", "));
        let namesakes = kernels.iter().filter(|other| other.name() == kernel.name());
        match namesakes.count() {
            1 => line,
            _ => format!("{line}  --kernel {}", kernel.symbol()),
        }
    };
    kernels.iter().map(line).collect()
}

fn squeezed(name: &str) -> String {
    name.split_whitespace().collect()
}

/// Whether `name` is that of `kernel`, less its namespaces, its template arguments or both.
/// The parameters' types may follow.
fn is_short_for(name: &str, kernel: &Kernel) -> bool {
    let whole = squeezed(kernel.name());
    let template = whole.split('<').next().unwrap_or_default();
    let params = squeezed(&signature(kernel)).split_off(whole.len());
    let name = name.strip_suffix(&params).unwrap_or(name);
    let is_end_of = |long: &str| {
        let rest = long.strip_suffix(name);
        rest.is_some_and(|rest| rest.is_empty() || rest.ends_with("::"))
    };
    is_end_of(&whole) || is_end_of(template)
}

pub fn choose<'u>(unit: &'u Unit, path: &Path, name: Option<&str>) -> Result<&'u Kernel, String> {
    let path = path.display();
    let all: Vec<_> = unit.kernels().iter().collect();
    if all.is_empty() {
        return Err(format!(
            "{path} defines no kernel. A template is one only where it is launched or instantiated"
        ));
    }
    let mut found = all.clone();
    if let Some(name) = name.map(squeezed) {
        found.retain(|kernel| {
            let spellings = [kernel.symbol(), kernel.name(), &signature(kernel)];
            spellings.map(squeezed).contains(&name)
        });
        if found.is_empty() {
            found.extend(all.iter().filter(|kernel| is_short_for(&name, kernel)));
        }
    }
    match (&found[..], name.unwrap_or_default()) {
        ([only], _) => Ok(only),
        ([], name) => Err(format!(
            "{path} has no kernel '{name}'. It has:{}",
            list(&all)
        )),
        (several, _) => Err(format!(
            "choose one of these kernels of {path} with --kernel:{}",
            list(several)
        )),
    }
}
