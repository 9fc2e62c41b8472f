#include <algorithm>
#include <cmath>
#include <numeric>

#include <nlohmann/json.hpp>

#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::detail {
namespace {

using Tag = Document::Kind;

// Receives the parser's events. Building the tree here keeps the order of keys, and stops deep nesting early.
class Builder {
public:
    Document root;
    std::string error;

    bool null() { return add({}); }
    bool boolean(bool value) { return add({Tag::boolean, value ? 1U : 0U}); }
    bool number_integer(std::int64_t value) { return add(Document::integer(value)); }
    bool number_unsigned(std::uint64_t value) { return add({Tag::natural, value}); }
    bool number_float(double value, const std::string& /*text*/) { return add(Document::real(value)); }
    bool string(const std::string& value) { return add(Document::of_text(value)); }
    bool binary(const nlohmann::json::binary_t& /*value*/) { return refuse("has binary data"); }
    bool start_array(std::size_t /*size*/) { return open(Tag::list); }
    bool start_object(std::size_t /*size*/) { return open(Tag::record); }
    bool end_array() { return close(); }

    bool key(const std::string& name) {
        open_.back().keys.push_back(name);
        return true;
    }

    bool end_object() {
        Document& object = open_.back();
        std::vector<std::size_t> order(object.keys.size());
        std::iota(order.begin(), order.end(), std::size_t{0});
        const auto key_at = [&](std::size_t place) { return std::string_view(object.keys[place]); };
        compact_sort(order, {}, key_at);
        if (std::ranges::adjacent_find(order, {}, key_at) == order.end()) return close();

        // A key that is repeated with the same value has only one reading.
        std::vector<bool> repeats(order.size());
        for (std::size_t i = 1; i < order.size(); ++i) {
            if (key_at(order[i]) != key_at(order[i - 1])) continue;
            if (encode(object.items[order[i]]) != encode(object.items[order[i - 1]])) {
                return refuse(format_text("has \"{}\" twice in one object; remove one", key_at(order[i])));
            }
            repeats[order[i]] = true;
        }
        Document distinct{Tag::record};
        for (std::size_t i = 0; i < order.size(); ++i) {
            if (!repeats[i]) distinct.set(object.keys[i], std::move(object.items[i]));
        }
        object = std::move(distinct);
        return close();
    }

    bool parse_error(std::size_t /*position*/, const std::string& /*token*/, const std::exception& problem) {
        const std::string_view words = problem.what();
        return refuse(format_text("is not JSON: {}", words.substr(words.find("] ") + 2, 240)));
    }

private:
    bool add(Document value) {
        (open_.empty() ? root : open_.back().items.emplace_back()) = std::move(value);
        return true;
    }

    bool open(Tag kind) {
        if (open_.size() == Document::max_depth) return refuse(format_text("nests deeper than {}", open_.size()));
        open_.push_back({kind});
        return true;
    }

    bool close() {
        Document done = std::move(open_.back());
        open_.pop_back();
        return add(std::move(done));
    }

    bool refuse(std::string cause) {
        error = std::move(cause);
        return false;
    }

    std::vector<Document> open_;
};

void print_text(std::string& out, std::string_view text) {
    out += '"';
    while (!text.empty()) {
        const std::string_view rest = text;
        const char32_t point = take_code_point(text);
        if (point == '"' || point == '\\') out += '\\';
        if (point < ' ' || point == 0xFFFD) {
            out += format_text("\\u{:04x}", static_cast<unsigned>(point));
        } else {
            out += rest.substr(0, rest.size() - text.size());
        }
    }
    out += '"';
}

std::string print_real(double value) {
    if (std::isnan(value)) return "\"nan\"";
    if (std::isinf(value)) return value > 0 ? "\"inf\"" : "\"-inf\"";
    const std::string digits = format_text("{}", value);
    return digits.find_first_of(".e") == std::string::npos ? digits + ".0" : digits;
}

bool is_nested(const Document& document) { return document.kind == Tag::list || document.kind == Tag::record; }

void print_into(std::string& out, const Document& document, std::size_t depth);

void print_items(std::string& out, const Document& document, std::size_t depth) {
    const bool record = document.kind == Tag::record;
    const bool one_line = document.items.size() <= 4 && std::ranges::none_of(document.items, is_nested);
    const auto new_line = [&](std::size_t indent) { out.append("\n").append(2 * indent, ' '); };
    out += record ? '{' : '[';
    for (std::size_t i = 0; i < document.items.size(); ++i) {
        if (i > 0) out += one_line ? ", " : ",";
        if (!one_line) new_line(depth + 1);
        if (record) {
            print_text(out, document.keys[i]);
            out += ": ";
        }
        print_into(out, document.items[i], depth + 1);
    }
    if (!one_line) new_line(depth);
    out += record ? '}' : ']';
}

void print_into(std::string& out, const Document& document, std::size_t depth) {
    switch (document.kind) {
        case Tag::null:
            out += "null";
            break;
        case Tag::boolean:
            out += document.bits != 0 ? "true" : "false";
            break;
        case Tag::natural:
            out += format_text("{}", document.bits);
            break;
        case Tag::negative:
            out += format_text("{}", static_cast<std::int64_t>(document.bits));
            break;
        case Tag::real:
            out += print_real(std::bit_cast<double>(document.bits));
            break;
        case Tag::text:
            print_text(out, document.text);
            break;
        case Tag::list:
        case Tag::record:
            print_items(out, document, depth);
    }
}

}  // namespace

Expected<Document> parse_json(ByteView file) {
    const auto text = decode_text(file);
    if (!text) return fail(text.error());
    Builder builder;
    if (!nlohmann::json::sax_parse(*text, &builder, nlohmann::json::input_format_t::json, true, true)) {
        return fail("{}", builder.error);
    }
    return std::move(builder.root);
}

std::string print_json(const Document& document) {
    std::string out;
    print_into(out, document, 0);
    return out + '\n';
}

}  // namespace rondo::detail
