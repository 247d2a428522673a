//! Kernels that take one buffer of `int`s, with line tables, under all checks.

use gcnlib::emit::Space;
use gcnlib::sim::{Call, Check, Fault, FaultKind, Grid, Host, Memory, Program, Service};

use crate::support::clang::Clang;
use crate::support::process::run;
use crate::support::{model, target};

pub const GPU: &str = "gfx1100";

/// The `int`s in the buffer.
pub const LENGTH: usize = 1024;

/// All of HIP that these kernels use, in one line so that a body's lines count from 2.
const HIP: &str = "extern \"C\" { __attribute__((device)) unsigned long __ockl_get_global_id(unsigned), \
    __ockl_dm_alloc(unsigned long); __attribute__((device)) void __ockl_dm_dealloc(unsigned long); } ";

/// OpenCL C in which `body` has `out`, its global `id`, its local id `me`, and `local int tile[256]`.
/// The body begins on line 1.
pub fn opencl(level: &str, body: &str) -> Program {
    let source = format!(
        "kernel void k(global int *out) {{ local int tile[256]; \
        int id = get_global_id(0), me = get_local_id(0); {body}\n}}"
    );
    let flags = [level, "-cl-std=CL2.0", "-gline-tables-only"];
    link(model::opencl(&target(GPU), &source, &flags))
}

/// HIP in which `body` has `out` and its global `id`. All of `definitions` are for the device.
pub fn hip(version: u32, level: &str, definitions: &str, body: &str) -> Program {
    let source = tempfile::NamedTempFile::with_suffix(".hip").unwrap();
    let text = format!(
        "{HIP}\n#pragma clang force_cuda_host_device begin\n{definitions}
        #pragma clang force_cuda_host_device end
        extern \"C\" __attribute__((global)) void k(int *out) {{
            int id = __ockl_get_global_id(0); {body} }}"
    );
    std::fs::write(&source, text).unwrap();
    let mut clang = Clang::debian(version).program();
    clang
        .arg(format!("--offload-arch={GPU}"))
        .args([level, "-gline-tables-only"]);
    clang.args([
        "--offload-device-only",
        "-nogpuinc",
        "-nogpulib",
        "-c",
        "-emit-llvm",
        "-o-",
    ]);
    link(run(clang.arg(source.path())).ok().stdout)
}

fn link(kernel: Vec<u8>) -> Program {
    let model = model::ours(&target(GPU)).link_first(kernel);
    model.checking(Check::ALL).compile(["k"]).unwrap()
}

/// What the buffer holds after a launch with a heap and a host. It begins as zeros.
pub fn launch_with(
    program: &Program,
    grid: Grid,
    adjust: impl FnOnce(Call) -> Call,
) -> Result<Vec<i32>, Fault> {
    let mut memory = Memory::new();
    let out = memory.allocate(Space::Global, &[0; LENGTH]).unwrap();
    let mut host = Host::new(&mut memory, 64).unwrap();
    let call = program.call("k").all(out).named("out").grid(grid);
    let call = call
        .service(Service::Heap, memory.heap(1).unwrap())
        .service(Service::Hostcall, host.buffer())
        .host(move |memory| host.serve(memory));
    adjust(call).launch::<()>(&mut memory)?;
    Ok(memory.read(out, LENGTH).unwrap())
}

pub fn launch(program: &Program, size: u32, group: u32) -> Result<Vec<i32>, Fault> {
    launch_with(program, Grid::new([size], [group]), |call| call)
}

/// The fault of `outcome`, which must be of this `kind`.
#[track_caller]
pub fn fault_of<T>(outcome: Result<T, Fault>, kind: FaultKind) -> Fault {
    let Err(fault) = outcome else {
        panic!("there was no fault, where {kind:?} was expected")
    };
    assert_eq!(fault.kind(), kind, "{fault}");
    fault
}
