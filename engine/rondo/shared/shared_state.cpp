#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/shared/shared_record.hpp>
#include <rondo/shared/shared_state.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/fitter.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::detail {
namespace {

// NOLINTNEXTLINE(cppcoreguidelines-avoid-non-const-global-variables): only written before `main`
constinit const SharedType* shared_types = nullptr;

SharedReading read_packed(const Blob& packed, const BoxType& box) {
    SharedReading reading{Boxed(box), true};
    reading.losses = unpack(packed.bytes(), box.type(), reading.value.get(), box.type().name);
    if (!reading.losses) reading.value = Boxed(box);
    return reading;
}

}  // namespace

SharedType::SharedType(const BoxType& its_box, SharedFor its_lifetime) noexcept
    : box(its_box), lifetime(its_lifetime), next(std::exchange(shared_types, this)) {}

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

const SharedState::Entry* SharedState::find(const BoxType& box) const {
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        for (const Entry& entry : *list) {
            if (entry.value.holds(box.tag)) return &entry;
        }
    }
    return nullptr;
}

SharedReading SharedState::read(const BoxType& box, SharedFor lifetime) const {
    const std::size_t place = waiting_place(box.type());
    if (place < entries_.size()) return read_packed(entries_[place].waiting->packed, box);
    const Document* record = stored(lifetime);
    return record != nullptr ? read_shared(*record, box) : SharedReading{Boxed(box)};
}

const void* SharedState::peek(const BoxType& box, SharedFor lifetime) const {
    if (const Entry* entry = find(box)) return entry->value.get();

    RONDO_ASSERT(lifetime == SharedFor::run || !box.type().holds_unmanaged(),
                 "{} holds something Unmanaged, which cannot be stored; move that to a value of SharedFor::run",
                 box.type().name);
    SharedReading reading = read(box, lifetime);
    const std::size_t place = waiting_place(box.type());
    const bool loaded = place < entries_.size();  // the load has reported its losses
    if (renames_ && reading.found && !(loaded && entries_[place].waiting->assets.pak == renames_->identity()))
        follow_renames(box.type(), reading.value.get(), *renames_);
    const std::string_view file = lifetime == SharedFor::profile ? "profile.json" : "settings.json";
    if (!reading.losses) log_line("warning: {}: {}", loaded ? "the loaded game" : file, reading.losses.error().message);
    for (const std::string& line : reading.losses.value_or(Losses())) {
        if (!loaded) log_line("warning: {}: {}", file, line);
    }
    const Trouble trouble = reading.losses || loaded ? Trouble::none
                            : reading.too_new        ? Trouble::too_new
                                                     : Trouble::damaged;
    return peeked_.emplace_back(std::move(reading.value), lifetime, std::nullopt, &box, trouble).value.get();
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
    for (const Entry& entry : entries_) {
        if (entry.lifetime != SharedFor::settings) seed = checksum({}, seed ^ entry.hash());
    }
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

std::vector<SharedState::Copy> SharedState::copy_of(SharedFor lifetime) const {
    std::vector<Copy> copies;
    for (const Entry& entry : entries_) {
        if (entry.lifetime == lifetime && !entry.waiting) copies.push_back({entry.box, entry.value});
    }
    return copies;
}

SharedState::Trouble SharedState::trouble() const {
    Trouble worst = Trouble::none;
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        for (const Entry& entry : *list) worst = std::max(worst, entry.trouble);
    }
    return worst;
}

bool SharedState::agrees_with(const StoredValues& stored) const {
    for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
        if (known->lifetime == SharedFor::run) continue;
        const Type& type = known->box.type();
        const SharedReading there =
            read_shared(known->lifetime == SharedFor::profile ? stored.profile : stored.settings, known->box);
        if (!there.found) continue;
        const Entry* entry = find(known->box);
        const Boxed here = entry != nullptr ? entry->value : read(known->box, known->lifetime).value;
        if (hash_value(type, there.value.get()) != hash_value(type, here.get())) return false;
    }
    return true;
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

