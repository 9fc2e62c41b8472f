#include "fonts/bmfont_file.hpp"

#include <algorithm>
#include <utility>

#include <pugixml.hpp>

#include <rondo/base/parse.hpp>

namespace rondo::cook {
namespace {

constexpr int glyph_and_outline = 2;  // what a channel holds
constexpr std::string_view blanks = " \t\n";

std::string_view skip_blanks(std::string_view text) {
    return text.substr(std::min(text.find_first_not_of(blanks), text.size()));
}

std::string_view take_front(std::string_view& text, std::size_t count) {
    const std::string_view front = text.substr(0, count);
    text.remove_prefix(front.size());
    return front;
}

// The text and XML forms have the same tags, with the same attributes.
class TagReader {
public:
    using Attributes = std::vector<std::pair<std::string_view, std::string_view>>;

    Expected<> read(std::string_view tag, const Attributes& attributes) {
        tag_ = tag;
        attributes_ = &attributes;
        if (tag == "info") {
            font_.face = text("face").value_or("");
            font_.size = std::abs(whole("size", 0));
            const std::string charset = lower_case(text("charset").value_or(""));
            if (text("unicode") == "0" && !charset.empty() && charset != "unic") {
                font_.code_page = charset == "ansi" ? BmFont::CodePage::ansi : BmFont::CodePage::other;
            }
        } else if (tag == "common") {
            font_.line_height = whole("lineHeight");
            font_.base = whole("base", font_.line_height);
            font_.page_size = {whole("scaleW", 0), whole("scaleH", 0)};
            font_.packed = whole("packed", 0) != 0;
            font_.encodes_outline = whole("alphaChnl", 0) == glyph_and_outline;
        } else if (tag == "page") {
            font_.pages[whole("id", 0)] = text("file").value_or("");
        } else if (tag == "char") {
            font_.chars.push_back({whole("id"),
                                   {whole("x"), whole("y")},
                                   {whole("width"), whole("height")},
                                   {whole("xoffset"), whole("yoffset")},
                                   real("xadvance"),
                                   whole("page", 0),
                                   whole("chnl", 15)});
        } else if (tag == "kerning") {
            font_.kernings.push_back({whole("first"), whole("second"), real("amount")});
        } else if (tag == "chars" || tag == "kernings") {
            (tag == "chars" ? chars_promised_ : kernings_promised_) = whole("count", 0);
        } else if (tag == "distanceField") {
            return fail("is a font of distance fields; use the TTF or OTF file that it was made from");
        }
        return outcome_;
    }

    Expected<BmFont> finish() {
        // Some tools count one too many, or too few.
        if (std::ssize(font_.chars) + 1 < chars_promised_ || std::ssize(font_.kernings) + 1 < kernings_promised_) {
            return fail(
                "is cut short, with {} of {} characters and {} of {} kernings; export it again, or correct its counts",
                font_.chars.size(), chars_promised_, font_.kernings.size(), kernings_promised_);
        }
        return std::move(font_);
    }

private:
    [[nodiscard]] std::optional<std::string_view> text(std::string_view key) const {
        const auto found = std::ranges::find(*attributes_, key, &Attributes::value_type::first);
        return found != attributes_->end() ? std::optional(found->second) : std::nullopt;
    }
    float real(std::string_view key, std::optional<int> otherwise = {}) {
        const std::optional<std::string_view> digits = text(key);
        if (!digits && otherwise) return static_cast<float>(*otherwise);
        const std::optional<double> value = detail::parse_real(digits.value_or(""));
        if (value && std::abs(*value) < 0x1p24) return static_cast<float>(*value);
        if (outcome_ && !digits) outcome_ = fail("has a '{}' without its {}; export it again", tag_, key);
        if (outcome_) outcome_ = fail("has a '{}' whose {} is '{}'; give a number", tag_, key, digits->substr(0, 40));
        return 0;
    }
    int whole(std::string_view key, std::optional<int> otherwise = {}) {
        return static_cast<int>(std::lround(real(key, otherwise)));
    }

