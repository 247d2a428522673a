"""Compiles one of the tests' Triton kernels to NAME.ll, NAME.s and NAME.hsaco."""

import argparse
import inspect
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from unittest import mock

import triton
import triton.language as tl
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language import core
from triton.language.extra.hip import libdevice

LANES = tl.constexpr(64)


@dataclass(frozen=True)
class Extern:
    """A library function, with the types that Triton calls it with."""

    symbol: str
    params: tuple[tl.dtype, ...]
    result: tl.dtype


def externs() -> Iterator[Extern]:
    """The functions of ocml and ockl that Triton's `libdevice` offers."""
    for _, function in inspect.getmembers(libdevice, core.is_builtin):
        arity = len(inspect.signature(function).parameters) - 1
        with mock.patch.object(core, "extern_elementwise") as dispatch:
            function(*[mock.Mock()] * arity, _semantic=mock.Mock())
        for call in dispatch.call_args_list:
            for params, (symbol, result) in call.args[3].items():
                if symbol.startswith(("__ocml_", "__ockl_")):
                    yield Extern(symbol, params, result)


@core.extern
def call_each(x: tl.tensor, y: tl.tensor, out: tl.tensor, _semantic: object = None) -> None:
    """Stores a row of `double` results for each function, and prints what each row is."""
    for row, extern in enumerate(externs()):
        print(extern.symbol)
        args = [_semantic.cast(arg, ty) for arg, ty in zip((x, y, x, y), extern.params)]
        types = {extern.params: (extern.symbol, extern.result)}
        result = core.extern_elementwise("", "", args, types, is_pure=True, _semantic=_semantic)
        places = _semantic.add(out, row * LANES.value, sanitize_overflow=False)
        core.store(places, _semantic.cast(result, tl.float64), _semantic=_semantic)


@triton.jit
def every_function(x: tl.tensor, y: tl.tensor, out: tl.tensor) -> None:
    lane = tl.arange(0, LANES)
    call_each(tl.load(x + lane), tl.load(y + lane), out + lane)


@triton.jit
def chatter(values: tl.tensor) -> None:
    tl.device_print("value", tl.load(values + tl.arange(0, LANES)))


@triton.jit
def doubter(values: tl.tensor) -> None:
    tl.device_assert(tl.load(values + tl.arange(0, LANES)) > 0, "a value is not positive")


@core.extern
def root_upward(x: tl.tensor, _semantic: object = None) -> tl.tensor:
    types = {(tl.float32,): ("__ocml_sqrt_rtp_f32", tl.float32)}
    return core.extern_elementwise("", "", [x], types, is_pure=True, _semantic=_semantic)


@triton.jit
def roots(values: tl.tensor) -> None:
    """It calls a function that Triton's own library lacks."""
    places = values + tl.arange(0, LANES)
    tl.store(places, root_upward(tl.load(places)))


@triton.jit
def sinh(values: tl.tensor) -> None:
    places = values + tl.arange(0, LANES)
    tl.store(places, libdevice.sinh(tl.load(places)))


def main() -> None:
    every_kernel = (every_function, chatter, doubter, roots, sinh)
    kernels = {kernel.__name__: kernel for kernel in every_kernel}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("name", choices=kernels)
    parser.add_argument("gpu")
    parser.add_argument("lanes", type=int)
    parser.add_argument("libraries", nargs="*", metavar="KEY=FILE")
    args = parser.parse_args()

    kernel = kernels[args.name]
    pointer = "*fp64" if kernel is every_function else "*fp32"
    compiled = triton.compile(
        ASTSource(kernel, signature=dict.fromkeys(kernel.arg_names, pointer)),
        target=GPUTarget("hip", args.gpu, args.lanes),
        options={
            "extern_libs": dict(library.split("=", 1) for library in args.libraries),
            "debug": kernel is doubter,
            "num_warps": LANES.value // args.lanes,
        },
    )
    Path(f"{args.name}.ll").write_text(compiled.asm["llir"])
    Path(f"{args.name}.s").write_text(compiled.asm["amdgcn"])
    Path(f"{args.name}.hsaco").write_bytes(compiled.asm["hsaco"])


if __name__ == "__main__":
    main()
