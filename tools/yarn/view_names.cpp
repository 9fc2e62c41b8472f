#include "yarn/view_names.hpp"

#include <algorithm>
#include <set>

// A count must outlast an edit of what it counts, and must not pass to something new. So a block's is read under each
// of its tags and statements, and any one of them finds it. It is written under only a few, to keep saves small.
namespace rondo::yarn {
namespace {

// Saves hold hashes of these numbers.
enum class Viewed : std::uint8_t { line, block, node };

// Something whose views are counted.
struct Counted {
    // A line or a command in it, or a node's subtitle.
    struct Mark {
        std::uint64_t tag = 0;
        std::uint64_t words = 0;
        bool is_command = false;
    };

    Viewed kind{};
    detail::StoryGuard* guard = nullptr;
    std::vector<Mark> marks{};
    std::uint64_t all_words = 0;
    bool tagged = false;
};

class ViewNamer {
public:
    explicit ViewNamer(std::string_view title) : title_(hash_name(title)) {}

    void add_node(Node& node) {
        if (node.in_group)
            add(Viewed::node, node.content, node.subtitle.empty() ? "" : node.title + '.' + node.subtitle);
        add_all_in(node.content);
    }

    void name() {
        // Those with the same words are numbered. The tagged come last, so that a new one takes no other's number.
        std::ranges::stable_partition(all_, [](const Counted& counted) { return !counted.tagged; });
        for (const Counted& counted : all_) {
            if (counted.tagged) tagged_words_.insert(counted.all_words);
            for (const Counted::Mark& mark : counted.marks) owners_[mark.words].insert(&counted);
        }
        std::map<std::uint64_t, std::uint64_t> namesakes;
        for (const Counted& counted : all_) {
            name_by_marks(counted);
            name_by_all_words(counted, counted.all_words + namesakes[counted.all_words]++);
        }
    }

private:
    void add_all_in(Branch& outer) {
        for (Statement& statement : outer.body) {
            for (Branch& each : statement.branches) {
                if (each.guard.once || statement.op == detail::StoryStep::Op::group)
                    add(each.text.key.empty() ? Viewed::block : Viewed::line, each);
                add_all_in(each);
            }
        }
    }

    void add(Viewed kind, Branch& branch, std::string_view subtitle = {}) {
        Counted counted{kind, &branch.guard, {}, title_ + static_cast<std::uint64_t>(kind)};
        if (!subtitle.empty()) counted.marks.push_back({hash_name(subtitle)});
        kind == Viewed::line ? add_mark(counted, branch) : add_marks_in(counted, branch);
        counted.tagged = std::ranges::any_of(counted.marks, [](const Counted::Mark& mark) { return mark.tag != 0; });
        all_.push_back(std::move(counted));
    }

    void add_marks_in(Counted& counted, const Branch& outer) const {
        for (const Statement& statement : outer.body) {
            const bool is_clause = statement.op == detail::StoryStep::Op::branch;
            for (const Branch& each : statement.branches) {
                if (!is_clause) add_mark(counted, each);
                // What is in an inner <<once>> is that one's.
                if (!is_clause || !each.guard.once || counted.kind != Viewed::block) add_marks_in(counted, each);
            }
        }
    }

    void add_mark(Counted& counted, const Branch& branch) const {
        const auto kind = static_cast<std::uint64_t>(counted.kind);
        counted.marks.push_back({branch.text.tagged ? hash_with(kind, branch.text.key) : 0,
                                 hash_with(~title_ + kind, branch.words), branch.text.key.empty()});
        counted.all_words = hash_with(counted.all_words, branch.words);
    }

    void name_by_marks(const Counted& counted) const {
        std::vector<std::uint64_t> surest;
        for (const auto& [tag, words, is_command] : counted.marks) {
            const bool own_words = words != 0 && counted.kind != Viewed::line && owners_.at(words).size() == 1;
            if (own_words) counted.guard->read_as.push_back(words);
            if (tag != 0) {
                counted.guard->read_as.push_back(tag);
                surest.push_back(tag);
            } else if (own_words && !(is_command && counted.tagged)) {
                surest.push_back(words);
            }
        }
        if (surest.size() > 3) surest = {surest.front(), surest[surest.size() / 2], surest.back()};
        counted.guard->written_as = std::move(surest);
    }

    // Adding tags keeps a count, and so does removing them; other tags are another thing's.
    void name_by_all_words(const Counted& counted, std::uint64_t bare) const {
        const std::uint64_t with_tags = hash_with(bare, "#");
        counted.guard->written_as.push_back(counted.tagged ? with_tags : bare);
        counted.guard->read_as.push_back(bare);
        if (!tagged_words_.contains(counted.all_words)) counted.guard->read_as.push_back(with_tags);
    }

    std::uint64_t title_;
    std::vector<Counted> all_;
    std::map<std::uint64_t, std::set<const Counted*>> owners_;  // of each mark's words
    std::set<std::uint64_t> tagged_words_;                      // the `all_words` of those that have a tag
};

}  // namespace

void name_views(std::span<Node* const> nodes) {
    ViewNamer namer(nodes[0]->title);
    for (Node* node : nodes) namer.add_node(*node);
    namer.name();
}

}  // namespace rondo::yarn
