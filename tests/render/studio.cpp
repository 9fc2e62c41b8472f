#include "studio.hpp"

#include <algorithm>
#include <cstdlib>
#include <stdexcept>

#include <rondo/app/open_assets.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/render/png.hpp>

#include "cook/link.hpp"
#include "fonts/importer.hpp"
#include "pictures/importer.hpp"
#include "shaders/importer.hpp"
#include "support/temp_dir.hpp"

namespace test {
namespace {

using namespace rondo;

constexpr std::string_view palette_letters = "RGBYWK.";
constexpr Color palette[] = {colors::red,   colors::green, colors::blue, colors::yellow,
                             colors::white, colors::black, colors::clear};

template <class T>
T must(Expected<T> result) {
    if (!result) throw std::runtime_error(result.error().message);
    return std::move(*result);
}

}  // namespace

Asset::Asset(const std::string& name, const Picture& picture)
    : file(name + ".png"), content(text_of(render::encode_png(picture))) {}

Expected<Art> cook_art(const std::vector<Asset>& assets) {
    const TempDir folder;
    const std::array importers{&cook::pictures, &cook::fonts, &cook::bitmap_fonts, &cook::shaders};
    std::vector<cook::Products> imports;
    for (const auto& [file, content] : assets) {
        folder.write(file, content);
        imports.push_back(
            cook::import_with(importers, cook::Source::under(folder.path(), file), {.root = folder.path()}));
    }
    auto pak = cook::make_pak(imports);
    if (!pak) return fail(pak.error()[0]);
    const auto file = std::make_shared<const Bytes>(*std::move(pak));
    return Art::open(must(detail::Pak::open({file, *file, "test.pak", detail::inflate_exactly})));
}

Picture filled(Vec2i size, Color color) {
    return {size, std::vector(static_cast<std::size_t>(size.x) * size.y, color)};
}

Picture drawn(const std::vector<std::string>& rows) {
    Picture picture{{static_cast<int>(rows[0].size()), static_cast<int>(rows.size())}};
    for (const std::string& row : rows) {
        for (const char letter : row) picture.pixels.push_back(palette[palette_letters.find(letter)]);
    }
    return picture;
}

std::vector<std::string> letters(const Picture& picture) {
    std::vector<std::string> rows(picture.size.y);
    for (std::size_t i = 0; i < picture.pixels.size(); ++i) {
        const Color* found = std::ranges::find(palette, picture.pixels[i]);
        rows[i / picture.size.x] += found == std::end(palette) ? '?' : palette_letters[found - palette];
    }
    return rows;
}

int count(const Picture& picture, Color color) { return static_cast<int>(std::ranges::count(picture.pixels, color)); }

float ink(const Picture& picture) {
    int sum = 0;
    for (const Color pixel : picture.pixels) sum += pixel.r;
    return static_cast<float>(sum) / 255;
}

void keep(const Picture& picture, const std::string& name) {
    if (const char* folder = std::getenv("RONDO_TEST_PICTURES")) {
        EXPECT_TRUE(platform::write_file(format_text("{}/{}.png", folder, name), render::encode_png(picture)));
    }
}

testing::Matcher<Color> about(Color color, int slack) {
    const auto near = [slack](int value) {
        return testing::AllOf(testing::Ge(value - slack), testing::Le(value + slack));
    };
    return testing::FieldsAre(near(color.r), near(color.g), near(color.b), near(color.a));
}

void Studio::use(const std::vector<Asset>& assets) {
    art = must(cook_art(assets));
    renderer_.reset();
}

Painter Studio::begin(Vec2i size, Color background) {
    list.begin(size, {.view = Rect::between({}, size)}, background);
    return {list, art};
}

render::Renderer& Studio::renderer() {
    if (!renderer_) renderer_ = must(render::Renderer::create(nullptr, art, {.backend = GetParam()}));
    return *renderer_;
}

Picture Studio::shot() {
    Picture picture = must(renderer().capture(list));
    keep(picture, testing::UnitTest::GetInstance()->current_test_info()->name());
    return picture;
}

}  // namespace test
