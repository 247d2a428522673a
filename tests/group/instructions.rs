//! The CPU model's cross-lane instructions, against patterns written out lane by lane.

use gcnlib::sim::{Grid, Model};
use gcnlib::{Error, Target};

use crate::support::target;
use crate::wide;

/// What a lane keeps when the instruction does not write it.
const OLD: u32 = 99;
/// What the model gives for a register that other code left behind.
const STALE: u32 = 0xa5a5_a5a5;

/// Runs `call` in the first `lanes` of a wave, with `%x` the lane's number plus one. So 0 is a zero
/// that was filled in.
fn run(target: Target, lanes: u32, call: &str) -> Result<Vec<u32>, Error> {
    let ir = format!(
        "declare i32 @llvm.amdgcn.update.dpp.i32(i32, i32, i32, i32, i32, i1)
         declare i32 @llvm.amdgcn.mov.dpp8.i32(i32, i32)
         declare i32 @llvm.amdgcn.permlane16.i32(i32, i32, i32, i32, i1, i1)
         declare i32 @llvm.amdgcn.permlanex16.i32(i32, i32, i32, i32, i1, i1)
         declare i32 @llvm.amdgcn.permlane64.i32(i32)
         declare i32 @llvm.amdgcn.ds.swizzle(i32, i32)
         declare i32 @llvm.amdgcn.ds.bpermute(i32, i32)
         define i32 @f(i32 %x) convergent {{
             %y = call i32 @llvm.amdgcn.{call}
             ret i32 %y
         }}"
    );
    let program = Model::new(&target).link(ir.into_bytes()).compile(["f"])?;
    program
        .call("f")
        .each(&Vec::from_iter(1..=lanes))
        .grid(Grid::new([lanes], [lanes]))
        .run()
}

fn dpp(control: u32, rows: u32, banks: u32, zero: bool) -> String {
    format!("update.dpp.i32(i32 {OLD}, i32 %x, i32 {control}, i32 {rows}, i32 {banks}, i1 {zero})")
}

#[test]
fn dpp_within_a_row() {
    let second_row = |control| {
        run(target("gfx1030"), 32, &dpp(control, 15, 15, false))
            .unwrap()
            .split_off(16)
    };
    assert_eq!(
        second_row(0b00_01_11_10)[..8],
        [19, 20, 18, 17, 23, 24, 22, 21]
    );
    assert_eq!(second_row(0x102)[12..], [31, 32, OLD, OLD]);
    assert_eq!(second_row(0x112)[..4], [OLD, OLD, 17, 18]);
    assert_eq!(second_row(0x122)[..4], [31, 32, 17, 18]);
    assert_eq!(second_row(0x140)[..2], [32, 31]);
    assert_eq!(second_row(0x141)[6..10], [18, 17, 32, 31]);
    assert_eq!(second_row(0x153), [20; 16]);
    assert_eq!(second_row(0x169)[..2], [26, 25]);
}

#[test]
fn dpp_across_rows() {
    let ends_of_rows = |control, rows| {
        let lanes = run(target("gfx906"), 64, &dpp(control, rows, 15, false)).unwrap();
        [0, 15, 16, 31, 32, 47, 48, 63].map(|lane| lanes[lane])
    };
    assert_eq!(ends_of_rows(0x130, 15), [2, 17, 18, 33, 34, 49, 50, OLD]);
    assert_eq!(ends_of_rows(0x134, 15), [2, 17, 18, 33, 34, 49, 50, 1]);
    assert_eq!(ends_of_rows(0x138, 15), [OLD, 15, 16, 31, 32, 47, 48, 63]);
    assert_eq!(ends_of_rows(0x13c, 15), [64, 15, 16, 31, 32, 47, 48, 63]);
    assert_eq!(
        ends_of_rows(0x142, 0b1010),
        [OLD, OLD, 16, 16, OLD, OLD, 48, 48]
    );
    assert_eq!(
        ends_of_rows(0x143, 0b1100),
        [OLD, OLD, OLD, OLD, 32, 32, 32, 32]
    );
}

#[test]
fn dpp_fills_in_zero_only_in_lanes_that_it_writes() {
    let six_lanes = |banks, zero| run(target("gfx906"), 6, &dpp(0x101, 15, banks, zero)).unwrap();
    assert_eq!(six_lanes(0b1111, false), [2, 3, 4, 5, 6, OLD]);
    assert_eq!(six_lanes(0b0010, true), [OLD, OLD, OLD, OLD, 6, 0]);
}

