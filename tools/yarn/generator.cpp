#include "yarn/generator.hpp"

#include <algorithm>

// Saves hold the hashes that are made here, and the numbers of the kinds of step that go into them.
namespace rondo::yarn {
namespace {

using detail::StoryStep;
using StepId = std::uint32_t;

std::uint64_t hash_with(std::uint64_t before, std::string_view text) {
    return hash_name(format_text("{:x} {}", before, text));
}

std::uint64_t hash_of_words(const Statement& statement) {
    return hash_with(static_cast<std::uint64_t>(statement.op), statement.branches[0].words);
}

// What a `once` block or a member of a node group is known by.
const Branch* first_line_in(const Branch& branch) {
    if (!branch.text.key.empty()) return &branch;
    for (const Statement& statement : branch.body) {
        if (const Branch* line = first_line_in(statement.branches[0])) return line;
    }
    return nullptr;
}

class Generator {
public:
    Generator(Project& project, detail::Story& story) : project_(project), story_(story) {}

    void generate() {
        std::map<std::string_view, std::vector<const Node*>> titles;
        for (const Node& node : project_.nodes) titles[node.title].push_back(&node);
        for (const auto& [title, nodes] : titles) add_title(nodes);
        sort_nodes();
    }

private:
    void add_title(const std::vector<const Node*>& nodes) {
        const Node& first = *nodes[0];
        const auto start = static_cast<StepId>(story_.steps.size());
        title_ = hash_name(first.title);
        namesakes_.clear();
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

        std::map<std::uint64_t, std::uint32_t> twins;
        const auto steps = std::span(story_.steps).subspan(start);
        for (StoryStep& step : steps) step.bookmark.twin = step.bookmark.words != 0 ? twins[step.bookmark.words]++ : 0;
        for (StoryStep& step : steps) step.bookmark.twins = twins[step.bookmark.words];
    }

    void add_node(const Node& node, StepId group) {
        const std::string member = node.subtitle.empty() ? "" : node.title + '.' + node.subtitle;
        story_.nodes.push_back(
            {node.in_group ? member : node.title, node.title, here(), false, node.tracked, node.headers});
        if (node.in_group) {
            detail::StoryGuard guard = counted(node.content, "node");
            if (!member.empty()) guard.by_tag = hash_name(member);
            story_.steps[group].choices.push_back({std::move(guard), here()});
        }
        add_block(node.content.body, hash_name(node.content.words));
        add(StoryStep::Op::leave, node.content.site);
    }

    void add_block(const std::vector<Statement>& block, std::uint64_t branch) {
        for (std::size_t i = 0; i < block.size(); ++i) {
            const Statement& statement = block[i];
            const StepId step = add_statement(statement, branch);
            if (statement.op > StoryStep::Op::options && statement.op != StoryStep::Op::detour) continue;
            const auto kind = static_cast<std::uint64_t>(statement.op);
            const Text& text = statement.branches[0].text;
            detail::Bookmark& mark = story_.steps[step].bookmark;
            mark = {.tag = text.tagged ? hash_with(kind, text.key) : 0,
                    .node = title_,
                    .words = hash_of_words(statement),
                    .branch = branch,
                    .before = (i > 0 ? hash_of_words(block[i - 1]) : branch) + kind,
                    .after = i + 1 < block.size() ? hash_of_words(block[i + 1]) : branch,
                    .source = title_};
            for (const Branch& each : statement.branches) mark.source = hash_with(mark.source, each.source);
        }
    }

    StepId add_statement(const Statement& statement, std::uint64_t outer) {
        using enum StoryStep::Op;
        const Branch& head = statement.branches[0];
        if (statement.op == line || statement.op == command) {
            if (head.guard.complexity > 0) {
                StoryStep& test = story_.steps[add(branch, head.site)];
                test.choices.push_back({head.guard.once ? counted(head, "line") : head.guard, test.next++});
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
            choice.guard =
                each.guard.once || is_group ? counted(each, each.text.key.empty() ? "once" : "line") : each.guard;
            choice.target = here();
            story_.steps[step].choices.push_back(std::move(choice));
            const std::uint64_t branch = hash_with(outer, each.words);
            if (is_group)
                add_block({{StoryStep::Op::line, {{each.site, each.source, each.words, {}, each.text}}}},
                          hash_with(branch, "=>"));
            add_block(each.body, branch);
            ends.push_back(add(StoryStep::Op::go_on, each.site));
        }
        for (const StepId end : ends) story_.steps[end].next = here();
    }

    static detail::StoryChoice choice_of(const Text& text) {
        return {.key = text.key, .values = text.values, .pieces = text.pieces, .tags = text.tags};
    }

    // Its guard, with the names under which its views are counted. `kind` keeps a block's apart from those
    // of the line that it begins with.
    detail::StoryGuard counted(const Branch& branch, std::string_view kind) {
        const Branch* line = first_line_in(branch);
        const std::string_view words = line != nullptr       ? line->words
                                       : branch.body.empty() ? branch.words
                                                             : branch.body[0].branches[0].words;
        const auto distinct = [&](std::uint64_t name) { return name + namesakes_[name]++; };
        detail::StoryGuard guard = branch.guard;
        guard.by_words = distinct(hash_with(hash_with(title_, kind), words));
        if (line != nullptr && line->text.tagged) guard.by_tag = distinct(hash_with(hash_name(kind), line->text.key));
        return guard;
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
    std::map<std::uint64_t, std::uint64_t> namesakes_;  // under this title
};

}  // namespace

void generate_steps(Project& project, detail::Story& story) { Generator(project, story).generate(); }

}  // namespace rondo::yarn
