// gcnlib/hip_texture.h on a mock of the runtime.
//
//   hip_texture                   runs the checks
//   hip_texture gpus NAME...      prints those GPUs whose textures are made in software
//   hip_texture objects ADDRESS   writes the three textures of fetch.hip, for floats at ADDRESS
#include <gcnlib/hip_texture.h>

#include <vector>

#include "check.h"
#include "runtime.h"

static void *const TEXELS = reinterpret_cast<void *>(0x700000001000);
static const hipChannelFormatDesc FLOAT1 = {32, 0, 0, 0, hipChannelFormatKindFloat};
static const hipChannelFormatDesc UCHAR4 = {8, 8, 8, 8, hipChannelFormatKindUnsigned};

// The arguments of a creating call, which are sound until a check changes them.
struct Request {
    enum Shape { LINEAR, PITCHED, VOLUME } shape;
    hipChannelFormatDesc format;
    hipPitchedPtr memory = {TEXELS, 64, 20, 4};
    hipExtent extent = {3, 2, 5};
    size_t linear_bytes = 43;
    hipTextureDesc sampling = {};
    const hipResourceViewDesc *view = nullptr;

    explicit Request(Shape which, hipChannelFormatDesc texel = FLOAT1) : shape(which), format(texel) {}

    hipError_t create(hipTextureObject_t *texture) const {
        if (shape == VOLUME) return gcnlibCreateTextureObject3D(texture, memory, &format, extent, &sampling);
        hipResourceDesc resource = {};
        resource.resType = shape == LINEAR ? hipResourceTypeLinear : hipResourceTypePitch2D;
        if (shape == LINEAR) resource.res.linear = {memory.ptr, format, linear_bytes};
        if (shape == PITCHED) resource.res.pitch2D = {memory.ptr, format, extent.width, extent.height, memory.pitch};
        return gcnlibCreateTextureObject(texture, &resource, &sampling, view);
    }

    // The words that a kernel finds behind the handle.
    std::vector<uint32_t> object() const {
        std::vector<uint32_t> words(16);
        hipTextureObject_t texture = nullptr;
        runtime.calls.clear();
        if (create(&texture) != hipSuccess) return words;
        std::memcpy(words.data(), texture, 64);
        CHECK(gcnlibDestroyTextureObject(texture) == hipSuccess && runtime.calls == "Malloc Memcpy Free ");
        return words;
    }

    bool fails(hipError_t error, const char *words) const {
        hipTextureObject_t texture = nullptr;
        return create(&texture) == error && !texture && runtime.live.empty() &&
               std::strstr(gcnlibGetTextureErrorString(), words);
    }
};

using Words = std::vector<uint32_t>;
enum { TYPE = 8, ORDER = 9, MODES = 12, FILTERS = 14 };

static void each_resource_has_its_object() {
    Request linear(Request::LINEAR, UCHAR4);
    // tex1Dfetch ignores these, and so they are no reason to refuse.
    linear.sampling.filterMode = hipFilterModeLinear;
    CHECK(linear.object() == Words{0x1000, 0x7000, 0, 4, 1, 1, 40, 0, 11, 8, 10, 0x10001, 0x8092, 0xFFF000, 0, 0});
    CHECK(Request(Request::PITCHED).object() ==
          Words{0x1000, 0x7000, 64, 4, 2, 1, 128, 0, 15, 1, 3, 0x10001, 0x8092, 0xFFF000, 0, 0});
    CHECK(Request(Request::VOLUME).object() ==
          Words{0x1000, 0x7000, 64, 4, 2, 5, 256, 0, 15, 1, 3, 0x10001, 0x8092, 0xFFF000, 0, 0});
}

static void formats_follow_the_read_mode() {
    const auto SIGNED = hipChannelFormatKindSigned;
    const auto UNSIGNED = hipChannelFormatKindUnsigned;
    const auto FLOAT = hipChannelFormatKindFloat;
    const struct {
        hipChannelFormatDesc format;
        uint32_t order, as_element, as_normalized_float;
    } rows[] = {
        {{8, 0, 0, 0, SIGNED}, 1, 8, 0},         {{16, 16, 0, 0, SIGNED}, 3, 9, 1},
        {{32, 32, 32, 32, SIGNED}, 8, 10, 10},   {{8, 8, 0, 0, UNSIGNED}, 3, 11, 2},
        {{16, 16, 16, 16, UNSIGNED}, 8, 12, 3},  {{32, 0, 0, 0, UNSIGNED}, 1, 13, 13},
        {{16, 16, 16, 16, FLOAT}, 8, 14, 14},    {{32, 32, 0, 0, FLOAT}, 3, 15, 15},
    };
    for (const auto &row : rows) {
        Request request(Request::PITCHED, row.format);
        CHECK(request.object()[ORDER] == row.order && request.object()[TYPE] == row.as_element);
        request.sampling.readMode = hipReadModeNormalizedFloat;
        CHECK(request.object()[ORDER] == row.order && request.object()[TYPE] == row.as_normalized_float);
    }
    const hipChannelFormatDesc bad[] = {
        {0, 0, 0, 0, FLOAT},   {8, 0, 0, 0, FLOAT},    {64, 0, 0, 0, FLOAT},   {32, 32, 32, 0, FLOAT},
        {8, 16, 0, 0, SIGNED}, {8, 0, 8, 0, UNSIGNED}, {5, 6, 5, 0, UNSIGNED}, {8, 0, 0, 0, hipChannelFormatKindNone},
    };
    for (const auto &format : bad) CHECK(Request(Request::LINEAR, format).fails(hipErrorInvalidValue, "1, 2 or 4"));

    Request srgb(Request::PITCHED, UCHAR4);
    srgb.sampling.sRGB = 1;
    CHECK(srgb.fails(hipErrorNotSupported, "sRGB"));
    srgb.sampling.readMode = hipReadModeNormalizedFloat;
    CHECK(srgb.object()[ORDER] == 14 && srgb.object()[TYPE] == 2);
    srgb.format = {8, 0, 0, 0, UNSIGNED};
    CHECK(srgb.fails(hipErrorNotSupported, "sRGB"));
}

