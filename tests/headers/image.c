/* gcnlib/image.h against the format that docs/images.md gives. Every expected value is written out. */
#include <gcnlib/image.h>

#include <stddef.h>
#include <string.h>

#include "check.h"

#define AT 0x1122334455667700u
#define MOST 0x800000u
#define SHAPE(name) .geometry = GCNLIB_GEOMETRY_##name
#define RGBA8 .order = GCNLIB_ORDER_RGBA, .type = GCNLIB_TYPE_UNORM_INT8
#define RGBA32F .order = GCNLIB_ORDER_RGBA, .type = GCNLIB_TYPE_FLOAT
#define R8 .order = GCNLIB_ORDER_R, .type = GCNLIB_TYPE_UNORM_INT8
#define IMAGE(...) (&(gcnlib_image_desc){__VA_ARGS__})
#define SAMPLER(...) (&(gcnlib_sampler_desc){__VA_ARGS__})
#define WORDS(...) ((const uint32_t[]){__VA_ARGS__})

/* `words` are those from the row pitch on, and the image needs exactly `bytes`. */
static bool gives(const gcnlib_image_desc *desc, uint64_t bytes, const uint32_t words[10]) {
    uint32_t expected[12] = {0x55667700, 0x11223344};
    gcnlib_image image;
    uint64_t size;
    memcpy(expected + 2, words, 40);
    return gcnlib_image_size(&size, desc) == GCNLIB_OK && size == bytes &&
           gcnlib_image_init(&image, desc, AT, bytes - 1) == GCNLIB_ERROR_MEMORY_TOO_SMALL &&
           gcnlib_image_init(&image, desc, AT, bytes) == GCNLIB_OK && memcmp(&image, expected, 48) == 0;
}

static void each_geometry_has_its_bytes(void) {
    /* Row pitch, texel, height, slices, slice pitch (2), type, order, width, version and levels. */
    CHECK(gives(IMAGE(SHAPE(1D), RGBA8, .width = 5), 20, WORDS(20, 4, 1, 1, 20, 0, 2, 8, 5, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(1D_BUFFER), RGBA8, .width = 5), 20, WORDS(0, 4, 1, 1, 20, 0, 2, 8, 5, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(1D_ARRAY), RGBA8, .width = 5, .layers = 3, .slice_pitch = 32), 96,
                WORDS(20, 4, 1, 3, 32, 0, 2, 8, 5, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(2D), R8, .width = 5, .height = 3, .depth = 1, .layers = 1, .row_pitch = 7), 21,
                WORDS(7, 1, 3, 1, 21, 0, 2, 1, 5, 0x10001)));
    /* 2 * (15 + 2 + 1) texels: the layers stay. */
    CHECK(gives(IMAGE(SHAPE(2D_ARRAY), RGBA8, .width = 5, .height = 3, .layers = 2, .mip_levels = 3), 144,
                WORDS(20, 4, 3, 2, 60, 0, 2, 8, 5, 0x10003)));
    /* 8 * 100 bytes, then 4 + 2 + 1 texels: the depth shrinks, and alone allows the levels. */
    CHECK(gives(IMAGE(SHAPE(3D), RGBA8, .width = 3, .height = 2, .depth = 8, .row_pitch = 16,
                      .slice_pitch = 100, .mip_levels = 4),
                828, WORDS(16, 4, 2, 8, 100, 0, 2, 8, 3, 0x10004)));
    CHECK(gives(IMAGE(SHAPE(CUBE), RGBA32F, .width = 2, .height = 2, .mip_levels = 2), 480,
                WORDS(32, 16, 2, 6, 64, 0, 15, 8, 2, 0x10002)));
    CHECK(gives(IMAGE(SHAPE(CUBE_ARRAY), R8, .width = 2, .height = 2, .layers = 3), 72,
                WORDS(2, 1, 2, 18, 4, 0, 2, 1, 2, 0x10001)));
}

