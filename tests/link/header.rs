//! Every overload that clang's own header declares, with our extensions on, is called from OpenCL C
//! and must find a definition of its type.

use std::collections::BTreeSet;

use gcnlib::Gpu;

use crate::abi::{OURS, function_in};
use crate::assert_none;
use crate::gpus::default_target;
use crate::support::clang::{Clang, extensions_flag, library_flag};
use crate::support::process::run;
use crate::support::{gpu, library_dir, target};

const PRELUDE: &str = "#include <opencl-c.h>\n#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n";

/// The Khronos extensions that clang's header knows and the library lacks.
const ABSENT_EXTENSIONS: &[&str] = &["cl_khr_gl_msaa_sharing"];

fn without_attributes(declaration: &str) -> String {
    let mut text = declaration.to_string();
    while let Some(start) = text.find("__attribute__((") {
        let end = start + text[start..].find("))").unwrap() + 2;
        text.replace_range(start..end, " ");
    }
    text
}

/// A function that calls the declared one with parameters of exactly its types.
fn caller(index: usize, declaration: &str) -> Option<String> {
    let declaration = without_attributes(declaration);
    let (head, params) = declaration.trim().strip_suffix(')')?.split_once('(')?;
    let (result, name) = head.trim().rsplit_once([' ', '*'])?;
    // `ndrange_2D` and `ndrange_3D` take arrays.
    let params = params
        .replace("[2]", " private *")
        .replace("[3]", " private *");
    let params = params
        .split(',')
        .map(str::trim)
        .filter(|param| !matches!(*param, "" | "void"));
    let (params, args): (Vec<_>, Vec<_>) = params
        .enumerate()
        .map(|(position, param)| match param.rsplit_once([' ', '*']) {
            Some((_, last)) if !last.is_empty() && !is_type(last) => {
                (param.to_string(), last.to_string())
            }
            _ => (format!("{param} a{position}"), format!("a{position}")),
        })
        .unzip();
    let params = if params.is_empty() {
        "void".into()
    } else {
        params.join(", ")
    };
    Some(format!(
        "{result} call{index}({params}) {{ return {name}({}); }}\n",
        args.join(", ")
    ))
}

/// Whether the last word of a parameter belongs to its type, and is not its name.
fn is_type(word: &str) -> bool {
    let scalars = ["char", "short", "int", "long", "half", "float", "double"];
    word.ends_with("_t")
        || ["memory_order", "memory_scope"].contains(&word)
        || scalars.contains(
            &word
                .trim_start_matches('u')
                .trim_end_matches(char::is_numeric),
        )
}

/// The overloads that `opencl-c.h` declares under `flags`.
fn declarations(clang: &Clang, flags: &[&str]) -> Vec<String> {
    let flags = [flags, &["-cl-no-stdinc", "-E", "-P", "-nogpulib"]].concat();
    let header = clang
        .compile(&default_target(clang, gpu("gfx900")), PRELUDE, &flags)
        .ok()
        .text();
    let header: String = header
        .lines()
        .filter(|line| !line.trim_start().starts_with('#'))
        .flat_map(|line| [line, " "])
        .collect();
    let overloads = header
        .split(';')
        .filter(|declaration| declaration.contains("overloadable"));
    overloads.map(|it| it.trim().into()).collect()
}

fn callers(declarations: &[String]) -> Vec<String> {
    let numbered = declarations.iter().enumerate();
    numbered
        .filter_map(|(index, declaration)| caller(index, declaration))
        .collect()
}

fn check(clang: &Clang, standard: &str) {
    let target = default_target(clang, gpu("gfx900"));
    let standard = format!("-cl-std={standard}");
    let common = [standard.as_str(), &extensions_flag()];
    let callers = callers(&declarations(clang, &common));
    assert!(
        callers.len() > 11_000,
        "only {} overloads were read from the header",
        callers.len()
    );

    let library = library_flag(library_dir());
    // Even at -O0, a pass would inline some of the calls.
    let flags = [
        &common[..],
        &[
            "-cl-no-stdinc",
            "-Xclang",
            "-disable-llvm-passes",
            "-O0",
            "-S",
            "-emit-llvm",
            "-Wno-deprecated-declarations",
            &library,
        ],
    ]
    .concat();
    let compiled = clang
        .compile(&target, &(PRELUDE.to_string() + &callers.concat()), &flags)
        .ok();
    assert_eq!(compiled.stderr, "");
    let ir = compiled.text();

    let declared = ir
        .lines()
        .filter(|line| line.starts_with("declare "))
        .filter_map(function_in);
    let mut faults: BTreeSet<String> = declared
        .filter(|(name, _)| !name.starts_with("llvm."))
        .map(|(name, _)| format!("{name} is undefined"))
        .collect();
    let mut called = BTreeSet::new();
    for (name, abi) in ir
        .lines()
        .filter(|line| line.contains(" call ") && line.contains(" @_Z"))
        .filter_map(function_in)
    {
        // One name of an async copy has two types of event, so it cannot match both.
        if let Some((_, ours)) = OURS
            .get(&name)
            .filter(|(_, ours)| *ours != abi && !name.contains("async_work_group"))
        {
            faults.insert(format!("{name} is called as {abi} and defined as {ours}"));
        }
        called.insert(name);
    }
    assert!(
        called.len() > 11_000,
        "only {} overloads were called",
        called.len()
    );
    assert_none(
        &format!("faults with clang {} and {standard}", clang.version),
        faults.into_iter().collect(),
    );
}

