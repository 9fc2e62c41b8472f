#include <algorithm>

#include <rondo/scene/shared_state.hpp>
#include <rondo/state/convert.hpp>
#include <rondo/state/hash.hpp>

namespace rondo::detail {

const Document* SharedState::stored(SharedFor lifetime) const {
    if (!stored_ || lifetime == SharedFor::run) return nullptr;
    return lifetime == SharedFor::profile ? &stored_->profile : &stored_->settings;
}

const void* SharedState::peek(const BoxType& box, SharedFor lifetime) const {
    for (const std::vector<Entry>* list : {&entries_, &std::as_const(peeked_)}) {
        for (const Entry& entry : *list) {
            if (entry.value.holds(box.tag)) return entry.value.get();
        }
    }

    const Type& type = box.type();
    Boxed value(box);
    const Document* record = stored(lifetime);
    if (const Document* document = record != nullptr ? record->find(type.name) : nullptr) {
        if (const auto read = from_document(*document, type, value.get(), Strangers::ignore); !read) {
            log_line("warning: the stored {} no longer fits ({}), so that field has its default", type.name,
                     read.error().message);
        }
    }
    return peeked_.emplace_back(std::move(value), lifetime).value.get();
}

void* SharedState::get(const BoxType& box, SharedFor lifetime) {
    const void* value = peek(box, lifetime);
    const auto fresh = std::ranges::find(peeked_, value, [](const Entry& entry) { return entry.value.get(); });
    if (fresh != peeked_.end()) {
        for (const Entry& entry : entries_) {
            RONDO_ASSERT(entry.value.type().name != box.type().name,
                         "two shared types are both called {}, and are stored by that name; rename one",
                         box.type().name);
        }
        entries_.push_back(std::move(*fresh));
        peeked_.erase(fresh);
    }
    return const_cast<void*>(value);
}

std::uint64_t SharedState::hash(std::uint64_t seed) const {
    for (const Entry& entry : entries_) seed = hash_value(entry.value.type(), entry.value.get(), seed);
    return seed;
}

std::uint64_t SharedState::hash(SharedFor lifetime) const {
    std::uint64_t seed = 0;
    for (const Entry& entry : entries_) {
        if (entry.lifetime == lifetime) seed = hash_value(entry.value.type(), entry.value.get(), seed);
    }
    return seed;
}

Document SharedState::to_store(SharedFor lifetime) const {
    Document record{Document::Kind::record};
    for (const Entry& entry : entries_) {
        const Type& type = entry.value.type();
        if (entry.lifetime == lifetime) record.set(type.name, to_document(type, entry.value.get()));
    }
    if (const Document* old = stored(lifetime)) {
        for (std::size_t i = 0; i < old->keys.size(); ++i) {
            if (record.find(old->keys[i]) == nullptr) record.set(old->keys[i], old->items[i]);
        }
    }
    return record;
}

bool SharedState::holds_unmanaged() const {
    return std::ranges::any_of(entries_, [](const Entry& entry) { return entry.value.type().holds_unmanaged(); });
}

}  // namespace rondo::detail
