// Rotated, tinted sprites at 1080p, drawn by Rondo, by SDL3's renderer and by a bare Vulkan loop.
// docs/performance.md explains the cases.
#include <algorithm>
#include <array>
#include <chrono>

#include <rondo/base/math/rng.hpp>

#include "contender.hpp"
#include "support/report.hpp"

namespace bench {

using namespace rondo;

double Contender::seconds() const { return thread_seconds(); }

std::vector<Color> texels(int picture) {
    std::vector<Color> all;
    for (int y = 0; y < picture_side; ++y) {
        for (int x = 0; x < picture_side; ++x) {
            const float alpha = clamped(7.5f - distance(Vec2i{x, y}, {7.5f, 7.5f}), 0, 1);
            const auto channel = [&](int value) { return detail::to_channel(alpha * static_cast<float>(value)); };
            all.push_back({channel(255 - x * 12), channel(60 + y * 12), channel(255 - picture * 32), channel(255)});
        }
    }
    return all;
}

namespace {

constexpr std::string_view bare_loop = "a bare Vulkan loop, which neither sorts nor filters";

std::vector<Sprite> scatter(int count) {
    Rng rng(1);
    std::vector<Sprite> sprites(count);
    for (Sprite& sprite : sprites) {
        sprite = {rng.point_in(Rect::between({}, screen)), rng.angle(), rgb(rng.bits() | 0x404040),
                  static_cast<std::uint16_t>(rng.integer(0, picture_count - 1)),
                  static_cast<std::int16_t>(rng.integer(0, 15))};
    }
    return sprites;
}

// Rasterisers round a little differently. A wrong order, angle, tint or picture changes most pixels, and by far more.
void expect_same(std::string_view what, const render::Picture& ours, const render::Picture& theirs) {
    std::size_t apart = 0;
    std::size_t lit = 0;
    for (std::size_t i = 0; i < ours.pixels.size(); ++i) {
        const Color a = ours.pixels[i];
        const Color b = theirs.pixels[i];
        if (std::max({std::abs(a.r - b.r), std::abs(a.g - b.g), std::abs(a.b - b.b)}) > 8) ++apart;
        if (a != colors::black) ++lit;
    }
    if (apart <= ours.pixels.size() / 1000 && lit > ours.pixels.size() / 2) return;
    exit_with({format_text("{}: the pictures differ in {} pixels, and {} are lit", what, apart, lit)});
}

// CPU nanoseconds for one frame. The GPU then finishes, so that no wait is counted in the next, and so that a software
// one does not compete for the processor.
double cost_of(Contender& who, auto frame) {
    const double start = who.seconds();
    frame();
    const double handed_over = thread_seconds();
    who.finish();
    const double waiting = thread_seconds() - handed_over;
    return (who.seconds() - start - waiting) * 1e9;
}

// A contender with its job in a race.
struct Entry {
    Contender& who;
    Job job;
    bool runs = true;
    int every = 1;  // it sits out the other rounds
    std::vector<double> samples{};

    [[nodiscard]] double cost() const { return median(samples) / static_cast<double>(job.sprites.size()); }
};

// The entries take turns, so that a busy moment of the machine falls on all alike.
void race(std::initializer_list<Entry*> entries, int rounds) {
    for (int round = 0; round < rounds; ++round) {
        for (Entry* entry : entries) {
            if (!entry->runs || round % entry->every != 0) continue;
            // A game's last frames were a moment ago, but on a software GPU an entry's last turn was seconds ago. So it
            // first goes through its buffers, with sprites that fill no pixels.
            for (int frame = 0; frame < (round == 0 ? 3 : 2); ++frame) {
                entry->who.draw({entry->job.sprites, entry->job.kind, 0});
                entry->who.finish();
            }
            entry->samples.push_back(cost_of(entry->who, [&] { entry->who.draw(entry->job); }));
        }
    }
}

// Milliseconds on the clock for each frame, with two in flight, while the sprites move.
double frame_time(Contender& who, std::vector<Sprite> sprites, float scale, Job::Kind kind = Job::Kind::one_picture) {
    constexpr int frames = 120;
    const auto run = [&](int count) {
        for (int i = 0; i < count; ++i) {
            for (Sprite& sprite : sprites) {
                sprite.pos.x += sprite.pos.x < screen.x ? 1 : -screen.x;
                sprite.angle += 0.01f;
            }
            who.draw({sprites, kind, scale});
        }
        who.finish();
    };
    run(frames / 4);
    const auto start = std::chrono::steady_clock::now();
    run(frames);
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count() / frames;
}

// A map that is scrolled to and fro at 24 pixels a frame. In a large one that is always towards new ground.
struct Scroll {
    Scroll(Ours& drawer, int cells_across)
        : ours(drawer), side(cells_across), cells(static_cast<std::size_t>(side) * side) {
        Rng rng(1);
        for (std::uint16_t& cell : cells) cell = static_cast<std::uint16_t>(rng.integer(1, 4));
    }
    void step(int frame) {
        const Vec2i room = Vec2i{side * 16, side * 16} - screen;
        const auto bounce = [frame](int span) { return span - std::abs(frame * 24 % (2 * span) - span); };
        samples.push_back(cost_of(ours, [&] { ours.draw_tiles(cells, side, Vec2i{bounce(room.x), bounce(room.y)}); }) /
                          1000);
    }

