//! What a library does about images on a GPU that has no texture unit.

use gcnlib::{Feature, Gpu, Target};

use super::compiler::Clang;
use super::library::Subject;
use super::probe::{Kind, Probe};

#[derive(Clone, Copy)]
pub enum Images {
    InSoftware,
    Refused,
}

impl Images {
    /// None if the GPU has a texture unit, or if the probe does not tell, as with a bundle that
    /// lacks its function.
    pub fn examine(
        clang: &Clang,
        subject: &Subject,
        target: &Target,
    ) -> Result<Option<Images>, String> {
        if target.gpu.has(Feature::Images) {
            return Ok(None);
        }
        let reply =
            Probe::new(clang, subject, Kind::Images, subject.flags(target))?.compile("-O2")?;
        let is_refused = reply.text.contains("images are not supported on this GPU");
        Ok(match reply.is_success {
            true => Some(Images::InSoftware),
            false => is_refused.then_some(Images::Refused),
        })
    }

    pub fn explain(self, subject: &Subject, gpu: Gpu) -> String {
        let (fact, advice) = match (self, subject) {
            (Images::InSoftware, Subject::Prefix(prefix)) => {
                let headers = prefix.path.join(prefix.layout.header_dir());
                (
                    "has software images",
                    format!(
                        "The host describes them with the headers in {}",
                        headers.display()
                    ),
                )
            }
            (Images::InSoftware, _) => (
                "has software images",
                "The host describes them with gcnlib/image.h, which `gcnlib build` writes".into(),
            ),
            (Images::Refused, Subject::Prefix(prefix)) => (
                "has no images for it",
                format!(
                    "If you need them, run: gcnlib build {} --software-images",
                    prefix.folder_flags()
                ),
            ),
            (Images::Refused, _) => (
                "has no images for it",
                "If you need them, make it again with --software-images".into(),
            ),
        };
        format!("{gpu} has no texture unit, and this library {fact}\n{advice}")
    }
}
