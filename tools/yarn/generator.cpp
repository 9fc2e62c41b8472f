#include "yarn/generator.hpp"

#include <algorithm>
#include <set>

#include "yarn/view_names.hpp"

// Saves hold the hashes that are made here, and the numbers of the kinds of step that go into them.
namespace rondo::yarn {
namespace {

using detail::StoryStep;
using StepId = std::uint32_t;

std::uint64_t hash_of_words(const Statement& statement) {
    return hash_with(static_cast<std::uint64_t>(statement.op), statement.branches[0].words);
}

std::vector<detail::Bookmark::Part> parts_of(const Statement& statement) {
    const auto kind = static_cast<std::uint64_t>(statement.op);
    const bool is_set = statement.op == StoryStep::Op::options;
    std::vector<detail::Bookmark::Part> parts;
    for (const Branch& each : statement.branches) {
        if (!is_set && !each.text.tagged) continue;
        parts.push_back(
            {each.text.tagged ? hash_with(kind, each.text.key) : 0, is_set ? hash_with(kind, each.words) : 0});
    }
    return parts;
}

// Tells the bookmarks under one title which of their words, branches and options are not theirs alone.
void count_twins(std::span<StoryStep> steps, std::span<const detail::StoryBlock> blocks) {
    std::map<std::uint64_t, std::uint32_t> twins;
    std::map<std::uint64_t, std::uint32_t> branch_twins;
    std::map<std::uint64_t, std::set<const StoryStep*>> sets_with;
    for (const detail::StoryBlock& block : blocks) ++branch_twins[block.branch];
    for (StoryStep& step : steps) {
        if (step.bookmark.words != 0) step.bookmark.twin = twins[step.bookmark.words]++;
        for (const detail::Bookmark::Part& part : step.bookmark.parts) sets_with[part.words].insert(&step);
    }
    for (StoryStep& step : steps) {
        step.bookmark.twins = twins[step.bookmark.words];
        step.bookmark.branch_twins = branch_twins[step.bookmark.branch];
        for (detail::Bookmark::Part& part : step.bookmark.parts) {
            if (sets_with[part.words].size() > 1) part.words = 0;
        }
    }
}

class Generator {
public:
    Generator(Project& project, detail::Story& story) : project_(project), story_(story) {}

    void generate() {
        std::map<std::string_view, std::vector<Node*>> titles;
        for (Node& node : project_.nodes) titles[node.title].push_back(&node);
        for (const auto& [title, nodes] : titles) {
            name_views(nodes);
            add_title(nodes);
        }
        sort_nodes();
    }

private:
    void add_title(std::span<Node* const> nodes) {
        const Node& first = *nodes[0];
        const auto start = static_cast<StepId>(story_.steps.size());
        title_ = hash_name(first.title);
        const std::size_t first_block = story_.blocks.size();
        if (first.in_group) {
            const bool tracked = std::ranges::all_of(nodes, &Node::tracked);
            story_.nodes.push_back({first.title, first.title, start, true, tracked});
            add(StoryStep::Op::group, first.content.site);
            add(StoryStep::Op::leave, first.content.site);
        }
        std::map<std::string_view, Site> subtitles;
        for (const Node* node : nodes) {
            const Site site = node->content.site;
            const auto [other, is_new] = subtitles.try_emplace(node->subtitle, site);
            if (node != &first && !(node->in_group && first.in_group)) {
                project_.refuse(site, format_text(R"(has the title {}, as {} has; rename one, or give each a "when:")",
                                                  node->title, project_.place_of(first.content.site, site)));
            } else if (!is_new && !node->subtitle.empty()) {
                project_.refuse(site, format_text("has the subtitle {}, as {} has; rename one", node->subtitle,
                                                  project_.place_of(other->second, site)));
            } else {
                add_node(*node, start);
            }
        }
        count_twins(std::span(story_.steps).subspan(start), std::span(story_.blocks).subspan(first_block));
    }

    void add_node(const Node& node, StepId group) {
        const std::string member = node.subtitle.empty() ? "" : node.title + '.' + node.subtitle;
        story_.nodes.push_back(
            {node.in_group ? member : node.title, node.title, here(), false, node.tracked, node.headers});
        if (node.in_group) story_.steps[group].choices.push_back({node.content.guard, here()});
        add_block(node.content.body, hash_name(node.content.words));
        add(StoryStep::Op::leave, node.content.site);
    }

