#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include <rondo/physics/rigid/step/piece_tree.hpp>

namespace rondo::detail {
namespace {

constexpr int curve_bits = 18;

// How far along the Hilbert curve a cell lies.
std::uint64_t along_curve(std::uint32_t x, std::uint32_t y) {
    std::uint64_t place = 0;
    for (int bit = curve_bits - 1; bit >= 0; --bit) {
        const std::uint32_t right = x >> bit & 1;
        const std::uint32_t low = y >> bit & 1;
        place = place << 2 | ((3 * right) ^ low);
        const std::uint32_t mirror = 0 - (right & (low ^ 1));
        const std::uint32_t exchange = (x ^ y) & (low - 1);
        x ^= mirror ^ exchange;
        y ^= mirror ^ exchange;
    }
    return place;
}

}  // namespace

void sort_keys(std::vector<std::uint64_t>& keys, std::vector<std::uint64_t>& spare) {
    if (keys.size() < 64) return std::sort(keys.begin(), keys.end());
    std::uint64_t varying = 0;
    for (const std::uint64_t key : keys) varying |= key ^ keys[0];
    spare.resize(keys.size());
    while (varying != 0) {
        const int shift = std::countr_zero(varying);
        std::array<std::uint32_t, 256> starts{};
        for (const std::uint64_t key : keys) ++starts[key >> shift & 255];
        std::uint32_t sum = 0;
        for (std::uint32_t& start : starts) sum += std::exchange(start, sum);
        for (const std::uint64_t key : keys) spare[starts[key >> shift & 255]++] = key;
        keys.swap(spare);
        varying &= ~(std::uint64_t{255} << shift);
    }
}

void PieceTree::set_lane(std::uint32_t node, std::uint32_t lane, const Box& box, std::uint32_t tags) {
    TreeNode& own = nodes_[node];
    own.low_x[lane] = box.low.x;
    own.low_y[lane] = box.low.y;
    own.high_x[lane] = box.high.x;
    own.high_y[lane] = box.high.y;
    own.tags[lane] = tags;
    dirty_[node] = 1;
}

void PieceTree::set_leaf(std::uint32_t place, const BodySet& bodies, std::uint32_t piece) {
    const PieceTag& tag = bodies.tags[piece];
    const std::uint32_t tags = tag.layer == 0 ? 0 : tag.layer | (tag.traits & PieceTag::lasting) << 16;
    set_lane(first_leaf_ + place / bundle_size, place % bundle_size, bodies.roomy[piece], tags);
}

void PieceTree::refit() {
    for (auto node = static_cast<std::uint32_t>(nodes_.size()); node-- > 1;) {
        if (!std::exchange(dirty_[node], 0)) continue;
        const TreeNode& own = nodes_[node];
        Box all = no_box;
        std::uint32_t tags = 0;
        for (std::uint32_t lane = 0; lane < bundle_size; ++lane) {
            all = {{lesser(all.low.x, own.low_x[lane]), lesser(all.low.y, own.low_y[lane])},
                   {greater(all.high.x, own.high_x[lane]), greater(all.high.y, own.high_y[lane])}};
            tags |= own.tags[lane];
        }
        set_lane((node - 1) / bundle_size, (node - 1) % bundle_size, all, tags);
    }
}

// What cannot be pushed lies apart from what can, and large pieces apart from small, whose nodes they would swell.
void PieceTree::pack(const BodySet& bodies) {
    const auto middle = [&](std::uint32_t piece) { return (bodies.roomy[piece].low + bodies.roomy[piece].high) / 2; };
    const auto size = [&](std::uint32_t piece) { return distance(bodies.roomy[piece].low, bodies.roomy[piece].high); };
    keys_.clear();
    Box all = no_box;
    double sizes = 0;
    for (std::uint32_t piece = 0; piece < bodies.tags.size(); ++piece) {
        if (bodies.tags[piece].layer == 0) continue;
        keys_.push_back(piece);
        const Vec2 point = middle(piece);
        all = {{lesser(all.low.x, point.x), lesser(all.low.y, point.y)},
               {greater(all.high.x, point.x), greater(all.high.y, point.y)}};
        sizes += size(piece);
    }
    const float scale = ((1 << curve_bits) - 2) / greater(greater(all.high.x - all.low.x, all.high.y - all.low.y), 1);
    const double large = 4 * sizes / static_cast<double>(keys_.size() + 1);
    for (std::uint64_t& key : keys_) {
        const auto piece = static_cast<std::uint32_t>(key);
        const Vec2 cell = (middle(piece) - all.low) * scale;
        const std::uint64_t kind = (bodies.tags[piece].is(PieceTag::inert) ? 2 : 0) + (size(piece) > large ? 1 : 0);
        key |= (kind << 2 * curve_bits |
                along_curve(static_cast<std::uint32_t>(cell.x), static_cast<std::uint32_t>(cell.y)))
               << 24;
    }
    sort_keys(keys_, spare_);

    const std::size_t leaves = (keys_.size() + keys_.size() / 8) / bundle_size + 2;
    first_leaf_ = 0;
    for (std::uint32_t row = 1; row < leaves; row *= bundle_size) first_leaf_ += row;
    nodes_.resize(first_leaf_ + leaves);
    dirty_.resize(nodes_.size());
    for (std::uint32_t node = 0; node < nodes_.size(); ++node) {
        for (std::uint32_t lane = 0; lane < bundle_size; ++lane) set_lane(node, lane, no_box, 0);
    }
    places_.assign(bodies.tags.size(), no_slot);
    pieces_.clear();
    for (const std::uint64_t key : keys_) {
        const auto piece = static_cast<std::uint32_t>(key & 0xffffff);
        places_[piece] = static_cast<std::uint32_t>(pieces_.size());
        pieces_.push_back(piece);
        set_leaf(places_[piece], bodies, piece);
    }
    wear_ = 0;
}

void PieceTree::update(const BodySet& bodies, std::span<const std::uint32_t> changed) {
    places_.resize(bodies.tags.size(), no_slot);
    bool full = nodes_.empty();
    for (const std::uint32_t piece : changed) {
        if (places_[piece] == no_slot && bodies.tags[piece].layer != 0) {
            full = full || pieces_.size() == (nodes_.size() - first_leaf_) * bundle_size;
            if (full) break;
            places_[piece] = static_cast<std::uint32_t>(pieces_.size());
            pieces_.push_back(piece);
        }
        if (places_[piece] != no_slot) set_leaf(places_[piece], bodies, piece);
    }
    wear_ += changed.size();
    if (full || wear_ > 3 * pieces_.size() + 64) pack(bodies);
    refit();
}

}  // namespace rondo::detail
