#include <algorithm>
#include <map>

#include <rondo/state/document/common_fields.hpp>
#include <rondo/state/document/integer.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {
namespace {

// One part of the value. The last two are in today's shape.
struct Sides {
    const Document& stored;
    const Document& now;
    const Document* migrated = nullptr;
};

const Document* item_at(const Document* whole, std::size_t place) {
    return whole != nullptr && place < whole->items.size() ? &whole->items[place] : nullptr;
}

std::map<std::string_view, const Document*> items_by_key(const Document* record) {
    std::map<std::string_view, const Document*> items;
    for (std::size_t i = 0; record != nullptr && i < record->keys.size(); ++i)
        items.emplace(record->keys[i], &record->items[i]);
    return items;
}

// A document cannot say whether a key that it lacks is a new field or a new entry of a map, so the type leads the way.
class CommonFields {
public:
    CommonFields(SchemaResolver& resolver, std::string_view name, std::size_t most, Differences& found)
        : resolver_(resolver), path_(name), most_(most), found_(found) {}

    void compare(const Type& type, const Sides& sides) {
        switch (type.kind) {
            case Type::Kind::record:
                return compare_fields(type, sides);
            case Type::Kind::variant:
                return compare_choice(type, sides);
            case Type::Kind::optional:
                return compare_optional(type, sides);
            case Type::Kind::map:
                return compare_entries(type, sides);
            case Type::Kind::list:
            case Type::Kind::array:
                return compare_items(type, sides);
            case Type::Kind::unmanaged:
                return;
            default:
                return compare_leaf(type, sides);
        }
    }

private:
    void compare_at(std::string_view step, const Type& type, const Sides& sides) {
        path_ += step;
        compare(type, sides);
        path_.resize(path_.size() - step.size());
    }

    // What today's value should be.
    [[nodiscard]] const Document& expected(const Sides& sides) const {
        return in_migrated_ && sides.migrated != nullptr ? *sides.migrated : sides.stored;
    }

    void compare_fields(const Type& type, const Sides& sides) {
        const Document& stored = sides.stored;
        if (stored.kind != Document::Kind::record) return;
        const Document* version = stored.find(version_key);
        const bool migrated = std::cmp_not_equal(version != nullptr ? version->bits : 0, type.version);
        const bool outer = std::exchange(in_migrated_, in_migrated_ || migrated);
        const SchemaResolver::RenameScope scope(resolver_, type);
        for (std::size_t i = 0; i < stored.keys.size(); ++i) {
            if (&stored.items[i] == version) continue;
            const Type::Field* field = resolver_.field_named(type, stored.keys[i], i);
            if (field == nullptr || (migrated && resolver_.is_approximate(*field))) continue;
            compare_at(path_step(type, field->name), *field->type,
                       {stored.items[i], *sides.now.find(field->name),
                        sides.migrated != nullptr ? sides.migrated->find(field->name) : nullptr});
        }
        in_migrated_ = outer;
    }

    void compare_choice(const Type& type, const Sides& sides) {
        if (sides.stored.keys.size() != 1) return;
        const auto name_in = [&](const Document& either) {
            const Type::Field* alternative = resolver_.field_named(type, either.keys[0]);
            return alternative != nullptr ? alternative->name : either.keys[0];
        };
        const std::string& chosen = sides.now.keys[0];
        note(Document::of_text(name_in(expected(sides))), Document::of_text(chosen));
        if (name_in(expected(sides)) != chosen || name_in(sides.stored) != chosen) return;
        compare_at(path_step(type, chosen), *resolver_.field_named(type, chosen)->type,
                   {sides.stored.items[0], sides.now.items[0],
                    sides.migrated != nullptr ? sides.migrated->find(chosen) : nullptr});
    }

    void compare_optional(const Type& type, const Sides& sides) {
        if (type.element().kind == Type::Kind::optional) return compare_items(type, sides);
        const auto is_set = [](const Document& side) { return side.kind != Document::Kind::null; };
        if (!is_set(expected(sides)) || !is_set(sides.now)) return note(expected(sides), sides.now);
        const bool migrated = sides.migrated != nullptr && is_set(*sides.migrated);
        if (is_set(sides.stored))
            compare(type.element(), {sides.stored, sides.now, migrated ? sides.migrated : nullptr});
    }