    void add_block(const std::vector<Statement>& block, std::uint64_t branch) {
        const StepId first = here();
        for (std::size_t i = 0; i < block.size(); ++i) {
            const Statement& statement = block[i];
            const StepId step = add_statement(statement, branch);
            if (statement.op > StoryStep::Op::options && statement.op != StoryStep::Op::detour) continue;
            const auto kind = static_cast<std::uint64_t>(statement.op);
            detail::Bookmark& mark = story_.steps[step].bookmark;
            mark = {.parts = parts_of(statement),
                    .node = title_,
                    .words = hash_of_words(statement),
                    .branch = branch,
                    .before = (i > 0 ? hash_of_words(block[i - 1]) : branch) + kind,
                    .after = i + 1 < block.size() ? hash_of_words(block[i + 1]) : branch,
                    .source = title_};
            for (const Branch& each : statement.branches) mark.source = hash_with(mark.source, each.source);
        }
        story_.blocks.push_back({title_, branch, first, here()});
    }

    StepId add_statement(const Statement& statement, std::uint64_t outer) {
        using enum StoryStep::Op;
        const Branch& head = statement.branches[0];
        if (statement.op == line || statement.op == command) {
            if (head.guard.complexity > 0) {
                StoryStep& test = story_.steps[add(branch, head.site)];
                test.choices.push_back({head.guard, test.next++});
            }
            const StepId step = add(statement.op, head.site);
            story_.steps[step].choices.push_back(choice_of(head.text));
            return step;
        }
        const StepId step = add(statement.op, head.site);
        story_.steps[step].expression = statement.expression;
        if (statement.op == set) story_.steps[step].variable = project_.expressions[statement.variable].variable;
        if (statement.op < go_on) add_branches(statement, step, outer);
        return step;
    }

    void add_branches(const Statement& statement, StepId step, std::uint64_t outer) {
        const bool is_group = statement.op == StoryStep::Op::group;
        std::vector<StepId> ends{step};
        for (const Branch& each : statement.branches) {
            detail::StoryChoice choice =
                statement.op == StoryStep::Op::options ? choice_of(each.text) : detail::StoryChoice{};
            choice.guard = each.guard;
            choice.target = here();
            story_.steps[step].choices.push_back(std::move(choice));
            const std::uint64_t branch = hash_with(outer, each.words);
            if (is_group)
                add_block({{StoryStep::Op::line, {{each.site, each.source, each.words, {}, each.text}}}},
                          hash_with(branch, "=>"));
            add_block(each.body, branch);
            if (statement.op == StoryStep::Op::branch) outer = branch;  // an <<else>> is known by what it follows
            ends.push_back(add(StoryStep::Op::go_on, each.site));
        }
        for (const StepId end : ends) story_.steps[end].next = here();
    }

    static detail::StoryChoice choice_of(const Text& text) {
        return {.key = text.key, .values = text.values, .pieces = text.pieces, .tags = text.tags};
    }

    StepId add(StoryStep::Op op, Site site) {
        const StepId step = here();
        const bool ends = op == StoryStep::Op::leave;
        story_.steps.push_back({op, site, static_cast<std::uint32_t>(story_.nodes.size() - 1), ends ? step : step + 1});
        return step;
    }
    [[nodiscard]] StepId here() const { return static_cast<StepId>(story_.steps.size()); }

    void sort_nodes() {
        std::multimap<std::string, std::uint32_t> order;
        for (std::uint32_t i = 0; i < story_.nodes.size(); ++i) order.emplace(story_.nodes[i].name, i);
        std::vector<detail::StoryNode> sorted;
        std::vector<std::uint32_t> moved_to(order.size());
        for (const auto& [name, index] : order) {
            moved_to[index] = static_cast<std::uint32_t>(sorted.size());
            sorted.push_back(std::move(story_.nodes[index]));
        }
        story_.nodes = std::move(sorted);
        for (StoryStep& step : story_.steps) step.node = moved_to[step.node];
    }

    Project& project_;
    detail::Story& story_;
    std::uint64_t title_ = 0;
};

}  // namespace

void generate_steps(Project& project, detail::Story& story) { Generator(project, story).generate(); }

}  // namespace rondo::yarn
