#include <algorithm>

#include <rondo/shared/instants.hpp>
#include <rondo/shared/shared_record.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/merge.hpp>
#include <rondo/state/document/schema_resolver.hpp>

namespace rondo::detail {
namespace {

// A struct whose one field is the value, under its type's name. So a type is renamed or retyped by a field's rules.
Type holder_of(const Type& type) {
    Type holder{.size = type.size, .flat = true, .fixed_size = 0};
    add_field(holder, {type.name, &type});
    return holder;
}

bool is_key_of(const Type& type, std::string_view key) { return type.answers_to(without_serial(key)); }

Document items_of(const Document& record, const Type& type) {
    Document own{Document::Kind::record};
    for (std::size_t i = 0; i < record.keys.size(); ++i) {
        if (is_key_of(type, record.keys[i])) own.set(record.keys[i], record.items[i]);
    }
    return own;
}

Document& make_player_record(Document& record, int player) {
    if (player == 0) return record;
    const std::string key = player_key(player);
    if (const auto place = std::ranges::find(record.keys, key); place != record.keys.end()) {
        Document& found = record.items[place - record.keys.begin()];
        if (found.kind == Document::Kind::record) return found;
        std::string aside = key + " (damaged)";
        while (record.find(aside) != nullptr) aside += '+';
        *place = aside;
    }
    record.set(key, {Document::Kind::record});
    return record.items.back();
}

void put_shared(Document& record, const SharedState::Copy& copy, const Document& own, std::optional<Document>& now) {
    const Type& type = copy.value.type();
    const void* value = copy.value.get();
    if (!now) {
        const SharedReading stored = read_shared(own, *copy.box);
        if (stored.too_new || hash_value(type, stored.value.get()) == hash_value(type, value)) return;
        now = Document{Document::Kind::record};
        for (const Document& item : own.items) {
            std::string key = format_text("{} (damaged)", type.name);
            while (record.find(key) != nullptr || now->find(key) != nullptr) key += '+';
            now->set(key, item);
        }
        now->set(type.name, to_document(type, value));
    }

    Document whole{Document::Kind::record};
    const auto put_own = [&] {
        for (std::size_t i = 0; i < now->keys.size(); ++i) whole.set(now->keys[i], std::move(now->items[i]));
        now->keys.clear();
    };
    for (std::size_t i = 0; i < record.keys.size(); ++i) {
        if (is_key_of(type, record.keys[i])) {
            put_own();
        } else {
            whole.set(record.keys[i], std::move(record.items[i]));
        }
    }
    put_own();
    record = std::move(whole);
}

}  // namespace

std::string player_key(int player) { return format_text("player {}", player); }

SharedReading read_shared(const Document& record, const BoxType& box, int player) {
    if (player != 0) {
        const Document* theirs = record.find(player_key(player));
        return theirs != nullptr ? read_shared(*theirs, box) : SharedReading{Boxed(box)};
    }
    const Document own = items_of(record, box.type());
    SharedReading reading{Boxed(box), !own.items.empty()};
    if (!reading.found) return reading;

    SchemaResolver resolver(UnknownFields::ignore, "");
    resolver.read(own, holder_of(box.type()), reading.value.get());
    reading.losses = resolver.finish();
    reading.too_new = resolver.too_new();
    if (!reading.losses) reading.value = Boxed(box);
    // The scene whose clock it was has ended with an earlier run.
    change_instants(box.type(), reading.value.get(), [](Instant& instant) {
        if (instant.clock != Clock::game) instant = {.clock = Clock::game};
    });
    return reading;
}

void write_shared(Document& record, std::span<const SharedState::Copy> values) {
    struct Stored {
        Document own;
        Type holder;
        Boxed scratch;
    };
    std::vector<Stored> stored(values.size());
    std::vector<MergeInput> inputs(values.size());
    for (std::size_t i = 0; i < values.size(); ++i) {
        const auto& [box, value, player] = values[i];
        stored[i] = {items_of(make_player_record(record, player), box->type()), holder_of(box->type()), Boxed(*box)};
        inputs[i] = {&stored[i].own, &stored[i].holder, value.get(), stored[i].scratch.get()};
    }
    merge(inputs);
    for (std::size_t i = 0; i < values.size(); ++i)
        put_shared(make_player_record(record, values[i].place), values[i], stored[i].own, inputs[i].merged);
}

}  // namespace rondo::detail
