#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/base/containers/compact_sort.hpp>
#include <rondo/shared/instants.hpp>
#include <rondo/shared/shared_record.hpp>
#include <rondo/shared/shared_state.hpp>
#include <rondo/shared/stored_clock.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/document/schema_resolver.hpp>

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

std::vector<const SharedType*> known_shared_types() {
    std::vector<const SharedType*> types;
    for (const SharedType* known = shared_types; known != nullptr; known = known->next) types.push_back(known);
    compact_sort(types, {}, [](const SharedType* one) -> std::string_view { return one->box.type().name; });
    return types;
}

std::string StoredShared::Value::label() const { return player == 0 ? name : format_text("{}({})", name, int{player}); }

std::string_view SharedState::Entry::name() const { return waiting ? waiting->name : value.type().name; }

std::uint64_t SharedState::Entry::hash() const {
    return waiting ? waiting->hash : hash_value(value.type(), value.get());
}

const Document* SharedState::stored(SharedFor lifetime) const {
    if (!stored_ || lifetime == SharedFor::run) return nullptr;
    return lifetime == SharedFor::profile ? &stored_->profile : &stored_->settings;
}

Duration SharedState::stored_time(SharedFor lifetime, Duration game_time) const {
    const Document* record = stored(lifetime);
    return (record != nullptr ? stored_clock(*record).value_or(Duration{}) : Duration{}) + clock_lag_ + game_time;
}

std::size_t SharedState::waiting_place(const Type& type, int player) const {
    const auto fits = [&](const Entry& entry) {
        return entry.waiting && entry.player == player && type.answers_to(entry.name());
    };
    return std::ranges::find_if(entries_, fits) - entries_.begin();
}

const SharedState::Entry* SharedState::find(const BoxType& box, int player) const {
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        for (const Entry& entry : *list) {
            if (entry.value.holds(box.tag) && entry.player == player) return &entry;
        }
    }
    return nullptr;
}

SharedReading SharedState::read(const BoxType& box, SharedFor lifetime, int player) const {
    const std::size_t place = waiting_place(box.type(), player);
    if (place < entries_.size()) return read_packed(entries_[place].waiting->packed, box);
    const Document* record = stored(lifetime);
    SharedReading reading = record != nullptr ? read_shared(*record, box, player) : SharedReading{Boxed(box)};
    if (reading.found) shift_instants(reading.value, Duration{} - stored_time(lifetime, {}));
    return reading;
}

Boxed SharedState::first_value(const SharedType& type, int player) const {
    return read(type.box, type.lifetime, player).value;
}

const void* SharedState::peek(const BoxType& box, SharedFor lifetime, int player) const {
    if (const Entry* entry = find(box, player)) return entry->value.get();

    RONDO_ASSERT(lifetime == SharedFor::run || !box.type().holds_unmanaged(),
                 "{} holds something Unmanaged, which cannot be stored; move that to a value of SharedFor::run",
                 box.type().name);
    SharedReading reading = read(box, lifetime, player);
    const std::size_t place = waiting_place(box.type(), player);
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
    return peeked_.emplace_back(std::move(reading.value), lifetime, std::nullopt, &box, trouble, player).value.get();
}

void* SharedState::get(const BoxType& box, SharedFor lifetime, int player) {
    const void* value = peek(box, lifetime, player);
    const auto fresh = std::ranges::find(peeked_, value, [](const Entry& entry) { return entry.value.get(); });
    if (fresh == peeked_.end()) return const_cast<void*>(value);

    const Type& type = box.type();
    const std::size_t place = waiting_place(type, player);
    if (place == entries_.size()) {
        const auto clashes = [&](const Entry& entry) { return entry.player == player && entry.name() == type.name; };
        RONDO_ASSERT(std::ranges::none_of(entries_, clashes),
                     "two shared types are both called {}, and are stored by that name; rename one", type.name);
        entries_.emplace_back();
    }
    entries_[place] = std::move(*fresh);
    entries_[place].timed = lifetime != SharedFor::run && holds_instant(type);
    entries_[place].unmanaged = type.holds_unmanaged();
    peeked_.erase(fresh);
    return const_cast<void*>(value);
}

