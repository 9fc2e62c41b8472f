#include <algorithm>

#include <rondo/base/time/time.hpp>
#include <rondo/shared/stored_clock.hpp>
#include <rondo/state/document/convert.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view clock_key = "game clock";       // no type can have this name
constexpr Duration latest_reading{std::int64_t{1} << 60};  // fifty years, so that no sum of times can overflow

std::optional<Instant> as_game_instant(const Document& document) {
    Instant instant;
    const bool is_one = std::ranges::equal(document.keys, type_of<Instant>().fields, {}, {}, &Type::Field::name) &&
                        from_document(document, type_of<Instant>(), &instant, UnknownFields::ignore);
    return is_one && instant.clock == Clock::game ? std::optional(instant) : std::nullopt;
}

bool has_game_instant(const Document& document) {
    return as_game_instant(document) || std::ranges::any_of(document.items, has_game_instant);
}

void shift_in_document(Document& document, Duration later) {
    const std::optional<Instant> found = as_game_instant(document);
    if (!found) {
        for (Document& item : document.items) shift_in_document(item, later);
        return;
    }
    Instant instant = *found;
    // A file may give any time at all.
    instant.time.flicks = static_cast<std::int64_t>(static_cast<std::uint64_t>(instant.time.flicks) +
                                                    static_cast<std::uint64_t>(later.flicks));
    document = to_document(type_of<Instant>(), &instant);
}

}  // namespace

bool holds_instant(const Type& type) { return std::ranges::contains(type.reachable(), &type_of<Instant>()); }

// Through a document, since what a map or a set holds cannot be changed in place.
void shift_instants(Boxed& value, Duration later) {
    if (later == Duration{} || !holds_instant(value.type())) return;
    Document document = to_document(value.type(), value.get());
    shift_in_document(document, later);
    // It cannot fail, as the document has just come of this value.
    std::ignore = from_document(document, value.type(), value.get(), UnknownFields::ignore);
}

std::optional<Duration> stored_clock(const Document& record) {
    const Document* reading = record.find(clock_key);
    if (reading == nullptr) return {};
    const std::uint64_t flicks = reading->kind == Document::Kind::natural ? reading->bits : 0;
    return Duration{static_cast<std::int64_t>(std::min<std::uint64_t>(flicks, latest_reading.flicks))};
}

void set_stored_clock(Document& record, Duration now) {
    const auto place = std::ranges::find(record.keys, clock_key) - record.keys.begin();
    if (place == std::ssize(record.keys) && !has_game_instant(record)) return;
    if (place == std::ssize(record.keys)) record.set(clock_key, {});
    record.items[place] = Document::integer(now.flicks);
}

}  // namespace rondo::detail
