/* Describes memory of your own as an image, for a kernel that is linked with gcnlib's software
 * images (`gcnlib build --software-images`). C99 or C++11, with nothing to link.
 *
 *     gcnlib_image_desc desc = {.geometry = GCNLIB_GEOMETRY_2D, .width = 640, .height = 480,
 *                               .order = GCNLIB_ORDER_RGBA, .type = GCNLIB_TYPE_UNORM_INT8};
 *     gcnlib_image image;
 *     gcnlib_status status = gcnlib_image_init(&image, &desc, (uintptr_t)texels, bytes);
 *     if (status != GCNLIB_OK) fprintf(stderr, "%s\n", gcnlib_status_message(status));
 *
 * Copy the object to the device, at a multiple of 16, and give the kernel its address. Nothing here
 * allocates or touches the texels. A function that fails leaves its output as it was.
 *
 * Start each description from zeros: a field that a later release adds will do nothing at 0.
 * Names that begin with gcnlib_detail_ or GCNLIB_DETAIL_ are private.
 *
 * SPDX-License-Identifier: Apache-2.0 WITH LLVM-exception */
#ifndef GCNLIB_IMAGE_H
#define GCNLIB_IMAGE_H

#include <stdbool.h>
#include <stdint.h>

#if defined(__BYTE_ORDER__) && __BYTE_ORDER__ != __ORDER_LITTLE_ENDIAN__
#error "gcnlib/image.h needs a little-endian host, since the GPU reads its structures as they are"
#endif

#ifdef __cplusplus
#define GCNLIB_DETAIL_AS(type, value) static_cast<type>(value)
#define GCNLIB_DETAIL_ALIGNED alignas(16)
#else
#define GCNLIB_DETAIL_AS(type, value) ((type)(value))
#ifdef _MSC_VER
#define GCNLIB_DETAIL_ALIGNED __declspec(align(16))
#else
#define GCNLIB_DETAIL_ALIGNED __attribute__((aligned(16)))
#endif
#endif

/* The version of gcnlib_image's layout. */
#define GCNLIB_IMAGE_VERSION 1
/* The most texels along an axis, and the most layers. Each face of a cube counts as a layer. */
#define GCNLIB_IMAGE_MAX_EXTENT 0x800000u
/* The most texels of a GCNLIB_GEOMETRY_1D_BUFFER. */
#define GCNLIB_IMAGE_MAX_BUFFER_WIDTH 0x7FFFFFFFu

/* What was wrong. gcnlib_status_message puts it in words. */
typedef enum gcnlib_status {
    GCNLIB_OK = 0,
    GCNLIB_ERROR_NULL = 1,
    GCNLIB_ERROR_GEOMETRY = 2,
    GCNLIB_ERROR_FORMAT = 3,
    GCNLIB_ERROR_EXTENT = 4,
    GCNLIB_ERROR_UNUSED_EXTENT = 5,
    GCNLIB_ERROR_CUBE_NOT_SQUARE = 6,
    GCNLIB_ERROR_MIP_LEVELS = 7,
    GCNLIB_ERROR_NO_SUCH_LEVEL = 8,
    GCNLIB_ERROR_ROW_PITCH = 9,
    GCNLIB_ERROR_SLICE_PITCH = 10,
    GCNLIB_ERROR_OVERFLOW = 11,
    GCNLIB_ERROR_ALIGNMENT = 12,
    GCNLIB_ERROR_MEMORY_TOO_SMALL = 13,
    GCNLIB_ERROR_SAMPLER_MODE = 14,
    GCNLIB_ERROR_UNNORMALIZED = 15,
    GCNLIB_ERROR_INTEGER_FILTER = 16
} gcnlib_status;

