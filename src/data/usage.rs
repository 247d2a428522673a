//! The type of an image's texels, by what is done with them.

use gcnlib::sim::kernel::{ImageShape, Texel};

use super::array::Form;
use super::format::{TYPES, Type};
use crate::report::warn;

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// An image of OpenCL's.
    Image(ImageShape),
    Texture,
    Surface,
}

/// What an image is to the code that is given it.
#[derive(Clone, Copy)]
pub struct Usage<'a> {
    pub role: Role,
    /// As what it is read and written, so far as that is known.
    pub texels: &'a [Texel],
}

fn noun(texel: &Texel) -> &'static str {
    match texel {
        Texel::Float => "floats",
        Texel::Signed => "signed integers",
        Texel::Unsigned => "unsigned integers",
    }
}

fn words(types: impl Iterator<Item = Type>) -> String {
    Vec::from_iter(types.map(|it| it.word)).join(" or ")
}

impl Usage<'_> {
    /// Without one, the axes choose 1D, 2D or 3D.
    pub fn shape(self) -> Option<ImageShape> {
        match self.role {
            Role::Image(shape) => Some(shape),
            _ => None,
        }
    }

    /// The types that go with an access, best first.
    fn suited(self) -> impl Iterator<Item = Type> {
        TYPES
            .into_iter()
            .filter(move |ty| match (self.role, self.texels) {
                // A surface converts nothing, and by default neither does a texture.
                (Role::Surface, _) | (Role::Texture, []) if ty.is_normalized() => false,
                (_, []) => true,
                (_, texels) => texels.contains(&ty.texel),
            })
    }

    fn accesses(self) -> String {
        let nouns = Vec::from_iter(self.texels.iter().map(noun));
        format!("accessed as {}", nouns.join(" and as "))
    }

    /// The type of `zeros` that have no format.
    pub fn type_of_zeros(self) -> Result<Type, String> {
        let bytes = self.suited().filter(|ty| ty.scalar.size() == 1);
        self.only(bytes)?.ok_or_else(|| {
            let accesses = self.accesses();
            format!("it is {accesses}; put a format such as r,float or rgba,float after a colon")
        })
    }

    /// The first of `types`, unless the accesses ask for different ones.
    fn only(self, types: impl Iterator<Item = Type>) -> Result<Option<Type>, String> {
        let types = Vec::from_iter(types);
        if self.texels.is_empty() || types.iter().all(|ty| ty.texel == types[0].texel) {
            return Ok(types.first().copied());
        }
        let (accesses, words) = (self.accesses(), words(types.into_iter()));
        Err(format!(
            "it is {accesses}; choose its type, by putting {words} after a colon"
        ))
    }

    /// The type of an image that holds an array of this `form`, and that may have been `named`.
    pub fn type_of(self, form: &Form, named: Option<Type>) -> Result<Type, String> {
        let scalar = form.number();
        let holds = |ty: &Type| Some(ty.scalar) == scalar;
        match named {
            Some(ty) if holds(&ty) => Ok(ty),
            Some(ty) => Err(format!("it is {form}, which does not hold {}", ty.word)),
            None if !TYPES.iter().any(holds) => Err(format!(
                "it is {form}, and an image has integers of 8 to 32 bits, float16 or float32; \
                 convert it with astype"
            )),
            None => self.only(self.suited().filter(holds))?.ok_or_else(|| {
                format!(
                    "it is {form}, but is {}; give a .npy file that holds {}",
                    self.accesses(),
                    words(self.suited())
                )
            }),
        }
    }

    /// A type that was asked for is kept, but the nonsense that it gives would draw no fault.
    pub fn warn_unless_suited(self, source: &str, ty: Type) {
        if !self.texels.is_empty() && !self.texels.contains(&ty.texel) {
            warn(format_args!(
                "{source} is given as {}, but is {}, which takes {}",
                ty.word,
                self.accesses(),
                words(self.suited())
            ));
        }
    }
}
