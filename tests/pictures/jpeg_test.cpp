#include <cstdio>

#include <jpeglib.h>

#include "makers.hpp"

namespace {

using namespace rondo;
using namespace test;
using namespace std::string_literals;
using testing::Each;
using testing::ElementsAre;
using testing::HasSubstr;

// 17 by 9 pixels, all of these samples.
std::string jpeg(J_COLOR_SPACE given, const std::vector<JSAMPLE>& pixel, void (*adjust)(j_compress_ptr) = nullptr) {
    jpeg_error_mgr errors{};
    jpeg_compress_struct out{.err = jpeg_std_error(&errors)};
    jpeg_create_compress(&out);
    unsigned char* bytes = nullptr;
    unsigned long size = 0;
    jpeg_mem_dest(&out, &bytes, &size);
    out.image_width = 17;
    out.image_height = 9;
    out.input_components = static_cast<int>(pixel.size());
    out.in_color_space = given;
    jpeg_set_defaults(&out);
    jpeg_set_quality(&out, 100, TRUE);
    if (adjust != nullptr) adjust(&out);
    jpeg_start_compress(&out, TRUE);
    std::vector<JSAMPLE> row;
    for (int x = 0; x < 17; ++x) row.insert(row.end(), pixel.begin(), pixel.end());
    for (JSAMPROW samples = row.data(); out.next_scanline < out.image_height;) jpeg_write_scanlines(&out, &samples, 1);
    jpeg_finish_compress(&out);
    jpeg_destroy_compress(&out);
    const std::unique_ptr<unsigned char, void (*)(void*)> owned(bytes, std::free);
    return {bytes, bytes + size};
}

std::vector<Color> pixels_of(const std::string& file, const std::string& name = "a.JPG") {
    const Picture picture = picture_of(imported({{name, file}}), "a");
    EXPECT_EQ(picture.size, (Vec2i{17, 9}));
    return picture.pixels;
}

TEST(Jpeg, OfEveryOrdinaryKindIsRead) {
    const auto orange = Each(about({200, 100, 50}, 2));
    EXPECT_THAT(pixels_of(jpeg(JCS_RGB, {200, 100, 50})), orange);
    EXPECT_THAT(pixels_of(jpeg(JCS_RGB, {200, 100, 50}, jpeg_simple_progression)), orange);
    EXPECT_THAT(pixels_of(jpeg(JCS_RGB, {200, 100, 50}, [](j_compress_ptr out) { out->restart_interval = 1; })),
                orange);
    EXPECT_THAT(pixels_of(jpeg(JCS_RGB, {200, 100, 50}, [](j_compress_ptr out) { jpeg_set_colorspace(out, JCS_RGB); })),
                orange);
    EXPECT_THAT(pixels_of(jpeg(JCS_CMYK, {250, 125, 62, 204})), orange);
    EXPECT_THAT(
        pixels_of(jpeg(JCS_CMYK, {250, 125, 62, 204}, [](j_compress_ptr out) { jpeg_set_colorspace(out, JCS_YCCK); })),
        orange);
    EXPECT_THAT(pixels_of(jpeg(JCS_GRAYSCALE, {77})), Each(about({77, 77, 77})));
}

TEST(Jpeg, IsKnownByItsContents) {
    EXPECT_THAT(pixels_of(jpeg(JCS_GRAYSCALE, {77}), "a.png"), Each(about({77, 77, 77})));
}

TEST(Jpeg, ThatViewersWouldTurnGetsANote) {
    const auto notes = [](const std::string& tiff) {
        const std::string exif = "\xFF\xE1\0\x1E"s + "Exif\0\0"s + tiff;
        return imported({{"a.jpg", jpeg(JCS_GRAYSCALE, {77}).insert(2, exif)}}).notes;
    };
    EXPECT_THAT(notes("II*\0"s + u32s({8}) + u16s({1, 0x0112, 3, 1, 0, 6, 0})),
                ElementsAre(HasSubstr("a.jpg: is drawn as it is stored")));
    EXPECT_THAT(notes("MM\0*\0\0\0\x08"s + u16s({0x100, 0x1201, 0x300, 0, 0x100, 0x800, 0})),
                ElementsAre(HasSubstr("Exif")));
    EXPECT_THAT(notes("MM\0*\0\0\0\x08"s + u16s({0x100, 0x1201, 0x300, 0, 0x100, 0x100, 0})), ElementsAre());
}

TEST(Jpeg, ThatIsCutShortOrTooLargeIsRefused) {
    const auto why = [](const std::string& file) { return error_of(imported({{"a.jpg", file}})); };
    std::string file = jpeg(JCS_RGB, {200, 100, 50}, jpeg_simple_progression);
    for (std::size_t length = 2; length < file.size(); length += 7) {
        EXPECT_THAT(why(file.substr(0, length)), HasSubstr("a.jpg: is a JPEG that cannot be read")) << length;
    }
    file.replace(file.find("\xFF\xC2") + 5, 4, "\xEA\x60\xEA\x60");
    EXPECT_THAT(why(file), HasSubstr("is 60000x60000, and a picture may be 4096"));
}

}  // namespace
