//! `gcnlib eval`.

use std::process::Command;

/// The exit status, and what was printed to either stream.
fn eval(name: &str, args: &str) -> (i32, String) {
    let output = Command::new(env!("CARGO_BIN_EXE_gcnlib"))
        .args(["eval", name])
        .args(args.split_whitespace())
        .output()
        .unwrap();
    (
        output.status.code().unwrap(),
        String::from_utf8([output.stdout, output.stderr].concat()).unwrap(),
    )
}

#[test]
fn prints_the_result_first() {
    for (name, args, expected) in [
        ("mad_hi(int, int, int)", "-0x40000000 8 5", "3"),
        (
            "_Z6mad_himmm",
            "18446744073709551615 18446744073709551615 3 --mcpu FIJI",
            "1",
        ),
        ("abs(char3)", "-128,0,7", "128,0,7"),
        (
            "fmax(float2, float2)",
            "-inf,nan -1e30,0x1.8p-3",
            "-1e30,0.1875",
        ),
        ("convert_half_rtz(float)", "0.1", "0.1"),
        ("__ocml_exp2_f32", "-130", "7.34684e-40"),
        ("__ocml_exp2_f32", "--flush -130", "0"),
        ("frexp(double, private int *)", "-24", "-0.75 5"),
        (
            "vstore2(int2, ulong, global int *)",
            "7,8 1 1,2,3,4",
            "1,2,7,8",
        ),
        ("native_recip(float)", "3 --approximation low", "0.3333333"),
        ("_Z15get_image_width14ocl_image2d_ro", "zeros:7x5", "7"),
        ("get_local_size(uint)", "0", "1"),
    ] {
        assert_eq!(eval(name, args), (0, format!("{expected}\n")), "{name}");
    }
}

#[test]
fn says_what_is_wrong() {
    for (name, args, words) in [
        (
            "abs(char)",
            "128",
            "128 is out of the range of char, which is -128 to 127",
        ),
        ("abs(uint)", "-1", "out of the range of uint"),
        ("fabs(half)", "1e5", "out of the range of half"),
        ("fabs(float)", "1e-60", "out of the range of float"),
        ("abs(int)", "1.5", "'1.5' is not a number of type int"),
        ("abs(int2)", "1,2,3", "has 3 values"),
        ("abs(int)", "", "takes 1 argument, not 0"),
        (
            "vload2(ulong, const global int *)",
            "1 1,2,3",
            "out of bounds",
        ),
        (
            "_Z15get_image_width14ocl_image2d_ro",
            "zeros:4",
            "takes zeros:WxH",
        ),
        (
            "_Z15get_image_width14ocl_image2d_ro",
            "",
            "takes 1 argument, not 0",
        ),
        (
            "read_imagef(read_only image2d_t, sampler_t, float2)",
            "zeros:1x1 0,0",
            "sampler_t, float2) takes 3 arguments, not 2",
        ),
        (
            "is_valid_reserve_id(reserve_id_t)",
            "0",
            "numbers, images and samplers only",
        ),
        ("__ocml_exp2_f33", "0", "did you mean __ocml_exp2_f32"),
    ] {
        let (status, message) = eval(name, args);
        assert!(
            status == 1 && message.contains(words),
            "{name}: {status} {message}"
        );
    }
}