typedef enum gcnlib_geometry {
    GCNLIB_GEOMETRY_1D = 1,        /* width */
    GCNLIB_GEOMETRY_1D_BUFFER = 2, /* width; it has no pitches and no mip levels */
    GCNLIB_GEOMETRY_1D_ARRAY = 3,  /* width, layers */
    GCNLIB_GEOMETRY_2D = 4,        /* width, height */
    GCNLIB_GEOMETRY_2D_ARRAY = 5,  /* width, height, layers */
    GCNLIB_GEOMETRY_3D = 6,        /* width, height, depth */
    GCNLIB_GEOMETRY_CUBE = 7,      /* width = height; the slices are +x, -x, +y, -y, +z, -z */
    GCNLIB_GEOMETRY_CUBE_ARRAY = 8 /* width = height, layers; a layer is a whole cube */
} gcnlib_geometry;

/* A texel's channels, in the order of memory. The names are OpenCL's and the values HSA's. */
typedef enum gcnlib_channel_order {
    GCNLIB_ORDER_A = 0,
    GCNLIB_ORDER_R = 1,
    GCNLIB_ORDER_RG = 3,
    GCNLIB_ORDER_RA = 5,
    GCNLIB_ORDER_RGB = 6, /* with a packed type only; red has the highest bits */
    GCNLIB_ORDER_RGBA = 8,
    GCNLIB_ORDER_BGRA = 9,
    GCNLIB_ORDER_ARGB = 10,
    GCNLIB_ORDER_ABGR = 11,
    GCNLIB_ORDER_SRGBA = 14, /* with GCNLIB_TYPE_UNORM_INT8 only */
    GCNLIB_ORDER_SBGRA = 15, /* likewise */
    GCNLIB_ORDER_INTENSITY = 16,
    GCNLIB_ORDER_LUMINANCE = 17,
    GCNLIB_ORDER_DEPTH = 18
} gcnlib_channel_order;

/* How a channel is stored. The names are OpenCL's and the values HSA's. */
typedef enum gcnlib_channel_type {
    GCNLIB_TYPE_SNORM_INT8 = 0,
    GCNLIB_TYPE_SNORM_INT16 = 1,
    GCNLIB_TYPE_UNORM_INT8 = 2,
    GCNLIB_TYPE_UNORM_INT16 = 3,
    GCNLIB_TYPE_UNORM_SHORT_555 = 5, /* these three are packed, and go with GCNLIB_ORDER_RGB only */
    GCNLIB_TYPE_UNORM_SHORT_565 = 6,
    GCNLIB_TYPE_UNORM_INT_101010 = 7,
    GCNLIB_TYPE_SIGNED_INT8 = 8,
    GCNLIB_TYPE_SIGNED_INT16 = 9,
    GCNLIB_TYPE_SIGNED_INT32 = 10,
    GCNLIB_TYPE_UNSIGNED_INT8 = 11,
    GCNLIB_TYPE_UNSIGNED_INT16 = 12,
    GCNLIB_TYPE_UNSIGNED_INT32 = 13,
    GCNLIB_TYPE_HALF_FLOAT = 14,
    GCNLIB_TYPE_FLOAT = 15
} gcnlib_channel_type;

/* What an image is, apart from where it lies. */
typedef struct gcnlib_image_desc {
    gcnlib_geometry geometry;
    gcnlib_channel_order order;
    gcnlib_channel_type type;
    uint32_t mip_levels; /* 0 is taken as 1 */
    /* Of level 0. One that the geometry lacks is 0 or 1. */
    uint64_t width;
    uint64_t height;
    uint64_t depth;
    uint64_t layers;
    /* In bytes, of level 0. With 0 there are no gaps. A slice is a plane of a 3D image, a face of a
     * cube, or a layer of an array, 1D or 2D. */
    uint64_t row_pitch;
    uint64_t slice_pitch;
} gcnlib_image_desc;

/* Where a mip level lies. Texel x of row y of slice z is at
 * offset + z * slice_pitch + y * row_pitch + x * texel bytes. */
typedef struct gcnlib_level {
    uint64_t offset;
    uint64_t row_pitch;
    uint64_t slice_pitch;
    uint64_t bytes; /* slices * slice_pitch */
    uint32_t width;
    uint32_t height;
    uint32_t slices;
    uint32_t texel_bytes;
} gcnlib_level;

