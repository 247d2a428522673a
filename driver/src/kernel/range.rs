//! The work-items of a launch, and their groups.

use gcnlib::sim::Grid;
use gcnlib::sim::kernel::Kernel as Signature;
use opencl_sys::*;

use crate::device::limits;
use crate::error::{Result, require};

/// The sizes that `clEnqueueNDRangeKernel` is given. Each has one number for each dimension.
pub struct NdRange {
    pub global: Vec<usize>,
    pub offset: Option<Vec<usize>>,
    pub local: Option<Vec<usize>>,
}

/// A range that the kernel can run on.
pub struct Checked {
    pub global: Vec<u32>,
    pub local: Vec<u32>,
    offset: Vec<u64>,
}

impl Checked {
    pub fn grid(&self) -> Grid {
        Grid::new(&self.global, &self.local).offset(&self.offset)
    }
}

pub fn required_group(kernel: &Signature) -> Option<[usize; 3]> {
    let group = kernel.required_group_size()?;
    Some(group.map(|size| size as usize))
}

/// The most work-items in a group of `kernel`.
pub fn largest_group(kernel: &Signature) -> usize {
    (kernel.max_group_size() as usize).min(limits::REQUIRED_GROUP)
}

fn product(sizes: &[usize]) -> usize {
    sizes.iter().copied().fold(1, usize::saturating_mul)
}

impl NdRange {
    /// `None` if it has no work-items.
    pub fn check(self, kernel: &Signature) -> Result<Option<Checked>> {
        if self.global.contains(&0) {
            return Ok(None);
        }
        let fits = product(&self.global) <= limits::GRID;
        require(fits, CL_INVALID_GLOBAL_WORK_SIZE)?;
        let local = self.group(kernel)?;
        let offset = self.offset.unwrap_or_default();
        let mut ends = offset.iter().zip(&self.global);
        let ids_fit = ends.all(|(offset, &size)| offset.checked_add(size).is_some());
        require(ids_fit, CL_INVALID_GLOBAL_OFFSET)?;
        let narrow = |sizes: Vec<usize>| sizes.into_iter().map(|it| it as u32).collect();
        Ok(Some(Checked {
            global: narrow(self.global),
            local: narrow(local),
            offset: offset.into_iter().map(|it| it as u64).collect(),
        }))
    }

    fn group(&self, kernel: &Signature) -> Result<Vec<usize>> {
        let dimensions = self.global.len();
        let required = required_group(kernel);
        let group = match (&self.local, required) {
            (Some(given), _) => given.clone(),
            (None, Some(required)) => required[..dimensions].to_vec(),
            (None, None) => dividing(&self.global, largest_group(kernel)),
        };
        let sides_fit = group.iter().all(|&side| side <= limits::REQUIRED_GROUP);
        require(sides_fit, CL_INVALID_WORK_ITEM_SIZE)?;

        let padded = std::array::from_fn(|axis| group.get(axis).copied().unwrap_or(1));
        let mut axes = self.global.iter().zip(&group);
        let is_whole = axes.all(|(size, &side)| size.is_multiple_of(side));
        let is_valid = (1..=largest_group(kernel)).contains(&product(&group))
            && required.is_none_or(|required| required == padded)
            && (is_whole || !kernel.needs_whole_groups());
        require(is_valid, CL_INVALID_WORK_GROUP_SIZE)?;
        Ok(group)
    }
}

/// A group of up to `room` work-items that divides `global`. Earlier axes get as many as they can.
fn dividing(global: &[usize], mut room: usize) -> Vec<usize> {
    let side = |size: &usize| {
        let side = (1..=room).rfind(|&it| size.is_multiple_of(it)).unwrap_or(1);
        room /= side;
        side
    };
    global.iter().map(side).collect()
}
