#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/scene/shared_state.hpp>
#include <rondo/state/fitter.hpp>
#include <rondo/state/hash.hpp>
#include <rondo/state/json.hpp>

namespace rondo::detail {
namespace {

// What cannot be used at all ends the game, so that the file which holds it is not written over.
void report_shared(std::string_view origin, const Expected<Losses>& losses) {
    if (!losses) exit_with(fail("{}: {}", origin, losses.error().message).error());
    for (const std::string& line : *losses) log_line("warning: {}: {}", origin, line);
}

}  // namespace

std::string_view SharedState::Entry::name() const { return waiting ? waiting->name : value.type().name; }

std::uint64_t SharedState::Entry::hash() const {
    return waiting ? waiting->hash : hash_value(value.type(), value.get());
}

const Document* SharedState::stored(SharedFor lifetime) const {
    if (!stored_ || lifetime == SharedFor::run) return nullptr;
    return lifetime == SharedFor::profile ? &stored_->profile : &stored_->settings;
}

std::size_t SharedState::waiting_place(const Type& type) const {
    const auto fits = [&](const Entry& entry) { return entry.waiting && type.answers_to(entry.name()); };
    return std::ranges::find_if(entries_, fits) - entries_.begin();
}

const void* SharedState::peek(const BoxType& box, SharedFor lifetime) const {
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        for (const Entry& entry : *list) {
            if (entry.value.holds(box.tag)) return entry.value.get();
        }
    }

    const Type& type = box.type();
    Boxed value(box);
    if (const std::size_t place = waiting_place(type); place < entries_.size()) {
        report_shared("the loaded save", unpack(entries_[place].waiting->packed.bytes(), type, value.get(), type.name));
    } else if (const Document* record = stored(lifetime)) {
        auto key = std::ranges::find(record->keys, type.name);
        if (key == record->keys.end())
            key = std::ranges::find_if(record->keys, [&](const auto& k) { return type.answers_to(k); });
        Fitter fitter(Strangers::ignore, type.name);
        if (key != record->keys.end()) fitter.read(record->items[key - record->keys.begin()], type, value.get());
        report_shared(lifetime == SharedFor::profile ? "profile.json" : "settings.json", fitter.finish());
    }
    return peeked_.emplace_back(std::move(value), lifetime).value.get();
}

void* SharedState::get(const BoxType& box, SharedFor lifetime) {
    const void* value = peek(box, lifetime);
    const auto fresh = std::ranges::find(peeked_, value, [](const Entry& entry) { return entry.value.get(); });
    if (fresh == peeked_.end()) return const_cast<void*>(value);

    const Type& type = box.type();
    const std::size_t place = waiting_place(type);
    if (place == entries_.size()) {
        RONDO_ASSERT(!std::ranges::contains(entries_, type.name, &Entry::name),
                     "two shared types are both called {}, and are stored by that name; rename one", type.name);
        entries_.emplace_back();
    }
    entries_[place] = std::move(*fresh);
    peeked_.erase(fresh);
    return const_cast<void*>(value);
}

std::uint64_t SharedState::hash(std::uint64_t seed) const {
    for (const Entry& entry : entries_) seed = checksum({}, seed ^ entry.hash());
    return seed;
}

std::uint64_t SharedState::hash(SharedFor lifetime) const {
    std::uint64_t seed = 0;
    for (const Entry& entry : entries_) {
        if (entry.lifetime == lifetime) seed = checksum({}, seed ^ entry.hash());
    }
    return seed;
}

Document SharedState::never_asked(SharedFor lifetime) const {
    Document rest{Document::Kind::record};
    const Document* old = stored(lifetime);
    for (std::size_t i = 0; old != nullptr && i < old->keys.size(); ++i) {
        const auto has_it = [&](const Entry& entry) {
            return entry.lifetime == lifetime &&
                   (entry.waiting ? entry.name() == old->keys[i] : entry.value.type().answers_to(old->keys[i]));
        };
        if (std::ranges::none_of(entries_, has_it)) rest.set(old->keys[i], old->items[i]);
    }
    return rest;
}

Document SharedState::to_store(SharedFor lifetime) const {
    Document record = never_asked(lifetime);
    for (const Entry& entry : entries_) {
        if (entry.lifetime != lifetime) continue;
        record.set(entry.name(), entry.waiting ? unpack_document(entry.waiting->packed.bytes()).value_or(Document())
                                               : to_document(entry.value.type(), entry.value.get()));
    }
    return record;
}

bool SharedState::holds_unmanaged() const {
    return std::ranges::any_of(
        entries_, [](const Entry& entry) { return !entry.waiting && entry.value.type().holds_unmanaged(); });
}

void SharedState::each(Callback<const Boxed&> visit) const {
    for (const Entry& entry : entries_) {
        if (!entry.waiting) visit(entry.value);
    }
}

Expected<StoredShared> SharedState::store() const {
    const auto blob_of = [](const Document& record) { return record.items.empty() ? Blob() : Blob(encode(record)); };
    StoredShared whole{{}, blob_of(never_asked(SharedFor::profile)), blob_of(never_asked(SharedFor::settings))};
    for (const Entry& entry : entries_) {
        const auto packed = entry.waiting ? entry.waiting->packed : pack(entry.value.type(), entry.value.get());
        if (!packed) return fail(packed.error());
        whole.values.push_back({std::string(entry.name()), entry.lifetime, entry.hash(), *packed});
    }
    return whole;
}

Expected<SharedState> SharedState::restore(StoredShared whole) {
    const auto record_in = [](const Blob& blob) {
        if (blob.empty()) return Document{Document::Kind::record};
        const auto document = blob.size() <= 2 * max_json_size ? decode(blob.bytes()) : Document();
        return document.value_or(Document());
    };
    auto stored = std::make_shared<const StoredValues>(record_in(whole.profile), record_in(whole.settings));
    if (stored->profile.kind != Document::Kind::record || stored->settings.kind != Document::Kind::record) {
        return fail("its profile or its settings are malformed");
    }
    SharedState shared(std::move(stored));
    for (StoredShared::Value& value : whole.values) shared.entries_.push_back({{}, value.lifetime, std::move(value)});
    return shared;
}

void SharedState::keep_stored_from(const SharedState& other) {
    const auto lasts = [](const Entry& entry) { return entry.lifetime != SharedFor::run; };
    std::erase_if(entries_, lasts);
    std::ranges::copy_if(other.entries_, std::back_inserter(entries_), lasts);
    peeked_.clear();
    stored_ = other.stored_;
}

}  // namespace rondo::detail
