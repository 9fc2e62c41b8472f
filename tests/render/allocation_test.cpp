#include <atomic>
#include <cstdlib>
#include <new>

#include "studio.hpp"

namespace {

std::atomic<int>& allocations() {
    static std::atomic<int> total;
    return total;
}

}  // namespace

// Every thread's allocations are counted, those of the standard library's own code too.
void* operator new(std::size_t size) {
    ++allocations();
    if (void* memory = std::malloc(size == 0 ? 1 : size)) return memory;
    throw std::bad_alloc();
}
void* operator new(std::size_t size, const std::nothrow_t&) noexcept {
    ++allocations();
    return std::malloc(size == 0 ? 1 : size);
}
[[gnu::noinline]] void operator delete(void* memory) noexcept { std::free(memory); }
[[gnu::noinline]] void operator delete(void* memory, std::size_t) noexcept { std::free(memory); }

namespace {

using namespace rondo;
using namespace test;

class SteadyFrames : public Studio {};
ON_BOTH_BACKENDS(SteadyFrames);

TEST_P(SteadyFrames, AllocateNothing) {
    unsetenv("RONDO_VULKAN_VALIDATION");  // the layer allocates in every call
    use({{"a", drawn({"RG", "BY"})}, {"same.glsl", "vec4 shade(Pixel p) { return p.color; }"}});
    std::vector<int> cells(4096, 1);
    const auto frame = [&](int number) {
        Painter c = begin({64, 64});
        cells[0] = number;
        c.tiles("a", {}, cells, 64, {.size = {1, 1}});
        for (int i = 0; i < 5000; ++i)
            c.sprite("a", Vec2i{i % 64, (i + number) % 61}, {.layer = i % 4, .y_sort = true});
        c.sprite("missing", {}, {.blend = BlendMode::multiply, .origin = {}});
        c.polygon(std::array<Vec2, 3>{{{0, 0}, {9, 0}, {0, 9}}});
        c.sprite(c.render({8, 8}, [&] { c.circle({}, 5); }), {});
        c.light({}, 30);
        c.shadow(Rect{5, 5, 5, 5});
        c.lighting(colors::gray);
        c.bloom();
        c.post("same");
        c.hud();
        c.text({}, {.wrap = 40, .outline = 1}, "A line too long for a small string, {:04}", number);
        c.text({}, "Fading", {.color = colors::white.faded(0.5f), .outline = 1});
        c.sprite(c.render({32, 32}, [] {}), {}, {.scale = 0.1f});
        return renderer().present(list).has_value();
    };
    for (int number = 0; number < 12; ++number) ASSERT_TRUE(frame(number));
    renderer().finish();

    const int before = allocations();
    bool drawn = true;
    for (int number = 12; number < 40; ++number) drawn = frame(number) && drawn;
    renderer().finish();
    EXPECT_EQ(allocations() - before, 0);
    EXPECT_TRUE(drawn);
    EXPECT_GT(before, 0);
}

}  // namespace
