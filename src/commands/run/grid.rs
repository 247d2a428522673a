//! The sizes of the grid and of its groups.

use gcnlib::sim::Grid;
use gcnlib::sim::kernel::Kernel;

/// The largest group that is chosen without `--local`, by the number of dimensions.
const USUAL_GROUPS: [&[u32]; 3] = [&[256], &[16, 16], &[8, 8, 4]];

pub struct Sizes {
    global: Vec<u32>,
    local: Vec<u32>,
}

fn product(sizes: &[u32]) -> u64 {
    sizes
        .iter()
        .map(|&it| it.into())
        .fold(1, u64::saturating_mul)
}

fn spell(sizes: &[u32]) -> String {
    Vec::from_iter(sizes.iter().map(u32::to_string)).join(",")
}

impl Sizes {
    pub fn choose(kernel: &Kernel, global: &[u32], local: Option<&[u32]>) -> Result<Sizes, String> {
        let name = kernel.name();
        let required = kernel.required_group_size();
        let mut local = match (local, required) {
            (Some(local), _) => local.into(),
            (None, Some(required)) => required.into(),
            (None, None) => dividing(global, kernel.max_group_size()),
        };
        local.resize(3, 1);
        if let Some(required) = required.filter(|required| *required != local[..]) {
            return Err(format!("{name} requires --local {}", spell(&required)));
        }
        if product(&local[global.len()..]) > 1 {
            let local = spell(&local);
            return Err(format!(
                "groups of {local} have more dimensions than --global"
            ));
        }
        local.truncate(global.len());
        if product(&local) > kernel.max_group_size().into() {
            return Err(format!(
                "{name} is compiled for groups of up to {} work-items, not {}; \
                 reqd_work_group_size or __launch_bounds__ can allow up to 1024",
                kernel.max_group_size(),
                product(&local)
            ));
        }
        let rounded = global.iter().zip(&local);
        let rounded: Vec<_> = rounded.map(|(&all, &group)| whole(all, group)).collect();
        if kernel.needs_whole_groups() && rounded != global {
            return Err(format!(
                "{name} is compiled for whole groups, and --global counts work-items: \
                 with groups of {}, give --global {}",
                spell(&local),
                spell(&rounded)
            ));
        }
        let global = global.into();
        Ok(Sizes { global, local })
    }

    pub fn grid(&self) -> Grid {
        Grid::new(&self.global, &self.local)
    }

    pub fn groups(&self) -> u64 {
        let counts = self.global.iter().zip(&self.local);
        product(&Vec::from_iter(
            counts.map(|(all, group)| all.div_ceil(*group)),
        ))
    }
}

/// `all` rounded to a multiple of `group`: up, unless no grid is that large.
fn whole(all: u32, group: u32) -> u32 {
    all.checked_next_multiple_of(group)
        .unwrap_or(all - all % group)
}

/// A group of at most `most` work-items that divides `global`.
fn dividing(global: &[u32], most: u32) -> Vec<u32> {
    let mut room = most.max(1);
    let largest = |(&all, &usual): (&u32, &u32)| {
        let size = (1..=usual.min(room)).rfind(|size| all.is_multiple_of(*size));
        let size = size.expect("1 divides it");
        room /= size;
        size
    };
    global
        .iter()
        .zip(USUAL_GROUPS[global.len() - 1])
        .map(largest)
        .collect()
}
