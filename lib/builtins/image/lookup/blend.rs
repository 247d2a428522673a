//! The corners of a footprint, and one value from theirs.
//!
//! A footprint on n axes has 2^n corners, and the first axis changes fastest. A fraction is the
//! weight of the second texel on its axis.

use crate::builtins::image::descriptor;
use crate::builtins::prelude::*;

/// Each way to pick one of the `choices` for every axis.
pub(super) fn combinations<T: Copy>(choices: &[Vec<T>]) -> Vec<Vec<T>> {
    let Some((last, earlier)) = choices.split_last() else {
        return vec![vec![]];
    };
    let earlier = combinations(earlier);
    let with = |&choice| {
        earlier
            .iter()
            .map(move |picks| [&picks[..], &[choice]].concat())
    };
    last.iter().flat_map(with).collect()
}

/// The specification's linear filter, on the `value` of each of `corners`. One value stays as it
/// is, to the bit.
pub(in crate::builtins::image) fn weighted_sum(
    corners: &[Val],
    fractions: &[Val],
    value: impl Fn(Val) -> Val,
) -> Val {
    if fractions.is_empty() {
        return value(corners[0]);
    }
    let shares: Vec<_> = fractions.iter().map(|&a| vec![1.0 - a, a]).collect();
    // Each value is added before the next is made, so few are held at once.
    let mut terms = corners
        .iter()
        .zip(combinations(&shares))
        .map(|(&corner, shares)| {
            let value = value(corner);
            let weight = shares.into_iter().reduce(|product, share| product * share);
            (weight.expect("an axis").splat(value.ty.lanes()), value)
        });
    let (weight, first) = terms.next().expect("a corner");
    terms.fold(weight * first, |sum, (weight, value)| {
        weight.mad(value, sum)
    })
}

/// The corner that a nearest filter would read.
fn nearest_of(corners: &[Val], fractions: &[Val]) -> Val {
    let Some((last, earlier)) = fractions.split_last() else {
        return corners[0];
    };
    let (first, second) = corners.split_at(corners.len() / 2);
    let [first, second] = [first, second].map(|half| nearest_of(half, earlier));
    select(last.lt(0.5), first, second)
}

/// [`weighted_sum`] for an image of any format. Integers cannot be blended, and give the nearest.
pub(in crate::builtins::image) fn blend_any(
    image: Val,
    addresses: &[Val],
    fractions: &[Val],
    fetch: impl Fn(Val) -> Val,
) -> Val {
    if fractions.is_empty() {
        return fetch(addresses[0]);
    }
    branch(
        descriptor::holds_integers(image),
        || fetch(nearest_of(addresses, fractions)),
        || weighted_sum(addresses, fractions, &fetch),
    )
}