static void samplers_follow_the_description() {
    Request request(Request::VOLUME);
    request.sampling.addressMode[0] = hipAddressModeMirror;
    request.sampling.addressMode[1] = hipAddressModeWrap;
    request.sampling.addressMode[2] = hipAddressModeBorder;
    CHECK(request.object()[MODES] == (0x8000 | 0622));
    request.sampling.normalizedCoords = 1;
    request.sampling.filterMode = hipFilterModeLinear;
    CHECK(request.object()[MODES] == 0601 && request.object()[FILTERS] == 0x500000);
    request.sampling.borderColor[3] = 1;
    CHECK(request.fails(hipErrorNotSupported, "border colour"));
    // In 2D no axis has the border.
    request.shape = Request::PITCHED;
    request.sampling.addressMode[1] = hipAddressModeClamp;
    CHECK(request.object()[MODES] == 0221);
    request.format = UCHAR4;
    CHECK(request.fails(hipErrorInvalidValue, "integers cannot be filtered"));
}

template <class Change> static Request changed(Request::Shape shape, Change change) {
    Request request(shape);
    change(request);
    return request;
}

#define FAILS(shape, change, error, words) \
    CHECK(changed(Request::shape, [&](Request &it) { it.change; }).fails(error, words))

static void what_cannot_be_described_is_refused() {
    const hipResourceViewDesc view = {};
    FAILS(LINEAR, linear_bytes = 3, hipErrorInvalidValue, "width");
    FAILS(LINEAR, linear_bytes = size_t{4} << 31, hipErrorInvalidValue, "2^31");
    FAILS(LINEAR, memory.ptr = nullptr, hipErrorInvalidValue, "null");
    FAILS(LINEAR, memory.ptr = reinterpret_cast<void *>(0x1002), hipErrorInvalidValue, "multiple");
    FAILS(LINEAR, view = &view, hipErrorNotSupported, "views");
    FAILS(PITCHED, extent.height = 0, hipErrorInvalidValue, "height");
    FAILS(PITCHED, memory.pitch = 0, hipErrorInvalidPitchValue, "row pitch");
    FAILS(PITCHED, memory.pitch = 8, hipErrorInvalidPitchValue, "row pitch");
    FAILS(VOLUME, memory.pitch = 0, hipErrorInvalidPitchValue, "row pitch");
    FAILS(VOLUME, memory.ysize = 0, hipErrorInvalidPitchValue, "slice pitch");
    FAILS(VOLUME, memory.ysize = 1, hipErrorInvalidPitchValue, "slice pitch");
    FAILS(VOLUME, memory.ysize = (size_t{1} << 58) + 4, hipErrorInvalidValue, "64 bits");

    hipTextureObject_t texture = nullptr;
    const Request sound(Request::VOLUME);
    hipResourceDesc resource = {};
    for (const auto type : {hipResourceTypeArray, hipResourceTypeMipmappedArray}) {
        resource.resType = type;
        CHECK(gcnlibCreateTextureObject(&texture, &resource, &sound.sampling, nullptr) == hipErrorNotSupported);
        CHECK(std::strstr(gcnlibGetTextureErrorString(), "gcnlibCreateTextureObject3D") != nullptr);
    }
    CHECK(sound.create(nullptr) == hipErrorInvalidValue);
    CHECK(Request(Request::LINEAR).create(nullptr) == hipErrorInvalidValue);
    CHECK(gcnlibCreateTextureObject(&texture, nullptr, &sound.sampling, nullptr) == hipErrorInvalidValue);
    CHECK(gcnlibCreateTextureObject(&texture, &resource, nullptr, nullptr) == hipErrorInvalidValue);
    CHECK(gcnlibCreateTextureObject3D(&texture, sound.memory, nullptr, sound.extent, &sound.sampling) ==
          hipErrorInvalidValue);
    CHECK(gcnlibCreateTextureObject3D(&texture, sound.memory, &FLOAT1, sound.extent, nullptr) == hipErrorInvalidValue);
    CHECK(gcnlibDestroyTextureObject(nullptr) == hipSuccess);
}

