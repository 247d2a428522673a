//! Which lanes of a wave call a function that allows any set of them.

use fastrand::Rng;

#[derive(Clone, Copy)]
pub enum Mask {
    All,
    /// Those below some lane.
    Lowest,
    /// Those from some lane on.
    Highest,
    AllButOne,
    Most,
    Few,
    One,
    /// Every other block of 1, 2, 4, 8 or 16.
    Stripes,
    /// Some of the lower half.
    LowerHalf,
    /// Some of the upper half.
    UpperHalf,
}

impl Mask {
    pub const ALL: [Mask; 10] = [
        Mask::All,
        Mask::Most,
        Mask::Lowest,
        Mask::Few,
        Mask::Highest,
        Mask::AllButOne,
        Mask::One,
        Mask::Stripes,
        Mask::LowerHalf,
        Mask::UpperHalf,
    ];

    /// Whether each of `count` lanes is active. At least one is.
    pub fn lanes(self, count: usize, rng: &mut Rng) -> Vec<bool> {
        let chosen = rng.usize(..count);
        let stripe = 1 << rng.u32(..5);
        let mut is_active = |lane: usize| match self {
            Mask::All => true,
            Mask::Lowest => lane <= chosen,
            Mask::Highest => lane >= chosen,
            Mask::AllButOne => lane != chosen,
            Mask::Most => rng.f32() < 0.7,
            Mask::Few => rng.f32() < 0.1,
            Mask::One => lane == chosen,
            Mask::Stripes => (lane ^ chosen) & stripe == 0,
            Mask::LowerHalf => lane < count / 2 && rng.bool(),
            Mask::UpperHalf => lane >= count / 2 && rng.bool(),
        };
        let mut lanes: Vec<bool> = (0..count).map(&mut is_active).collect();
        lanes[chosen] |= !lanes.contains(&true);
        lanes
    }
}
