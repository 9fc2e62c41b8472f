#include <algorithm>
#include <memory>

#include <rondo/kit/dialogue/script/story.hpp>

namespace rondo::detail {
namespace {

// The two directions of one description, so that what is written cannot drift from what is read.
struct StoryWriter {
    ByteWriter out;

    void number(auto value) { out.put_varint(static_cast<std::uint64_t>(value)); }
    void text(const std::string& value) { out.put_text(value); }
    void value(const DialogueValue& given) {
        number(given.kind());
        given.kind() == DialogueValue::Kind::string ? text(given.text()) : out.put(given.number());
    }
    void maybe(std::optional<std::uint32_t> index) { number(index ? *index + 1 : 0); }
    void each(const auto& items, const auto& visit) {
        number(items.size());
        for (const auto& item : items) visit(item);
    }
};

struct StoryReader {
    ByteReader in;

    template <class T>
    void number(T& value) {
        value = static_cast<T>(in.get_varint());
    }
    void text(std::string& value) { value = in.get_text(); }
    void value(DialogueValue& made) {
        DialogueValue::Kind kind{};
        number(kind);
        made = kind == DialogueValue::Kind::string ? DialogueValue(in.get_text()) : DialogueValue(in.get<float>());
        if (kind == DialogueValue::Kind::boolean) made = made.truth();
    }
    void maybe(std::optional<std::uint32_t>& index) {
        if (const auto stored = static_cast<std::uint32_t>(in.get_varint()); stored != 0) index = stored - 1;
    }
    void each(auto& items, const auto& visit) {
        for (std::uint64_t left = in.get_varint(); left > 0 && in.ok(); --left) visit(items.emplace_back());
    }
};

void visit_story(auto& io, auto& story) {
    const auto numbers = [&](auto&... fields) { (io.number(fields), ...); };
    const auto text = [&](auto& field) { io.text(field); };
    io.each(story.files, text);
    io.each(story.variables, [&](auto& variable) {
        io.text(variable.name);
        io.value(variable.initial);
        io.maybe(variable.formula);
        io.each(variable.cases, [&](auto& each) {
            io.text(each.name);
            io.value(each.raw);
        });
    });
    io.each(story.nodes, [&](auto& node) {
        io.text(node.name);
        io.text(node.title);
        numbers(node.entry, node.is_group, node.tracked);
        io.each(node.headers, [&](auto& header) {
            io.text(header.name);
            io.text(header.text);
        });
    });
    io.each(story.expressions, [&](auto& expression) {
        numbers(expression.op, expression.site.file, expression.site.line, expression.variable);
        io.value(expression.value);
        io.each(expression.operands, numbers);
    });
    io.each(story.steps, [&](auto& step) {
        auto& mark = step.bookmark;
        numbers(step.op, step.site.file, step.site.line, step.node, step.next, step.expression, step.variable);
        numbers(mark.node, mark.words, mark.branch, mark.before, mark.after, mark.source, mark.twin, mark.twins,
                mark.branch_twins);
        io.each(mark.parts, [&](auto& part) { numbers(part.tag, part.words); });
        io.each(step.choices, [&](auto& choice) {
            auto& guard = choice.guard;
            numbers(guard.once, guard.complexity, choice.target);
            io.each(guard.written_as, numbers);
            io.each(guard.read_as, numbers);
            io.each(guard.conditions, numbers);
            io.text(choice.key);
            io.each(choice.values, numbers);
            io.each(choice.pieces, text);
            io.each(choice.tags, text);
        });
    });
    io.each(story.blocks, [&](auto& block) { numbers(block.node, block.branch, block.first, block.end); });
}

bool all_below(const std::vector<std::uint32_t>& indices, std::size_t end) {
    return std::ranges::all_of(indices, [&](std::uint32_t index) { return index < end; });
}

bool fits_story(const Story& story, const StoryVariable& variable) {
    return variable.initial.well_formed() && (!variable.formula || *variable.formula < story.expressions.size()) &&
           std::ranges::all_of(variable.cases, &DialogueValue::well_formed, &StoryVariable::Case::raw);
}

bool fits_story(const Story& story, const StoryNode& node) { return node.entry < story.steps.size(); }

bool fits_story(const Story& story, const StoryExpression& expression) {
    using enum StoryExpression::Op;
    const StoryExpression::Op op = expression.op;
    const std::size_t operands = op >= multiply ? 2 : op >= negate ? 1 : 0;
    return op <= logical_xor && (op == call || expression.operands.size() == operands) &&
           all_below(expression.operands, story.expressions.size()) && expression.site.file < story.files.size() &&
           expression.value.well_formed() && (op != variable || expression.variable < story.variables.size());
}

bool fits_story(const Story& story, const StoryStep& step) {
    using enum StoryStep::Op;
    const auto fits = [&](const StoryChoice& choice) {
        return choice.target < story.steps.size() && all_below(choice.values, story.expressions.size()) &&
               all_below(choice.guard.conditions, story.expressions.size()) &&
               (step.op != command || choice.pieces.size() == choice.values.size() + 1);
    };
    return step.op <= stop && step.site.file < story.files.size() && step.node < story.nodes.size() &&
           step.next < story.steps.size() && std::ranges::all_of(step.choices, fits) &&
           (step.op > command || step.choices.size() == 1) && (step.op != options || !step.choices.empty()) &&
           (step.op < set || step.op > detour || step.expression < story.expressions.size()) &&
           (step.op != set || step.variable < story.variables.size());
}

template <class Part>
const Part* named_in_story(const std::vector<Part>& parts, std::string_view name) {
    const auto found =
        std::ranges::lower_bound(parts, name, {}, [](const Part& part) -> std::string_view { return part.name; });
    return found != parts.end() && found->name == name && !name.empty() ? &*found : nullptr;
}

}  // namespace

const StoryNode* Story::node(std::string_view name) const { return named_in_story(nodes, name); }
const StoryVariable* Story::variable(std::string_view name) const { return named_in_story(variables, name); }

Bytes write_story(const Story& story) {
    StoryWriter writer;
    writer.number(Story::version);
    visit_story(writer, story);
    return writer.out.take();
}

Expected<Story> read_story(ByteView entry) {
    StoryReader reader{ByteReader(entry)};
    if (reader.in.get_varint() != Story::version) return fail("is dialogue for another version of Rondo");
    Story story;
    visit_story(reader, story);
    const auto all_fit = [&](const auto&... lists) {
        return (std::ranges::all_of(lists, [&](const auto& part) { return fits_story(story, part); }) && ...);
    };
    if (!reader.in.ok() || reader.in.remaining() != 0 ||
        !all_fit(story.variables, story.nodes, story.expressions, story.steps)) {
        return fail("the dialogue makes no sense");
    }
    return story;
}

Expected<void*> create_story(ByteView entry) {
    return read_story(entry).transform(
        [](Story&& story) -> void* { return std::make_unique<Story>(std::move(story)).release(); });
}

}  // namespace rondo::detail
