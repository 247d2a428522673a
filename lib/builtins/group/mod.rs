//! Functions that the lanes of a wave, or the work-items of a group, compute together. A sub-group
//! is a wave.

mod ballot;
mod fold;
pub(super) mod lanes;
pub(super) mod sub_group;
pub(super) mod work_group;

use super::prelude::*;

pub(super) fn define(lib: &mut Catalog) {
    let folds = fold::define(lib);
    let lanes = lanes::define(lib);
    sub_group::define(lib, &folds, lanes);
    ballot::define(lib, lanes);
    work_group::define(lib, &folds);
}
