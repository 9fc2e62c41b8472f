#pragma once

#include <filesystem>

#include <rondo/app/open_assets.hpp>
#include <rondo/render/png.hpp>

#include "cook/cooker.hpp"
#include "support/print.hpp"
#include "support/temp_dir.hpp"

namespace test {

/// A PNG of one colour.
inline std::string png_of(rondo::Vec2i size, rondo::Color color) {
    const std::vector pixels(static_cast<std::size_t>(size.x) * size.y, color);
    return std::string(rondo::text_of(rondo::render::encode_png({size, pixels})));
}

/// An assets folder, and the pak that is cooked from it.
class Kitchen : public testing::Test {
protected:
    void save(const std::string& name, std::string_view content) const { folder.write("assets/" + name, content); }
    void remove(const std::string& name) const { std::filesystem::remove(folder / ("assets/" + name)); }

    /// With a new cooker, which knows only what the cache file tells it.
    rondo::cook::CookReport cook(int jobs = 0) const {
        return rondo::cook::Cooker({folder / "assets", pak, jobs}).cook();
    }
    /// A cook's errors, a line each.
    [[nodiscard]] std::string errors() const {
        std::string lines;
        for (const rondo::Error& error : cook().errors) lines += error.message + '\n';
        return lines;
    }
    /// Cooks, which must succeed, and opens the pak.
    [[nodiscard]] rondo::Catalog cooked() const {
        EXPECT_EQ(errors(), "");
        return rondo::open_assets(pak).value();
    }

    TempDir folder;
    std::string pak = folder / "out/assets.pak";
};

}  // namespace test
