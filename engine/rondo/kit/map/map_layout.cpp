#include <algorithm>

#include <rondo/kit/map/map_layout.hpp>

namespace rondo {
namespace {

Vec2i cell_holding(Vec2 cells) {
    const auto axis = [](float value) {
        constexpr float far = 1 << 24;
        return static_cast<int>(value > -far ? std::floor(std::min(value, far)) : -far);
    };
    return {axis(cells.x), axis(cells.y)};
}

// A staggered or hexagonal layout, with the axes swapped if need be so that it is rows that are shifted.
struct StaggeredRows {
    explicit StaggeredRows(const MapLayout& layout)
        : swapped(layout.stagger_x), size(turned(Vec2i{layout.cell_size.x & ~1, layout.cell_size.y & ~1})) {
        const int side = layout.orientation == MapOrientation::hexagonal ? layout.hex_side : 0;
        const int whole_tip = (static_cast<int>(size.y) - side) / 2;
        tip = static_cast<float>(whole_tip);
        row_step = static_cast<float>(whole_tip + side);
    }
    [[nodiscard]] Vec2 turned(Vec2 v) const { return swapped ? Vec2{v.y, v.x} : v; }

    bool swapped;
    Vec2 size;  // even, as Tiled makes it
    float tip = 0;
    float row_step = 0;
};

Vec2i staggered_cell(const MapLayout& layout, Vec2 point) {
    const StaggeredRows rows(layout);
    const Vec2 local = rows.turned(point - layout.origin);
    const Vec2i rough = cell_holding(rows.turned({local.x / rows.size.x, local.y / rows.row_step}));
    Vec2i best = rough;
    float least = 2;
    for (const Vec2i back : {Vec2i{0, 0}, {1, 0}, {0, 1}, {1, 1}}) {
        // How much the cell would have to grow to reach the point.
        const Vec2 away = rows.turned(point - layout.bounds(rough - back).center());
        const float across = std::abs(away.x) * 2 / rows.size.x;
        const float growth = std::max(across, (std::abs(away.y) + across * rows.tip) * 2 / rows.size.y);
        if (growth < least) {
            least = growth;
            best = rough - back;
        }
    }
    return best;
}

}  // namespace

Rect MapLayout::bounds(Vec2i cell) const {
    const Vec2 at = cell;
    Vec2 size = cell_size;
    Vec2 corner = at * size;
    if (orientation == MapOrientation::isometric) {
        corner = {std::floor((at.x - at.y) * size.x / 2), std::ceil((at.x + at.y) * size.y / 2)};
    } else if (orientation == MapOrientation::oblique) {
        corner += Vec2{at.y + 1, at.x} * skew;
    } else if (orientation != MapOrientation::orthogonal) {
        const StaggeredRows rows(*this);
        const Vec2 place = rows.turned(at) + Vec2{shifted(cell) ? 0.5f : 0, 0};
        corner = rows.turned(place * Vec2{rows.size.x, rows.row_step});
        size = rows.turned(rows.size);
    }
    return {origin.x + corner.x, origin.y + corner.y, size.x, size.y};
}

Vec2i MapLayout::cell_at(Vec2 point) const {
    const Vec2 size = cell_size;
    const Vec2 local = point - origin;
    const Vec2 cells = local / size;
    if (orientation == MapOrientation::orthogonal) return cell_holding(cells);
    if (orientation == MapOrientation::isometric)
        return cell_holding({cells.y + cells.x - 0.5f, cells.y - cells.x + 0.5f});
    if (orientation != MapOrientation::oblique) return staggered_cell(*this, point);
    const Vec2 across{size.x, Vec2(skew).y};
    const Vec2 down{Vec2(skew).x, size.y};
    return cell_holding(Vec2{cross(local, down), cross(across, local)} / cross(across, down));
}

std::array<Vec2, 6> MapLayout::outline(Vec2i cell) const {
    const Rect box = bounds(cell);
    if (orientation == MapOrientation::orthogonal || orientation == MapOrientation::oblique) {
        const Vec2 lean = orientation == MapOrientation::oblique ? Vec2(skew) : Vec2{};
        const Vec2 first = box.min() - Vec2{lean.x, 0};
        const Vec2 across{box.w, lean.y};
        const Vec2 down{lean.x, box.h};
        return {first, first + across, first + across, first + across + down, first + down, first + down};
    }
    const StaggeredRows rows(*this);
    const float tip = orientation == MapOrientation::hexagonal ? rows.tip / rows.size.y : 0.5f;
    std::array<Vec2, 6> corners{{{0.5f, 0}, {1, tip}, {1, 1 - tip}, {0.5f, 1}, {0, 1 - tip}, {0, tip}}};
    for (Vec2& corner : corners) corner = box.at(rows.turned(corner));
    if (rows.swapped) std::ranges::reverse(corners);
    return corners;
}

}  // namespace rondo
