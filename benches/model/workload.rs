//! The kernels of `kernels.cl`: their grids, and what they must compute.

use clap::ValueEnum;

/// The columns of the matrices, and of the picture.
const MATRIX_WIDTH: usize = 64;
pub const PICTURE_WIDTH: usize = 2048;

const GROUP: usize = 256;
const SQUARE_GROUP: [usize; 2] = [16, 16];

/// The fewest work-items that suit every kernel.
pub const FEWEST_ITEMS: usize = PICTURE_WIDTH * SQUARE_GROUP[1];

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
#[value(rename_all = "snake_case")]
pub enum Workload {
    Saxpy,
    Sine,
    Reduction,
    MatrixProduct,
    Blur,
}

/// The word `index` of the input. For the blur it is a pixel, and else a float below 4.
pub fn input(workload: Workload, index: usize) -> [u8; 4] {
    let mut random = fastrand::Rng::with_seed(index as u64);
    match workload {
        Workload::Blur => random.u32(..).to_le_bytes(),
        _ => (4.0 * random.f32()).to_le_bytes(),
    }
}

impl Workload {
    pub fn name(self) -> String {
        self.to_possible_value().unwrap().get_name().into()
    }

    /// Enough for a launch on the model to take a good part of a second.
    pub fn items(self) -> usize {
        match self {
            Workload::Saxpy | Workload::Sine => 1 << 23,
            _ => 1 << 20,
        }
    }

    /// The global and the local size.
    pub fn grid(self, items: usize) -> [Vec<usize>; 2] {
        match self {
            Workload::MatrixProduct => [
                vec![MATRIX_WIDTH, items / MATRIX_WIDTH],
                SQUARE_GROUP.into(),
            ],
            Workload::Blur => [
                vec![PICTURE_WIDTH, items / PICTURE_WIDTH],
                SQUARE_GROUP.into(),
            ],
            _ => [vec![items], vec![GROUP]],
        }
    }

    /// Checks one word of the `output` of the first launch, near its end. The output began as zeros.
    pub fn check(self, output: &[[u8; 4]]) {
        let float = |index| f32::from_le_bytes(input(self, index));
        let last = output.len() - 1;
        let (index, expected) = match self {
            Workload::Saxpy => (last, 2.5 * float(last)),
            Workload::Sine => (last, float(last).sin()),
            Workload::Reduction => (last / GROUP, (last + 1 - GROUP..=last).map(float).sum()),
            Workload::MatrixProduct => {
                let row = last + 1 - MATRIX_WIDTH;
                let term = |k| float(row + k) * float(MATRIX_WIDTH * (k + 1) - 1);
                (last, (0..MATRIX_WIDTH).map(term).sum())
            }
            Workload::Blur => {
                let corner = last - 2 * PICTURE_WIDTH - 2;
                let red = |n: usize| input(self, corner + n / 3 * PICTURE_WIDTH + n % 3)[0];
                let mean = (0..9).map(red).map(f32::from).sum::<f32>() / 9.0;
                let got = f32::from(output[corner + PICTURE_WIDTH + 1][0]);
                return assert!((got - mean).abs() <= 1.0, "blur gives {got}, not {mean}");
            }
        };
        let got = f32::from_le_bytes(output[index]);
        let is_close = (got - expected).abs() <= 1e-4 * expected.abs();
        assert!(is_close, "{} gives {got}, not {expected}", self.name());
    }
}