Expected<StoredShared> SharedState::store(const Pak& pak) const {
    const auto blob_of = [](const Document& record) { return record.items.empty() ? Blob() : Blob(encode(record)); };
    StoredShared whole{{}, blob_of(never_asked(SharedFor::profile)), blob_of(never_asked(SharedFor::settings))};
    for (const Entry& entry : entries_) {
        const auto packed = entry.waiting ? entry.waiting->packed : pack(entry.value.type(), entry.value.get());
        if (!packed) return fail(packed.error());
        whole.values.push_back({std::string(entry.name()), entry.lifetime, entry.hash(), *packed});
        whole.values.back().assets =
            entry.waiting ? entry.waiting->assets : held_assets(entry.value.type(), entry.value.get(), pak);
    }
    return whole;
}

Expected<SharedState> SharedState::restore(StoredShared whole, const Pak& pak) {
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
    if (!pak.entries(former_name_kind).empty()) shared.renames_ = pak.only(former_name_kind);
    for (StoredShared::Value& value : whole.values) shared.entries_.push_back({{}, value.lifetime, std::move(value)});
    return shared;
}

Expected<Losses> SharedState::vet(const SharedState& running, bool run_only) {
    Losses losses;
    for (Entry& entry : entries_) {
        if (!entry.waiting) continue;
        const SharedType* today = nullptr;
        for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
            if (!known->box.type().answers_to(entry.name())) continue;
            if (today == nullptr || running.find(known->box) != nullptr) today = known;
        }
        const SharedFor was = std::exchange(entry.lifetime, today != nullptr ? today->lifetime : entry.lifetime);
        if (run_only && entry.lifetime != SharedFor::run) {
            if (was == SharedFor::run)
                losses.push_back(format_text("{}: is now kept between runs, so it is dropped", entry.name()));
        } else if (today == nullptr) {
            losses.push_back(format_text("{}: no longer exists, so it is dropped", entry.name()));
        } else if (const auto lost = read_packed(entry.waiting->packed, today->box).losses) {
            losses.insert(losses.end(), lost->begin(), lost->end());
        } else {
            return lost;
        }
    }
    return losses;
}

void SharedState::keep_stored_from(const SharedState& other) {
    const auto lasts = [](const Entry& entry) { return entry.lifetime != SharedFor::run; };
    std::erase_if(entries_, lasts);
    std::ranges::copy_if(other.entries_, std::back_inserter(entries_), lasts);
    peeked_.clear();
    stored_ = other.stored_;
}

SharedState SharedState::settings() const {
    SharedState only(stored_);
    only.renames_ = renames_;
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        std::ranges::copy_if(*list, std::back_inserter(list == &entries_ ? only.entries_ : only.peeked_),
                             [](const Entry& entry) { return entry.lifetime == SharedFor::settings; });
    }
    return only;
}

std::vector<SettingChange> SharedState::settings_changed_from(const SharedState& other) const {
    std::vector<SettingChange> changes;
    for (const Entry& entry : entries_) {
        if (entry.waiting) continue;
        const Type& type = entry.value.type();
        if (entry.hash() == hash_value(type, other.peek(*entry.box, entry.lifetime))) continue;
        const Expected<Blob> packed = pack(type, entry.value.get());
        RONDO_ASSERT(packed, "{} {}; keep less in the settings", type.name, packed.error().message);
        changes.push_back({type.name, {packed->bytes().begin(), packed->bytes().end()}});
    }
    return changes;
}

void SharedState::change_settings(const std::vector<SettingChange>& changes) {
    for (const SettingChange& change : changes) {
        for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
            if (known->lifetime != SharedFor::settings || !known->box.type().answers_to(change.name)) continue;
            const SharedReading reading = read_packed(Blob(change.packed), known->box);
            if (reading.losses) known->box.assign(get(known->box, known->lifetime), reading.value.get());
        }
    }
}

}  // namespace rondo::detail
