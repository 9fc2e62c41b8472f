#include "maps/node.hpp"

#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::cook::maps {
namespace {

std::string brief(const Document& value) {
    if (value.kind == Document::Kind::list) return "a list";
    if (value.kind == Document::Kind::record) return "an object";
    if (value.text.size() > 40) return "a long text";
    return std::string(trimmed(detail::print_json(value)));
}

std::optional<double> number_in(const Document& value) {
    if (const auto number = value.number()) return number;
    return detail::parse_real(trimmed(value.text));
}

}  // namespace

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view space = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(space), text.size()));
    return text.substr(0, text.find_last_not_of(space) + 1);
}

std::optional<Color> parse_argb(std::string_view text) {
    if (text.starts_with('#')) text.remove_prefix(1);
    const std::optional<std::uint32_t> hex = detail::parse_hex(text);
    if (!hex || (text.size() != 6 && text.size() != 8)) return {};
    Color color = rgb(*hex);
    if (text.size() == 8) color.a = static_cast<std::uint8_t>(*hex >> 24);
    return color;
}

Document record_of(std::initializer_list<std::pair<std::string_view, Document>> fields) {
    Document record{Document::Kind::record};
    for (const auto& [key, value] : fields) record.set(key, value);
    return record;
}

const Document& Node::value() const {
    if (value_ == nullptr) expected("a value");
    return *value_;
}

Node Node::child(const Document* value, std::string_view key) const {
    Node inner = *this;
    inner.value_ = value;
    inner.key_ = key;
    if (is(Document::Kind::record)) inner.owner_ = value_;
    return inner;
}

Node Node::operator[](std::string_view key) const {
    if (*this && !is(Document::Kind::record)) expected("an object");
    return child(*this ? value_->find(key) : nullptr, key);
}

Node Node::item(std::size_t index) const {
    if (*this && !is(Document::Kind::list)) expected("a list");
    return child(*this && index < value_->items.size() ? &value_->items[index] : nullptr, key_);
}

std::vector<Node> Node::items() const {
    std::vector<Node> all;
    if (!*this) return all;
    if (!is(Document::Kind::list) && !is(Document::Kind::record)) expected("a list");
    all.reserve(value_->items.size());
    for (std::size_t i = 0; i < value_->items.size(); ++i) {
        all.push_back(child(&value_->items[i], is(Document::Kind::record) ? std::string_view(value_->keys[i]) : key_));
    }
    return all;
}

double Node::number() const {
    const std::optional<double> found = *this ? number_in(*value_) : std::nullopt;
    if (!found) expected("a number");
    return *found;
}

std::int64_t Node::wide(std::int64_t least, std::int64_t most) const {
    const std::optional<double> found = *this ? number_in(*value_) : std::nullopt;
    if (!found || *found != std::floor(*found) || *found < static_cast<double>(least) ||
        *found > static_cast<double>(most)) {
        expected(format_text("a whole number from {} to {}", least, most));
    }
    return static_cast<std::int64_t>(*found);
}

int Node::integer(int least, int most, std::optional<int> fallback) const {
    return !*this && fallback ? *fallback : static_cast<int>(wide(least, most));
}

float Node::real(std::optional<float> fallback) const {
    if (!*this && fallback) return *fallback;
    const double found = number();
    if (std::abs(found) > max_distance) expected(format_text("a number from -{0} to {0}", max_distance));
    return static_cast<float>(found);
}

bool Node::flag(bool fallback) const {
    if (!*this) return fallback;
    if (is(Document::Kind::boolean)) return value_->bits != 0;
    const std::string word = lower_case(trimmed(value_->text));
    const std::optional<double> digit = number_in(*value_);
    if (word != "true" && word != "false" && digit != 0.0 && digit != 1.0) expected("true or false");
    return word == "true" || digit == 1.0;
}

std::string_view Node::text() const {
    if (!*this) return {};
    if (!is(Document::Kind::text)) expected("a text");
    return value_->text;
}

std::optional<Color> Node::color() const {
    if (text().empty()) return {};
    const std::optional<Color> found = parse_argb(trimmed(text()));
    if (!found) expected("a colour such as #rrggbb");
    return found;
}

int Node::choice(std::initializer_list<std::string_view> words) const {
    std::string all;
    for (const std::string_view& word : words) {
        if (text().empty() || word == text()) return static_cast<int>(&word - words.begin());
        all.append(all.empty() ? "" : ", ").append(word);
    }
    expected("one of: " + all);
}

void Node::expected(std::string_view wanted) const {
    std::string place = key_.empty() ? "its contents" : format_text("\"{}\"", key_);
    for (const std::string_view label : {"name", "__identifier", "identifier", "id"}) {
        const Document* name = owner_ != nullptr ? owner_->find(label) : nullptr;
        if (name == nullptr || name == value_ || (name->kind == Document::Kind::text && name->text.empty())) continue;
        place += format_text(" of {}{}", label == "id" ? "number " : "", brief(*name));
        break;
    }
    refuse(*file_, "has {} for {} instead of {}; correct it, or save the file again from its editor",
           value_ != nullptr ? brief(*value_) : "nothing", place, wanted);
}

}  // namespace rondo::cook::maps