/* What a read outside the image gives. */
typedef enum gcnlib_address_mode {
    GCNLIB_ADDRESS_CLAMP_TO_EDGE = 0,
    GCNLIB_ADDRESS_BORDER = 1, /* zeros, with an alpha of 1 if the format has none */
    GCNLIB_ADDRESS_REPEAT = 2,
    GCNLIB_ADDRESS_MIRRORED_REPEAT = 3
} gcnlib_address_mode;

typedef enum gcnlib_filter { GCNLIB_FILTER_NEAREST = 0, GCNLIB_FILTER_LINEAR = 1 } gcnlib_filter;

typedef enum gcnlib_mip_filter {
    GCNLIB_MIP_NONE = 0, /* every sampled read is of level 0 */
    GCNLIB_MIP_NEAREST = 1,
    GCNLIB_MIP_LINEAR = 2
} gcnlib_mip_filter;

/* All zeros is the nearest texel, clamped to the edge, at coordinates that count texels. */
typedef struct gcnlib_sampler_desc {
    gcnlib_address_mode address[3]; /* for x, y and z */
    gcnlib_filter filter;
    gcnlib_mip_filter mip_filter;
    /* Coordinates run from 0 to 1. The two repeating modes and a mip filter need this. */
    bool normalized;
} gcnlib_sampler_desc;

/* What an image2d_t, or one of its kin, points to. */
typedef struct GCNLIB_DETAIL_ALIGNED gcnlib_image {
    uint64_t address;
    uint32_t row_pitch; /* 0 in a buffer, whose one row may be longer than this can say */
    uint32_t texel_bytes;
    uint32_t height;
    uint32_t slices;
    uint64_t slice_pitch;
    uint32_t channel_type;
    uint32_t channel_order;
    uint32_t width;
    uint16_t mip_levels;
    uint16_t version;
} gcnlib_image;

/* What a sampler_t points to. */
typedef struct GCNLIB_DETAIL_ALIGNED gcnlib_sampler {
    uint32_t words[4];
} gcnlib_sampler;

/* What a hipTextureObject_t points to. */
typedef struct gcnlib_texture {
    gcnlib_image image;
    gcnlib_sampler sampler;
} gcnlib_texture;

/* A compiler that lays the objects out otherwise stops here. */
typedef char gcnlib_detail_sizes[sizeof(gcnlib_image) == 48 && sizeof(gcnlib_texture) == 64 ? 1 : -1];

/* A static string, with no full stop and no newline. */
static inline const char *gcnlib_status_message(gcnlib_status status) {
    switch (status) {
    case GCNLIB_OK:
        return "no error";
    case GCNLIB_ERROR_NULL:
        return "a pointer, or the address of the texels, is null";
    case GCNLIB_ERROR_GEOMETRY:
        return "the geometry is not one of GCNLIB_GEOMETRY_*";
    case GCNLIB_ERROR_FORMAT:
        return "the channel order and type are no format: RGB goes with the packed types and they "
               "with it alone, and sRGB needs UNORM_INT8";
    case GCNLIB_ERROR_EXTENT:
        return "the width, height, depth and layers must be from 1 to 2^23, where a cube is 6 "
               "layers, and a buffer's width from 1 to 2^31 - 1";
    case GCNLIB_ERROR_UNUSED_EXTENT:
        return "a height, a depth or layers that the geometry lacks must be 0 or 1";
    case GCNLIB_ERROR_CUBE_NOT_SQUARE:
        return "a cube's height must equal its width";
    case GCNLIB_ERROR_MIP_LEVELS:
        return "too many mip levels: the most is 1 + floor(log2(largest extent)), and 1 in a buffer";
    case GCNLIB_ERROR_NO_SUCH_LEVEL:
        return "the image has no such mip level";
    case GCNLIB_ERROR_ROW_PITCH:
        return "the row pitch must hold a row, be a multiple of the texel's size and be below 2^32; "
               "a buffer's must be 0";
    case GCNLIB_ERROR_SLICE_PITCH:
        return "the slice pitch must hold height * row pitch bytes and be a multiple of the texel's "
               "size; a buffer's must be 0";
    case GCNLIB_ERROR_OVERFLOW:
        return "the image's size, or the address of its end, does not fit in 64 bits";
    case GCNLIB_ERROR_ALIGNMENT:
        return "the address of the texels must be a multiple of the texel's size";
    case GCNLIB_ERROR_MEMORY_TOO_SMALL:
        return "the memory is smaller than the image: gcnlib_image_size says what it needs";
    case GCNLIB_ERROR_SAMPLER_MODE:
        return "an address mode or a filter is not one of its type's values";
    case GCNLIB_ERROR_UNNORMALIZED:
        return "a sampler that repeats, mirrors or has a mip filter needs normalized coordinates";
    case GCNLIB_ERROR_INTEGER_FILTER:
        return "texels that are read as integers cannot be filtered linearly";
    }
    return "not a gcnlib_status";
}

