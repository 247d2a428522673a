//! One kernel on the one OpenCL driver that this process sees.
#![allow(unsafe_code, reason = "OpenCL's C interface")]

use std::ptr::null;
use std::time::{Duration, Instant};

use anyhow::{Context as _, Result, anyhow};
use opencl3::command_queue::CommandQueue;
use opencl3::context::Context;
use opencl3::device::{CL_DEVICE_TYPE_ALL, Device, get_all_devices};
use opencl3::kernel::Kernel;
use opencl3::memory::{
    Buffer, CL_MEM_COPY_HOST_PTR, CL_MEM_OBJECT_IMAGE2D, CL_RGBA, CL_UNORM_INT8, ClMem, Image,
};
use opencl3::program::Program;
use opencl3::types::{CL_BLOCKING, cl_image_desc, cl_image_format};
use serde::{Deserialize, Serialize};

use crate::workload::{PICTURE_WIDTH, Workload, input};

const SOURCE: &str = include_str!("kernels.cl");

/// A launch is timed this often, and the quickest counts. The first compiles, and is not timed.
const REPEATS: usize = 2;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Cost {
    /// For each work-item: the time of all processors, and that of the clock on the wall.
    pub processor_seconds: f64,
    pub wall_seconds: f64,
    /// The most that the process held.
    pub peak_bytes: f64,
}

impl Cost {
    pub fn least(self, other: Cost) -> Cost {
        Cost {
            processor_seconds: self.processor_seconds.min(other.processor_seconds),
            wall_seconds: self.wall_seconds.min(other.wall_seconds),
            peak_bytes: self.peak_bytes.min(other.peak_bytes),
        }
    }
}

enum Array {
    Buffer(Buffer<[u8; 4]>),
    Picture(Image),
}

impl Array {
    fn new(context: &Context, workload: Workload, words: &mut [[u8; 4]]) -> Result<Array> {
        let (count, start) = (words.len(), words.as_mut_ptr().cast());
        if workload != Workload::Blur {
            // SAFETY: `start` points at `count` words.
            let buffer = unsafe { Buffer::create(context, CL_MEM_COPY_HOST_PTR, count, start) };
            return Ok(Array::Buffer(buffer?));
        }
        let format = cl_image_format {
            image_channel_order: CL_RGBA,
            image_channel_data_type: CL_UNORM_INT8,
        };
        let shape = cl_image_desc {
            image_type: CL_MEM_OBJECT_IMAGE2D,
            image_width: PICTURE_WIDTH,
            image_height: count / PICTURE_WIDTH,
            // SAFETY: the rest are numbers and a pointer, for which zero means none.
            ..unsafe { std::mem::zeroed() }
        };
        // SAFETY: `start` points at a word for each pixel.
        let image = unsafe { Image::create(context, CL_MEM_COPY_HOST_PTR, &format, &shape, start) };
        Ok(Array::Picture(image?))
    }

    fn pass(&self, kernel: &Kernel, index: u32) -> Result<()> {
        let handle = match self {
            Array::Buffer(buffer) => buffer.get(),
            Array::Picture(image) => image.get(),
        };
        // SAFETY: the parameter takes a memory object.
        Ok(unsafe { kernel.set_arg(index, &handle) }?)
    }

    fn read(&self, queue: &CommandQueue, words: &mut [[u8; 4]]) -> Result<()> {
        let (origin, region) = ([0; 3], [PICTURE_WIDTH, words.len() / PICTURE_WIDTH, 1]);
        // SAFETY: `words` is as long as when the array was made, and the read blocks.
        unsafe {
            match self {
                Array::Buffer(it) => queue.enqueue_read_buffer(it, CL_BLOCKING, 0, words, &[]),
                Array::Picture(it) => {
                    let (origin, region) = (origin.as_ptr(), region.as_ptr());
                    let to = words.as_mut_ptr().cast();
                    queue.enqueue_read_image(it, CL_BLOCKING, origin, region, 0, 0, to, &[])
                }
            }
        }?;
        Ok(())
    }
}

/// The processor time of this process, and the most bytes that it has held.
fn usage() -> (Duration, f64) {
    // SAFETY: the structure is plain numbers, and the call only fills it.
    let usage = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage
    };
    let time = |it: libc::timeval| Duration::new(it.tv_sec as u64, 1000 * it.tv_usec as u32);
    let peak = 1024.0 * usage.ru_maxrss as f64;
    (time(usage.ru_utime) + time(usage.ru_stime), peak)
}

pub fn run(workload: Workload, items: usize) -> Result<Cost> {
    let devices = get_all_devices(CL_DEVICE_TYPE_ALL)?;
    let context = Context::from_device(&Device::new(*devices.first().context("no device")?))?;
    #[allow(deprecated, reason = "Oclgrind has OpenCL 1.2")]
    let queue = CommandQueue::create_default(&context, 0)?;
    let program = Program::create_and_build_from_source(&context, SOURCE, "");
    let kernel = Kernel::create(&program.map_err(|log| anyhow!(log))?, &workload.name())?;

    let mut words = Vec::from_iter((0..items).map(|index| input(workload, index)));
    let source = Array::new(&context, workload, &mut words)?;
    words.fill([0; 4]);
    let result = Array::new(&context, workload, &mut words)?;
    source.pass(&kernel, 0)?;
    result.pass(&kernel, 1)?;
    let [global, local] = workload.grid(items);
    let launch = || -> Result<[f64; 2]> {
        let (before, start) = (usage().0, Instant::now());
        let (axes, global, local) = (global.len() as u32, global.as_ptr(), local.as_ptr());
        // SAFETY: both sizes have `axes` numbers.
        unsafe { queue.enqueue_nd_range_kernel(kernel.get(), axes, null(), global, local, &[]) }?;
        queue.finish()?;
        Ok([usage().0 - before, start.elapsed()].map(|time| time.as_secs_f64() / items as f64))
    };
    launch()?;
    result.read(&queue, &mut words)?;
    workload.check(&words);

    let times: Vec<_> = (0..REPEATS).map(|_| launch()).collect::<Result<_>>()?;
    let least = |kind: usize| {
        times
            .iter()
            .map(|it| it[kind])
            .fold(f64::INFINITY, f64::min)
    };
    Ok(Cost {
        processor_seconds: least(0),
        wall_seconds: least(1),
        peak_bytes: usage().1,
    })
}
