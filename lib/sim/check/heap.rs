//! Use of a block of the device heap after `free`.

use std::collections::BTreeMap;
use std::ops::Range;

use foldhash::HashMap;

use super::{Event, Observer};
use crate::sim::{Fault, FaultKind};

/// The blocks of this launch. Each map gives a block's end by its start.
#[derive(Default)]
pub(super) struct Heap {
    live: HashMap<u64, u64>,
    freed: BTreeMap<u64, u64>,
}

impl Heap {
    fn freed_block_in(&self, bytes: &Range<u64>) -> Option<Range<u64>> {
        let (&start, &end) = self.freed.range(..bytes.end).next_back()?;
        (end > bytes.start).then_some(start..end)
    }

    fn allocate(&mut self, block: Range<u64>) {
        while let Some(reused) = self.freed_block_in(&block) {
            self.freed.remove(&reused.start);
        }
        self.live.insert(block.start, block.end);
    }

    fn free(&mut self, start: u64) -> Result<(), Fault> {
        if let Some(end) = self.live.remove(&start) {
            self.freed.insert(start, end);
        } else if let Some(end) = self.freed.get(&start) {
            let cause = format!("a heap block of {} bytes is freed twice", end - start);
            return Err(FaultKind::UseAfterFree.because(cause));
        }
        Ok(())
    }
}

impl Observer for Heap {
    fn observe(&mut self, event: &Event) -> Result<(), Fault> {
        match event {
            Event::Allocated(block) => self.allocate(block.clone()),
            Event::Freed(start) => self.free(*start)?,
            Event::Access(touch, _) => {
                let bytes = touch.bytes;
                if let Some(block) = self.freed_block_in(&bytes.addresses()) {
                    let cause = format!(
                        "{} bytes at offset {} are in a heap block of {} that has been freed",
                        bytes.length,
                        bytes.address.wrapping_sub(block.start) as i64,
                        block.end - block.start
                    );
                    return Err(FaultKind::UseAfterFree.because(cause).during(touch.access));
                }
            }
            _ => {}
        }
        Ok(())
    }
}