/* 0 for a packed order, and for a value that is none. */
static inline uint32_t gcnlib_detail_channels(gcnlib_channel_order order) {
    switch (order) {
    case GCNLIB_ORDER_A:
    case GCNLIB_ORDER_R:
    case GCNLIB_ORDER_INTENSITY:
    case GCNLIB_ORDER_LUMINANCE:
    case GCNLIB_ORDER_DEPTH:
        return 1;
    case GCNLIB_ORDER_RG:
    case GCNLIB_ORDER_RA:
        return 2;
    case GCNLIB_ORDER_RGBA:
    case GCNLIB_ORDER_BGRA:
    case GCNLIB_ORDER_ARGB:
    case GCNLIB_ORDER_ABGR:
    case GCNLIB_ORDER_SRGBA:
    case GCNLIB_ORDER_SBGRA:
        return 4;
    case GCNLIB_ORDER_RGB:
        break;
    }
    return 0;
}

/* The size of a texel, or 0 if the order and the type do not go together. */
static inline uint32_t gcnlib_texel_bytes(gcnlib_channel_order order, gcnlib_channel_type type) {
    const uint32_t channels = gcnlib_detail_channels(order);
    const bool is_srgb = order == GCNLIB_ORDER_SRGBA || order == GCNLIB_ORDER_SBGRA;
    if (is_srgb && type != GCNLIB_TYPE_UNORM_INT8) return 0;
    switch (type) {
    case GCNLIB_TYPE_UNORM_SHORT_555:
    case GCNLIB_TYPE_UNORM_SHORT_565:
        return order == GCNLIB_ORDER_RGB ? 2 : 0;
    case GCNLIB_TYPE_UNORM_INT_101010:
        return order == GCNLIB_ORDER_RGB ? 4 : 0;
    case GCNLIB_TYPE_SNORM_INT8:
    case GCNLIB_TYPE_UNORM_INT8:
    case GCNLIB_TYPE_SIGNED_INT8:
    case GCNLIB_TYPE_UNSIGNED_INT8:
        return channels;
    case GCNLIB_TYPE_SNORM_INT16:
    case GCNLIB_TYPE_UNORM_INT16:
    case GCNLIB_TYPE_SIGNED_INT16:
    case GCNLIB_TYPE_UNSIGNED_INT16:
    case GCNLIB_TYPE_HALF_FLOAT:
        return channels * 2;
    case GCNLIB_TYPE_SIGNED_INT32:
    case GCNLIB_TYPE_UNSIGNED_INT32:
    case GCNLIB_TYPE_FLOAT:
        return channels * 4;
    }
    return 0;
}

static inline uint32_t gcnlib_detail_levels(const gcnlib_image_desc *desc) {
    return desc->mip_levels ? desc->mip_levels : 1;
}

