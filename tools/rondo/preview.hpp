#pragma once

#include <functional>
#include <string>

#include <rondo/draw/canvas.hpp>

#include "rondo/asset_file.hpp"

namespace rondo::tool {

/// How to show an asset.
struct Preview {
    Vec2i size{};                         ///< Of the canvas, which has a pixel for each unit.
    std::function<void(Canvas&)> draw{};  ///< Starts with nearest sampling.
};

/// A picture, or a frame of a sheet.
[[nodiscard]] Preview preview_picture(const Catalog& assets, const std::string& name, const PreviewChoice& choice);
/// The first few hundred characters of a font.
[[nodiscard]] Preview preview_font(const Catalog& assets, const std::string& name);
/// The tiles and pictures of a map, or of a level. The error leaves the file's name to the caller.
[[nodiscard]] Expected<Preview> preview_map(const cook::Products& products, const Catalog& assets,
                                            const PreviewChoice& choice);

}  // namespace rondo::tool
