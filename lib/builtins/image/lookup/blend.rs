//! The corners of a footprint, and one value from theirs.
//!
//! A footprint on n axes has 2^n corners, and the first axis changes fastest. A fraction is the
//! weight of the second texel on its axis.

use crate::builtins::prelude::*;

/// Each way to pick one of the `choices` for every axis.
pub(super) fn corners(choices: &[Vec<Val>]) -> Vec<Vec<Val>> {
    let Some((last, earlier)) = choices.split_last() else {
        return vec![vec![]];
    };
    let earlier = corners(earlier);
    let with = |&choice| {
        earlier
            .iter()
            .map(move |picks| [&picks[..], &[choice]].concat())
    };
    last.iter().flat_map(with).collect()
}

/// The specification's linear filter. One value is itself, to the bit.
pub(in crate::builtins::image) fn weighted_sum(values: &[Val], fractions: &[Val]) -> Val {
    if fractions.is_empty() {
        return values[0];
    }
    let shares: Vec<_> = fractions.iter().map(|&a| vec![1.0 - a, a]).collect();
    let weights = corners(&shares).into_iter().map(|shares| {
        let weight = shares.into_iter().reduce(|product, share| product * share);
        weight.expect("an axis").splat(values[0].ty.lanes())
    });
    let mut terms = weights.zip(values);
    let (weight, &value) = terms.next().expect("a corner");
    terms.fold(weight * value, |sum, (weight, &value)| {
        weight.mad(value, sum)
    })
}

/// The value of the corner that a nearest filter would read.
pub(in crate::builtins::image) fn nearest_of(values: &[Val], fractions: &[Val]) -> Val {
    let Some((last, earlier)) = fractions.split_last() else {
        return values[0];
    };
    let (first, second) = values.split_at(values.len() / 2);
    let [first, second] = [first, second].map(|half| nearest_of(half, earlier));
    select(last.lt(0.5), first, second)
}
