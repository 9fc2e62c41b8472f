#include "determinism/sweep.hpp"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

#include <rondo/base/checksum.hpp>
#include <rondo/base/parse.hpp>

namespace test {

using namespace rondo;

namespace {

constexpr int arguments_in_a_tick = 256;

struct Digest {
    std::uint64_t value = 0;

    void add(std::uint64_t bits) { value = (value ^ bits) * 0x100000001b3 + 1; }
    void add(int number) { add(static_cast<std::uint64_t>(number)); }
    // Processors disagree on the sign of a NaN.
    void add(float number) { add(std::uint64_t{std::isnan(number) ? 1 : std::bit_cast<std::uint32_t>(number)}); }
    void add(Vec2 v) { add(v.x), add(v.y); }
    void add(SinCos both) { add(both.sin), add(both.cos); }
    void add(Color color) { add(std::uint64_t{std::bit_cast<std::uint32_t>(color)}); }
    void add(const std::string& text) { add(detail::checksum(bytes_of(text))); }
};

// Mostly what games use, but also any float at all.
float argument(Rng& rng) {
    using Limits = std::numeric_limits<float>;
    static constexpr std::array edges{0.0f,
                                      0.5f,
                                      1.0f,
                                      2.0f,
                                      pi / 2,
                                      pi,
                                      0x1p31f,
                                      0x1p63f,
                                      Limits::denorm_min(),
                                      Limits::max(),
                                      Limits::infinity(),
                                      Limits::quiet_NaN()};
    const int kind = rng.integer(0, 7);
    if (kind == 0) {
        const float edge = rng.pick(edges);
        return rng.chance(0.5f) ? edge : -edge;
    }
    if (kind == 1) return std::bit_cast<float>(rng.bits());
    if (kind == 2) return static_cast<float>(rng.integer(-40, 40));
    const float reach = kind == 3 ? 1e6f : kind == 4 ? 100 : kind == 5 ? tau : 1;
    return rng.range(-reach, reach);
}

using Arguments = std::array<std::array<float, 3>, arguments_in_a_tick>;

// A plain loop into an array, as in a game, so that the compiler is free to vectorise it.
std::uint64_t digest_of(const Arguments& arguments, auto function) {
    std::array<decltype(function(0.0f, 0.0f, 0.0f)), arguments_in_a_tick> values;
    for (std::size_t i = 0; i < arguments.size(); ++i)
        values[i] = function(arguments[i][0], arguments[i][1], arguments[i][2]);
    Digest digest;
    for (const auto& value : values) digest.add(value);
    return digest.value;
}

float read_back(float number) { return static_cast<float>(detail::parse_real(format_text("{}", number)).value_or(0)); }

// What C++ leaves open, but no tick is told of, because every library does it alike.
std::uint64_t digest_of_algorithms(Rng& rng) {
    std::vector<float> numbers(static_cast<std::size_t>(rng.integer(8, 80)));
    for (std::size_t i = 0; i < numbers.size(); ++i) numbers[i] = static_cast<float>(i) * 0.37f;
    Digest digest;
    const auto after = [&](auto algorithm) {
        rng.shuffle(numbers);
        algorithm(numbers.begin(), numbers.end());
        for (const float number : numbers) digest.add(number);
    };
    const auto is_small = [](float number) { return number < 2; };
    after([&](auto first, auto last) { std::partition(first, last, is_small); });
    after([&](auto first, auto last) { std::ranges::partition(first, last, is_small); });
    after([](auto first, auto last) { std::partial_sort(first, first + 5, last); });
    after([](auto first, auto last) { std::ranges::partial_sort(first, first + 5, last); });
    after([](auto first, auto last) {
        std::make_heap(first, last - 1);
        std::push_heap(first, last);
        std::pop_heap(first, last);
    });
    after([&](auto first, auto last) { digest.add(std::reduce(first, last)); });
    after([&](auto first, auto last) { digest.add(std::transform_reduce(first, last, first, 0.0f)); });
    return digest.value;
}

}  // namespace

void Sweep::load(Tick& /*t*/) {
    Rng rng(1);
    for (int i = 1; i <= 1000; ++i) rolls += std::int64_t{rng.integer(1, 100)} * i;
    rng.shuffle(cards);
}

void Sweep::update(Tick& t) {
    Rng& rng = t.rng;
    Arguments arguments;
    for (auto& three : arguments) three = {argument(rng), argument(rng), argument(rng)};

#define SWEEP(name, ...)                                                                         \
    results[name] = digest_of(arguments, [&]([[maybe_unused]] float x, [[maybe_unused]] float y, \
                                             [[maybe_unused]] float z) { return __VA_ARGS__; })
    // Unqualified, as a game writes them.
    SWEEP("sin", sin(x));
    SWEEP("cos", cos(x));
    SWEEP("sin_cos", sin_cos(x));
    SWEEP("tan", tan(x));
    SWEEP("asin", asin(x));
    SWEEP("acos", acos(x));
    SWEEP("atan", atan(x));
    SWEEP("atan2", atan2(y, x));
    SWEEP("exp", exp(x));
    SWEEP("log", log(x));
    SWEEP("pow", pow(x, y));
    SWEEP("pow of whole numbers", Vec2{pow(x, 3), pow(2, y)});
    SWEEP("wrap_angle", wrap_angle(x));
    SWEEP("mix", mix(x, y, z));
    SWEEP("mix of angles", mix(Angle{x}, Angle{y}, z).radians);
    SWEEP("mix of colours", mix(colors::orange, colors::cyan, x));
    SWEEP("normalized", Vec2{x, y}.normalized());
    SWEEP("rotated", Vec2{x, y}.rotated(z));
    SWEEP("rotated by one angle", Vec2{x * 0.6f - y * 0.8f, x * 0.8f + y * 0.6f});
    SWEEP("dot and cross", Vec2{dot({x, y}, {z, x}), cross({x, y}, {z, x})});
    SWEEP("approach", approach(Vec2{x, y}, Vec2{y, z}, 0.3f));
    SWEEP("format_text", std::isnan(x) ? std::string() : format_text("{0} {0:.2f}", x));
    SWEEP("parse_real", read_back(x));
    for (int ease = 0; ease <= static_cast<int>(Ease::in_out_bounce); ++ease)
        SWEEP(format_text("ease {}", ease), eased(static_cast<Ease>(ease), std::abs(x) > 1 ? x : std::abs(x)));

    SWEEP("Rng::range", rng.range(x, y));
    SWEEP("Rng::integer", rng.integer(-2'000'000'000, 1'000'000'000));
    SWEEP("Rng::normal", rng.normal(x, y));
    SWEEP("Rng::direction", rng.direction());
    SWEEP("Rng::point_in", rng.point_in({x, y, 640, 360}));
    SWEEP("Rng::in_disc", rng.in_disc(x));
    SWEEP("Rng::split", rng.split().unit());
#undef SWEEP
    results["algorithms"] = digest_of_algorithms(rng);
    rng.shuffle(cards);
}

}  // namespace test