std::uint64_t SharedState::hash(std::uint64_t seed) const {
    for (const Entry& entry : entries_) {
        if (entry.lifetime != SharedFor::settings) seed = checksum({}, (seed ^ entry.hash()) + entry.player);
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

Document SharedState::never_asked(const Document& record, SharedFor lifetime, int player) const {
    Document rest{Document::Kind::record};
    for (std::size_t i = 0; i < record.keys.size(); ++i) {
        const std::string& key = record.keys[i];
        const auto has_it = [&](const Entry& entry) {
            return entry.lifetime == lifetime && entry.player == player &&
                   (entry.waiting ? entry.name() == key : entry.value.type().answers_to(key));
        };
        const auto owner = std::ranges::find(every_player, key, player_key);
        if (player == 0 && owner != every_player.end() && *owner != 0) {
            rest.set(key, never_asked(record.items[i], lifetime, *owner));
        } else if (std::ranges::none_of(entries_, has_it)) {
            rest.set(key, record.items[i]);
        }
    }
    return rest;
}

std::vector<SharedState::Copy> SharedState::copy_of(SharedFor lifetime, std::span<const int> own) const {
    std::vector<Copy> copies;
    for (const Entry& entry : entries_) {
        const auto place = lifetime == SharedFor::profile ? std::ranges::find(own, entry.player) - own.begin() : 0;
        if (entry.lifetime != lifetime || entry.waiting || place == std::ssize(own)) continue;
        copies.push_back({entry.box, entry.value, static_cast<int>(place)});
        shift_instants(copies.back().value, stored_time(lifetime, {}));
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
        const Document& record = known->lifetime == SharedFor::profile ? stored.profile : stored.settings;
        for (const int player : every_player) {
            const SharedReading there = read_shared(record, known->box, player);
            if (!there.found) continue;
            const Entry* entry = find(known->box, player);
            Boxed here = entry != nullptr ? entry->value : read(known->box, known->lifetime, player).value;
            shift_instants(here, stored_time(known->lifetime, {}));
            if (hash_value(type, there.value.get()) != hash_value(type, here.get())) return false;
        }
    }
    return true;
}

bool SharedState::holds_unmanaged() const { return std::ranges::any_of(entries_, &Entry::unmanaged); }

void SharedState::each(Callback<const Boxed&> visit) const {
    for (const Entry& entry : entries_) {
        if (!entry.waiting) visit(entry.value);
    }
}

void SharedState::each_hashed(Callback<const Hashed&> visit) const {
    for (const Entry& entry : entries_) {
        if (entry.lifetime == SharedFor::settings) continue;
        visit({entry.name(), entry.player, entry.waiting ? nullptr : &entry.value,
               entry.waiting ? &*entry.waiting : nullptr});
    }
}

Expected<StoredShared> SharedState::store(const Pak& pak) const {
    const auto rest_of = [&](SharedFor lifetime) {
        const Document rest = stored_ ? never_asked(*stored(lifetime), lifetime, 0) : Document();
        return rest.items.empty() ? Blob() : Blob(encode(rest));
    };
    StoredShared whole{{}, rest_of(SharedFor::profile), rest_of(SharedFor::settings), clock_lag_};
    for (const Entry& entry : entries_) {
        const auto packed = entry.waiting ? entry.waiting->packed : pack(entry.value.type(), entry.value.get());
        if (!packed) return fail(packed.error());
        whole.values.push_back({std::string(entry.name()), entry.lifetime, entry.hash(), *packed});
        whole.values.back().player = static_cast<std::int8_t>(entry.player);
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
    constexpr Duration most_lag{std::int64_t{1} << 61};  // so that no sum of times can overflow
    shared.clock_lag_ = std::clamp(whole.clock_lag, Duration{} - most_lag, most_lag);
    for (StoredShared::Value& value : whole.values) {
        Entry& entry = shared.entries_.emplace_back();
        entry.lifetime = value.lifetime;
        entry.player = value.player;  // NOLINT(bugprone-signed-char-misuse): a number
        entry.waiting = std::move(value);
    }
    return shared;
}

Expected<Losses> SharedState::vet(const SharedState& running, bool run_only) {
    Losses losses;
    for (Entry& entry : entries_) {
        if (!entry.waiting) continue;
        const SharedType* today = nullptr;
        for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
            if (!known->box.type().answers_to(entry.name())) continue;
            if (today == nullptr || running.find(known->box, entry.player) != nullptr) today = known;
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

void SharedState::keep_stored_from(const SharedState& other, Duration later) {
    const auto lasts = [](const Entry& entry) { return entry.lifetime != SharedFor::run; };
    std::erase_if(entries_, lasts);
    std::ranges::copy_if(other.entries_, std::back_inserter(entries_), lasts);
    peeked_.clear();
    stored_ = other.stored_;
    clock_lag_ = other.clock_lag_ - later;

    // A value that is still packed is on the old clock too.
    for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
        const Type& type = known->box.type();
        if (known->lifetime == SharedFor::run || !holds_instant(type)) continue;
        for (const int player : every_player) {
            if (waiting_place(type, player) < entries_.size()) get(known->box, known->lifetime, player);
        }
    }
    for (Entry& entry : entries_) {
        if (lasts(entry) && !entry.waiting) shift_instants(entry.value, later);
    }
}

void SharedState::change_stored_instants(Callback<Instant&> change) {
    for (Entry& entry : entries_) {
        if (entry.timed) change_held_instants(entry.value.type(), entry.value.get(), change);
    }
}

SharedState SharedState::settings() const {
    SharedState only(stored_);
    only.renames_ = renames_;
    only.clock_lag_ = clock_lag_;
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
        if (entry.hash() == hash_value(type, other.peek(*entry.box, entry.lifetime, 0))) continue;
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
            if (reading.losses) known->box.assign(get(known->box, known->lifetime, 0), reading.value.get());
        }
    }
}

void SharedState::bring_profiles(const std::vector<BroughtValue>& values, Duration now) {
    for (const BroughtValue& brought : values) {
        for (const SharedType* known = shared_types; known != nullptr; known = known->next) {
            if (known->lifetime != SharedFor::profile || !known->box.type().answers_to(brought.name)) continue;
            Boxed value = read_packed(Blob(brought.packed), known->box).value;
            shift_instants(value, now);
            set(*known, brought.player, value);
        }
    }
}

}  // namespace rondo::detail