/* Checks an extent, and gives it, or 1 if the geometry lacks it. `most` is 0 in that case. */
static inline gcnlib_status gcnlib_detail_extent(uint32_t *extent, uint64_t given, uint32_t most) {
    if (most == 0 && given > 1) return GCNLIB_ERROR_UNUSED_EXTENT;
    if (most != 0 && (given == 0 || given > most)) return GCNLIB_ERROR_EXTENT;
    *extent = most ? GCNLIB_DETAIL_AS(uint32_t, given) : 1;
    return GCNLIB_OK;
}

/* Fills in the width, the height and the slices of level 0. */
static inline gcnlib_status gcnlib_detail_extents(gcnlib_level *level, const gcnlib_image_desc *desc) {
    enum { WIDTH, HEIGHT, DEPTH, LAYERS, AXES };
    const uint32_t any = GCNLIB_IMAGE_MAX_EXTENT;
    /* A row for each geometry, in the order of their values. */
    const uint32_t limits[][AXES] = {
        {any, 0, 0, 0},                           /* 1D */
        {GCNLIB_IMAGE_MAX_BUFFER_WIDTH, 0, 0, 0}, /* 1D_BUFFER */
        {any, 0, 0, any},                         /* 1D_ARRAY */
        {any, any, 0, 0},                         /* 2D */
        {any, any, 0, any},                       /* 2D_ARRAY */
        {any, any, any, 0},                       /* 3D */
        {any, any, 0, 0},                         /* CUBE */
        {any, any, 0, any / 6},                   /* CUBE_ARRAY */
    };
    const uint64_t given[AXES] = {desc->width, desc->height, desc->depth, desc->layers};
    const uint32_t row = GCNLIB_DETAIL_AS(uint32_t, desc->geometry) - 1;
    const bool is_cube =
        desc->geometry == GCNLIB_GEOMETRY_CUBE || desc->geometry == GCNLIB_GEOMETRY_CUBE_ARRAY;
    uint32_t extents[AXES];

    if (row >= sizeof limits / sizeof limits[0]) return GCNLIB_ERROR_GEOMETRY;
    for (int axis = 0; axis < AXES; axis++) {
        const gcnlib_status status = gcnlib_detail_extent(&extents[axis], given[axis], limits[row][axis]);
        if (status != GCNLIB_OK) return status;
    }
    if (is_cube && extents[WIDTH] != extents[HEIGHT]) return GCNLIB_ERROR_CUBE_NOT_SQUARE;
    level->width = extents[WIDTH];
    level->height = extents[HEIGHT];
    level->slices = extents[DEPTH] * extents[LAYERS] * (is_cube ? 6 : 1);
    return GCNLIB_OK;
}

/* Checks all of a description but the size of its later levels, and gives level 0. */
static inline gcnlib_status gcnlib_detail_first_level(gcnlib_level *level, const gcnlib_image_desc *desc) {
    const gcnlib_status status = gcnlib_detail_extents(level, desc);
    if (status != GCNLIB_OK) return status;
    const uint32_t texel = gcnlib_texel_bytes(desc->order, desc->type);
    if (texel == 0) return GCNLIB_ERROR_FORMAT;

    const bool is_buffer = desc->geometry == GCNLIB_GEOMETRY_1D_BUFFER;
    const uint32_t depth = desc->geometry == GCNLIB_GEOMETRY_3D ? level->slices : 1;
    /* Its highest bit is that of the largest extent. */
    const uint32_t halvable = is_buffer ? 1 : level->width | level->height | depth;
    const uint32_t last = gcnlib_detail_levels(desc) - 1;
    if (last >= 32 || halvable >> last == 0) return GCNLIB_ERROR_MIP_LEVELS;

    const uint64_t row = GCNLIB_DETAIL_AS(uint64_t, level->width) * texel;
    const uint64_t row_pitch = desc->row_pitch ? desc->row_pitch : row;
    if (is_buffer ? desc->row_pitch != 0 : row_pitch < row || row_pitch % texel || row_pitch > UINT32_MAX)
        return GCNLIB_ERROR_ROW_PITCH;

    const uint64_t slice = row_pitch * level->height;
    const uint64_t slice_pitch = desc->slice_pitch ? desc->slice_pitch : slice;
    if (is_buffer ? desc->slice_pitch != 0 : slice_pitch < slice || slice_pitch % texel)
        return GCNLIB_ERROR_SLICE_PITCH;
    if (slice_pitch > UINT64_MAX / level->slices) return GCNLIB_ERROR_OVERFLOW;

    level->offset = 0;
    level->row_pitch = row_pitch;
    level->slice_pitch = slice_pitch;
    level->bytes = slice_pitch * level->slices;
    level->texel_bytes = texel;
    return GCNLIB_OK;
}

