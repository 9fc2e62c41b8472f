#include <algorithm>
#include <cmath>

#include <rondo/hunt/reach/condition.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail::hunt {
namespace {

using ConditionKind = Condition::Kind;

constexpr double distance_if_absent = 64;

// A number or a text. Only a quantity can be near to another.
struct Compared {
    long double number = 0;
    std::string_view text{};
    bool is_quantity = true;
};

Compared read_compared(const Type& type, const void* value) {
    if (type.kind == Type::Kind::text) return {.text = *static_cast<const std::string*>(value), .is_quantity = false};
    if (&type == &type_of<AssetId>()) return {static_cast<const AssetId*>(value)->hash() * 1.0L, {}, false};
    if (&type == &type_of<Duration>())
        return {static_cast<const Duration*>(value)->flicks / (1.0L * Duration::per_second)};
    if (!is_number(type)) return {.number = 1, .is_quantity = false};
    if (type.kind == Type::Kind::real)
        return {type.size == sizeof(float) ? *static_cast<const float*>(value) : *static_cast<const double*>(value)};
    const std::int64_t bits = integer_at(type, value);
    return {type.kind == Type::Kind::signed_integer ? bits * 1.0L : static_cast<std::uint64_t>(bits) * 1.0L,
            {},
            type.enumerators.empty()};
}

void each_compared(const Condition::Operand& operand, std::span<const StateValue> state, Callback<Compared> visit) {
    if (const auto* number = std::get_if<long double>(&operand)) return visit({*number});
    if (const auto* text = std::get_if<std::string>(&operand)) return visit({.text = *text, .is_quantity = false});
    const auto& path = std::get<FieldPath>(operand);
    path.visit(state, [&](const void* value) { visit(read_compared(path.type(), value)); });
}

double distance_between(ConditionKind kind, const Compared& a, const Compared& b) {
    const std::partial_ordering order = a.text != b.text ? a.text <=> b.text : a.number <=> b.number;
    const std::array holds{order != 0, order == 0, order != 0, order < 0, order <= 0, order > 0, order >= 0};
    if (holds.at(std::to_underlying(kind) - std::to_underlying(ConditionKind::truth))) return 0;
    const auto gap = static_cast<double>(std::min(std::abs(a.number - b.number), 1e15L));
    return 1 + (a.is_quantity && b.is_quantity && gap > 0 ? std::log2(1 + gap) : 0);
}

}  // namespace

bool is_number(const Type& type) {
    return type.kind <= Type::Kind::real || &type == &type_of<Duration>() || &type == &type_of<AssetId>();
}

double Condition::distance(std::span<const StateValue> state) const {
    if (kind == Kind::none) return parts[0].distance(state) == 0 ? 1 : 0;
    double found = kind == Kind::all ? 0 : kind == Kind::any ? HUGE_VAL : distance_if_absent;
    for (const Condition& part : parts)
        found = kind == Kind::all ? found + part.distance(state) : std::min(found, part.distance(state));
    if (!parts.empty()) return found;
    each_compared(left, state, [&](const Compared& a) {
        each_compared(right, state, [&](const Compared& b) { found = std::min(found, distance_between(kind, a, b)); });
    });
    return found;
}

}  // namespace rondo::detail::hunt
