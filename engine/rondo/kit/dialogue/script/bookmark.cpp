#include <algorithm>

#include <rondo/kit/dialogue/script/story.hpp>

namespace rondo::detail {
namespace {

std::vector<std::uint32_t> steps_where(const Story& story, const auto& fits) {
    std::vector<std::uint32_t> found;
    for (std::uint32_t i = 0; i < story.steps.size(); ++i) {
        if (story.steps[i].bookmark.twins > 0 && fits(story.steps[i].bookmark)) found.push_back(i);
    }
    return found;
}

std::optional<std::uint32_t> likeliest_twin(const Story& story, const Bookmark& old, std::vector<std::uint32_t> twins) {
    const auto likeness = [&](std::uint32_t step) {
        const Bookmark& now = story.steps[step].bookmark;
        return (now.before == old.before ? 2 : 0) + (now.after == old.after ? 2 : 0) +
               (now.branch == old.branch ? 1 : 0);
    };
    const std::size_t count = twins.size();
    // If some have been removed then this may be one of them, so both of its neighbours must vouch for it.
    int best = count < old.twins ? 4 : 0;
    for (const std::uint32_t step : twins) best = std::max(best, likeness(step));
    std::erase_if(twins, [&](std::uint32_t step) { return likeness(step) < best; });
    if (twins.size() == 1) return twins[0];
    for (const std::uint32_t step : twins) {
        if (count == old.twins && story.steps[step].bookmark.twin == old.twin) return step;
    }
    return {};
}

}  // namespace

std::optional<std::uint32_t> find_step(const Story& story, const StoryPosition& position) {
    const Bookmark& old = position.bookmark;
    if (position.step < story.steps.size() && story.steps[position.step].bookmark == old) return position.step;

    const auto tagged = steps_where(story, [&](const Bookmark& now) { return old.tag != 0 && now.tag == old.tag; });
    if (!tagged.empty()) return tagged[0];

    const bool renamed = steps_where(story, [&](const Bookmark& now) { return now.node == old.node; }).empty();
    const auto twins = steps_where(story, [&](const Bookmark& now) {
        const bool same_neighbours = now.before == old.before && now.after == old.after;
        return now.words == old.words && (renamed ? same_neighbours : now.node == old.node);
    });
    if (const auto twin = likeliest_twin(story, old, twins)) return twin;

    const auto reworded = steps_where(story, [&](const Bookmark& now) {
        return now.node == old.node && now.branch == old.branch && now.before == old.before && now.after == old.after &&
               (now.tag == 0 || old.tag == 0);
    });
    return reworded.size() == 1 ? std::optional(reworded[0]) : std::nullopt;
}

}  // namespace rondo::detail