static void the_largest_images_lose_no_bits(void) {
    CHECK(gives(IMAGE(SHAPE(1D_BUFFER), RGBA32F, .width = 0x7FFFFFFF), 0x7FFFFFFF0,
                WORDS(0, 16, 1, 1, 0xFFFFFFF0, 7, 15, 8, 0x7FFFFFFF, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(2D), RGBA32F, .width = MOST, .height = MOST), 0x4000000000000,
                WORDS(0x8000000, 16, MOST, 1, 0, 0x40000, 15, 8, MOST, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(2D), R8, .width = 1, .height = 2, .row_pitch = 0xFFFFFFFF), 0x1FFFFFFFE,
                WORDS(0xFFFFFFFF, 1, 2, 1, 0xFFFFFFFE, 1, 2, 1, 1, 0x10001)));
    CHECK(gives(IMAGE(SHAPE(1D), R8, .width = MOST, .mip_levels = 24), 0xFFFFFF,
                WORDS(MOST, 1, 1, 1, MOST, 0, 2, 1, MOST, 0x10018)));
    CHECK(gives(IMAGE(SHAPE(CUBE_ARRAY), R8, .width = 1, .height = 1, .layers = 1398101), 8388606,
                WORDS(1, 1, 1, 8388606, 1, 0, 2, 1, 1, 0x10001)));
}

static bool has_level(const gcnlib_image_desc *desc, uint32_t index, gcnlib_level expected) {
    gcnlib_level level;
    return gcnlib_image_level(&level, desc, index) == GCNLIB_OK && memcmp(&level, &expected, sizeof level) == 0;
}

static void later_levels_follow_without_gaps(void) {
    const gcnlib_image_desc *desc = IMAGE(SHAPE(3D), RGBA8, .width = 7, .height = 4, .depth = 5,
                                          .row_pitch = 32, .slice_pitch = 200, .mip_levels = 3);
    gcnlib_level level;
    CHECK(has_level(desc, 0, (gcnlib_level){0, 32, 200, 1000, 7, 4, 5, 4}));
    CHECK(has_level(desc, 1, (gcnlib_level){1000, 12, 24, 48, 3, 2, 2, 4}));
    CHECK(has_level(desc, 2, (gcnlib_level){1048, 4, 4, 4, 1, 1, 1, 4}));
    CHECK(gcnlib_image_level(&level, desc, 3) == GCNLIB_ERROR_NO_SUCH_LEVEL);
    CHECK(gcnlib_image_level(&level, desc, UINT32_MAX) == GCNLIB_ERROR_NO_SUCH_LEVEL);
}

static void formats_are_those_of_the_manual(void) {
    /* A digit for each HSA code: the channels of an order, and the bytes of a type's channel. */
    const char *channels = "11020200444400441110";
    const char *sizes = "1212000012412424";
    int formats = 0;
    for (int order = 0; order < 40; order++) {
        for (int type = 0; type < 40; type++) {
            int bytes = order < 20 && type < 16 ? (channels[order] - '0') * (sizes[type] - '0') : 0;
            if (order == 6) bytes = type == 5 || type == 6 ? 2 : type == 7 ? 4 : 0;
            if ((order == 14 || order == 15) && type != 2) bytes = 0;
            const gcnlib_image_desc *desc = IMAGE(SHAPE(1D), .width = 3, .order = (gcnlib_channel_order)order,
                                                  .type = (gcnlib_channel_type)type);
            uint64_t size = 0;
            const gcnlib_status status = gcnlib_image_size(&size, desc);
            CHECK(status == (bytes ? GCNLIB_OK : GCNLIB_ERROR_FORMAT) && size == 3 * (uint64_t)bytes);
            formats += status == GCNLIB_OK;
        }
    }
    CHECK(formats == 137);
}

/* Both makers give `status`, and write nothing. */
static bool refuses_at(gcnlib_status status, uint64_t address, const gcnlib_image_desc *desc) {
    gcnlib_texture texture, before;
    memset(&texture, 0xA5, sizeof texture);
    before = texture;
    return gcnlib_image_init(&texture.image, desc, address, UINT64_MAX) == status &&
           gcnlib_texture_init(&texture, desc, SAMPLER(.normalized = false), address, UINT64_MAX) == status &&
           memcmp(&texture, &before, sizeof texture) == 0;
}