    BmFont font_;
    std::string_view tag_;
    const Attributes* attributes_ = nullptr;
    int chars_promised_ = 0;
    int kernings_promised_ = 0;
    Expected<> outcome_;
};

// Nothing is escaped, as in letter=""", so only a quote before a blank or the end closes a value.
std::string_view take_value(std::string_view& line) {
    if (!line.starts_with('"')) return take_front(line, line.find_first_of(blanks));
    line.remove_prefix(1);
    std::size_t end = line.find('"');
    while (end != std::string_view::npos && end + 1 < line.size() && !blanks.contains(line[end + 1])) {
        end = line.find('"', end + 1);
    }
    const std::string_view value = take_front(line, end);
    take_front(line, 1);
    return value;
}

Expected<BmFont> parse_text_form(std::string_view text) {
    TagReader reader;
    TagReader::Attributes attributes;
    bool names_pages = false;
    for (int number = 1; !text.empty(); ++number) {
        std::string_view line = skip_blanks(take_front(text, text.find('\n')));
        const bool ended = !take_front(text, 1).empty();
        const std::string_view tag = take_front(line, line.find_first_of(blanks));
        attributes.clear();
        while (!(line = skip_blanks(line)).empty()) {
            const std::string_view key = take_front(line, line.find_first_of("= \t"));
            if (take_front(line, 1) == "=") attributes.emplace_back(key, take_value(line));
        }
        // The page follows the measures, so a last line that has it has lost no digit of them.
        const bool has_page = std::ranges::contains(attributes, "page", &TagReader::Attributes::value_type::first);
        if (tag == "char" && std::exchange(names_pages, has_page) && !has_page && !ended) {
            return fail("line {}: is cut short; export it again", number);
        }
        if (const auto read = reader.read(tag, attributes); !read)
            return fail("line {}: {}", number, read.error().message);
    }
    return reader.finish();
}

Expected<BmFont> parse_xml_form(std::string_view text) {
    pugi::xml_document document;
    const pugi::xml_parse_result parsed =
        document.load_buffer(text.data(), text.size(), pugi::parse_default, pugi::encoding_utf8);
    const auto at = [&](std::ptrdiff_t offset) { return 1 + std::ranges::count(text.substr(0, offset), '\n'); };
    if (!parsed) return fail("line {}: is not XML ({}); export it again", at(parsed.offset), parsed.description());

    TagReader reader;
    TagReader::Attributes attributes;
    std::vector<pugi::xml_node> nodes;
    for (const pugi::xml_node section : document.child("font")) {
        nodes.push_back(section);
        for (const pugi::xml_node item : section) nodes.push_back(item);
    }
    for (const pugi::xml_node node : nodes) {
        attributes.clear();
        for (const pugi::xml_attribute each : node.attributes()) attributes.emplace_back(each.name(), each.value());
        if (const auto read = reader.read(node.name(), attributes); !read) {
            return fail("line {}: {}", at(node.offset_debug()), read.error().message);
        }
    }
    return reader.finish();
}

std::string take_name(detail::ByteReader& in) {
    std::string name;
    while (const char letter = in.get<char>()) name += letter;
    return name;
}

void read_block(int type, detail::ByteReader& in, BmFont& font) {
    const auto byte = [&] { return in.get<std::uint8_t>(); };
    const auto word = [&] { return in.get<std::uint16_t>(); };
    const auto signed_word = [&] { return in.get<std::int16_t>(); };
    const auto code = [&] { return in.get<std::int32_t>(); };
    const auto more = [&] { return in.ok() && in.remaining() > 0; };
    // The format numbers a byte's bits from the highest, and some writers take it the other way.
    if (type == 1) {
        font.size = std::abs(signed_word());
        const bool unicode = (byte() & 0x42) != 0;
        const bool ansi = byte() == 0;
        if (!unicode) font.code_page = ansi ? BmFont::CodePage::ansi : BmFont::CodePage::other;
        in.get_bytes(10);
        font.face = take_name(in);
    } else if (type == 2) {
        font.line_height = word();
        font.base = word();
        font.page_size = {word(), word()};
        in.get_bytes(2);
        font.packed = (byte() & 0x81) != 0;
        font.encodes_outline = byte() == glyph_and_outline;
    }
    for (int page = 0; type == 3 && more() && page < 256; ++page) font.pages[page] = take_name(in);
    while (type == 4 && more()) {
        font.chars.push_back({code(),
                              {word(), word()},
                              {word(), word()},
                              {signed_word(), signed_word()},
                              static_cast<float>(signed_word()),
                              byte(),
                              byte()});
    }
    while (type == 5 && more()) font.kernings.push_back({code(), code(), static_cast<float>(signed_word())});
}

Expected<BmFont> parse_binary_form(ByteView file) {
    detail::ByteReader in(file.subspan(3));
    if (const int version = in.get<std::uint8_t>(); version != 3) {
        return fail("is in version {} of BMFont's binary format; export it as version 3, or as text", version);
    }
    BmFont font;
    while (in.remaining() > 0) {
        const int type = in.get<std::uint8_t>();
        detail::ByteReader block(in.get_bytes(in.get<std::uint32_t>()));
        read_block(type, block, font);
        if (!in.ok() || !block.ok()) return fail("is a binary BMFont file that is cut short; export it again");
    }
    return font;
}

}  // namespace

bool is_bmfont(ByteView file) {
    if (text_of(file).starts_with("BMF\x03")) return true;
    const std::string start = detail::decode_text(file.first(std::min<std::size_t>(file.size(), 2048))).value_or("");
    const std::string_view text = skip_blanks(start);
    if (text.starts_with('<')) return text.contains("<font") && text.contains("<common") && text.contains("lineHeight");
    return text.starts_with("info ") && text.contains("common lineHeight=");
}

Expected<BmFont> parse_bmfont(ByteView file) {
    if (file.empty()) return fail("is empty; export the font again");
    const auto not_one = [] { return fail("is not a BMFont file; export the font in its text, XML or binary form"); };
    Expected<BmFont> font;
    if (text_of(file).starts_with("BMF")) {
        font = parse_binary_form(file);
    } else if (const Expected<std::string> text = detail::decode_text(file)) {
        font = skip_blanks(*text).starts_with('<') ? parse_xml_form(*text) : parse_text_form(*text);
    }
    if (!font) return font;
    if (font->line_height <= 0) return not_one();
    if (font->chars.empty()) return fail("has no characters; export it again");
    if (font->size == 0) font->size = font->line_height;
    return font;
}

}  // namespace rondo::cook
