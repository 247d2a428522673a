"""Compiles a Triton kernel against gcnlib, with no GPU. docs/compilers.md has the command."""

import argparse
from pathlib import Path

import triton
import triton.language as tl
from triton._C.libtriton import llvm
from triton.backends.compiler import GPUTarget
from triton.compiler import ASTSource
from triton.language.extra import libdevice


@triton.jit
def sinh(values: tl.tensor) -> None:
    places = values + tl.arange(0, 256)
    tl.store(places, libdevice.sinh(tl.load(places)))


def extern_libs(bitcode: Path) -> dict[str, str]:
    """Triton silently puts its own files under the keys "ocml" and "ockl", so these differ."""
    return {"__ocml": str(bitcode / "ocml.bc"), "__ockl": str(bitcode / "ockl.bc")}


def sanitize_with(bitcode: Path) -> None:
    """With TRITON_ENABLE_ASAN, Triton ignores extern_libs. This gives it these files for its own."""
    link = llvm.link_extern_libs
    llvm.link_extern_libs = lambda module, paths: link(module, [str(bitcode / Path(path).name) for path in paths])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("bitcode", type=Path, help="the folder of gcnlib's files")
    bitcode = parser.parse_args().bitcode
    if triton.knobs.compilation.enable_asan:
        sanitize_with(bitcode)
    kernel = triton.compile(
        ASTSource(sinh, signature={"values": "*fp32"}),
        target=GPUTarget("hip", "gfx942", warp_size=64),
        options={"extern_libs": extern_libs(bitcode)},
    )
    Path("sinh.ll").write_text(kernel.asm["llir"])
    Path("sinh.hsaco").write_bytes(kernel.asm["hsaco"])


if __name__ == "__main__":
    main()
