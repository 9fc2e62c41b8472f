#include <algorithm>
#include <cmath>
#include <cstring>
#include <ranges>

#include <rondo/hunt/play/field_table.hpp>
#include <rondo/hunt/play/symptom.hpp>
#include <rondo/state/binary/hash.hpp>

namespace rondo::detail::hunt {
namespace {

constexpr std::size_t longest_list = 4096;  // of a longer one, only the size is read
constexpr std::size_t scenes_in_stack_hash = 4;

template <class T>
T load_at(const std::byte* place) {
    T value;
    std::memcpy(&value, place, sizeof value);
    return value;
}

// Calls `use` with a value of the C++ type that a number is held in.
void with_number_type(const Type& type, const auto& use) {
    if (type.kind == Type::Kind::real) return type.size == sizeof(float) ? use(float{0}) : use(double{0});
    const bool is_signed = type.kind == Type::Kind::signed_integer;
    if (type.size == 1) return is_signed ? use(std::int8_t{0}) : use(std::uint8_t{0});
    if (type.size == 2) return is_signed ? use(std::int16_t{0}) : use(std::uint16_t{0});
    if (type.size == 4) return is_signed ? use(std::int32_t{0}) : use(std::uint32_t{0});
    use(std::int64_t{0});
}

// A zero adds nothing, so that a field which no element uses stays the same as they come and go.
void add_bits(Reading& reading, std::uint64_t bits) {
    const std::uint64_t place = ++reading.count * 0x9E3779B97F4A7C15U;
    reading.digest += bits * ((place ^ place >> 29) | 1);
}

void add_whole(Reading& reading, std::int64_t value) {
    reading.x += static_cast<double>(value);
    reading.kinds |= std::uint64_t{1} << (value & 63);
    add_bits(reading, static_cast<std::uint64_t>(value));
}

std::uint64_t bits_of(double value) { return std::rotr(std::bit_cast<std::uint64_t>(value + 0.0), 29); }

// Values of one type that lie side by side. In a pool, some are not alive.
struct Elements {
    const std::byte* first = nullptr;
    std::size_t count = 1;
    std::size_t stride = 0;
    const IndexAllocator* alive = nullptr;
    std::size_t index = 0;  // of the first, in that pool

    void each(const auto& visit) const {
        for (std::size_t i = 0; i < count; ++i) {
            if (alive == nullptr || alive->in_use(static_cast<std::uint32_t>(index + i))) visit(first + i * stride);
        }
    }
};

}  // namespace

// A field at a time, so that the loop over a list's elements does only one thing.
class FieldTable::Reader {
public:
    Reader(Readings& readings, const Clocks& clocks) : readings_(readings), clocks_(clocks) {}

    void read(const std::vector<Step>& steps, const Elements& elements) {
        readings_.visits += steps.size() * elements.count;
        for (const Step& step : steps) {
            if (step.op <= Op::point) {
                with_number_type(*step.type, [&]<class Number>(Number) { read_numbers<Number>(step, elements); });
            } else {
                elements.each([&](const std::byte* owner) { read_other(step, owner); });
            }
        }
    }

private:
    using Op = Step::Op;

    template <class Number>
    void read_numbers(const Step& step, const Elements& elements) {
        Reading reading = readings_.fields[step.field];
        elements.each([&](const std::byte* owner) {
            const auto value = load_at<Number>(owner + step.offset);
            if (step.op == Op::point) {
                const auto y = static_cast<double>(load_at<Number>(owner + step.second));
                if (reading.count == 0) reading = {static_cast<double>(value), y};
                const std::uint64_t bits = bits_of(static_cast<double>(value)) * 31 + std::rotl(bits_of(y), 32);
                if (reading.count == 1) readings_.fields[step.field + 1] = {static_cast<double>(value), y, bits, 0, 1};
                add_bits(reading, bits);
            } else if constexpr (std::is_floating_point_v<Number>) {
                reading.x += value;
                add_bits(reading, bits_of(value));
            } else {
                add_whole(reading, step.op == Op::nonzero ? std::int64_t{value != 0} : std::int64_t{value});
            }
        });
        readings_.fields[step.field] = reading;
    }

