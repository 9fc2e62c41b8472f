#pragma once

#include <vector>

#include <rondo/render/chunk_cache.hpp>
#include <rondo/render/plan.hpp>
#include <rondo/render/sorter.hpp>

namespace rondo::render {

class Device;

/// Turns a drawing into a plan with as few draw calls as its order allows. Quads that came in order are not even read.
class Batcher {
public:
    /// Valid until the next call. Adds rows to `drawing`, and takes memory from `device`.
    const Plan& plan(detail::Drawing& drawing, Device& device);
    /// Forgets what the GPU holds, for a new device.
    void forget() {
        chunks_ = {};
        arranged_ = {};
    }

private:
    // batcher.cpp
    [[nodiscard]] std::span<const std::uint32_t> runs_of(std::uint32_t group) const;
    [[nodiscard]] std::uint32_t size_of(std::uint32_t group) const;
    [[nodiscard]] bool sorts(std::uint32_t group) const;
    void add_group(std::uint32_t group);
    void add_sorted(std::span<const std::uint32_t> runs, std::uint32_t count, bool by_y);
    void add_draw(std::uint32_t run, Source source, std::uint32_t first, std::uint32_t count);
    void close_pass(Pass pass, std::size_t from = 0);

    // effects.cpp
    void apply(const Material& effect, std::uint32_t group);
    void add_bloom(int picture, const Material& effect);
    void add_lights(const Material& effect, std::uint32_t group);
    void add_light(const detail::Light& light, Vec2 scale, PixelRect area);
    void add_copy(Material material, Rect from, Rect to);
    int close_target(Vec2i size, Color clear, std::size_t from);

    Sorter sorter_;
    ChunkCache chunks_;
    Plan plan_;
    QuadBuffer arranged_;
    std::vector<std::uint32_t> indices_;  // never shrunk
    std::uint32_t filled_ = 0;            // of those, and of the part of `arranged_` for the scenes
    bool by_index_ = false;               // whether the GPU follows the indices, so that no quad is copied
    bool sorts_ = false;                  // whether any scene of this frame needs it

    detail::Drawing* drawing_ = nullptr;
    Pass pass_;                          // the one that `pending_` is for
    std::vector<Draw> pending_;          // not yet in a pass
    std::vector<std::uint32_t> runs_;    // in order of their groups
    std::vector<std::uint32_t> starts_;  // in `runs_`, of each group
    std::vector<std::uint32_t> run_of_;  // for each quad
};

}  // namespace rondo::render
