#include "pictures/jpeg_reader.hpp"

#include <algorithm>
#include <array>
#include <csetjmp>
#include <cstdio>

// clang-format off: the first needs <cstdio>, and the second needs the first
#include <jpeglib.h>
#include <jerror.h>
// clang-format on

namespace rondo::cook {
namespace {

// libjpeg leaves by longjmp, so everything with a destructor is here, outside the functions that it jumps to.
class JpegDecoder {
public:
    JpegDecoder() {
        jpeg_.err = jpeg_std_error(&errors_);
        jpeg_.client_data = this;
        errors_.error_exit = on_error;
        errors_.emit_message = on_message;
    }
    JpegDecoder(const JpegDecoder&) = delete;
    JpegDecoder& operator=(const JpegDecoder&) = delete;
    ~JpegDecoder() { jpeg_destroy_decompress(&jpeg_); }

    bool read_header(ByteView file) {
        if (setjmp(exit_) != 0) return false;
        jpeg_create_decompress(&jpeg_);
        jpeg_.progress = &progress_;
        jpeg_mem_src(&jpeg_, reinterpret_cast<const unsigned char*>(file.data()), file.size());
        jpeg_read_header(&jpeg_, TRUE);
        return true;
    }

    bool read_pixels(Bitmap& bitmap) {
        if (setjmp(exit_) != 0) return false;
        jpeg_.out_color_space = has_inks() ? JCS_CMYK : JCS_EXT_RGBA;
        jpeg_start_decompress(&jpeg_);
        for (std::size_t y = 0; y < jpeg_.output_height; ++y) {
            auto* row = reinterpret_cast<JSAMPROW>(&bitmap.pixels[y * jpeg_.output_width]);
            jpeg_read_scanlines(&jpeg_, &row, 1);
        }
        return true;
    }

    [[nodiscard]] const jpeg_decompress_struct& header() const { return jpeg_; }
    [[nodiscard]] bool has_inks() const { return jpeg_.num_components == 4; }
    [[nodiscard]] std::unexpected<Error> failure() const {
        return fail("is a JPEG that cannot be read ({}); export it again", problem_.data());
    }

private:
    static constexpr int max_scans = 200;  // each is a pass over the whole picture, however few bytes it has

    static JpegDecoder& of(j_common_ptr jpeg) { return *static_cast<JpegDecoder*>(jpeg->client_data); }

    [[noreturn]] static void on_error(j_common_ptr jpeg) {
        jpeg->err->format_message(jpeg, of(jpeg).problem_.data());
        std::longjmp(of(jpeg).exit_, 1);
    }
    // After any other warning, libjpeg would make up the pixels that it could not read.
    static void on_message(j_common_ptr jpeg, int level) {
        constexpr std::array harmless{JWRN_EXTRANEOUS_DATA, JWRN_JFIF_MAJOR, JWRN_ADOBE_XFORM, JWRN_NOT_SEQUENTIAL};
        if (level < 0 && !std::ranges::contains(harmless, static_cast<J_MESSAGE_CODE>(jpeg->err->msg_code)))
            on_error(jpeg);
    }
    static void on_progress(j_common_ptr jpeg) {
        JpegDecoder& self = of(jpeg);
        if (self.jpeg_.input_scan_number <= max_scans) return;
        fmt::format_to_n(self.problem_.data(), self.problem_.size() - 1, "it has more than {} scans", max_scans);
        std::longjmp(self.exit_, 1);
    }

    jpeg_decompress_struct jpeg_{};
    jpeg_error_mgr errors_{};
    jpeg_progress_mgr progress_{.progress_monitor = on_progress};
    std::jmp_buf exit_{};
    std::array<char, JMSG_LENGTH_MAX> problem_{};
};

// Adobe's programs, which write nearly all CMYK files, store each ink as the light that it leaves.
Color from_inks(Color inks) {
    const auto under_black = [&](int light) { return static_cast<std::uint8_t>((light * inks.a + 127) / 255); };
    return {under_black(inks.r), under_black(inks.g), under_black(inks.b)};
}

}  // namespace

Expected<Bitmap> decode_jpeg(ByteView file, int max_side) {
    JpegDecoder decoder;
    if (!decoder.read_header(file)) return decoder.failure();
    const jpeg_decompress_struct& header = decoder.header();
    if (header.data_precision != 8) return fail("is a JPEG of {} bits; export it with 8", header.data_precision);
    const Expected<Vec2i> size = picture_size(header.image_width, header.image_height, max_side);
    if (!size) return fail(size.error());
    Bitmap bitmap = clear_bitmap(*size);
    if (!decoder.read_pixels(bitmap)) return decoder.failure();
    if (decoder.has_inks()) std::ranges::transform(bitmap.pixels, bitmap.pixels.begin(), from_inks);
    return bitmap;
}

}  // namespace rondo::cook