#[test]
fn dpp8_picks_from_eight_lanes() {
    let call = format!("mov.dpp8.i32(i32 %x, i32 {})", 0o7700_0152);
    let lanes = run(target("gfx1030"), 15, &call).unwrap();
    assert_eq!(lanes[8..], [11, 14, 10, 9, 9, 9, 0]);
}

#[test]
fn permlane_picks_from_a_row() {
    let permlane = |name, lanes, zero| {
        let call =
            format!("{name}.i32(i32 {OLD}, i32 %x, i32 u0x50, i32 u0x0f, i1 false, i1 {zero})");
        let lanes = run(wide("gfx1100"), lanes, &call).unwrap();
        [0, 1, 8, 17, 32].map(|lane| lanes[lane])
    };
    assert_eq!(permlane("permlane16", 64, false), [1, 6, 16, 22, 33]);
    assert_eq!(permlane("permlanex16", 64, false), [17, 22, 32, 6, 49]);
    assert_eq!(
        [false, true].map(|zero| permlane("permlanex16", 40, zero)[4]),
        [OLD, 0]
    );
}

#[test]
fn permlane64_swaps_the_halves_of_a_wave_of_64() {
    let call = "permlane64.i32(i32 %x)";
    let lanes = run(wide("gfx1100"), 64, call).unwrap();
    assert_eq!([0, 31, 32, 63].map(|lane| lanes[lane]), [33, 64, 1, 32]);
    let lanes = run(wide("gfx1100"), 33, call).unwrap();
    assert_eq!([0, 1, 32].map(|lane| lanes[lane]), [33, STALE, 1]);
    assert_eq!(run(target("gfx1100"), 32, call).unwrap(), [STALE; 32]);
    assert!(run(wide("gfx1030"), 64, call).is_err());
}

#[test]
fn swizzle_stays_in_its_half() {
    let from_lane_32 = |pattern| {
        run(
            target("gfx700"),
            38,
            &format!("ds.swizzle(i32 %x, i32 {pattern})"),
        )
        .unwrap()
    };
    assert_eq!(
        from_lane_32(0x8000 | 0b00_01_10_11)[32..],
        [36, 35, 34, 33, 0, 0]
    );
    assert_eq!(
        from_lane_32(0b00100_00001_11100)[32..],
        [38, 38, 38, 38, 34, 34]
    );
}

#[test]
fn swizzle_rotates_each_half() {
    let ends_of_halves = |pattern| {
        let call = format!("ds.swizzle(i32 %x, i32 {pattern})");
        let lanes = run(target("gfx906"), 64, &call).unwrap();
        [0, 31, 32, 63].map(|lane| lanes[lane])
    };
    assert_eq!(ends_of_halves(0xc000 | 3 << 5), [4, 3, 36, 35]);
    assert_eq!(ends_of_halves(0xc400 | 3 << 5), [30, 29, 62, 61]);
    assert_eq!(ends_of_halves(0xc000 | 1 << 5 | 0b11000), [2, 25, 34, 57]);
    let on_gfx8 = run(target("gfx803"), 64, "ds.swizzle(i32 %x, i32 u0xc020)");
    let message = on_gfx8.unwrap_err().to_string();
    assert!(message.contains("no rotating ds_swizzle"), "{message}");
}

#[test]
fn bpermute_stays_in_its_half_on_gfx10_and_gfx11() {
    for (gpu, expected) in [
        ("gfx906", 2),
        ("gfx1030", 34),
        ("gfx1100", 34),
        ("gfx1201", 2),
    ] {
        let lanes = run(wide(gpu), 64, "ds.bpermute(i32 260, i32 %x)").unwrap();
        assert_eq!([lanes[0], lanes[63]], [2, expected], "{gpu}");
    }
}

#[test]
fn another_gpus_instruction_is_an_error() {
    for (gpu, control, message) in [
        ("gfx700", 0x111, "gfx700 has no DPP"),
        ("gfx906", 0x150, "gfx906 has no DPP row_share"),
        ("gfx1030", 0x142, "gfx1030 has no DPP across rows"),
    ] {
        let error = run(target(gpu), 32, &dpp(control, 15, 15, false))
            .unwrap_err()
            .to_string();
        assert!(error.contains(message), "{error}");
    }
}
