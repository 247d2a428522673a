//! The shape of a launch, and how the runtime tells a kernel about it.

use std::array::from_fn;

use bytemuck::Pod;

use super::{Fault, WorkItem};
use crate::target::{Capability, CodeObject, Gpu};

/// The work-items of a launch, and how they are grouped. The last group of each dimension may be
/// partial.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Grid {
    dimensions: usize,
    size: [u32; 3],
    group: [u32; 3],
    offset: [u64; 3],
    /// The groups in a cluster.
    cluster: [u32; 3],
}

/// A buffer that the runtime passes to a kernel as an implicit argument.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs)]
pub enum Service {
    Printf,
    Hostcall,
    GridSync,
    Heap,
    DefaultQueue,
    /// The kernel's own place in a [`DeviceQueue`](super::DeviceQueue).
    CompletionAction,
}

impl Service {
    pub(super) const ALL: [Service; 6] = [
        Self::Printf,
        Self::Hostcall,
        Self::GridSync,
        Self::Heap,
        Self::DefaultQueue,
        Self::CompletionAction,
    ];

    pub(super) fn purpose(self) -> &'static str {
        match self {
            Self::Printf => "a buffer for printf",
            Self::Hostcall => "a host to call",
            Self::GridSync => "a cooperative launch",
            Self::Heap => "a heap",
            Self::DefaultQueue | Self::CompletionAction => "a device queue",
        }
    }

    /// Its place among the implicit arguments, if it has one.
    pub(super) fn offset(self, version: CodeObject) -> Option<usize> {
        Some(match (self, version >= CodeObject::V5) {
            (Self::Printf | Self::Hostcall, false) => v4::PRINTF_OR_HOSTCALL,
            (Self::GridSync, false) => v4::GRID_SYNC,
            (Self::DefaultQueue, false) => v4::DEFAULT_QUEUE,
            (Self::CompletionAction, false) => v4::COMPLETION_ACTION,
            (Self::Heap, false) => return None,
            (Self::Printf, true) => v5::PRINTF,
            (Self::Hostcall, true) => v5::HOSTCALL,
            (Self::GridSync, true) => v5::GRID_SYNC,
            (Self::Heap, true) => v5::HEAP,
            (Self::DefaultQueue, true) => v5::DEFAULT_QUEUE,
            (Self::CompletionAction, true) => v5::COMPLETION_ACTION,
        })
    }
}

/// The place of the first work-item's global id among the implicit arguments.
pub(super) fn global_offset_place(version: CodeObject) -> usize {
    if version >= CodeObject::V5 {
        v5::GLOBAL_OFFSET
    } else {
        v4::GLOBAL_OFFSET
    }
}

const LARGEST_GROUP: u64 = 1024;

/// A wave is told its cluster's size, less 1, in four bits.
const LARGEST_CLUSTER: u64 = 16;

fn padded<T: Copy>(given: &[T], rest: T) -> [T; 3] {
    from_fn(|axis| given.get(axis).copied().unwrap_or(rest))
}

fn product(sizes: [u32; 3]) -> u64 {
    sizes
        .into_iter()
        .map(u64::from)
        .fold(1, u64::saturating_mul)
}

/// Every position in a group of this `size` with its number, x running fastest.
pub(super) fn positions(size: [u32; 3]) -> impl Iterator<Item = (u16, [u32; 3])> {
    let mut next = [0; 3];
    (0..product(size) as u16).map(move |number| {
        let position = next;
        for (coordinate, extent) in next.iter_mut().zip(size) {
            *coordinate += 1;
            if *coordinate < extent {
                break;
            }
            *coordinate = 0;
        }
        (number, position)
    })
}

/// The position with this `number` in a box, x running fastest.
fn position(number: u32, [width, height, _]: [u32; 3]) -> [u32; 3] {
    [
        number % width,
        number / width % height,
        number / width / height,
    ]
}

fn put(block: &mut [u8], offset: usize, value: impl Pod) {
    block[offset..][..size_of_val(&value)].copy_from_slice(bytemuck::bytes_of(&value));
}

