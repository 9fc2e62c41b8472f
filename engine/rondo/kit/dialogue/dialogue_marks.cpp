#include <algorithm>

#include <rondo/kit/dialogue/markup.hpp>
#include <rondo/text/marks.hpp>

// A line's ranges as the marks of rich text.
namespace rondo {
namespace {

// Marks are read once the parts of a phrase have been joined, so each can be a part by itself.
Phrase marked_from(const DialogueText& line, std::size_t start) {
    if (line.text.empty() && line.ranges.empty()) return {};
    struct Piece {
        std::size_t offset;
        Phrase words;
        std::size_t length = 0;  // of the text that it stands for
    };
    std::vector<Piece> pieces;
    for (const MarkupRange& range : line.ranges) {
        const std::string mark = detail::opening_mark(range).value_or("");
        const bool picture = range.name == "icon" || range.name == "control";
        if (mark.empty() || (picture ? range.start < start : range.start + range.length <= start)) continue;
        pieces.push_back({std::max(range.start, start), rich_text(mark)});
        if (!picture)
            pieces.push_back(
                {range.start + range.length, rich_text("[/" + mark.substr(1, mark.find_first_of("=]") - 1) + ']')});
    }
    for (const auto& [offset, length] : line.values) {
        if (offset >= start)
            pieces.push_back({offset, rich_text("{value}", {{"value", line.text.substr(offset, length)}}), length});
    }
    std::ranges::stable_sort(pieces, {}, &Piece::offset);

    // A line runs as its language does, whatever it begins with. Plain text would have no language to choose its fonts.
    Phrase all = rich_text(line.right_to_left ? "\u200F" : "");
    for (const Piece& piece : pieces) {
        if (piece.offset > start) all += line.text.substr(start, piece.offset - start);
        all += piece.words;
        start = std::max(start, piece.offset + piece.length);
    }
    return all += line.text.substr(start);
}

}  // namespace

Phrase DialogueText::rich() const { return marked_from(*this, 0); }
Phrase DialogueText::rich_speech() const { return marked_from(*this, text.size() - speech().size()); }

Expected<std::string> detail::opening_mark(const MarkupRange& range) {
    const std::string name = range.name == "b" ? "bold" : range.name;
    std::string mark = '[' + name;
    for (const std::string& property : {name, std::string("side"), std::string("width")}) {
        const DialogueValue* value = range.property(property);
        if (value == nullptr || (property != name && name != "control")) continue;
        // These would end the value, or mean something to a message.
        if (value->text().find_first_of("\"{}'") != std::string::npos)
            return fail("gives [{}] a value with a quote or a brace; remove that", name);
        mark += format_text("{}=\"{}\"", property == name ? "" : ' ' + property, value->text());
    }
    mark += ']';
    RichText rich;
    const Expected<> sound = read_marks(mark + "[/]", rich);
    if (rich.marks.empty()) return "";
    return sound.transform([&] { return mark; });
}

}  // namespace rondo
