#include <algorithm>

#include <rondo/state/binary/hash.hpp>
#include <rondo/state/document/schema_resolver.hpp>
#include <rondo/state/reflect/saved_fields.hpp>

namespace rondo {

void SavedFields::read(std::string_view field, const detail::Type& type, void* value) const {
    const detail::Document* item = record_.find(field);
    if (item == nullptr) {
        missing_.emplace_back(field);
        return;
    }
    const std::string& key = record_.keys[item - record_.items.data()];
    asked_.emplace_back(key);
    const detail::SchemaResolver::PathScope at(resolver_, key);
    resolver_.read(*item, type, value);
}

namespace detail {
namespace {

constexpr std::size_t most_losses = 100;

}  // namespace

std::string_view without_serial(std::string_view key) {
    const std::size_t mark = key.find_last_not_of("0123456789");
    return mark != std::string_view::npos && mark > 0 && mark + 1 < key.size() && key[mark] == '#' ? key.substr(0, mark)
                                                                                                   : key;
}

std::uint64_t key_hash(const Type& entry, const void* value) {
    return hash_value(*entry.fields[0].type, static_cast<const std::byte*>(value) + entry.fields[0].offset);
}

SchemaResolver::SchemaResolver(UnknownFields unknown, std::string_view name, Provenance* provenance)
    : unknown_fields_(unknown), path_{{name}}, provenance_(provenance) {}

SchemaResolver::RenameScope::RenameScope(SchemaResolver& resolver, const Type& type)
    : resolver_(resolver), before_(resolver.renames_.size()) {
    if (!type.renamed.empty())
        resolver.renames_.insert(resolver.renames_.end(), type.renamed.begin(), type.renamed.end());
}

SchemaResolver::ContainerScope::ContainerScope(SchemaResolver& resolver, const Type& container)
    : resolver_(resolver), container_(container) {
    resolver.containers_.push_back(this);
}

void SchemaResolver::ContainerScope::next() {
    dropped = false;
    depth_ = resolver_.path_.size();
}

bool SchemaResolver::ContainerScope::drops_for_mismatch() const {
    const std::vector<Step>& path = resolver_.path_;
    if (container_.kind == Type::Kind::optional) return path.size() == depth_;
    if (container_.kind == Type::Kind::map)
        return in_key || (path.size() > depth_ && path[depth_].index == PathScope::no_index &&
                          path[depth_].field == "first" && path[depth_ - 1].field.empty());
    return !container_.writable;
}

void SchemaResolver::FieldSet::add(std::size_t place) {
    if (place == leading_) {
        ++leading_;
    } else {
        others_.push_back(place);
    }
}

bool SchemaResolver::FieldSet::has(std::size_t place) const {
    return place < leading_ || std::ranges::contains(others_, place);
}

std::string_view SchemaResolver::renamed(std::string_view name) const {
    const auto found = std::ranges::find(renames_.rbegin(), renames_.rend(), name, &Renamed::from);
    return found == renames_.rend() ? std::string_view() : found->to;
}

const Type::Field* SchemaResolver::field_named(const Type& type, std::string_view name, std::size_t hint) const {
    if (hint < type.fields.size() && type.fields[hint].name == name) return &type.fields[hint];
    // A name may have changed more than once. No chain is longer than the list.
    for (std::size_t turn = 0; turn <= renames_.size() && !name.empty(); ++turn, name = renamed(name)) {
        const auto found = std::ranges::find(type.fields, name, &Type::Field::name);
        if (found != type.fields.end()) return &*found;
        for (const Type::Field& field : type.fields) {
            // Alternatives and the pools of `Entities` are named for their types.
            const Type& named =
                field.type->name.starts_with("Pool<") ? field.type->fields[0].type->element() : *field.type;
            if (named.name == field.name && named.answers_to(name)) return &field;
        }
    }
    return nullptr;
}

// What the migration asks for is not dropped, and what it sets is not defaulted.
void SchemaResolver::migrate(const Document& record, int version, const Type& type, void* value, FieldSet& given,
                             std::vector<std::string_view>& unknown) {
    if (version > type.version) {
        too_new_ = true;
        return refuse(
            format_text("was stored at version {}, and this build has {}; update the game", version, type.version));
    }
    const auto hash_of_field = [&](const Type::Field& field) {
        return hash_value(*field.type, static_cast<const std::byte*>(value) + field.offset);
    };
    std::vector<std::uint64_t> before(type.fields.size());
    std::ranges::transform(type.fields, before.begin(), hash_of_field);

    const SavedFields old(record, version, *this);
    Provenance* const provenance = std::exchange(provenance_, nullptr);
    Provenance::Outcome* const outcome = std::exchange(outcome_, nullptr);
    Losses others = std::exchange(losses_, {});
    type.migrate(value, old);
    std::swap(losses_, others);
    provenance_ = provenance;
    outcome_ = outcome;

    for (const std::string& name : old.approximate_) {
        const auto field = std::ranges::find(type.fields, name, &Type::Field::name);
        RONDO_ASSERT(field != type.fields.end(), "{} has no field {}; give mark_approximate today's names", type.name,
                     name);
        if (!is_approximate(*field)) approximate_.push_back(&*field);
    }

    const auto was_asked = [&](std::string_view name) { return std::ranges::contains(old.asked_, name); };
    std::size_t unexplained = std::erase_if(unknown, was_asked);
    for (std::size_t place = 0; place < before.size(); ++place) {
        if (before[place] == hash_of_field(type.fields[place])) continue;
        if (!given.has(place) && unexplained > 0) --unexplained;
        forget(type.fields[place].name, false);
        given.add(place);
    }
    // An old field that changed no new one has set one to its default. Which one cannot be seen, so none is blamed.
    for (std::size_t place = 0; unexplained > 0 && place < before.size(); ++place) given.add(place);
    for (std::size_t place = 0; place < before.size(); ++place) {
        if (std::ranges::contains(old.missing_, type.fields[place].name)) given.add(place);
    }
    for (const std::string_view name : old.asked_) {
        forget(name);
        if (provenance_ != nullptr) provenance_->destinations[record.find(name)].consumed = true;
    }
    for (std::string& line : others) add_loss(std::move(line));
}

bool SchemaResolver::is_approximate(const Type::Field& field) const {
    return std::ranges::contains(approximate_, &field);
}

void SchemaResolver::end_record(const Type& type, const void* value, const FieldSet& given) {
    for (std::size_t place = 0; unknown_fields_ == UnknownFields::ignore && place < type.fields.size(); ++place) {
        if (given.has(place)) continue;
        const PathScope at(*this, type.fields[place].name);
        note(new_field_loss);
    }
    if (type.well_formed != nullptr && !type.well_formed(value))
        refuse("has fields that do not agree with one another");
}

void SchemaResolver::dropped(std::string_view field) {
    const PathScope at(*this, field);
    ++unread_;
    note("no longer exists, so it is dropped");
}

void SchemaResolver::resized(std::size_t stored, std::size_t now) {
    ++unread_;
    note(format_text("had {} items, and now has {}", stored, now));
}

void SchemaResolver::mismatch(std::string_view cause) {
    ++mismatches_;
    ++unread_;
    if (outcome_ != nullptr) outcome_->mismatch = true;
    if (first_mismatch_) first_mismatch_ = fail(Error{at_path(cause, true)});
    const auto dropping = std::find_if(containers_.rbegin(), containers_.rend(),
                                       [](const ContainerScope* scope) { return scope->drops_for_mismatch(); });
    if (dropping != containers_.rend()) (*dropping)->dropped = true;
    note(format_text("{}, so it {}", cause, dropping != containers_.rend() ? "is dropped" : "has its default"));
}

void SchemaResolver::refuse(std::string_view cause) {
    if (!failure_) failure_ = Error{at_path(cause, true)};
    if (first_mismatch_) first_mismatch_ = fail(*failure_);
}

// Without indices, so that a field of ten thousand entities is one line.
void SchemaResolver::note(std::string_view cause) {
    if (losses_.size() <= most_losses) add_loss(at_path(cause, false));
}

void SchemaResolver::add_loss(std::string line) {
    if (losses_.size() > most_losses || std::ranges::contains(losses_, line)) return;
    losses_.push_back(losses_.size() < most_losses ? std::move(line) : "and more");
}

void SchemaResolver::forget(std::string_view field, bool with_parts) {
    const PathScope at(*this, field);
    const std::string noted = at_path("", false);
    const std::string_view path = std::string_view(noted).substr(0, noted.size() - 2);
    std::erase_if(losses_, [&](const std::string& line) {
        return line.starts_with(path) && std::string_view(with_parts ? ":.[" : ":").contains(line[path.size()]);
    });
}

std::string SchemaResolver::at_path(std::string_view cause, bool indices) const {
    std::string path;
    for (const auto& [field, index] : path_) {
        if (index != PathScope::no_index) path += indices ? format_text("[{}]", index) : "[]";
        if (!field.empty()) path.append(path.empty() ? "" : ".").append(field);
    }
    return path.append(path.empty() ? "" : ": ").append(cause);
}

Expected<Losses> SchemaResolver::finish() {
    if (failure_) return fail(*failure_);
    return std::move(losses_);
}

}  // namespace detail
}  // namespace rondo
