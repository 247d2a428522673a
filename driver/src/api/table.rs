//! The dispatch table: each of OpenCL's calls, and the entry point that answers it.

use opencl_sys::CL_INVALID_MEM_OBJECT;
use opencl_sys::cl_icd::cl_icd_dispatch;

use super::absent::{absent, refused, svm_alloc, svm_free};
use super::object::{info, release, retain};
use super::shim::{Creation, Enqueue, Query, Status};
use super::{buffer, context, event, image, kernel, platform, program};
use crate::context::Context;
use crate::device::Device;
use crate::image::Image;
use crate::kernel::Kernel;
use crate::mem::Mem;
use crate::platform::Platform;
use crate::program::Program;
use crate::queue::{Event, Queue};
use crate::sampler::Sampler;

pub fn table() -> cl_icd_dispatch {
    cl_icd_dispatch {
        // The platform and the device.
        clGetPlatformIDs: platform::platforms.status(),
        clGetPlatformInfo: Platform::info.query(),
        clGetExtensionFunctionAddress: Some(platform::function_address),
        clGetExtensionFunctionAddressForPlatform: Some(platform::function_address_for),
        clUnloadCompiler: platform::unload_compiler.status(),
        clUnloadPlatformCompiler: platform::unload_platform_compiler.status(),
        clGetDeviceIDs: platform::devices.status(),
        clGetDeviceInfo: Device::info.query(),
        clRetainDevice: platform::retain_or_release.status(),
        clReleaseDevice: platform::retain_or_release.status(),
        clCreateSubDevices: platform::sub_devices.status(),

        // Contexts.
        clCreateContext: context::create.creation(),
        clCreateContextFromType: context::create_from_type.creation(),
        clSetContextDestructorCallback: context::on_end.status(),
        clRetainContext: retain::<Context>.status(),
        clReleaseContext: release::<Context>.status(),
        clGetContextInfo: info::<Context>.query(),

        // Queues.
        clCreateCommandQueue: context::queue.creation(),
        clCreateCommandQueueWithProperties: context::queue_with_properties.creation(),
        clRetainCommandQueue: retain::<Queue>.status(),
        clReleaseCommandQueue: release::<Queue>.status(),
        clGetCommandQueueInfo: info::<Queue>.query(),
        clFlush: event::flush.status(),
        clFinish: event::finish.status(),
        clEnqueueMarker: event::marker_1_1.status(),
        clEnqueueBarrier: event::barrier_1_1.status(),
        clEnqueueWaitForEvents: event::wait_in_queue.status(),
        clEnqueueMarkerWithWaitList: event::marker.enqueue(),
        clEnqueueBarrierWithWaitList: event::barrier.enqueue(),

        // Events.
        clCreateUserEvent: event::create.creation(),
        clSetUserEventStatus: event::set.status(),
        clSetEventCallback: event::on_status.status(),
        clWaitForEvents: event::wait.status(),
        clGetEventProfilingInfo: event::profiling_info.query(),
        clRetainEvent: retain::<Event>.status(),
        clReleaseEvent: release::<Event>.status(),
        clGetEventInfo: info::<Event>.query(),

        // Memory objects.
        clRetainMemObject: retain::<Mem>.status(),
        clReleaseMemObject: release::<Mem>.status(),
        clGetMemObjectInfo: info::<Mem>.query(),
        clSetMemObjectDestructorCallback: buffer::on_end.status(),
        clEnqueueUnmapMemObject: buffer::unmap.enqueue(),
        clEnqueueMigrateMemObjects: buffer::migrate.enqueue(),

        // Buffers.
        clCreateBuffer: buffer::create.creation(),
        clCreateBufferWithProperties: buffer::create_with_properties.creation(),
        clCreateSubBuffer: buffer::sub_buffer.creation(),
        clEnqueueReadBuffer: buffer::read.enqueue(),
        clEnqueueWriteBuffer: buffer::write.enqueue(),
        clEnqueueCopyBuffer: buffer::copy.enqueue(),
        clEnqueueReadBufferRect: buffer::read_rectangle.enqueue(),
        clEnqueueWriteBufferRect: buffer::write_rectangle.enqueue(),
        clEnqueueCopyBufferRect: buffer::copy_rectangle.enqueue(),
        clEnqueueFillBuffer: buffer::fill.enqueue(),
        clEnqueueMapBuffer: buffer::map.creation(),

        // Images.
        clGetSupportedImageFormats: image::formats.status(),
        clCreateImage: image::create.creation(),
        clCreateImageWithProperties: image::create_with_properties.creation(),
        clCreateImage2D: image::create_2d.creation(),
        clCreateImage3D: image::create_3d.creation(),
        clGetImageInfo: Image::info.query(),
        clEnqueueReadImage: image::read.enqueue(),
        clEnqueueWriteImage: image::write.enqueue(),
        clEnqueueCopyImage: image::copy.enqueue(),
        clEnqueueCopyImageToBuffer: image::copy_to_buffer.enqueue(),
        clEnqueueCopyBufferToImage: image::copy_from_buffer.enqueue(),
        clEnqueueFillImage: image::fill.enqueue(),
        clEnqueueMapImage: image::map.creation(),

        // Samplers.
        clCreateSampler: context::sampler.creation(),
        clCreateSamplerWithProperties: context::sampler_with_properties.creation(),
        clRetainSampler: retain::<Sampler>.status(),
        clReleaseSampler: release::<Sampler>.status(),
        clGetSamplerInfo: info::<Sampler>.query(),

        // Programs.
        clCreateProgramWithSource: program::from_source.creation(),
        clCreateProgramWithBinary: program::from_binary.creation(),
        clCreateProgramWithBuiltInKernels: program::from_built_in_kernels.creation(),
        clBuildProgram: program::build.status(),
        clCompileProgram: program::compile.status(),
        clLinkProgram: program::link.creation(),
        clGetProgramBuildInfo: program::build_info.query(),
        clRetainProgram: retain::<Program>.status(),
        clReleaseProgram: release::<Program>.status(),
        clGetProgramInfo: program::info.status(),

        // Kernels.
        clCreateKernel: kernel::create.creation(),
        clCreateKernelsInProgram: kernel::create_all.status(),
        clCloneKernel: kernel::duplicate.creation(),
        clSetKernelArg: kernel::set_argument.status(),
        clGetKernelArgInfo: kernel::argument_info.query(),
        clGetKernelWorkGroupInfo: kernel::group_info.query(),
        clGetKernelSubGroupInfo: kernel::sub_group_info.status(),
        clGetKernelSubGroupInfoKHR: kernel::sub_group_info.status(),
        clEnqueueNDRangeKernel: kernel::launch.enqueue(),
        clEnqueueTask: kernel::task.enqueue(),
        clRetainKernel: retain::<Kernel>.status(),
        clReleaseKernel: release::<Kernel>.status(),
        clGetKernelInfo: info::<Kernel>.query(),

        // No shared virtual memory.
        clSVMAlloc: Some(svm_alloc),
        clSVMFree: Some(svm_free),
        clEnqueueSVMFree: absent(),
        clEnqueueSVMMemcpy: absent(),
        clEnqueueSVMMemFill: absent(),
        clEnqueueSVMMap: absent(),
        clEnqueueSVMUnmap: absent(),
        clSetKernelArgSVMPointer: absent(),
        clSetKernelExecInfo: absent(),
        clEnqueueSVMMigrateMem: absent(),

        // No pipes, queues on the device or native kernels.
        clEnqueueNativeKernel: absent(),
        clCreatePipe: absent(),
        clGetPipeInfo: refused::<CL_INVALID_MEM_OBJECT, _>(),
        clSetDefaultDeviceCommandQueue: absent(),

        // No intermediate language, program destructors or host timer.
        clCreateProgramWithIL: absent(),
        clGetDeviceAndHostTimer: absent(),
        clGetHostTimer: absent(),
        clSetProgramReleaseCallback: absent(),
        clSetProgramSpecializationConstant: absent(),

        // Withdrawn after OpenCL 1.0, or replaced by `clCreateSubDevices`.
        clSetCommandQueueProperty: absent(),
        clCreateSubDevicesEXT: absent(),
        clRetainDeviceEXT: absent(),
        clReleaseDeviceEXT: absent(),

        // No sharing with graphics.
        clCreateFromGLBuffer: absent(),
        clCreateFromGLTexture2D: absent(),
        clCreateFromGLTexture3D: absent(),
        clCreateFromGLRenderbuffer: absent(),
        clGetGLObjectInfo: absent(),
        clGetGLTextureInfo: absent(),
        clEnqueueAcquireGLObjects: absent(),
        clEnqueueReleaseGLObjects: absent(),
        clGetGLContextInfoKHR: absent(),
        clGetDeviceIDsFromD3D10KHR: absent(),
        clCreateFromD3D10BufferKHR: absent(),
        clCreateFromD3D10Texture2DKHR: absent(),
        clCreateFromD3D10Texture3DKHR: absent(),
        clEnqueueAcquireD3D10ObjectsKHR: absent(),
        clEnqueueReleaseD3D10ObjectsKHR: absent(),
        clCreateEventFromGLsyncKHR: absent(),
        clCreateFromGLTexture: absent(),
        clGetDeviceIDsFromD3D11KHR: absent(),
        clCreateFromD3D11BufferKHR: absent(),
        clCreateFromD3D11Texture2DKHR: absent(),
        clCreateFromD3D11Texture3DKHR: absent(),
        clCreateFromDX9MediaSurfaceKHR: absent(),
        clEnqueueAcquireD3D11ObjectsKHR: absent(),
        clEnqueueReleaseD3D11ObjectsKHR: absent(),
        clGetDeviceIDsFromDX9MediaAdapterKHR: absent(),
        clEnqueueAcquireDX9MediaSurfacesKHR: absent(),
        clEnqueueReleaseDX9MediaSurfacesKHR: absent(),
        clCreateFromEGLImageKHR: absent(),
        clEnqueueAcquireEGLObjectsKHR: absent(),
        clEnqueueReleaseEGLObjectsKHR: absent(),
        clCreateEventFromEGLSyncKHR: absent(),

        // OpenCL 3.1.
        clGetKernelSuggestedLocalWorkSize: 0,
    }
}
