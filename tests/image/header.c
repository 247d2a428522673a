/* Makes objects with gcnlib/image.h for the tests. Each request and each answer is binary. */
#include <stdio.h>

#include <gcnlib/image.h>

enum { IMAGE, SAMPLER };
enum { FIELDS = 12 };

static gcnlib_status make_image(gcnlib_image *image, const uint64_t *field) {
    const gcnlib_image_desc desc = {
        .geometry = field[0], .order = field[1], .type = field[2], .mip_levels = field[3],
        .width = field[4], .height = field[5], .depth = field[6], .layers = field[7],
        .row_pitch = field[8], .slice_pitch = field[9],
    };
    return gcnlib_image_init(image, &desc, field[10], field[11]);
}

static gcnlib_status make_sampler(gcnlib_sampler *sampler, const uint64_t *field) {
    const gcnlib_sampler_desc desc = {
        .address = {field[0], field[1], field[2]},
        .filter = field[3], .mip_filter = field[4], .normalized = field[5],
    };
    return gcnlib_sampler_init(sampler, &desc);
}

int main(void) {
    struct { uint64_t kind, fields[FIELDS]; } request;
    while (fread(&request, sizeof request, 1, stdin) == 1) {
        gcnlib_texture answer = {0};
        const gcnlib_status status = request.kind == IMAGE ? make_image(&answer.image, request.fields)
                                                           : make_sampler(&answer.sampler, request.fields);
        const uint8_t code = status;
        fwrite(&code, 1, 1, stdout);
        fwrite(&answer, sizeof answer, 1, stdout);
        fflush(stdout);
    }
    return 0;
}
