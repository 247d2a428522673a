//! The named constants of OpenCL C that are arguments of builtins.

use gcnlib::emit::Ty;

/// An enumeration, or a set of flags. The values are clang's.
pub struct Enumeration {
    name: &'static str,
    members: &'static [(&'static str, u32)],
}

const ENUMERATIONS: [Enumeration; 3] = [
    Enumeration {
        name: "memory_order",
        members: &[
            ("memory_order_relaxed", 0),
            ("memory_order_acquire", 2),
            ("memory_order_release", 3),
            ("memory_order_acq_rel", 4),
            ("memory_order_seq_cst", 5),
        ],
    },
    Enumeration {
        name: "memory_scope",
        members: &[
            ("memory_scope_work_item", 0),
            ("memory_scope_work_group", 1),
            ("memory_scope_device", 2),
            ("memory_scope_all_svm_devices", 3),
            ("memory_scope_all_devices", 3),
            ("memory_scope_sub_group", 4),
        ],
    },
    Enumeration {
        name: "cl_mem_fence_flags",
        members: &[
            ("CLK_LOCAL_MEM_FENCE", 1),
            ("CLK_GLOBAL_MEM_FENCE", 2),
            ("CLK_IMAGE_MEM_FENCE", 4),
        ],
    },
];

impl Enumeration {
    pub fn of(ty: Ty) -> Option<&'static Enumeration> {
        ENUMERATIONS
            .iter()
            .find(|enumeration| enumeration.name == ty.to_string())
    }

    /// The member that `text` names or numbers.
    pub fn parse(&self, text: &str) -> Result<u32, String> {
        let number = text.trim_end_matches(['u', 'U']).parse().ok();
        let member = self
            .members
            .iter()
            .find(|(name, value)| *name == text || Some(*value) == number);
        member.map(|(_, value)| *value).ok_or_else(|| {
            let names: Vec<_> = self
                .members
                .iter()
                .map(|(name, value)| format!("{name} ({value})"))
                .collect();
            format!(
                "'{text}' is not a {}; give one of {}",
                self.name,
                names.join(", ")
            )
        })
    }
}

/// The value of `true`, `false`, a member of any enumeration, or members joined by `|`.
pub fn value(text: &str) -> Option<u32> {
    let members = ENUMERATIONS
        .iter()
        .flat_map(|enumeration| enumeration.members);
    let known = members.chain(&[("false", 0), ("true", 1)]);
    text.split('|').try_fold(0, |all, part| {
        Some(all | known.clone().find(|(name, _)| *name == part.trim())?.1)
    })
}

#[cfg(test)]
mod tests {
    use std::process::Command;

    use super::*;

    #[test]
    fn clang_agrees_with_every_value() {
        let members = ENUMERATIONS
            .iter()
            .flat_map(|enumeration| enumeration.members);
        let checks: Vec<_> = members
            .map(|(name, value)| format!("_Static_assert({name} == {value}, \"\");"))
            .collect();
        let source = tempfile::NamedTempFile::with_suffix(".cl").unwrap();
        std::fs::write(&source, checks.join("\n")).unwrap();
        let flags = [
            "--target=amdgcn-amd-amdhsa",
            "-mcpu=gfx900",
            "-nogpulib",
            "-cl-std=CL3.0",
            "-fsyntax-only",
        ];
        let clang = Command::new("clang-22")
            .args(flags)
            .arg(source.path())
            .output()
            .unwrap();
        assert!(
            clang.status.success(),
            "{}",
            String::from_utf8_lossy(&clang.stderr)
        );
    }
}
