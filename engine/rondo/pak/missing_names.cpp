#include <map>
#include <mutex>
#include <set>
#include <utility>

#include <rondo/base/text.hpp>
#include <rondo/pak/missing_names.hpp>

namespace rondo::detail {

struct MissingNames::Seen {
    std::mutex mutex;
    std::set<std::pair<std::uint64_t, std::uint64_t>> names;
    std::map<std::uint64_t, std::string> texts;
    Search search = nullptr;
    std::weak_ptr<const void> searched;
};

MissingNames::MissingNames() : seen_(std::make_shared<Seen>()) {}

bool MissingNames::is_new(std::string_view kind, std::uint64_t hash) const {
    const std::scoped_lock lock(seen_->mutex);
    return seen_->names.insert({hash_name(kind), hash}).second;
}

void MissingNames::excuse(std::uint64_t hash) const { static_cast<void>(is_new("excused", hash)); }

void MissingNames::report(std::string_view kind, HashedName name, std::string_view extension) const {
    if (!is_new(kind, name.hash)) return;
    if (const std::scoped_lock lock(seen_->mutex); seen_->names.contains({hash_name("excused"), name.hash})) return;
    if (const std::string text = text_of(name); !text.empty()) {
        log_line("warning: there is no {} '{}'; add assets/{}{}", kind, text, text, extension);
    } else {
        log_line("warning: there is no {} {}; check the names that the code makes into AssetIds", kind, quoted(name));
    }
}

std::string MissingNames::text_of(HashedName name) const {
    if (!name.text.empty()) return std::string(name.text);
    const std::scoped_lock lock(seen_->mutex);
    const auto [known, added] = seen_->texts.try_emplace(name.hash);
    if (const auto within = seen_->searched.lock(); added && within) {
        known->second = seen_->search(within.get(), name.hash);
    }
    return known->second;
}

std::string MissingNames::quoted(HashedName name) const {
    if (name.hash == 0) return "for an AssetId that was never set";
    const std::string text = text_of(name);
    return text.empty() ? "for an AssetId whose name is in none of the assets" : format_text("'{}'", text);
}

void MissingNames::learn(std::string_view name) const {
    const std::scoped_lock lock(seen_->mutex);
    seen_->texts[hash_name(name)] = name;
}

void MissingNames::search_with(Search search, std::weak_ptr<const void> within) const {
    const std::scoped_lock lock(seen_->mutex);
    seen_->search = search;
    seen_->searched = std::move(within);
}

}  // namespace rondo::detail
