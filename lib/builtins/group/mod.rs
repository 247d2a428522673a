//! Functions that the lanes of a wave, or the work-items of a group, compute together. A sub-group
//! is a wave.

mod ballot;
mod clusters;
mod fold;
pub(super) mod lanes;
mod non_uniform;
mod scattered;
mod shuffle;
pub(super) mod sub_group;
mod vote;
pub(super) mod work_group;

use super::prelude::*;

pub(super) fn define(lib: &mut Catalog) {
    let folds = fold::define(lib);
    let lanes = lanes::define(lib);
    sub_group::define(lib, &folds, lanes);
    ballot::define(lib, lanes);
    vote::define(lib);
    shuffle::define(lib, lanes.shuffles);
    non_uniform::define(lib, &folds);
    work_group::define(lib, &folds);
}
