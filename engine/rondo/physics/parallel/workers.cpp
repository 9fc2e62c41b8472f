#include <algorithm>

#include <rondo/physics/parallel/workers.hpp>

#ifndef __EMSCRIPTEN__
#include <array>
#include <atomic>
#include <optional>
#include <thread>
#endif

namespace rondo {
namespace detail {
namespace {

struct BlockJob {
    std::uint32_t count = 0;
    std::uint32_t block_size = 1;
    const void* context = nullptr;
    BlockFunction function = nullptr;

    [[nodiscard]] std::uint32_t blocks() const { return count == 0 ? 0 : (count - 1) / block_size + 1; }
    void run(std::uint32_t block) const {
        const std::uint32_t begin = block * block_size;
        function(context, begin, begin + std::min(block_size, count - begin));
    }
};

#ifndef __EMSCRIPTEN__
// Each thread has a share of a job's blocks, and takes from the others' once its own are done. The caller thus waits
// only for blocks that have been begun, and never for a thread to wake or to be given a core.
class WorkerPool {
public:
    void set_limit(int count) { limit_ = static_cast<std::uint32_t>(std::clamp<int>(count, 0, most_threads)); }

    // False if the caller must do it alone.
    bool run(const BlockJob& job) {
        static const std::uint32_t usual = std::clamp(std::thread::hardware_concurrency(), 1U, 8U);
        const std::uint32_t limit = limit_;
        const std::uint32_t blocks = job.blocks();
        const std::uint32_t threads = std::min(limit == 0 ? usual : limit, blocks);
        if (threads < 2 || busy_.exchange(true, std::memory_order_acquire)) return false;
        while (started_ + 1 < threads) std::thread([this, own = ++started_] { serve(own); }).detach();

        job_ = job;
        unfinished_.store(blocks, std::memory_order_relaxed);
        for (std::uint64_t i = 0; i < threads; ++i) {
            shares_[i].blocks.store((blocks * i / threads) << 32 | blocks * (i + 1) / threads,
                                    std::memory_order_release);
        }
        notice_ = (notice_.load(std::memory_order_relaxed) / notices + 1) * notices + threads;
        for (std::uint32_t i = 1; i < threads; ++i) {
            if (shares_[i].asleep && shares_[i].asleep.exchange(0)) shares_[i].asleep.notify_one();
        }
        work(0, threads);
        for (int turn = 0; unfinished_.load(std::memory_order_acquire) != 0; turn += turn < spins) relax(turn);
        busy_.store(false, std::memory_order_release);
        return true;
    }

private:
    static constexpr std::uint32_t most_threads = 64;
    static constexpr std::uint32_t notices = 2 * most_threads;
    static constexpr int spins = 256;
    static constexpr int yields = 1024;  // long enough to outlast what a step does between two jobs

    struct alignas(64) Share {
        std::atomic<std::uint64_t> blocks;  // the first, above the end
        std::atomic<int> asleep;
    };

    // On a machine with no core to spare, the thread that is awaited may need this one's.
    static void relax(int turn) {
        if (turn >= spins) return std::this_thread::yield();
#if defined(__GNUC__) && defined(__x86_64__)
        __builtin_ia32_pause();
#endif
    }

    static std::optional<std::uint32_t> take(Share& share, bool from_front) {
        for (std::uint64_t seen = share.blocks.load(std::memory_order_relaxed);;) {
            const auto first = static_cast<std::uint32_t>(seen >> 32);
            const auto end = static_cast<std::uint32_t>(seen);
            if (first == end) return {};
            const std::uint64_t rest = from_front ? seen + (std::uint64_t{1} << 32) : seen - 1;
            if (share.blocks.compare_exchange_weak(seen, rest, std::memory_order_acquire, std::memory_order_relaxed))
                return from_front ? first : end - 1;
        }
    }

    // Whoever holds a block may read `job_`, since the job cannot end before that block is counted.
    void work(std::uint32_t own, std::uint32_t threads) {
        std::uint32_t done = 0;
        for (std::uint32_t i = 0; i < threads; ++i) {
            for (; const auto block = take(shares_[(own + i) % threads], i == 0); ++done) job_.run(*block);
        }
        if (done > 0) unfinished_.fetch_sub(done, std::memory_order_release);
    }

    [[noreturn]] void serve(std::uint32_t own) {
        std::uint32_t served = 0;
        const auto is_wanted = [&](std::uint32_t notice) { return notice != served && own < notice % notices; };
        for (int turn = 0;; ++turn) {
            if (const std::uint32_t notice = notice_; is_wanted(notice)) {
                served = notice;
                work(own, notice % notices);
                turn = 0;
            } else if (turn < spins + yields) {
                relax(turn);
            } else {
                shares_[own].asleep = 1;
                if (!is_wanted(notice_)) shares_[own].asleep.wait(1);
                shares_[own].asleep = 0;
                turn = 0;
            }
        }
    }

    std::array<Share, most_threads> shares_{};
    alignas(64) std::atomic<std::uint32_t> notice_;  // the job's number times `notices`, plus its threads
    BlockJob job_;
    alignas(64) std::atomic<std::uint32_t> unfinished_;
    alignas(64) std::atomic<bool> busy_;
    std::atomic<std::uint32_t> limit_;
    std::uint32_t started_ = 0;
};

// It has no destructor, so its sleeping threads can outlive `main`.
WorkerPool& worker_pool() {
    static WorkerPool pool;
    return pool;
}
#endif

}  // namespace

void run_blocks(std::uint32_t count, std::uint32_t block_size, const void* context, BlockFunction function) {
    const BlockJob job{count, block_size, context, function};
#ifndef __EMSCRIPTEN__
    if (count > block_size && worker_pool().run(job)) return;
#endif
    for (std::uint32_t block = 0, blocks = job.blocks(); block < blocks; ++block) job.run(block);
}

}  // namespace detail

void set_physics_threads([[maybe_unused]] int count) {
#ifndef __EMSCRIPTEN__
    detail::worker_pool().set_limit(count);
#endif
}

}  // namespace rondo
