#include <algorithm>

#include <rondo/state/document/diff.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::detail {
namespace {

std::string step_to(std::string_view field, bool in_pool) {
    if (field.starts_with('[')) return std::string(field);  // a range of a list that is summarised
    return in_pool && field == "values" ? "" : format_text(".{}", field);
}

std::string side_of(const Document* document) {
    constexpr std::size_t longest = 60;
    if (document == nullptr) return "(none)";
    if (document->kind == Document::Kind::record) return document->items.empty() ? "{}" : "{...}";
    if (document->kind == Document::Kind::list) return document->items.empty() ? "[]" : "[...]";
    std::string json = print_json(*document);
    json.pop_back();
    if (json.size() <= longest) return json;
    std::size_t end = longest;
    while ((json[end] & 0xC0) == 0x80) --end;  // not in the middle of a letter
    return json.substr(0, end) + "...";
}

class Differ {
public:
    Differ(std::string_view name, std::size_t most, Differences& found) : path_(name), most_(most), found_(found) {}

    void compare(const Document* a, const Document* b) {
        // JSON has only texts for the infinities and NaN.
        const auto spelt = [](const Document* real, const Document* text) {
            return real->kind == Document::Kind::real && text->kind == Document::Kind::text &&
                   side_of(real) == side_of(text);
        };
        if (a != nullptr && b != nullptr && (spelt(a, b) || spelt(b, a))) return;
        if (a == nullptr || b == nullptr || a->kind != b->kind || a->bits != b->bits || a->text != b->text) {
            return note(side_of(a), side_of(b));
        }
        if (a->kind == Document::Kind::list) compare_lists(*a, *b);
        if (a->kind == Document::Kind::record) compare_records(*a, *b);
    }

private:
    void compare_lists(const Document& a, const Document& b) {
        if (a.items.size() != b.items.size()) {
            note(format_text("{} items", a.items.size()), format_text("{} items", b.items.size()));
        }
        for (std::size_t i = 0; i < std::min(a.items.size(), b.items.size()); ++i) {
            compare_at(format_text("[{}]", i), &a.items[i], &b.items[i]);
        }
    }

    void compare_records(const Document& a, const Document& b) {
        const bool pool = a.keys.size() == 2 && a.keys[1] == "slots";
        const bool same_keys = a.keys == b.keys;
        for (std::size_t i = 0; i < a.keys.size(); ++i) {
            compare_at(step_to(a.keys[i], pool), &a.items[i], same_keys ? &b.items[i] : b.find(a.keys[i]));
        }
        for (std::size_t i = 0; !same_keys && i < b.keys.size(); ++i) {
            if (a.find(b.keys[i]) == nullptr) compare_at(step_to(b.keys[i], pool), nullptr, &b.items[i]);
        }
    }

    void compare_at(const std::string& step, const Document* a, const Document* b) {
        path_ += step;
        compare(a, b);
        path_.resize(path_.size() - step.size());
    }

    void note(std::string_view a, std::string_view b) {
        const std::string_view path = std::string_view(path_).substr(path_.starts_with('.') ? 1 : 0);
        if (found_.count++ < most_) found_.lines.push_back(format_text("{}: {} != {}", path, a, b));
    }

    std::string path_;
    std::size_t most_;
    Differences& found_;
};

}  // namespace

void diff(const Document& a, const Document& b, std::string_view name, std::size_t most, Differences& found) {
    diff(&a, &b, name, most, found);
}

void diff(const Document* a, const Document* b, std::string_view name, std::size_t most, Differences& found) {
    Differ(name, most, found).compare(a, b);
}

std::string path_step(const Type& owner, std::string_view field) {
    return step_to(field, owner.name.starts_with("Pool<"));
}

}  // namespace rondo::detail
