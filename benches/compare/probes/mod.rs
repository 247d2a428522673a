//! Small kernels that each call one builtin. A family's probes are a file here.

mod convert;
mod group;
mod hip;
mod image;
mod integer;
mod math;
mod opencl;
mod rounding;
mod special;
mod work_item;

use gcnlib::Library;
use gcnlib::emit::{BOOL, I32, Space, VOID};
use serde::{Deserialize, Serialize};

use crate::results::MATH;

pub struct Family {
    pub name: &'static str,
    pub probes: Vec<Probe>,
}

impl Family {
    pub fn new(name: &'static str, probes: Vec<Probe>) -> Family {
        Family { name, probes }
    }
}

pub fn all() -> Vec<Family> {
    vec![
        Family::new(MATH, [math::probes(), special::probes()].concat()),
        Family::new("native", math::native_probes()),
        Family::new("integer", integer::probes()),
        Family::new("image", image::probes()),
        Family::new("conversion", convert::probes()),
        Family::new("group", group::probes()),
        Family::new("work-item", work_item::probes()),
        Family::new("common", opencl::common()),
        Family::new("memory", opencl::memory()),
        Family::new("rounding", rounding::probes()),
        Family::new("hip", hip::probes()),
    ]
}

#[derive(Clone, Deserialize, Serialize)]
pub struct Probe {
    pub name: String,
    pub source: String,
    pub flags: Vec<String>,
    /// Whether it is only for GPUs with a texture unit.
    pub needs_images: bool,
}

impl Probe {
    pub fn new(name: impl Into<String>, source: String) -> Probe {
        Probe {
            name: name.into(),
            source,
            flags: Vec::new(),
            needs_images: false,
        }
    }

    /// A kernel with these parameters and statements, in which `i` is the work-item's id.
    pub fn kernel(name: impl Into<String>, params: &str, body: &str) -> Probe {
        let source = format!(
            "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n\
             kernel void probe({params}) {{ uint i = __builtin_amdgcn_workitem_id_x(); {body} }}\n"
        );
        Probe::new(name, source)
    }

    /// A kernel that loads each argument of a function from global memory, calls it, and stores
    /// each result.
    pub fn call(signature: impl AsRef<str>) -> Probe {
        let library = Library::new();
        let symbol = library.find(signature.as_ref()).unwrap();
        let mut params = Vec::new();
        let mut args = Vec::new();
        let mut before = String::new();
        let mut after = String::new();
        for (index, param) in symbol.params().iter().enumerate() {
            let (declared, passed) = match param.space().zip(param.pointee()) {
                None => (
                    format!("global {} *", if *param == BOOL { I32 } else { *param }),
                    format!("a{index}[i]"),
                ),
                Some((Space::Private, pointee)) => {
                    before += &format!("{pointee} p{index}; ");
                    after += &format!(" a{index}[i] = p{index};");
                    (format!("global {pointee} *"), format!("&p{index}"))
                }
                Some(_) => (param.to_string(), format!("a{index}")),
            };
            params.push(format!("{declared}a{index}"));
            args.push(passed);
        }
        if symbol.result() != VOID {
            params.insert(0, format!("global {} *out", symbol.result()));
            before += "out[i] = ";
        }
        let body = format!(
            "{before}{}({});{after}",
            symbol.source_name(),
            args.join(", ")
        );
        let mut probe = Probe::kernel(symbol.signature(), &params.join(", "), &body);
        if !symbol.name().starts_with("_Z") {
            probe.source = probe.source.replacen("\n", &format!("\n{symbol};\n"), 1);
        }
        probe
    }

    /// [`Probe::call`] of each name with `arity` parameters of each type.
    pub fn calls(names: &[&str], arity: usize, types: &[&str]) -> Vec<Probe> {
        let each_type = |name| {
            types
                .iter()
                .map(move |ty| Probe::call(format!("{name}({})", vec![*ty; arity].join(", "))))
        };
        names.iter().flat_map(each_type).collect()
    }

    /// The same probe, compiled with one more flag.
    pub fn with(mut self, flag: &str) -> Probe {
        self.flags.push(flag.into());
        self
    }

    pub fn with_images(mut self) -> Probe {
        self.needs_images = true;
        self
    }
}