    Ours& ours;
    int side;
    std::vector<std::uint16_t> cells;
    std::vector<double> samples;
};

void race_tiles(const Report& report, Ours& ours, int frames) {
    Scroll large(ours, 2048);
    Scroll small(ours, 128);
    for (int frame = 0; frame < frames; ++frame) {
        large.step(frame);
        small.step(frame);
    }
    report.print(
        "tiles", "us",
        {{"rondo", median(large.samples)}, {"limit", median(small.samples), "Rondo on a map of 128x128 cells"}});
}

void race_sprites(const Report& report, Ours& ours, Contender& bare, std::span<const Sprite> all, int rounds) {
    const std::span<const Sprite> sprites = all.first(100'000);
    const std::unique_ptr<Contender> sdl = with_sdl(SdlCalls::one_a_sprite);
    const std::unique_ptr<Contender> sdl_batched = with_sdl(SdlCalls::one_a_frame);
    const bool with_peers = report.wants("submit") || report.wants("layers");
    // Each case has a renderer to itself, as a game does.
    const std::unique_ptr<Ours> others[] = {with_rondo(), with_rondo(), with_rondo()};
    Entry submit{ours, {sprites}};
    Entry limit{bare, {sprites}};
    Entry peer{*sdl, {sprites}, with_peers, 3};
    Entry batched{*sdl_batched, {sprites}, with_peers, 3};
    Entry textures{*others[0], {sprites, Job::Kind::many_pictures}, report.wants("textures")};
    Entry layers{*others[1], {sprites, Job::Kind::sorted}, report.wants("layers")};
    Entry million{*others[2], {all}, report.wants("million"), 3};
    race({&submit, &limit, &peer, &batched, &textures, &layers, &million}, rounds);

    const Figure least{"limit", limit.cost(), bare_loop};
    const auto cost_in_one_call = [](const Entry& entry, const Ours& drawer) {
        RONDO_ASSERT(drawer.draw_calls() == 1, "a case took {} draw calls, and must take one", drawer.draw_calls());
        return Figure{"rondo", entry.cost()};
    };
    const auto print = [&](std::string_view name, const Entry& entry, const Ours& drawer) {
        report.print(name, "ns", {cost_in_one_call(entry, drawer), {"submit", submit.cost()}, least});
    };
    const auto sdl3 = [&] { return Figure{"sdl3", peer.cost(), "SDL3's renderer with a call a sprite, unsorted"}; };
    const auto sdl3_batched = [&] { return Figure{"sdl3_batched", batched.cost(), "that with one vertex array"}; };
    if (report.wants("submit")) {
        const render::Picture picture = ours.picture(submit.job);
        expect_same("submit, beside sdl3", picture, sdl->picture(peer.job));
        expect_same("submit, beside sdl3_batched", picture, sdl_batched->picture(batched.job));
        expect_same("submit, beside the limit", picture, bare.picture(limit.job));
        report.print("submit", "ns", {cost_in_one_call(submit, ours), sdl3(), sdl3_batched(), least});
    }
    if (textures.runs) {
        expect_same("textures", textures.who.picture(textures.job), bare.picture(textures.job));
        print("textures", textures, *others[0]);
    }
    if (layers.runs) {
        std::vector<Sprite> in_order(sprites.begin(), sprites.end());
        std::ranges::stable_sort(in_order, {}, [](const Sprite& s) { return std::pair(s.layer, s.pos.y); });
        expect_same("layers", layers.who.picture(layers.job), bare.picture({in_order}));
        report.print("layers", "ns",
                     {cost_in_one_call(layers, *others[1]), {"submit", submit.cost()}, sdl3(), sdl3_batched(), least});
    }
    if (million.runs) print("million", million, *others[2]);
}

void run(const Report& report) {
    const std::unique_ptr<Ours> ours = with_rondo();
    const std::unique_ptr<Contender> bare = with_vulkan();
    const bool software = ours->gpu_name().contains("llvmpipe") || ours->gpu_name().contains("SwiftShader");
    const std::vector<Sprite> million = scatter(1'000'000);
    log_line("drawing on {}", ours->gpu_name());

    if (std::ranges::any_of(std::array{"submit", "textures", "layers", "million"},
                            [&](auto name) { return report.wants(name); })) {
        race_sprites(report, *ours, *bare, million, software ? 7 : 61);
    }
    if (report.wants("tiles")) race_tiles(report, *ours, software ? 45 : 1001);
    if (!report.wants("gpu")) return;
    if (software) {
        log_line("gpu: not measured, as a software GPU's frame times mean nothing");
        return;
    }
    const std::vector<Sprite> some(million.begin(), million.begin() + 100'000);
    report.print("gpu", "ms",
                 {{"rondo", frame_time(*ours, some, 1)}, {"limit", frame_time(*bare, some, 1), bare_loop}});
    report.print(
        "gpu_layers", "ms",
        {{"rondo", frame_time(*ours, some, 1, Job::Kind::sorted)}, {"limit", frame_time(*bare, some, 1), bare_loop}});
    report.print("gpu_million", "ms",
                 {{"rondo", frame_time(*ours, million, 0.5f)}, {"limit", frame_time(*bare, million, 0.5f), bare_loop}});
}

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
    bench::run({argc, argv, {"submit", "textures", "layers", "million", "tiles", "gpu"}});
}