impl Grid {
    /// `size` work-items in groups of `group`, in one to three dimensions.
    pub fn new(size: impl AsRef<[u32]>, group: impl AsRef<[u32]>) -> Grid {
        let size = size.as_ref();
        let group = group.as_ref();
        Grid {
            dimensions: size.len().max(group.len()),
            size: padded(size, 1),
            group: padded(group, 1),
            offset: [0; 3],
            cluster: [1; 3],
        }
    }

    /// Gives the first work-item this global id.
    pub fn offset(self, offset: impl AsRef<[u64]>) -> Grid {
        Grid {
            offset: padded(offset.as_ref(), 0),
            dimensions: self.dimensions.max(offset.as_ref().len()),
            ..self
        }
    }

    /// Gathers the groups into clusters of this many, as a launch can from gfx1250 on. Without it,
    /// each group is a cluster by itself.
    pub fn clusters(self, groups: impl AsRef<[u32]>) -> Grid {
        Grid {
            cluster: padded(groups.as_ref(), 1),
            dimensions: self.dimensions.max(groups.as_ref().len()),
            ..self
        }
    }

    /// The shape of a cluster, if `gpu` can launch this grid in such. The grid has passed
    /// [`check`](Self::check).
    pub(super) fn cluster_on(&self, gpu: Gpu) -> Result<[u32; 3], Fault> {
        let cluster = self.cluster;
        let groups = self.groups();
        if !(1..=LARGEST_CLUSTER).contains(&product(cluster)) {
            Err(Fault::bad_launch(format!(
                "a cluster has 1 to {LARGEST_CLUSTER} groups, not {}",
                product(cluster)
            )))
        } else if product(cluster) > 1 && !gpu.can(Capability::Clusters) {
            Err(Fault::bad_launch(format!(
                "{gpu} has no clusters; leave them out, or take gfx1250 or later"
            )))
        } else if (0..3).any(|axis| !groups[axis].is_multiple_of(cluster[axis])) {
            Err(Fault::bad_launch(format!(
                "a grid has whole clusters, but {groups:?} groups are no multiple of {cluster:?}"
            )))
        } else {
            Ok(cluster)
        }
    }

    pub(super) fn check(&self) -> Result<(), Fault> {
        if !(1..=3).contains(&self.dimensions) {
            Err(Fault::bad_launch(format!(
                "a grid has one to three dimensions, not {}",
                self.dimensions
            )))
        } else if !(1..=LARGEST_GROUP).contains(&product(self.group)) {
            Err(Fault::bad_launch(format!(
                "a group has 1 to {LARGEST_GROUP} work-items, not {}",
                product(self.group)
            )))
        } else if !(1..=u32::MAX.into()).contains(&product(self.size)) {
            Err(Fault::bad_launch(format!(
                "a grid on the model has 1 to {} work-items, not {}",
                u32::MAX,
                product(self.size)
            )))
        } else {
            Ok(())
        }
    }

    pub(super) fn items(&self) -> usize {
        product(self.size) as usize
    }

    pub(super) fn items_in_group(&self) -> usize {
        product(self.group) as usize
    }

    pub(super) fn group_count(&self) -> u32 {
        product(self.groups()) as u32
    }

    /// Groups are numbered with x running fastest, and so are a group's items.
    pub(super) fn group_id(&self, number: u32) -> [u32; 3] {
        position(number, self.groups())
    }

    pub(super) fn work_item(&self, group: u32, item: u16) -> WorkItem {
        let group_id = self.group_id(group);
        let local_id = position(item.into(), self.size_of(group_id));
        let in_grid = |axis: usize| group_id[axis] * self.group[axis] + local_id[axis];
        WorkItem {
            global_id: from_fn(|axis| self.offset[axis].wrapping_add(in_grid(axis).into())),
            local_id,
            group_id,
        }
    }

    fn groups(&self) -> [u32; 3] {
        from_fn(|axis| self.size[axis].div_ceil(self.group[axis]))
    }

