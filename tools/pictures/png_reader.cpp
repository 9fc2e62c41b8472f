#include "pictures/png_reader.hpp"

#include <csetjmp>

#include <png.h>

#include <rondo/assets/art_format.hpp>

namespace rondo::cook {
namespace {

// libpng leaves by longjmp, so everything with a destructor is here, outside the function that it jumps to.
struct Decoder {
    detail::ByteReader file;
    std::string problem{};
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
        const ByteView bytes = static_cast<Decoder*>(png_get_io_ptr(png))->file.get_bytes(count);
        if (bytes.size() != count) png_error(png, "it is cut short");
        if (count > 0) std::memcpy(out, bytes.data(), count);
    }

    bool read(png_bytepp rows) {
        if (info == nullptr) return false;
        if (setjmp(png_jmpbuf(png)) != 0) return false;
        png_set_read_fn(png, this, on_read);
        png_set_keep_unknown_chunks(png, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // all but the pixels and tRNS
        png_read_info(png, info);
        png_set_expand(png);
        png_set_strip_16(png);
        png_set_gray_to_rgb(png);
        png_set_add_alpha(png, 0xFFFF, PNG_FILLER_AFTER);
        png_set_interlace_handling(png);
        png_read_update_info(png, info);
        png_read_image(png, rows);
        return true;
    }
};

}  // namespace

Expected<Vec2i> png_size(ByteView file, const std::string& path) {
    detail::ByteReader reader(file);
    if (text_of(reader.get_bytes(8)) != "\x89PNG\r\n\x1A\n") {
        const char* cause = file.empty()                            ? "is empty"
                            : text_of(file).starts_with("\xFF\xD8") ? "is a JPEG"
                                                                    : "is not a PNG";
        return fail("{}: {}; export the picture as a PNG", path, cause);
    }
    reader.get_bytes(4);
    const std::string_view chunk = text_of(reader.get_bytes(4));
    const std::uint32_t width = std::byteswap(reader.get<std::uint32_t>());
    const std::uint32_t height = std::byteswap(reader.get<std::uint32_t>());
    if (chunk != "IHDR" || width == 0 || height == 0) {
        return fail("{}: is a damaged PNG (it gives no size); export it again", path);
    }
    if (width > detail::max_page_side || height > detail::max_page_side) {
        return fail("{}: is {}x{}, and a picture may be {} pixels on a side; shrink it or cut it up", path, width,
                    height, detail::max_page_side);
    }
    return Vec2i{static_cast<int>(width), static_cast<int>(height)};
}

Expected<Bitmap> decode_png(ByteView file, const std::string& path) {
    const Expected<Vec2i> size = png_size(file, path);
    if (!size) return fail(size.error());
    Bitmap bitmap{*size, std::vector<Color>(static_cast<std::size_t>(size->x) * size->y)};
    std::vector<png_bytep> rows(size->y);
    for (std::size_t y = 0; y < rows.size(); ++y) rows[y] = reinterpret_cast<png_bytep>(&bitmap.pixels[y * size->x]);
    Decoder decoder(file);
    if (!decoder.read(rows.data())) return fail("{}: is a damaged PNG ({}); export it again", path, decoder.problem);
    return bitmap;
}

}  // namespace rondo::cook
