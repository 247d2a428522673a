//! A context and a queue on the driver, and short ways to make OpenCL's calls.

use std::env;
use std::ffi::{CString, c_void};
use std::ptr::{from_ref, null, null_mut};
use std::sync::LazyLock;

use bytemuck::Pod;
use cl3::OpenCl;
use opencl_sys::*;

use crate::support::driver;

pub static LOADER: LazyLock<&OpenCl> = LazyLock::new(|| {
    // SAFETY: in this process only the loader reads the environment without Rust's lock, and it is
    // not loaded yet.
    #[allow(unsafe_code)]
    unsafe {
        env::set_var("OCL_ICD_VENDORS", driver())
    };
    let loader = cl3::load_library().as_ref();
    loader.expect("no OpenCL loader: install ocl-icd-libopencl1")
});

/// Makes a call as C would.
macro_rules! call {
    ($name:ident($($argument:expr),* $(,)?)) => {
        crate::session::LOADER.$name($($argument),*).unwrap()
    };
}

/// Makes a call that returns a code.
macro_rules! status {
    ($($call:tt)*) => {
        crate::session::outcome(call!($($call)*), ())
    };
}

/// Makes a call that ends with the place for its code.
macro_rules! create {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut code = 1;
        let made = call!($name($($argument,)* &mut code));
        crate::session::outcome(code, made)
    }};
}

/// Makes a `clEnqueue*` call with no wait list and no event.
macro_rules! enqueue {
    ($name:ident($($argument:expr),* $(,)?)) => {
        status!($name($($argument,)* 0, std::ptr::null(), std::ptr::null_mut()))
    };
}

/// Makes a `clGet*Info` call twice: for the answer's size, and for its bytes.
macro_rules! query {
    ($name:ident($($argument:expr),* $(,)?)) => {{
        let mut size = 0;
        status!($name($($argument,)* 0, std::ptr::null_mut(), &mut size)).map(|()| {
            let mut bytes = vec![0u8; size];
            status!($name($($argument,)* size, bytes.as_mut_ptr().cast(), &mut size)).unwrap();
            crate::session::Answer(bytes)
        })
    }};
}

/// A query that succeeds.
macro_rules! info {
    ($($call:tt)*) => {
        query!($($call)*).unwrap()
    };
}

pub type Outcome<T> = Result<T, cl_int>;

pub fn outcome<T>(code: cl_int, value: T) -> Outcome<T> {
    if code == CL_SUCCESS {
        Ok(value)
    } else {
        Err(code)
    }
}

#[derive(Debug, PartialEq)]
pub struct Answer(pub Vec<u8>);

impl Answer {
    pub fn list<T: Pod>(&self) -> Vec<T> {
        bytemuck::pod_collect_to_vec(&self.0)
    }

    pub fn uint(&self) -> u32 {
        bytemuck::pod_read_unaligned(&self.0)
    }

    pub fn ulong(&self) -> u64 {
        bytemuck::pod_read_unaligned(&self.0)
    }

    pub fn is(&self, handle: *mut c_void) -> bool {
        self.list::<usize>() == [handle.addr()]
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.0.strip_suffix(b"\0").unwrap().to_vec()).unwrap()
    }
}

pub fn from<T: ?Sized>(value: &T) -> *const c_void {
    from_ref(value).cast()
}

pub fn into<T: ?Sized>(place: &mut T) -> *mut c_void {
    std::ptr::from_mut(place).cast()
}

pub fn platform() -> cl_platform_id {
    let mut platform = null_mut();
    status!(clGetPlatformIDs(1, &mut platform, null_mut())).unwrap();
    platform
}

pub fn device(types: cl_device_type) -> Outcome<cl_device_id> {
    let mut device = null_mut();
    status!(clGetDeviceIDs(
        platform(),
        types,
        1,
        &mut device,
        null_mut()
    ))
    .map(|()| device)
}

