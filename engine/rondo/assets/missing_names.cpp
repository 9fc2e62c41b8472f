#include <mutex>
#include <set>
#include <utility>

#include <rondo/assets/missing_names.hpp>
#include <rondo/base/text.hpp>

namespace rondo::detail {

struct MissingNames::Seen {
    std::mutex mutex;
    std::set<std::pair<std::uint64_t, std::uint64_t>> names;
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
    if (name.text.empty()) {
        log_line("warning: there is no {} with the id {:016x}; check the name that the AssetId was made from", kind,
                 name.hash);
    } else {
        log_line("warning: there is no {} '{}'; add assets/{}{}", kind, name.text, name.text, extension);
    }
}

}  // namespace rondo::detail
