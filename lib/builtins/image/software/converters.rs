//! The functions that read and write texels of every format. They are never inlined, and call
//! nothing, so they need no stack.
//!
//! A call reads one texel. A function for four would need a hundred registers, and so would every
//! kernel that might call it, whatever its images' formats.

use super::channel::{self, ChannelType, FLOAT, SRGB_INT8};
use super::format::{
    ChannelOrder, REARRANGING, RGBA, SBGRA, SRGBA, TEXEL_BYTES, TYPE_BITS, load_texel, store_texel,
    zero_texel,
};
use crate::builtins::prelude::*;

const COLOR: Ty = F32.x(4);
const SIZE_SHIFT: u32 = 16;

/// What a converter takes for a format: its code, and above that the bytes of a texel.
pub(super) fn with_size(code: Val, texel_bytes: Val) -> Val {
    code | (texel_bytes << SIZE_SHIFT)
}

/// A format that is known only when the kernel runs, and is the same in all lanes.
#[derive(Clone, Copy)]
struct AnyFormat(Val);

impl AnyFormat {
    fn order(self) -> Val {
        self.0.bit_field(SIZE_SHIFT - 1, TYPE_BITS)
    }

    fn by_size<T: Values>(self, body: impl Fn(u32) -> T) -> T {
        let [smaller @ .., largest] = TEXEL_BYTES;
        let cases = smaller.map(|bytes| (bytes, bytes));
        switch(self.0 >> SIZE_SHIFT, cases, largest, body)
    }

    fn by_type<T: Values>(self, body: impl Fn(ChannelType) -> T) -> T {
        let is_srgb = self.order().eq(SRGBA.code) | self.order().eq(SBGRA.code);
        let code = select(is_srgb, SRGB_INT8.code, self.0.bit_field(TYPE_BITS - 1, 0));
        switch(
            code,
            channel::CONVERTED.map(|kind| (kind.code, kind)),
            FLOAT,
            body,
        )
    }

    fn by_order<T: Values>(self, body: impl Fn(ChannelOrder) -> T) -> T {
        let cases = REARRANGING.map(|order| (order.code, order));
        switch(self.order(), cases, RGBA, body)
    }
}

/// Runs `step` in all lanes, once for each format that some lane has: nearly always one. It is also
/// told whether the format is the lane's own.
///
/// The back end takes a function's arguments to differ between lanes. Branches on `format` itself
/// would be masks, and a wave would walk past every other format's code.
fn for_each_format<T: Values + Clone>(
    format: Val,
    start: T,
    step: impl FnOnce(AnyFormat, Val, T) -> T,
) -> T {
    let everyone = amdgcn::ballot(BOOL.lit(true));
    let (_, result) = repeat_until((everyone, start), |(waiting, so_far)| {
        let chosen = amdgcn::read_lane(format, waiting.trailing_zeros().cast(U32));
        let is_own = format.eq(chosen);
        let waiting = waiting & !amdgcn::ballot(is_own);
        let so_far = step(AnyFormat(chosen), is_own, so_far);
        ((waiting, so_far), waiting.eq(0))
    });
    result
}

fn read(format: Val, address: Val) -> Val {
    for_each_format(format, COLOR.zero(), |format, is_own, so_far| {
        // Another format's texel may be larger than what is left of a lane's image.
        let address = select(is_own, address, zero_texel());
        let texel = format.by_size(|bytes| load_texel(address, bytes));
        let (channels, one) =
            format.by_type(|kind| (kind.scaled(kind.unscaled(4, texel)), kind.one()));
        let color = format.by_order(|order| order.color(channels, one));
        select(is_own, color, so_far)
    })
}

fn write(format: Val, address: Val, color: Val) {
    for_each_format(format, (), |format, is_own, ()| {
        let channels = format.by_order(|order| order.channels(color));
        let texel = format.by_type(|kind| kind.encode(channels));
        format.by_size(|bytes| when(is_own, || store_texel(address, bytes, texel)));
    })
}

#[derive(Clone, Copy)]
pub(in crate::builtins::image) struct Converters {
    read: Function,
    write: Function,
}

impl Converters {
    pub fn define(lib: &mut Catalog) -> Converters {
        let read_texel = heading(
            "__gcnlib_texel_read",
            ["format", "address"],
            "The colour of the texel of this format at address.",
        );
        let read = lib.define_in(Home::EachGpu, &read_texel, [U32, U64], COLOR, |args| {
            let [format, address] = args;
            read(format, address)
        });
        let write_texel = heading(
            "__gcnlib_texel_write",
            ["format", "address", "color"],
            "Writes color to the texel of this format at address.",
        );
        let params = [U32, U64, COLOR];
        let write = lib.define_in(Home::EachGpu, &write_texel, params, VOID, |args| {
            let [format, address, color] = args;
            write(format, address, color)
        });
        for function in [read, write] {
            lib.mark(function, Mark::NoInline);
            lib.mark(function, Mark::OnlyIfCalled);
            lib.mark(function, Mark::WillReturn);
        }
        Converters { read, write }
    }

    pub(super) fn read(self, format: Val, address: Val) -> Val {
        self.read.call([format, address])
    }

    pub(super) fn write(self, format: Val, address: Val, color: Val) {
        self.write.call([format, address, color]);
    }
}
