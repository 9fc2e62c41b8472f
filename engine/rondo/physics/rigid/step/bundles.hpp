#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstring>
#include <span>
#include <utility>
#include <vector>

#include <rondo/physics/parallel/workers.hpp>
#include <rondo/physics/rigid/step/kernel_data.hpp>

namespace rondo::detail {

/// A constraint and its two bodies, by their numbers in a batch.
struct BatchLink {
    std::uint32_t item;
    std::uint32_t a;
    std::uint32_t b;
};

/// With so many bundles of one kind, a batch is shared among threads.
inline constexpr std::uint32_t bundles_to_share = 512;

/// Constraints of one kind, by graph colouring: no two of a colour share a body, so those can be solved in any order,
/// side by side in a vector or on several threads, with the same result.
template <class Bundle>
class Bundles {
public:
    std::vector<BatchLink> links;

    /// Bodies from `movable` on cannot be moved. Their constraints come last, and so have the last word.
    void colour(std::uint32_t movable, std::uint32_t bodies) {
        // In a calm world they are those of the last step.
        if (std::exchange(movable_, movable) == movable && links.size() == coloured_.size() &&
            (links.empty() || std::memcmp(links.data(), coloured_.data(), links.size() * sizeof links[0]) == 0))
            return;
        coloured_ = links;
        used_ = 0;
        if (links.empty()) return;
        taken_.assign(bodies, 0);
        colours_.resize(links.size());
        std::array<std::uint32_t, most_colours + 1> counts{};
        for (std::size_t i = 0; i < links.size(); ++i) {
            const auto [item, a, b] = links[i];
            const std::uint32_t taken = taken_[a] | taken_[b];
            const bool last = std::max(a, b) >= movable && taken != ~0U;
            const int colour = last ? most_colours - 1 - std::countl_one(taken) : std::countr_one(taken);
            const auto bit = static_cast<std::uint32_t>(std::uint64_t{1} << colour);
            taken_[a] |= bit;
            taken_[b] |= bit;
            colours_[i] = static_cast<std::uint8_t>(colour);
            ++counts[colour];
        }

        // Those that found no colour each have a bundle to themselves.
        std::array<std::uint32_t, most_colours + 1> next{};
        for (int colour = 0; colour <= most_colours; ++colour) {
            starts_[colour] = used_;
            next[colour] = used_ * bundle_size;
            used_ += colour == most_colours ? counts[colour] : (counts[colour] + bundle_size - 1) / bundle_size;
        }
        if (bundles_.size() < used_) bundles_.resize(used_);
        for (std::size_t i = 0; i < links.size(); ++i) {
            const std::uint32_t place = next[colours_[i]];
            next[colours_[i]] += colours_[i] == most_colours ? bundle_size : 1;
            BundleHead& head = bundles_[place / bundle_size].head;
            const std::uint32_t lane = place % bundle_size;
            head.item[lane] = links[i].item;
            head.a[lane] = links[i].a;
            head.b[lane] = links[i].b;
            head.count = lane + 1;
        }
        for (Bundle& bundle : all()) {
            BundleHead& head = bundle.head;
            for (std::uint32_t lane = head.count; lane < bundle_size; ++lane) {
                head.item[lane] = head.item[lane - 1];
                head.a[lane] = head.a[lane - 1];
                head.b[lane] = head.b[lane - 1];
            }
        }
    }

    /// Runs a kernel over them all. If they are many, other threads take part of each colour.
    void run(BundleKernels<Bundle>::Pass pass, const SolverView& view) {
        constexpr std::uint32_t share = 32;
        Bundle* const first = bundles_.data();
        if (used_ == 0) return;
        if (used_ < bundles_to_share) return pass(view, first, first + used_);
        for (int colour = 0; colour < most_colours; ++colour) {
            Bundle* const own = first + starts_[colour];
            parallel_for(starts_[colour + 1] - starts_[colour], share,
                         [&](std::uint32_t begin, std::uint32_t end) { pass(view, own + begin, own + end); });
        }
        pass(view, first + starts_[most_colours], first + used_);
    }

    [[nodiscard]] std::span<Bundle> all() { return std::span(bundles_).first(used_); }

private:
    static constexpr int most_colours = 32;

    std::vector<Bundle> bundles_;
    std::vector<BatchLink> coloured_;  // the links that they were made from
    std::uint32_t movable_ = 0;
    std::uint32_t used_ = 0;
    std::array<std::uint32_t, most_colours + 1> starts_{};
    std::vector<std::uint32_t> taken_;  // by body, a bit for each colour
    std::vector<std::uint8_t> colours_;
};

}  // namespace rondo::detail