static inline uint32_t gcnlib_detail_halve(uint32_t extent) {
    return extent > 1 ? extent / 2 : 1;
}

/* Where mip level `index` lies. Level 0 has the description's pitches. Each later one follows the
 * one before it without gaps, at half its width, height and depth, rounded down and at least 1. */
static inline gcnlib_status gcnlib_image_level(gcnlib_level *level, const gcnlib_image_desc *desc,
                                               uint32_t index) {
    gcnlib_level at;
    if (!level || !desc) return GCNLIB_ERROR_NULL;
    const gcnlib_status status = gcnlib_detail_first_level(&at, desc);
    if (status != GCNLIB_OK) return status;
    if (index >= gcnlib_detail_levels(desc)) return GCNLIB_ERROR_NO_SUCH_LEVEL;

    for (; index > 0; index--) {
        /* No level is larger than the one before, so only the sum can overflow. */
        at.offset += at.bytes;
        at.width = gcnlib_detail_halve(at.width);
        at.height = gcnlib_detail_halve(at.height);
        if (desc->geometry == GCNLIB_GEOMETRY_3D) at.slices = gcnlib_detail_halve(at.slices);
        at.row_pitch = GCNLIB_DETAIL_AS(uint64_t, at.width) * at.texel_bytes;
        at.slice_pitch = at.row_pitch * at.height;
        at.bytes = at.slice_pitch * at.slices;
        if (at.bytes > UINT64_MAX - at.offset) return GCNLIB_ERROR_OVERFLOW;
    }
    *level = at;
    return GCNLIB_OK;
}

/* How many bytes the image needs, with all its mip levels. */
static inline gcnlib_status gcnlib_image_size(uint64_t *bytes, const gcnlib_image_desc *desc) {
    gcnlib_level last;
    if (!bytes || !desc) return GCNLIB_ERROR_NULL;
    const gcnlib_status status = gcnlib_image_level(&last, desc, gcnlib_detail_levels(desc) - 1);
    if (status == GCNLIB_OK) *bytes = last.offset + last.bytes;
    return status;
}

/* Fills in an image object for the `bytes` bytes at `address`, which is as the device sees it. */
static inline gcnlib_status gcnlib_image_init(gcnlib_image *image, const gcnlib_image_desc *desc,
                                              uint64_t address, uint64_t bytes) {
    gcnlib_level first;
    uint64_t needed = 0;
    if (!image || !address) return GCNLIB_ERROR_NULL;
    gcnlib_status status = gcnlib_image_size(&needed, desc);
    if (status != GCNLIB_OK) return status;
    status = gcnlib_image_level(&first, desc, 0);
    if (status != GCNLIB_OK) return status;
    if (address % first.texel_bytes) return GCNLIB_ERROR_ALIGNMENT;
    if (needed > UINT64_MAX - address) return GCNLIB_ERROR_OVERFLOW;
    if (needed > bytes) return GCNLIB_ERROR_MEMORY_TOO_SMALL;

    const bool is_buffer = desc->geometry == GCNLIB_GEOMETRY_1D_BUFFER;
    image->address = address;
    image->row_pitch = is_buffer ? 0 : GCNLIB_DETAIL_AS(uint32_t, first.row_pitch);
    image->texel_bytes = first.texel_bytes;
    image->height = first.height;
    image->slices = first.slices;
    image->slice_pitch = first.slice_pitch;
    image->channel_type = GCNLIB_DETAIL_AS(uint32_t, desc->type);
    image->channel_order = GCNLIB_DETAIL_AS(uint32_t, desc->order);
    image->width = first.width;
    image->mip_levels = GCNLIB_DETAIL_AS(uint16_t, gcnlib_detail_levels(desc));
    image->version = GCNLIB_IMAGE_VERSION;
    return GCNLIB_OK;
}

