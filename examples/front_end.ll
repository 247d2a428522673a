; What a compiler of another language might emit: x[i] = sin(x[i]), for gfx1100. docs/front-ends.md links it.
target triple = "amdgcn-amd-amdhsa"

@__oclc_ISA_version = weak_odr hidden addrspace(4) constant i32 11000
@__oclc_ABI_version = weak_odr hidden addrspace(4) constant i32 500
@__oclc_wavefrontsize64 = weak_odr hidden addrspace(4) constant i8 0
@__oclc_finite_only_opt = weak_odr hidden addrspace(4) constant i8 0
@__oclc_unsafe_math_opt = weak_odr hidden addrspace(4) constant i8 0

declare i64 @__ockl_get_global_id(i32)
declare float @__ocml_sin_f32(float)

define amdgpu_kernel void @sines(ptr addrspace(1) %x) convergent {
  %i = call i64 @__ockl_get_global_id(i32 0)
  %place = getelementptr float, ptr addrspace(1) %x, i64 %i
  %angle = load float, ptr addrspace(1) %place
  %sine = call float @__ocml_sin_f32(float %angle)
  store float %sine, ptr addrspace(1) %place
  ret void
}

!llvm.module.flags = !{!0}
!0 = !{i32 1, !"amdhsa_code_object_version", i32 500}
