#pragma once

#include <utility>

#include <rondo/draw/painter.hpp>

namespace rondo::detail {

/// Calls `paint(painter)` with one whose units are the window's pixels, and that reaches over any bars.
void paint_in_pixels(DrawList& list, const Art& art, const auto& paint) {
    // A painter keeps to the view that it starts with.
    const ViewFit games = std::exchange(drawing_of(list).fit, {Rect::between({}, Vec2(list.pixels()))});
    Painter painter(list, art);
    paint(painter);
    drawing_of(list).fit = games;
}

}  // namespace rondo::detail
