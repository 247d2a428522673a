//! `gcnlib/hip_texture.h`, with HIP's own headers and a mock of its runtime.

use std::path::Path;

use gcnlib::sim::Memory;
use gcnlib::sim::kernel::{Compiler, Language};
use gcnlib::{Feature, Gpu, Library, Space};

use crate::sandbox::{Sandbox, assert_has};
use crate::support::clang::library_flag;
use crate::support::{library_dir, peers, software_library_dir, target};
use crate::{CHECKOUT, STRICT, assert_checked};

const TEXTURE_FLAGS: [&str; 2] = ["-U__HIP_NO_IMAGE_SUPPORT", "-D__HIP_NO_IMAGE_SUPPORT=0"];

/// A sandbox that has `hip_texture.cpp` as the program `mock`, for the HIP in the prefix `hip`.
fn with_mock(hip: &Path, flags: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    sandbox.ok(&format!(
        "c++ {flags} {STRICT} -D__HIP_PLATFORM_AMD__ -isystem '{}/include' -I'{CHECKOUT}/include' \
         '{CHECKOUT}/tests/headers/hip_texture.cpp' -o mock",
        hip.display()
    ));
    sandbox
}

#[test]
fn it_makes_textures_in_software_just_where_the_library_reads_them() {
    let Some(hip) = peers::hip_6_4() else { return };
    let sandbox = with_mock(&hip, "-std=c++11");
    assert_checked(&sandbox.ok("./mock").text(), 130);

    // No device has a generic target's name.
    let gpus = || Gpu::all().filter(|gpu| !gpu.is_generic());
    let names: Vec<_> = gpus().map(Gpu::name).collect();
    let printed = sandbox.ok(&format!("./mock gpus {}", names.join(" ")));
    let lacking = gpus().filter(|gpu| !gpu.has(Feature::Images));
    assert_eq!(
        Vec::from_iter(printed.text().lines()),
        Vec::from_iter(lacking.map(Gpu::name))
    );
}

#[test]
#[ignore = "it compiles with sanitizers: run ./x test-long"]
fn the_same_holds_with_hip_5_2_and_the_sanitizers() {
    let Some(hip) = peers::hip() else { return };
    let flags = "-std=c++20 -fsanitize=address,undefined -fno-sanitize-recover=all";
    // The mock counts leaks itself, and the sanitizer's search needs ptrace.
    let finished = with_mock(&hip, flags).ok("ASAN_OPTIONS=detect_leaks=0 ./mock");
    assert_checked(&finished.text(), 130);
}

#[test]
#[ignore = "it compiles HIP three times: run ./x test-long"]
fn an_unchanged_kernel_reads_its_textures() {
    let Some(hip) = peers::hip_6_4() else { return };
    let sandbox = with_mock(&hip, "");
    for (gpu, level) in [("gfx942", "-O0"), ("gfx1250", "-O2")] {
        // A row is 16 floats and a slice 64, and each holds its own index plus 1.
        let mut memory = Memory::new();
        let floats: Vec<f32> = (1..=320).map(|value| value as f32).collect();
        let texels = memory.allocate(Space::Global, &floats).unwrap();
        let objects = sandbox.ok(&format!("./mock objects {texels}")).stdout;
        let objects = memory.allocate(Space::Global, &objects).unwrap();
        let out = memory.allocate(Space::Global, &[-1f32; 7]).unwrap();

        let (unit, _) = Compiler::new(&target(gpu))
            .flags([format!("--rocm-path={}", hip.display())])
            .flags(TEXTURE_FLAGS)
            .flags([level])
            .compile_file(Language::Hip, format!("{CHECKOUT}/tests/headers/fetch.hip"))
            .unwrap();
        let library = Library::with_software_images();
        let bundle = library.bundle(unit.target()).for_kernel(unit.bitcode());
        let model = unit.model().link(bundle.unwrap().bitcode().unwrap());
        let program = model.compile(["fetch"]).unwrap();
        let arguments = [objects, objects + 64, objects + 128, out];
        let call = (arguments.into_iter()).fold(program.call("fetch"), |call, it| call.all(it));
        call.launch::<()>(&mut memory).unwrap();
        assert_eq!(
            memory.read::<f32>(out, 7).unwrap(),
            [10.0, 0.0, 19.0, 9.5, 3.0, 275.0, 89.5],
            "{gpu}"
        );
    }
}

/// With the default library `tex1Dfetch` alone compiles for gfx942, and would misread the object.
#[test]
#[ignore = "it compiles HIP four times: run ./x test-long"]
fn it_stops_a_library_without_software_images() {
    let (Some(old), Some(new)) = (peers::hip(), peers::hip_6_4()) else {
        return;
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "k.hip",
        "#include <hip/hip_runtime.h>
        #include <gcnlib/hip_texture.h>
        __global__ void k(hipTextureObject_t t, float *x) { *x = tex1Dfetch<float>(t, 0); }",
    );
    let compile = |clang: &str, hip: &Path, gpu: &str, library: &Path| {
        sandbox.sh(&format!(
            "{clang} {STRICT} -O2 --offload-device-only --no-gpu-bundle-output \
             --offload-arch={gpu} --rocm-path='{}' '{}' {} -I'{CHECKOUT}/include' k.hip -o k.out",
            hip.display(),
            library_flag(library),
            TEXTURE_FLAGS.join(" ")
        ))
    };
    let refused = compile("clang-19", &new, "gfx942", library_dir());
    assert!(!refused.status.success());
    assert_has(&refused.stderr, &["--software-images"]);
    compile("clang-19", &new, "gfx1100", library_dir()).ok();
    compile("clang-19", &old, "gfx942", software_library_dir()).ok();
    let clang_22 = "clang-22 -D__AMDGCN_WAVEFRONT_SIZE=64";
    compile(clang_22, &new, "gfx950", software_library_dir()).ok();
}

#[test]
#[ignore = "it compiles HIP for two GPUs and the host: run ./x test-long"]
fn the_example_links_with_the_real_runtime() {
    // Clang's bundler of host and device code comes with OpenMP's tools.
    let (Some(hip), Some(runtime), Some(tools)) =
        (peers::hip_6_4(), peers::hip_runtime(), peers::openmp())
    else {
        return;
    };
    let sandbox = Sandbox::new();
    sandbox.write(
        "volume.cpp",
        "#include <gcnlib/hip_texture.h>\nauto *create = gcnlibCreateTextureObject3D;",
    );
    let [hip, runtime, tools] = [&hip, &runtime, &tools].map(|prefix| prefix.display());
    sandbox.ok(&format!(
        "clang-19 -B'{tools}/bin' -Wall -Wextra -Werror -O2 -fPIC -c --offload-arch=gfx942 --offload-arch=gfx90a \
         --rocm-path='{hip}' '{}' {} -I'{CHECKOUT}/include' '{CHECKOUT}/examples/swirl.hip' && \
         c++ -fPIC -shared -Wl,--no-undefined -D__HIP_PLATFORM_AMD__ -isystem '{hip}/include' -I'{CHECKOUT}/include' \
         swirl.o volume.cpp -L'{runtime}/lib' -lamdhip64",
        library_flag(software_library_dir()),
        TEXTURE_FLAGS.join(" ")
    ));
}