static void a_texture_unit_gets_the_runtimes_textures() {
    const hipResourceViewDesc view = {};
    hipTextureObject_t texture = nullptr;
    runtime = Runtime();
    runtime.gpu = "gfx1100";
    Request pitched(Request::PITCHED);
    pitched.view = &view;
    CHECK(pitched.create(&texture) == hipSuccess && runtime.live.count(texture));
    CHECK(runtime.resource.res.pitch2D.devPtr == TEXELS && runtime.sampling == &pitched.sampling && runtime.view == &view);
    CHECK(gcnlibDestroyTextureObject(texture) == hipSuccess);
    CHECK(runtime.calls == "CreateTextureObject DestroyTextureObject ");

    runtime.calls.clear();
    const Request volume(Request::VOLUME);
    CHECK(volume.create(&texture) == hipSuccess && runtime.live.count(texture));
    CHECK(std::memcmp(&runtime.array_format, &FLOAT1, sizeof FLOAT1) == 0);
    CHECK(std::memcmp(&runtime.array_extent, &volume.extent, sizeof volume.extent) == 0);
    CHECK(std::memcmp(&runtime.copy.extent, &volume.extent, sizeof volume.extent) == 0);
    CHECK(std::memcmp(&runtime.copy.srcPtr, &volume.memory, sizeof volume.memory) == 0);
    CHECK(runtime.copy.kind == hipMemcpyDeviceToDevice && runtime.live.count(runtime.copy.dstArray));
    CHECK(runtime.resource.resType == hipResourceTypeArray && runtime.resource.res.array.array == runtime.copy.dstArray);
    CHECK(gcnlibDestroyTextureObject(texture) == hipSuccess);
    CHECK(runtime.calls == "Malloc3DArray Memcpy3D StreamSynchronize CreateTextureObject DestroyTextureObject FreeArray ");
}

static void a_texture_is_destroyed_whichever_device_is_current() {
    for (const auto shape : {Request::PITCHED, Request::VOLUME}) {
        hipTextureObject_t software = nullptr, hardware = nullptr;
        runtime.gpu = "gfx942";
        CHECK(Request(shape).create(&software) == hipSuccess);
        runtime.gpu = "gfx1100";
        CHECK(Request(shape).create(&hardware) == hipSuccess);
        CHECK(gcnlibDestroyTextureObject(software) == hipSuccess);
        runtime.gpu = "gfx942";
        CHECK(gcnlibDestroyTextureObject(hardware) == hipSuccess && runtime.live.empty());
    }
}

static void a_failure_of_the_runtime_leaks_nothing() {
    const auto fails_in = [](const char *call, Request::Shape shape) {
        runtime.failing = call;
        return Request(shape).fails(hipErrorUnknown, "the runtime's words");
    };
    runtime.gpu = "gfx942";
    for (const char *call : {"GetDevice", "GetDeviceProperties", "Malloc", "Memcpy"}) {
        CHECK(fails_in(call, Request::LINEAR) && fails_in(call, Request::VOLUME));
    }
    runtime.gpu = "gfx1100";
    CHECK(fails_in("CreateTextureObject", Request::LINEAR));
    for (const char *call : {"Malloc3DArray", "Memcpy3D", "StreamSynchronize", "CreateTextureObject"}) {
        CHECK(fails_in(call, Request::VOLUME));
    }
    hipTextureObject_t texture = nullptr;
    runtime.failing = "DestroyTextureObject";
    CHECK(Request(Request::VOLUME).create(&texture) == hipSuccess);
    CHECK(gcnlibDestroyTextureObject(texture) == hipErrorUnknown && runtime.live.empty());
}

static int print_software_gpus(const std::vector<std::string> &names) {
    for (const std::string &name : names) {
        hipTextureObject_t texture = nullptr;
        runtime.gpu = name;
        if (Request(Request::LINEAR).create(&texture) != hipSuccess) return 1;
        if (runtime.live[texture] == "Malloc") std::puts(name.c_str());
    }
    return 0;
}

static int write_objects(uint64_t address) {
    for (const auto shape : {Request::LINEAR, Request::PITCHED, Request::VOLUME}) {
        Request request(shape);
        request.memory.ptr = reinterpret_cast<void *>(address);
        request.sampling.filterMode = hipFilterModeLinear;
        std::fwrite(request.object().data(), 4, 16, stdout);
    }
    return failures != 0;
}

int main(int count, char **words) {
    const std::string mode = count > 1 ? words[1] : "";
    if (mode == "gpus") return print_software_gpus({words + 2, words + count});
    if (mode == "objects") return write_objects(std::stoull(words[2]));
    each_resource_has_its_object();
    formats_follow_the_read_mode();
    samplers_follow_the_description();
    what_cannot_be_described_is_refused();
    a_texture_unit_gets_the_runtimes_textures();
    a_texture_is_destroyed_whichever_device_is_current();
    a_failure_of_the_runtime_leaks_nothing();
    return verdict();
}
