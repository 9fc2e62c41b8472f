#include <rondo/kit/map/map_properties.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo {
namespace {

using detail::Document;
using detail::same_word;
using detail::Type;

// The exact spelling wins over one that is only alike. Gives the count if there is neither.
template <class Items, class NameOf>
std::size_t index_of_word(const Items& items, std::string_view word, NameOf name_of) {
    std::size_t alike = items.size();
    for (std::size_t i = 0; i < items.size(); ++i) {
        if (name_of(items[i]) == word) return i;
        if (alike == items.size() && same_word(name_of(items[i]), word)) alike = i;
    }
    return alike;
}

std::size_t index_of_word(const auto& words, std::string_view word) {
    return index_of_word(words, word, [](std::string_view name) { return name; });
}

// Editors write "Max HP" and "Gold_key" where C++ has max_hp and gold_key.
void respell(Document& document, const Type& type) {
    if (type.kind == Type::Kind::optional) return respell(document, type.element());
    if (document.kind == Document::Kind::text) {
        const auto& names = type.enumerators.names;
        if (const std::size_t i = index_of_word(names, document.text); i < names.size()) document.text = names[i];
    } else if (type.kind == Type::Kind::list || type.kind == Type::Kind::array) {
        for (Document& item : document.items) respell(item, type.element());
    } else if (type.kind == Type::Kind::record && document.kind == Document::Kind::record) {
        Document kept{Document::Kind::record};
        for (std::size_t item = 0; item < document.items.size(); ++item) {
            const std::string& key = document.keys[item];
            const std::size_t i =
                index_of_word(type.fields, key, [](const Type::Field& f) { return std::string_view(f.name); });
            if (i < type.fields.size()) {
                respell(document.items[item], *type.fields[i].type);
                const bool taken = key != type.fields[i].name && document.find(type.fields[i].name) != nullptr;
                kept.set(taken ? key : type.fields[i].name, std::move(document.items[item]));
            } else if (!same_word(key, "collision")) {  // the cooker's own, which no struct need have
                kept.set(key, std::move(document.items[item]));
            }
        }
        document = std::move(kept);
    }
}

}  // namespace

bool detail::same_word(std::string_view a, std::string_view b) {
    const auto take = [](std::string_view& text) -> int {
        while (!text.empty()) {
            const auto letter = static_cast<unsigned char>(text.front());
            text.remove_prefix(1);
            if (letter >= 'A' && letter <= 'Z') return letter - 'A' + 'a';
            if (letter != ' ' && letter != '-' && letter != '_') return letter;
        }
        return -1;
    };
    for (;;) {
        const int letter = take(a);
        if (letter != take(b)) return false;
        if (letter < 0) return true;
    }
}

// A scene may hold a copy of an object, and version 0 stored a list of numbers.
void MapProperties::migrate(const SavedFields& old) {
    const auto numbers = old.get<std::vector<std::uint8_t>>("encoded");
    const ByteView bytes = std::as_bytes(std::span(numbers));
    encoded_ = detail::Blob(Bytes(bytes.begin(), bytes.end()));
}

bool MapProperties::has(std::string_view name) const {
    if (empty()) return false;
    const auto all = detail::decode(encoded_.bytes());
    return all && index_of_word(all->keys, name) < all->keys.size();
}

Expected<> MapProperties::read_into(std::string_view name, const Type& type, void* value) const {
    if (empty()) return {};
    auto all = detail::decode(encoded_.bytes());
    if (!all) return fail("{}: {}; cook it again", owner_, all.error().message);
    Document* wanted = &*all;
    if (!name.empty()) {
        const std::size_t i = index_of_word(all->keys, name);
        if (i == all->keys.size()) return {};
        wanted = &all->items[i];
    }
    respell(*wanted, type);
    const auto read = from_document(*wanted, type, value, detail::UnknownFields::refuse);
    if (!read) return fail("{}: {}{}{}", owner_, name, name.empty() ? "" : ": ", read.error().message);
    return {};
}

}  // namespace rondo