pub fn check_every_standard(clang: Clang) {
    for standard in ["CL1.2", "CL2.0", "CL3.0"] {
        check(&clang, standard);
    }
}

#[test]
fn every_overload_of_clang_19_links() {
    check_every_standard(Clang::debian(19));
}

#[test]
fn every_overload_of_clang_22_links() {
    check_every_standard(Clang::debian(22));
}

#[test]
fn every_overload_of_clang_23_links() {
    if let Some(clang) = Clang::conda(23) {
        check_every_standard(clang);
    }
}

/// The macros that clang has with our header.
fn macros(clang: &Clang, gpu: Gpu, standard: &str) -> BTreeSet<String> {
    let flags = [standard, &extensions_flag(), "-E", "-dM", "-nogpulib"];
    let defined = clang.compile(&default_target(clang, gpu), "", &flags).ok();
    assert_eq!(defined.stderr, "");
    let text = defined.text();
    let names = text.lines().filter_map(|line| line.split(' ').nth(1));
    names.map(String::from).collect()
}

#[test]
fn one_header_switches_on_every_khronos_extension() {
    for clang in Clang::all() {
        let folder = run(clang.program().arg("-print-resource-dir")).ok().text();
        let header = std::fs::read_to_string(format!("{}/include/opencl-c.h", folder.trim()));
        let header = header.unwrap();
        let conditions = header.lines().filter(|line| line.starts_with("#if"));
        let words = conditions.flat_map(|line| line.split([' ', '(', ')']));
        let is_khronos = |word: &&str| {
            let starts = ["cl_khr_", "cl_ext_", "__opencl_c_"];
            starts.iter().any(|start| word.starts_with(start))
        };
        // OpenCL C 2.0 has every optional feature of 3.0, and generic pointers in place of these.
        let mut on = macros(&clang, gpu("gfx900"), "-cl-std=CL2.0");
        on.insert("__opencl_c_named_address_space_builtins".into());
        let off = words.filter(is_khronos).filter(|name| !on.contains(*name));
        let absent = ABSENT_EXTENSIONS.iter().copied();
        assert_eq!(BTreeSet::from_iter(off), absent.collect(), "{clang:?}");
    }
}

#[test]
fn the_header_leaves_off_what_the_language_or_the_gpu_lacks() {
    for clang in Clang::all() {
        let on = macros(&clang, gpu("gfx700"), "-cl-std=CL1.2");
        assert!(on.contains("__opencl_c_kernel_clock_scope_sub_group"));
        assert!(!on.contains("__opencl_c_kernel_clock_scope_device"));
        assert!(!on.contains("cl_ext_float_atomics"));
    }
}

/// Without `opencl-c.h`, clang declares the functions from a table of its own.
#[test]
#[ignore = "part of ./x test-long"]
fn every_function_of_the_extensions_becomes_machine_code() {
    for (clang, gpu) in Clang::all()
        .into_iter()
        .zip(["gfx942", "gfx1100", "gfx803"])
    {
        let standard = "-cl-std=CL2.0";
        let flags = [standard, &extensions_flag()];
        let core = BTreeSet::from_iter(declarations(&clang, &[standard]));
        let mut added = declarations(&clang, &flags);
        added.retain(|declaration| !core.contains(declaration));
        let callers = callers(&added);
        assert!(callers.len() > 850, "only {} were added", callers.len());

        let source = "#pragma OPENCL EXTENSION cl_khr_fp16 : enable\n".to_string();
        let library = library_flag(library_dir());
        let flags = [&flags[..], &["-O0", &library]].concat();
        let linked = clang.compile(&target(gpu), &(source + &callers.concat()), &flags);
        assert!(linked.ok().stdout.starts_with(b"\x7fELF"));
    }
}