static bool refuses(gcnlib_status status, const gcnlib_image_desc *desc) {
    uint64_t size = 7;
    return gcnlib_image_size(&size, desc) == status && size == 7 && refuses_at(status, 256, desc);
}

#define REFUSES(error, ...) CHECK(refuses(GCNLIB_ERROR_##error, IMAGE(__VA_ARGS__)))

static void bad_shapes_are_refused(void) {
    REFUSES(GEOMETRY, RGBA8, .width = 1);
    REFUSES(GEOMETRY, .geometry = (gcnlib_geometry)9, RGBA8, .width = 1);
    REFUSES(EXTENT, SHAPE(1D), RGBA8);
    REFUSES(EXTENT, SHAPE(1D), RGBA8, .width = MOST + 1);
    REFUSES(EXTENT, SHAPE(1D), RGBA8, .width = 0x100000001);
    REFUSES(EXTENT, SHAPE(1D_BUFFER), R8, .width = 0x80000000);
    REFUSES(EXTENT, SHAPE(1D_ARRAY), RGBA8, .width = 1);
    REFUSES(EXTENT, SHAPE(2D), RGBA8, .width = 1);
    REFUSES(EXTENT, SHAPE(2D), RGBA8, .width = 1, .height = (uint64_t)-1);
    REFUSES(EXTENT, SHAPE(2D_ARRAY), RGBA8, .width = 1, .height = 1, .layers = MOST + 1);
    REFUSES(EXTENT, SHAPE(3D), RGBA8, .width = 1, .height = 1);
    REFUSES(EXTENT, SHAPE(3D), RGBA8, .width = 1, .height = 1, .depth = MOST + 1);
    REFUSES(EXTENT, SHAPE(CUBE_ARRAY), R8, .width = 1, .height = 1, .layers = 1398102);
    REFUSES(UNUSED_EXTENT, SHAPE(1D), RGBA8, .width = 1, .height = 2);
    REFUSES(UNUSED_EXTENT, SHAPE(1D_ARRAY), RGBA8, .width = 1, .height = 2, .layers = 2);
    REFUSES(UNUSED_EXTENT, SHAPE(2D), RGBA8, .width = 1, .height = 1, .depth = 2);
    REFUSES(UNUSED_EXTENT, SHAPE(3D), RGBA8, .width = 1, .height = 1, .depth = 1, .layers = 2);
    REFUSES(UNUSED_EXTENT, SHAPE(CUBE), RGBA8, .width = 1, .height = 1, .layers = 6);
    REFUSES(CUBE_NOT_SQUARE, SHAPE(CUBE), RGBA8, .width = 2, .height = 1);
    REFUSES(CUBE_NOT_SQUARE, SHAPE(CUBE_ARRAY), RGBA8, .width = 2, .height = 3, .layers = 1);
    REFUSES(MIP_LEVELS, SHAPE(2D), RGBA8, .width = 7, .height = 4, .mip_levels = 4);
    REFUSES(MIP_LEVELS, SHAPE(2D), RGBA8, .width = 7, .height = 4, .mip_levels = 33);
    REFUSES(MIP_LEVELS, SHAPE(2D), RGBA8, .width = 7, .height = 4, .mip_levels = UINT32_MAX);
    REFUSES(MIP_LEVELS, SHAPE(1D_ARRAY), RGBA8, .width = 1, .layers = 8, .mip_levels = 2);
    REFUSES(MIP_LEVELS, SHAPE(CUBE), RGBA8, .width = 1, .height = 1, .mip_levels = 2);
    REFUSES(MIP_LEVELS, SHAPE(1D_BUFFER), RGBA8, .width = 8, .mip_levels = 2);
}