/* Fills in a sampler. */
static inline gcnlib_status gcnlib_sampler_init(gcnlib_sampler *sampler, const gcnlib_sampler_desc *desc) {
    /* Where the fields begin in words 0 and 2. */
    enum { ADDRESS_BITS = 3, UNNORMALIZED = 15 };
    enum { MAGNIFY = 20, MINIFY = 22, MIP_FILTER = 26 };
    /* Levels of detail from 0 to just under 16. No kernel reads these limits yet. */
    const uint32_t every_level = 0xFFF000;
    /* The descriptor's code for each gcnlib_address_mode. */
    const uint32_t codes[] = {2, 6, 0, 1};
    if (!sampler || !desc) return GCNLIB_ERROR_NULL;

    const uint32_t filter = GCNLIB_DETAIL_AS(uint32_t, desc->filter);
    const uint32_t mip_filter = GCNLIB_DETAIL_AS(uint32_t, desc->mip_filter);
    if (filter > GCNLIB_FILTER_LINEAR || mip_filter > GCNLIB_MIP_LINEAR) return GCNLIB_ERROR_SAMPLER_MODE;

    uint32_t modes = 0;
    bool needs_normalized = mip_filter != GCNLIB_MIP_NONE;
    for (int axis = 0; axis < 3; axis++) {
        const uint32_t mode = GCNLIB_DETAIL_AS(uint32_t, desc->address[axis]);
        if (mode > GCNLIB_ADDRESS_MIRRORED_REPEAT) return GCNLIB_ERROR_SAMPLER_MODE;
        if (mode >= GCNLIB_ADDRESS_REPEAT) needs_normalized = true;
        modes |= codes[mode] << (ADDRESS_BITS * axis);
    }
    if (needs_normalized && !desc->normalized) return GCNLIB_ERROR_UNNORMALIZED;

    sampler->words[0] = modes | (desc->normalized ? 0 : 1u << UNNORMALIZED);
    sampler->words[1] = every_level;
    sampler->words[2] = filter << MAGNIFY | filter << MINIFY | mip_filter << MIP_FILTER;
    sampler->words[3] = 0;
    return GCNLIB_OK;
}

/* Fills in an image and its sampler, as one HIP texture object. */
static inline gcnlib_status gcnlib_texture_init(gcnlib_texture *texture, const gcnlib_image_desc *image,
                                                const gcnlib_sampler_desc *sampler, uint64_t address,
                                                uint64_t bytes) {
    gcnlib_texture made;
    if (!texture) return GCNLIB_ERROR_NULL;
    gcnlib_status status = gcnlib_image_init(&made.image, image, address, bytes);
    if (status != GCNLIB_OK) return status;
    status = gcnlib_sampler_init(&made.sampler, sampler);
    if (status != GCNLIB_OK) return status;

    const bool is_integer = image->type >= GCNLIB_TYPE_SIGNED_INT8 && image->type <= GCNLIB_TYPE_UNSIGNED_INT32;
    const bool blends = sampler->filter == GCNLIB_FILTER_LINEAR || sampler->mip_filter == GCNLIB_MIP_LINEAR;
    if (is_integer && blends) return GCNLIB_ERROR_INTEGER_FILTER;
    *texture = made;
    return GCNLIB_OK;
}

#endif
