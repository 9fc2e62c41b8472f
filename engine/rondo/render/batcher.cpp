#include <algorithm>
#include <numeric>
#include <utility>

#include <rondo/render/batcher.hpp>
#include <rondo/render/device.hpp>

namespace rondo::render {
namespace {

// Sorting this many quads costs about as much as the draw call that it saves.
constexpr std::uint32_t most_sorted_along = 1024;

void gather(const Quad* from, std::span<const std::uint32_t> order, Quad* to) {
    for (std::size_t i = 0; i < order.size(); ++i) {
        detail::prefetch(from + order[std::min(i + 24, order.size() - 1)]);
        detail::prefetch(to + i, 2048);
        to[i] = from[order[i]];
    }
}

}  // namespace

const Plan& Batcher::plan(detail::Drawing& drawing, Device& device) {
    drawing_ = &drawing;
    plan_.targets.clear();
    plan_.passes.clear();
    plan_.draws.clear();
    chunks_.place(drawing, plan_);

    // A counting sort of the runs by group. Each start is one place ahead until it has been used as a cursor.
    starts_.assign(drawing.groups.size() + 2, 0);
    runs_.resize(drawing.runs.size());
    sorts_ = false;
    auto room = static_cast<std::uint32_t>(drawing.lights.size());
    for (std::uint32_t i = 0; i < drawing.runs.size(); ++i) {
        const detail::Run& run = drawing.runs[i];
        ++starts_[run.group + 2];
        sorts_ = sorts_ || drawing.group(run.group).unsorted();
        if (run.material.effect != detail::Effect::none) room += 32;
    }
    std::partial_sum(starts_.begin(), starts_.end(), starts_.begin());
    for (std::uint32_t i = 0; i < drawing.runs.size(); ++i) runs_[starts_[drawing.runs[i].group + 1]++] = i;
    arranged_.clear();
    // The scenes' quads lie end to end, ahead of the effects' own, so that one scene can go on in the call of the last.
    std::uint32_t sorted = 0;
    for (std::uint32_t group = 0; group < drawing.groups.size(); ++group) sorted += sorts(group) ? size_of(group) : 0;
    if (indices_.size() < sorted) indices_.resize(std::bit_ceil(sorted));
    by_index_ = drawing.quads.size() <= device.max_indexed();
    const std::uint32_t copied = by_index_ ? 0 : sorted;
    if (room + copied > 0) device.lend(arranged_, room + copied);
    static_cast<void>(arranged_.add(copied));
    filled_ = 0;

    for (const detail::Offscreen& offscreen : drawing.offscreens) plan_.targets.push_back(offscreen.size);
    for (int target = 0; const auto& [group, size, clear, minified] : drawing.offscreens) {
        pass_ = {.target = target++, .size = size, .view = {0, 0, size.x, size.y}, .clear = clear, .mipmaps = minified};
        add_group(group);
        close_pass(pass_);
    }
    pass_ = {.size = drawing.pixels, .view = drawing.view_pixels(), .clear = drawing.background};
    for (std::uint32_t group = 0; group < drawing.groups.size(); ++group) {
        if (!drawing.group(group).offscreen) add_group(group);
    }
    close_pass(pass_);

    plan_.recorded = drawing.quads.all();
    plan_.arranged = arranged_.all();
    plan_.indices = std::span(indices_).first(sorted - copied);
    plan_.rows = drawing.rows;
    return plan_;
}

std::span<const std::uint32_t> Batcher::runs_of(std::uint32_t group) const {
    return std::span(runs_).subspan(starts_[group], starts_[group + 1] - starts_[group]);
}

std::uint32_t Batcher::size_of(std::uint32_t group) const {
    std::uint32_t total = 0;
    for (const std::uint32_t run : runs_of(group)) total += drawing_->end_of(run) - drawing_->runs[run].first;
    return total;
}

// A small scene that is in order, such as a menu, is sorted along with those that are not, to share their draw call.
bool Batcher::sorts(std::uint32_t group) const {
    return drawing_->group(group).unsorted() || (sorts_ && size_of(group) <= most_sorted_along);
}

void Batcher::add_group(std::uint32_t group) {
    if (sorts(group)) return add_sorted(runs_of(group), size_of(group), drawing_->group(group).by_y());
    for (const std::uint32_t run : runs_of(group)) {
        const std::uint32_t first = drawing_->runs[run].first;
        add_draw(run, Source::recorded, first, drawing_->end_of(run) - first);
    }
}

void Batcher::add_sorted(std::span<const std::uint32_t> runs, std::uint32_t count, bool by_y) {
    if (count == 0) return;
    const std::uint32_t first = std::exchange(filled_, filled_ + count);
    const std::span<std::uint32_t> order = std::span(indices_).subspan(first, count);
    sorter_.sort(*drawing_, runs, by_y, order);
    const Source source = by_index_ ? Source::indices : Source::arranged;
    // An effect may have moved the buffer.
    if (!by_index_) gather(drawing_->quads.all().data(), order, const_cast<Quad*>(arranged_.all().data()) + first);
    if (runs.size() == 1) {
        add_draw(runs[0], source, first, count);
        return;
    }

    run_of_.resize(drawing_->quads.size());
    for (const std::uint32_t run : runs) {
        std::fill(run_of_.begin() + drawing_->runs[run].first, run_of_.begin() + drawing_->end_of(run), run);
    }
    for (std::uint32_t start = 0, end = 0; start < count; start = end) {
        const std::uint32_t run = run_of_[order[start]];
        while (end < count && run_of_[order[end]] == run) ++end;
        add_draw(run, source, first + start, end - start);
    }
}

void Batcher::add_draw(std::uint32_t run, Source source, std::uint32_t first, std::uint32_t count) {
    const Material& material = drawing_->runs[run].material;
    if (count == 0 || material.scissor.empty()) return;
    if (material.effect != detail::Effect::none) {
        for (std::uint32_t i = 0; i < count; ++i) apply(material, drawing_->runs[run].group);
        return;
    }
    if (!pending_.empty()) {
        Draw& last = pending_.back();
        if (last.source == source && last.first + last.count == first && last.material == material) {
            last.count += count;
            return;
        }
    }
    pending_.push_back({material, source, first, count});
}

void Batcher::close_pass(Pass pass, std::size_t from) {
    pass.first_draw = static_cast<std::uint32_t>(plan_.draws.size());
    pass.draw_count = static_cast<std::uint32_t>(pending_.size() - from);
    plan_.draws.insert(plan_.draws.end(), pending_.end() - pass.draw_count, pending_.end());
    pending_.resize(from);
    plan_.passes.push_back(pass);
}

}  // namespace rondo::render
