#include "pictures/png_reader.hpp"

#include <bit>
#include <csetjmp>

#include <png.h>

namespace rondo::cook {
namespace {

// libpng leaves by longjmp, so everything with a destructor is here, outside the function that it jumps to.
struct Decoder {
    detail::ByteReader file;
    std::string problem{};
    std::size_t must_leave = 0;  // of the file, unread
    png_structp png =
        png_create_read_struct(PNG_LIBPNG_VER_STRING, this, on_error, [](png_structp, png_const_charp) {});
    png_infop info = png_create_info_struct(png);

    explicit Decoder(ByteView bytes) : file(bytes) {}
    Decoder(const Decoder&) = delete;
    Decoder& operator=(const Decoder&) = delete;
    ~Decoder() { png_destroy_read_struct(&png, &info, nullptr); }

    [[noreturn]] static void on_error(png_structp png, png_const_charp message) {
        static_cast<Decoder*>(png_get_error_ptr(png))->problem = message;
        png_longjmp(png, 1);
    }
    static void on_read(png_structp png, png_bytep out, std::size_t count) {
        Decoder& self = *static_cast<Decoder*>(png_get_io_ptr(png));
        const ByteView bytes = self.file.get_bytes(count);
        if (bytes.size() != count) png_error(png, "it is cut short");
        if (self.file.remaining() < self.must_leave) png_error(png, "it holds far more pixels than its size says");
        if (count > 0) std::memcpy(out, bytes.data(), count);
    }

    bool read(Bitmap& bitmap) {
        if (info == nullptr) return false;
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        png_set_read_fn(png, this, on_read);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // all but the pixels and tRNS
        png_read_info(png, info);
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        const int rows = png_set_interlace_handling(png) * bitmap.size.y;
        png_read_update_info(png, info);
        for (int row = 0; row < rows; ++row) {
            // After the last row libpng inflates all that is left, however much that is.
            const std::size_t ample = 32'768 + std::size_t{16} * bitmap.size.x;
            if (row == rows - 1 && file.remaining() > ample) must_leave = file.remaining() - ample;
            png_read_row(png, reinterpret_cast<png_bytep>(&pixel_at(bitmap, {0, row % bitmap.size.y})), nullptr);
        }
        return true;
    }
};

}  // namespace

ByteView png_chunk(ByteView file, std::string_view wanted) {
    for (detail::ByteReader reader(file.subspan(std::min<std::size_t>(file.size(), 8))); reader.ok();
         reader.get_bytes(4)) {
        const std::uint32_t size = std::byteswap(reader.get<std::uint32_t>());
        const std::string_view name = text_of(reader.get_bytes(4));
        const ByteView chunk = reader.get_bytes(size);
        if (name == wanted) return chunk;
        if (name == "IEND") break;
    }
    return {};
}

Expected<Bitmap> decode_png(ByteView file, int max_side) {
    detail::ByteReader header(file);
    header.get_bytes(12);
    const std::string_view chunk = text_of(header.get_bytes(4));
    const std::uint32_t width = std::byteswap(header.get<std::uint32_t>());
    const std::uint32_t height = std::byteswap(header.get<std::uint32_t>());
    if (chunk != "IHDR" || width == 0 || height == 0)
        return fail("is a damaged PNG (it gives no size); export it again");
    const Expected<Vec2i> size = picture_size(width, height, max_side);
    if (!size) return fail(size.error());

    Bitmap bitmap = clear_bitmap(*size);
    Decoder decoder(file);
    if (!decoder.read(bitmap)) return fail("is a damaged PNG ({}); export it again", decoder.problem);
    return bitmap;
}

}  // namespace rondo::cook