    void read_other(const Step& step, const std::byte* owner) {
        const std::byte* value = owner + step.offset;
        Reading& reading = readings_.fields[step.field];
        if (step.op == Op::timer) {
            const auto& end = *reinterpret_cast<const Instant*>(value);
            return add_whole(reading, end.is_set() && clocks_.now(end.clock).time < end.time ? 1 : 0);
        }
        if (step.op == Op::text) {
            const auto& text = *reinterpret_cast<const std::string*>(value);
            add_whole(reading, std::ssize(text));
            return add_bits(readings_.fields[step.field + 1],
                            hash_name(std::string_view(text).substr(0, longest_list)));
        }
        const std::size_t count = step.type->count(value);
        const auto* alive =
            step.op == Op::pool ? reinterpret_cast<const IndexAllocator*>(owner + step.second) : nullptr;
        add_whole(reading, static_cast<std::int64_t>(alive != nullptr ? alive->used() : count));
        const std::vector<Step>& inner = step.inner[step.op == Op::variant ? count : 0];
        if (step.op == Op::variant) {
            return step.type->walk(
                value, [&](const void* chosen, std::size_t) { read(inner, {static_cast<const std::byte*>(chosen)}); });
        }
        if (count > longest_list && step.type->chunked)
            add_bits(readings_.fields[step.field + 1], hash_value(*step.type, value));
        if (count == 0 || count > longest_list || inner.empty()) return;
        Elements run{.stride = step.type->element().size, .alive = alive};
        step.type->walk(value, [&](const void* first, std::size_t length) {
            run.first = static_cast<const std::byte*>(first);
            run.count = length;
            read(inner, run);
            run.index += length;
        });
    }

    Readings& readings_;
    Clocks clocks_;
};

void FieldTable::read(const Simulation& game, Readings& readings) const {
    readings.fields.resize(fields_.size());
    readings.roots.resize(roots_.size());
    for (std::size_t root = 0; root < roots_.size(); ++root) {
        if (std::exchange(readings.roots[root], {}).instance == 0) continue;
        std::ranges::fill(std::span(readings.fields).first(roots_[root].end).subspan(roots_[root].first), Reading());
    }
    types_.list(game, readings.values);
    readings.tick = game.ticks();
    readings.visits = readings.stack = 0;

    // From the top down. Of two scenes of one type, only the upper is read.
    std::size_t scenes = 0;
    for (const StateValue& one : readings.values | std::views::reverse) {
        const auto root = static_cast<std::size_t>(std::ranges::find(types_.all(), one.type) - types_.all().begin());
        Clocks clocks{.game = game.time()};
        if (one.scene != nullptr) {
            if (scenes == 0) readings.top = root;
            if (scenes++ < scenes_in_stack_hash) readings.stack = fold(readings.stack, root);
            clocks = {one.scene->scaled, one.scene->unscaled, game.time()};
        }
        if (readings.roots[root].instance != 0) continue;
        readings.roots[root] = {one.scene != nullptr ? one.scene->serial + std::uint64_t{1} : 1,
                                one.scene == nullptr || (one.scene->running && !one.is_backdrop), one.is_backdrop};
        Reader(readings, clocks).read(plans_[root], {static_cast<const std::byte*>(one.value)});
    }
    readings.roots.back() = {1, true};
    add_whole(readings.fields[depth_field()], game.depth());
    const double hint = hint_ != nullptr ? std::floor(hint_(game)) : NAN;
    if (std::abs(hint) < 1e18) add_whole(readings.fields[hint_field()], static_cast<std::int64_t>(hint));
}

}  // namespace rondo::detail::hunt