    // The items that an array has gained or lost are fields like any others.
    void compare_items(const Type& type, const Sides& sides) {
        if (sides.stored.kind != Document::Kind::list) return;
        if (type.kind != Type::Kind::array) compare_lengths(sides);
        const bool migrated = sides.migrated != nullptr && sides.migrated->kind == Document::Kind::list;
        // A load sorts a set or a map as today's build does.
        const bool sorted = !type.writable || type.kind == Type::Kind::map;
        const bool outer = std::exchange(in_migrated_, in_migrated_ || sorted);
        for (std::size_t i = 0; i < std::min(sides.stored.items.size(), sides.now.items.size()); ++i) {
            compare_at(format_text("[{}]", i), type.element(),
                       {sides.stored.items[i], sides.now.items[i], migrated ? item_at(sides.migrated, i) : nullptr});
        }
        in_migrated_ = outer;
    }

    // A map is a record if it is empty or its keys all have names, and else a list of pairs.
    void compare_entries(const Type& type, const Sides& sides) {
        const bool by_name = sides.now.kind == Document::Kind::record;
        if (sides.stored.kind == Document::Kind::list && !by_name) return compare_items(type, sides);
        if (sides.stored.kind < Document::Kind::list) return;
        compare_lengths(sides);
        if (sides.stored.kind != sides.now.kind) return;

        const std::vector<Type::Field>& entry = type.element().fields;
        const auto now = items_by_key(&sides.now);
        const auto migrated = items_by_key(sides.migrated);
        for (std::size_t i = 0; i < sides.stored.keys.size(); ++i) {
            const std::string key = in_todays_names(Document::of_text(sides.stored.keys[i]), *entry[0].type).text;
            const Document* loaded = migrated.contains(key) ? migrated.at(key) : nullptr;
            if (now.contains(key)) {
                compare_at("." + key, *entry[1].type, {sides.stored.items[i], *now.at(key), loaded});
            } else if (loaded != nullptr || &expected(sides) == &sides.stored) {
                diff(&sides.stored.items[i], nullptr, format_text("{}.{}", path_, key), most_, found_);
            }
        }
    }

    void compare_leaf(const Type& type, const Sides& sides) {
        const Document stored = in_todays_names(sides.stored, type);
        const bool numbers = stored.number() && sides.now.number();
        const bool enumerators = !type.enumerators.empty() && (stored.number() || stored.kind == Document::Kind::text);
        if (stored.kind != sides.now.kind && !numbers && !enumerators) return;

        const Document was = in_todays_names(expected(sides), type);
        const bool retyped = was.kind != sides.now.kind && was.number() && was.number() == sides.now.number();
        if (!retyped) note(was, sides.now);
    }

    // An enumerator as today's enum would show it, whether it was stored as a name or as a number.
    [[nodiscard]] Document in_todays_names(const Document& stored, const Type& type) const {
        if (type.enumerators.empty()) return stored;
        const auto named = type.enumerators.parse(stored.text, type.size, resolver_.renames());
        const bool numbered = stored.kind == Document::Kind::natural || stored.kind == Document::Kind::negative;
        if (!numbered && (!named || !named->unknown.empty())) return stored;
        return named_document(type.kind, type.size, type.enumerators,
                              numbered ? static_cast<std::int64_t>(stored.bits) : named->value);
    }

    void compare_lengths(const Sides& sides) {
        const std::size_t was = expected(sides).items.size();
        const std::size_t now = sides.now.items.size();
        if (was != now && found_.count++ < most_)
            found_.lines.push_back(format_text("{}: {} items != {} items", path_, was, now));
    }

    void note(const Document& was, const Document& now) {
        if (was.kind != now.kind || was.bits != now.bits || was.text != now.text) diff(was, now, path_, most_, found_);
    }

    SchemaResolver& resolver_;
    std::string path_;
    std::size_t most_;
    Differences& found_;
    bool in_migrated_ = false;
};

}  // namespace

void diff_common_fields(const Document& stored, const CurrentValue& today, std::string_view name, std::size_t most,
                        Differences& found) {
    SchemaResolver resolver(UnknownFields::ignore, "");
    std::optional<Document> migrated;
    if (today.scratch != nullptr) {
        resolver.read(stored, today.type, today.scratch);
        migrated = to_document(today.type, today.scratch);
    }
    CommonFields(resolver, name, most, found)
        .compare(today.type, {stored, to_document(today.type, today.value), migrated ? &*migrated : nullptr});
}

}  // namespace rondo::detail
