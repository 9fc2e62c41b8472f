#include <cstdlib>
#include <new>

#include <gmock/gmock.h>

#include "audio/rig.hpp"
#include "support/shell.hpp"

namespace {

/// How often this thread has allocated or freed.
int& heap_calls() {
    thread_local int count = 0;
    return count;
}

}  // namespace

// Out of line, or GCC sees free() being given what new returned.
[[gnu::noinline]] void* operator new(std::size_t size) {
    ++heap_calls();
    if (void* memory = std::malloc(size + 1)) return memory;
    throw std::bad_alloc();
}
[[gnu::noinline]] void* operator new(std::size_t size, const std::nothrow_t&) noexcept { return operator new(size); }
[[gnu::noinline]] void* operator new[](std::size_t size) { return operator new(size); }
[[gnu::noinline]] void operator delete(void* memory) noexcept {
    ++heap_calls();
    std::free(memory);
}
void operator delete(void* memory, std::size_t) noexcept { operator delete(memory); }
void operator delete[](void* memory) noexcept { operator delete(memory); }
void operator delete[](void* memory, std::size_t) noexcept { operator delete(memory); }

namespace {

using namespace rondo;
using namespace test;

TEST(RealTime, TheCallbackNeverAllocatesOrFrees) {
    const std::vector<Sound> sounds{{"shot", sine(900, 3000)},
                                    {.name = "day", .samples = sine(400, 9600), .streamed = true},
                                    {.name = "night", .samples = sine(500, 9600), .streamed = true}};
    Live live(sounds);
    Signal out(std::size_t{2} * tick_frames);
    int in_callback = 0;
    const int at_start = heap_calls();
    for (int i = 0; i < 24; ++i) {
        if (i == 12) live.output.set_bank(bank_of(sounds));
        live.tick([&](Speaker& t) {
            t.play_music(std::string(i / 4 % 2 == 0 ? "day" : "night"), {.fade = 30_ms});
            for (int shot = 0; i % 8 == 0 && shot < 600; ++shot) t.play("shot", {.pitch = 1.1f, .cap = 1000});
            t.play_loop("shot", {.bus = "own"});
            t.bus("own") = {.paused = i % 5 == 0, .low_pass = 100.0f * static_cast<float>(i), .reverb = 1};
            t.bus("music").duck_under = "own";
        });
        const int before = heap_calls();
        live.source().render(out, i < 18 ? 48'000 : 96'000);
        in_callback += heap_calls() - before;
    }

    EXPECT_EQ(in_callback, 0);
    EXPECT_GT(heap_calls(), at_start) << "the counter is not connected";
    EXPECT_GT(live.output.stats().stolen, 0);
    EXPECT_GT(peak(out), 0);
}

// This covers what counting operator new cannot: C's allocator, locks, sleeps and files.
TEST(RealTime, TheMixerLinksToNoLockFileThreadOrCodec) {
    const Outcome symbols = run({NM, "--undefined-only", "--demangle", MIXER_LIBRARY});
    ASSERT_THAT(symbols.out, testing::HasSubstr("rondo::math::sin_cos"));
    const auto forbidden = testing::ContainsRegex(
        " U ((m|c|re|aligned_)alloc|free$|pthread_|sem_|syscall|.*sleep|f?(open|read|write)|ov_|SDL_|__cxa_guard|"
        "std::(thread|condition_variable)|rondo::detail::write_log)");
    EXPECT_THAT(lines_of(symbols.out), testing::Each(testing::Not(forbidden)));
}

}  // namespace
