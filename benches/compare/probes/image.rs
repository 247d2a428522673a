use super::Probe;

/// Image type, lanes of a coordinate, texel.
const GEOMETRIES: [(&str, &str, &str); 7] = [
    ("image1d_t", "", "float4"),
    ("image1d_array_t", "2", "float4"),
    ("image2d_t", "2", "float4"),
    ("image2d_array_t", "4", "float4"),
    ("image2d_depth_t", "2", "float"),
    ("image2d_array_depth_t", "4", "float"),
    ("image3d_t", "4", "float4"),
];

/// Name, parameter, argument.
const SAMPLERS: [(&str, &str, &str); 2] = [
    (
        "constant sampler",
        "",
        "CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST",
    ),
    ("argument sampler", ", sampler_t sampler", "sampler"),
];

fn read(
    (image, lanes, texel): (&str, &str, &str),
    (kind, param, sampler): (&str, &str, &str),
    scalar: &str,
) -> Probe {
    let params =
        format!("global {texel} *out, global {scalar}{lanes} *at, read_only {image} image{param}");
    Probe::kernel(
        format!("read_imagef({image}, {kind}, {scalar}{lanes})"),
        &params,
        &format!("out[i] = read_imagef(image, {sampler}, at[i]);"),
    )
}

pub fn probes() -> Vec<Probe> {
    let mut probes = Vec::new();
    for geometry in GEOMETRIES {
        probes.extend(
            SAMPLERS
                .into_iter()
                .flat_map(|sampler| ["int", "float"].map(|scalar| read(geometry, sampler, scalar))),
        );
    }
    let normalized = (
        "normalized sampler",
        "",
        "CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_REPEAT | CLK_FILTER_NEAREST",
    );
    probes
        .extend([GEOMETRIES[2], GEOMETRIES[6]].map(|geometry| read(geometry, normalized, "float")));
    for (image, coord) in [("image2d_t", "int2"), ("image1d_buffer_t", "int")] {
        let params =
            |access| format!("global float4 *data, global {coord} *at, {access} {image} image");
        probes.push(Probe::kernel(
            format!("read_imagef({image}, {coord})"),
            &params("read_only"),
            "data[i] = read_imagef(image, at[i]);",
        ));
        probes.push(Probe::kernel(
            format!("write_imagef({image})"),
            &params("write_only"),
            "write_imagef(image, at[i], data[i]);",
        ));
    }
    for query in ["height", "array_size", "channel_order"] {
        let body = format!("out[i] = get_image_{query}(image);");
        probes.push(Probe::kernel(
            format!("get_image_{query}"),
            "global int *out, read_only image2d_array_t image",
            &body,
        ));
    }
    probes
        .into_iter()
        .map(|probe| probe.with("-Xclang").with("-cl-ext=+cl_khr_depth_images"))
        .map(Probe::with_images)
        .collect()
}