static void bad_memory_is_refused(void) {
    REFUSES(ROW_PITCH, SHAPE(2D), RGBA8, .width = 5, .height = 2, .row_pitch = 16);
    REFUSES(ROW_PITCH, SHAPE(2D), RGBA8, .width = 5, .height = 2, .row_pitch = 22);
    REFUSES(ROW_PITCH, SHAPE(2D), RGBA8, .width = 5, .height = 2, .row_pitch = 0x100000000);
    REFUSES(ROW_PITCH, SHAPE(1D_BUFFER), RGBA8, .width = 5, .row_pitch = 20);
    REFUSES(SLICE_PITCH, SHAPE(3D), RGBA8, .width = 5, .height = 2, .depth = 2, .row_pitch = 24, .slice_pitch = 44);
    REFUSES(SLICE_PITCH, SHAPE(3D), RGBA8, .width = 5, .height = 2, .depth = 2, .slice_pitch = 42);
    REFUSES(SLICE_PITCH, SHAPE(1D_BUFFER), RGBA8, .width = 5, .slice_pitch = 20);
    REFUSES(OVERFLOW, SHAPE(3D), R8, .width = MOST, .height = MOST, .depth = 0x40000);
    REFUSES(OVERFLOW, SHAPE(1D_ARRAY), R8, .width = 1, .layers = 2, .slice_pitch = 0x8000000000000000);
    /* Level 0 alone fits. */
    REFUSES(OVERFLOW, SHAPE(3D), R8, .width = MOST, .height = MOST, .depth = 0x3FFFF, .mip_levels = 2);
    CHECK(refuses_at(GCNLIB_ERROR_OVERFLOW, UINT64_MAX - 15, IMAGE(SHAPE(1D), RGBA8, .width = 5)));
    CHECK(refuses_at(GCNLIB_ERROR_ALIGNMENT, 258, IMAGE(SHAPE(1D), RGBA8, .width = 5)));
    CHECK(refuses_at(GCNLIB_ERROR_ALIGNMENT, 264, IMAGE(SHAPE(1D_BUFFER), RGBA32F, .width = 5)));
    CHECK(refuses_at(GCNLIB_ERROR_NULL, 0, IMAGE(SHAPE(1D), RGBA8, .width = 5)));
}

static void null_pointers_are_refused(void) {
    const gcnlib_image_desc *desc = IMAGE(SHAPE(1D), RGBA8, .width = 5);
    const gcnlib_sampler_desc *sampler = SAMPLER(.normalized = false);
    gcnlib_texture texture;
    gcnlib_level level;
    CHECK(refuses(GCNLIB_ERROR_NULL, NULL));
    CHECK(gcnlib_image_size(NULL, desc) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_image_level(NULL, desc, 0) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_image_level(&level, NULL, 0) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_image_init(NULL, desc, AT, 20) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_sampler_init(NULL, sampler) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_texture_init(NULL, desc, sampler, AT, 20) == GCNLIB_ERROR_NULL);
    CHECK(gcnlib_texture_init(&texture, desc, NULL, AT, 20) == GCNLIB_ERROR_NULL);
}

static bool samples(const gcnlib_sampler_desc *desc, uint32_t word_0, uint32_t word_2) {
    gcnlib_sampler sampler;
    return gcnlib_sampler_init(&sampler, desc) == GCNLIB_OK &&
           memcmp(&sampler, WORDS(word_0, 0xFFF000, word_2, 0), 16) == 0;
}

static bool refuses_sampler(gcnlib_status status, const gcnlib_sampler_desc *desc) {
    gcnlib_sampler sampler = {{1, 2, 3, 4}};
    return gcnlib_sampler_init(&sampler, desc) == status && memcmp(&sampler, WORDS(1, 2, 3, 4), 16) == 0;
}