    pub(super) fn size_of(&self, group: [u32; 3]) -> [u32; 3] {
        from_fn(|axis| (self.size[axis] - group[axis] * self.group[axis]).min(self.group[axis]))
    }

    /// A work-item's number in the whole grid.
    #[inline]
    pub(super) fn row(&self, group: [u32; 3], item: [u32; 3]) -> usize {
        let [x, y, z]: [usize; 3] =
            from_fn(|axis| (group[axis] * self.group[axis] + item[axis]) as usize);
        (z * self.size[1] as usize + y) * self.size[0] as usize + x
    }

    /// HSA's kernel dispatch packet.
    pub(super) fn packet(&self) -> Vec<u8> {
        use dispatch::{BYTES, DIMENSIONS, GRID_SIZE, GROUP_SIZE, HEADER, KERNEL_DISPATCH};
        let mut packet = vec![0; BYTES];
        put(&mut packet, HEADER, KERNEL_DISPATCH);
        put(&mut packet, DIMENSIONS, self.dimensions as u16);
        put(&mut packet, GROUP_SIZE, self.group.map(|size| size as u16));
        put(&mut packet, GRID_SIZE, self.size);
        packet
    }

    pub(super) fn implicit_arguments(
        &self,
        version: CodeObject,
        services: &[(Service, u64)],
    ) -> Vec<u8> {
        let mut block = if version >= CodeObject::V5 {
            self.arguments_of_v5()
        } else {
            self.arguments_of_v4()
        };
        for &(service, address) in services {
            if let Some(offset) = service.offset(version) {
                put(&mut block, offset, address);
            }
        }
        block
    }

    fn arguments_of_v4(&self) -> Vec<u8> {
        let mut block = vec![0; v4::BYTES];
        put(&mut block, v4::GLOBAL_OFFSET, self.offset);
        block
    }

    fn arguments_of_v5(&self) -> Vec<u8> {
        let full_groups: [u32; 3] = from_fn(|axis| self.size[axis] / self.group[axis]);
        let remainder: [u16; 3] = from_fn(|axis| (self.size[axis] % self.group[axis]) as u16);
        let mut block = vec![0; v5::BYTES];
        put(&mut block, v5::FULL_GROUPS, full_groups);
        put(
            &mut block,
            v5::GROUP_SIZE,
            self.group.map(|size| size as u16),
        );
        put(&mut block, v5::REMAINDER, remainder);
        put(&mut block, v5::GLOBAL_OFFSET, self.offset);
        put(&mut block, v5::DIMENSIONS, self.dimensions as u16);
        block
    }
}

// These offsets repeat the builtins' on purpose: with one copy, no test could find a wrong one.

/// The dispatch packet.
mod dispatch {
    pub const BYTES: usize = 64;
    pub const HEADER: usize = 0;
    pub const DIMENSIONS: usize = 2;
    pub const GROUP_SIZE: usize = 4;
    pub const GRID_SIZE: usize = 12;
    /// The type of packet, as the header gives it.
    pub const KERNEL_DISPATCH: u16 = 2;
}

/// The implicit arguments of code object version 4.
mod v4 {
    pub const BYTES: usize = 56;
    pub const GLOBAL_OFFSET: usize = 0;
    pub const PRINTF_OR_HOSTCALL: usize = 24;
    pub const DEFAULT_QUEUE: usize = 32;
    pub const COMPLETION_ACTION: usize = 40;
    pub const GRID_SYNC: usize = 48;
}

/// The implicit arguments from code object version 5 on.
mod v5 {
    pub const BYTES: usize = 256;
    pub const FULL_GROUPS: usize = 0;
    pub const GROUP_SIZE: usize = 12;
    pub const REMAINDER: usize = 18;
    pub const GLOBAL_OFFSET: usize = 40;
    pub const DIMENSIONS: usize = 64;
    pub const PRINTF: usize = 72;
    pub const HOSTCALL: usize = 80;
    pub const GRID_SYNC: usize = 88;
    pub const HEAP: usize = 96;
    pub const DEFAULT_QUEUE: usize = 104;
    pub const COMPLETION_ACTION: usize = 112;
}
