#include <algorithm>
#include <map>
#include <set>

#include <rondo/kit/dialogue/script/story.hpp>

namespace rondo::detail {
namespace {

bool has_line_tag(const Bookmark& mark) {
    return std::ranges::any_of(mark.parts, [](const Bookmark::Part& part) { return part.tag != 0; });
}

// Looks for an old bookmark in a story that has been edited.
class BookmarkSearch {
public:
    BookmarkSearch(const Story& story, const Bookmark& old) : story_(story), old_(old), tagged_(has_line_tag(old)) {
        for (const StoryBlock& block : story.blocks) {
            if (block.node == old.node && block.branch == old.branch) old_blocks_.push_back(block);
        }
    }

    [[nodiscard]] std::optional<std::uint32_t> by_parts() const {
        std::set<std::uint64_t> tags;
        std::map<std::uint64_t, std::uint64_t> tag_of_words;
        for (const auto& [tag, words] : old_.parts) {
            if (tag != 0) tags.insert(tag);
            if (words != 0) tag_of_words[words] = tag;
        }
        std::optional<std::uint32_t> best;
        std::pair<std::ptrdiff_t, int> highest;
        for (const std::uint32_t step : steps_where([](const Bookmark& now) { return !now.parts.empty(); })) {
            const bool words_count = mark(step).node == old_.node && !in_other_branch(step);
            const auto shared = std::ranges::count_if(mark(step).parts, [&](const Bookmark::Part& part) {
                const auto same = tag_of_words.find(part.words);
                return tags.contains(part.tag) ||
                       (words_count && same != tag_of_words.end() && (part.tag == 0 || same->second == 0));
            });
            const decltype(highest) rank{shared, likeness(step)};
            if (shared == 0 || rank <= highest) continue;
            best = step;
            highest = rank;
        }
        return best;
    }

    [[nodiscard]] std::optional<std::uint32_t> by_words() const {
        const bool renamed = steps_where([&](const Bookmark& now) { return now.node == old_.node; }).empty();
        std::vector<std::uint32_t> twins = steps_where([&](const Bookmark& now) {
            return now.words == old_.words && (renamed ? same_neighbours(now) : now.node == old_.node);
        });
        const std::size_t count = twins.size();
        std::erase_if(twins, [&](std::uint32_t step) { return has_other_tag(mark(step)) || in_other_branch(step); });
        // If some have been removed then this may be one of them, so both of its neighbours must vouch for it. If its
        // tag has been removed, one must.
        int best = count < old_.twins ? 4 : tagged_ ? 2 : 0;
        for (const std::uint32_t step : twins) best = std::max(best, likeness(step));
        std::erase_if(twins, [&](std::uint32_t step) { return likeness(step) < best; });
        if (twins.size() == 1) return twins[0];
        for (const std::uint32_t step : twins) {
            if (count == old_.twins && mark(step).twin == old_.twin) return step;
        }
        return {};
    }

    [[nodiscard]] std::optional<std::uint32_t> by_neighbours() const {
        const std::vector<std::uint32_t> found = steps_where([&](const Bookmark& now) {
            return now.node == old_.node && now.branch == old_.branch && same_neighbours(now) && !has_other_tag(now);
        });
        return found.size() == 1 ? std::optional(found[0]) : std::nullopt;
    }

private:
    [[nodiscard]] const Bookmark& mark(std::uint32_t step) const { return story_.steps[step].bookmark; }

    template <class Test>
    [[nodiscard]] std::vector<std::uint32_t> steps_where(const Test& fits) const {
        std::vector<std::uint32_t> found;
        for (std::uint32_t step = 0; step < story_.steps.size(); ++step) {
            if (mark(step).twins > 0 && fits(mark(step))) found.push_back(step);
        }
        return found;
    }

    [[nodiscard]] int likeness(std::uint32_t step) const {
        const Bookmark& now = mark(step);
        return (now.before == old_.before ? 2 : 0) + (now.after == old_.after ? 2 : 0) +
               (now.branch == old_.branch ? 1 : 0);
    }
    [[nodiscard]] bool same_neighbours(const Bookmark& now) const {
        return now.before == old_.before && now.after == old_.after;
    }
    // For use once no step has been found to share a tag.
    [[nodiscard]] bool has_other_tag(const Bookmark& now) const { return tagged_ && has_line_tag(now); }

    // Whether the option or the clause that the player had entered is still there, and this step lies outside it.
    [[nodiscard]] bool in_other_branch(std::uint32_t step) const {
        const auto holds = [&](const StoryBlock& block) { return step >= block.first && step < block.end; };
        return old_blocks_.size() >= old_.branch_twins && std::ranges::none_of(old_blocks_, holds);
    }

    const Story& story_;
    const Bookmark& old_;
    bool tagged_;
    std::vector<StoryBlock> old_blocks_;
};

}  // namespace

std::optional<std::uint32_t> find_step(const Story& story, const StoryPosition& position) {
    if (position.step < story.steps.size() && story.steps[position.step].bookmark == position.bookmark)
        return position.step;
    const BookmarkSearch search(story, position.bookmark);
    return search.by_parts().or_else([&] { return search.by_words(); }).or_else([&] { return search.by_neighbours(); });
}

}  // namespace rondo::detail