pub fn set<T>(kernel: cl_kernel, index: u32, value: T) -> Outcome<()> {
    status!(clSetKernelArg(kernel, index, size_of::<T>(), from(&value)))
}

pub fn build(program: cl_program, options: &str) -> Outcome<()> {
    let options = CString::new(options).unwrap();
    let options = options.as_ptr();
    status!(clBuildProgram(
        program,
        0,
        null(),
        options,
        None,
        null_mut()
    ))
}

pub fn kernel(program: cl_program, name: &str) -> Outcome<cl_kernel> {
    let name = CString::new(name).unwrap();
    create!(clCreateKernel(program, name.as_ptr()))
}

/// Its objects last as long as the process, unless a test releases them.
pub struct Session {
    pub device: cl_device_id,
    pub context: cl_context,
    pub queue: cl_command_queue,
}

impl Session {
    pub fn new() -> Session {
        let device = device(CL_DEVICE_TYPE_GPU).unwrap();
        let context = create!(clCreateContext(null(), 1, &device, None, null_mut()));
        Session::with(context.unwrap(), 0)
    }

    pub fn with(context: cl_context, flags: cl_command_queue_properties) -> Session {
        let device = device(CL_DEVICE_TYPE_GPU).unwrap();
        Session {
            device,
            context,
            queue: create!(clCreateCommandQueue(context, device, flags)).unwrap(),
        }
    }

    pub fn allocate(&self, flags: u64, size: usize, host: *mut c_void) -> Outcome<cl_mem> {
        create!(clCreateBuffer(self.context, flags, size, host))
    }

    pub fn buffer<T: Pod>(&self, values: &[T]) -> cl_mem {
        let host = from(values).cast_mut();
        let buffer = self.allocate(CL_MEM_COPY_HOST_PTR, size_of_val(values), host);
        buffer.unwrap()
    }

    pub fn read<T: Pod>(&self, buffer: cl_mem) -> Vec<T> {
        let size = info!(clGetMemObjectInfo(buffer, CL_MEM_SIZE)).ulong() as usize;
        let mut values = vec![T::zeroed(); size / size_of::<T>()];
        let to = into(&mut values[..]);
        enqueue!(clEnqueueReadBuffer(self.queue, buffer, 1, 0, size, to)).unwrap();
        values
    }

    pub fn source(&self, text: &str) -> cl_program {
        let start = &mut text.as_ptr().cast();
        create!(clCreateProgramWithSource(
            self.context,
            1,
            start,
            &text.len()
        ))
        .unwrap()
    }

    pub fn log(&self, program: cl_program) -> String {
        let name = CL_PROGRAM_BUILD_LOG;
        info!(clGetProgramBuildInfo(program, self.device, name)).text()
    }

    #[track_caller]
    pub fn program(&self, text: &str, options: &str) -> cl_program {
        let program = self.source(text);
        assert_eq!(build(program, options), Ok(()), "{}", self.log(program));
        program
    }

    /// The kernel `k` of `text`.
    #[track_caller]
    pub fn kernel(&self, text: &str, options: &str) -> cl_kernel {
        kernel(self.program(text, options), "k").unwrap()
    }

    /// An empty `local` leaves the group to the driver.
    pub fn launch(&self, kernel: cl_kernel, global: &[usize], local: &[usize]) -> Outcome<()> {
        let queue = self.queue;
        let axes = global.len() as u32;
        let global = global.as_ptr();
        let local = local.first().map_or(null(), from_ref);
        enqueue!(clEnqueueNDRangeKernel(
            queue,
            kernel,
            axes,
            null(),
            global,
            local
        ))
    }

    /// Runs `items` work-items as one group. The first argument is a buffer of as many results.
    #[track_caller]
    pub fn results<T: Pod>(&self, kernel: cl_kernel, items: usize) -> Vec<T> {
        let results = self.buffer(&vec![T::zeroed(); items]);
        set(kernel, 0, results).unwrap();
        self.launch(kernel, &[items], &[items]).unwrap();
        self.read(results)
    }
}