static void samplers_have_their_bits(void) {
    /* An address mode is an octal digit. */
    CHECK(samples(SAMPLER(.normalized = false), 0x8000 | 0222, 0));
    CHECK(samples(SAMPLER(.address = {GCNLIB_ADDRESS_BORDER}, .filter = GCNLIB_FILTER_LINEAR), 0x8000 | 0226, 0x500000));
    CHECK(samples(SAMPLER(.address = {GCNLIB_ADDRESS_REPEAT, GCNLIB_ADDRESS_MIRRORED_REPEAT, GCNLIB_ADDRESS_BORDER},
                          .normalized = true),
                  0610, 0));
    CHECK(samples(SAMPLER(.mip_filter = GCNLIB_MIP_NEAREST, .normalized = true), 0222, 0x4000000));
    CHECK(samples(SAMPLER(.mip_filter = GCNLIB_MIP_LINEAR, .normalized = true), 0222, 0x8000000));

    for (int axis = 0; axis < 3; axis++) {
        for (int mode = 2; mode <= 4; mode++) {
            gcnlib_sampler_desc desc = {.normalized = false};
            desc.address[axis] = (gcnlib_address_mode)mode;
            CHECK(refuses_sampler(mode == 4 ? GCNLIB_ERROR_SAMPLER_MODE : GCNLIB_ERROR_UNNORMALIZED, &desc));
        }
    }
    CHECK(refuses_sampler(GCNLIB_ERROR_UNNORMALIZED, SAMPLER(.mip_filter = GCNLIB_MIP_NEAREST)));
    CHECK(refuses_sampler(GCNLIB_ERROR_SAMPLER_MODE, SAMPLER(.filter = (gcnlib_filter)2)));
    CHECK(refuses_sampler(GCNLIB_ERROR_SAMPLER_MODE, SAMPLER(.mip_filter = (gcnlib_mip_filter)3, .normalized = true)));
}

static void a_texture_is_an_image_and_then_a_sampler(void) {
    struct after_a_byte {
        char byte;
        gcnlib_image image;
    };
    const gcnlib_sampler_desc *linear = SAMPLER(.filter = GCNLIB_FILTER_LINEAR);
    const gcnlib_sampler_desc *between_levels = SAMPLER(.mip_filter = GCNLIB_MIP_LINEAR, .normalized = true);
    gcnlib_texture texture;
    CHECK(offsetof(struct after_a_byte, image) == 16);
    CHECK(gcnlib_texture_init(&texture, IMAGE(SHAPE(1D), R8, .width = 5), linear, 3, 5) == GCNLIB_OK);
    CHECK(memcmp(&texture, WORDS(3, 0, 5, 1, 1, 1, 5, 0, 2, 1, 5, 0x10001, 0x8092, 0xFFF000, 0x500000, 0), 64) == 0);

    for (int type = 8; type <= 15; type++) {
        const gcnlib_image_desc *desc = IMAGE(SHAPE(1D), .width = 1, .type = (gcnlib_channel_type)type);
        const gcnlib_status blended = type < 14 ? GCNLIB_ERROR_INTEGER_FILTER : GCNLIB_OK;
        CHECK(gcnlib_texture_init(&texture, desc, SAMPLER(.normalized = true), AT, 4) == GCNLIB_OK);
        CHECK(gcnlib_texture_init(&texture, desc, linear, AT, 4) == blended);
        CHECK(gcnlib_texture_init(&texture, desc, between_levels, AT, 4) == blended);
    }
}

static void each_status_has_its_own_message(void) {
    /* The last is the message for a number that is no status. */
    for (int status = 0; status <= GCNLIB_ERROR_INTEGER_FILTER + 1; status++) {
        for (int earlier = 0; earlier < status; earlier++) {
            CHECK(strcmp(gcnlib_status_message((gcnlib_status)status), gcnlib_status_message((gcnlib_status)earlier)) != 0);
        }
    }
}

int main(void) {
    each_geometry_has_its_bytes();
    the_largest_images_lose_no_bits();
    later_levels_follow_without_gaps();
    formats_are_those_of_the_manual();
    bad_shapes_are_refused();
    bad_memory_is_refused();
    null_pointers_are_refused();
    samplers_have_their_bits();
    a_texture_is_an_image_and_then_a_sampler();
    each_status_has_its_own_message();
    return verdict();
}
