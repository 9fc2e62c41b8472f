#include <algorithm>
#include <numeric>
#include <optional>
#include <utility>

#include <rondo/state/binary/alignment.hpp>

// It goes along under one shift, and counts the bytes that differ. Each time that enough have, it looks for a better
// shift, and if there is one goes back to where that began to be better. So its searches cost in proportion to what
// changed, and bytes that stood still are only compared.
namespace rondo::detail {
namespace {

using Offset = std::ptrdiff_t;

constexpr Offset word_size = 8;
constexpr Offset block_size = 32;  // the shortest part that is found wherever it has moved

std::uint64_t word_at(ByteView bytes, Offset at) {
    std::uint64_t word = 0;
    if (at >= 0 && at + word_size <= std::ssize(bytes)) {
        std::memcpy(&word, &bytes[at], word_size);
    } else if (at >= 0 && at < std::ssize(bytes)) {
        std::memcpy(&word, &bytes[at], bytes.size() - at);
    }
    return word;
}

int bytes_set(std::uint64_t word) {
    // Sets the top bit of each byte that is not zero; the product then sums those bits in the top byte.
    constexpr std::uint64_t low_bits = 0x7F7F7F7F7F7F7F7F;
    const std::uint64_t tops = (((word & low_bits) + low_bits) | word) & ~low_bits;
    return static_cast<int>(((tops >> 7) * 0x0101010101010101) >> 56);
}

// 0 for zeros, which are everywhere and so say nothing of a place.
std::uint64_t block_hash(ByteView bytes, Offset at) {
    std::uint64_t hash = 0;
    for (Offset i = 0; i < block_size; i += word_size)
        hash = (std::rotl(hash, 29) ^ word_at(bytes, at + i)) * 0x9E3779B97F4A7C15;
    return hash;
}

// The places of the base's blocks, by their hashes.
class BlockIndex {
public:
    explicit BlockIndex(ByteView base) : ends_(base.size() / block_size + 1), places_(base.size() / block_size) {
        std::vector<std::uint32_t> buckets(places_.size());
        for (std::size_t i = 0; i < buckets.size(); ++i)
            ++ends_[buckets[i] = bucket_of(block_hash(base, static_cast<Offset>(i) * block_size))];
        std::exclusive_scan(ends_.begin(), ends_.end(), ends_.begin(), std::uint32_t{0});
        for (std::size_t i = 0; i < buckets.size(); ++i)
            places_[ends_[buckets[i]]++] = static_cast<std::uint32_t>(i * block_size);
    }

    // The few that may have this hash and lie nearest to a place, since most things move only a little.
    [[nodiscard]] std::span<const std::uint32_t> nearest(std::uint64_t hash, Offset place) const {
        constexpr Offset each_side = 2;
        const std::uint32_t bucket = bucket_of(hash);
        const auto first = places_.begin() + (bucket == 0 ? 0 : static_cast<Offset>(ends_[bucket - 1]));
        const auto last = places_.begin() + static_cast<Offset>(ends_[bucket]);
        const auto next = std::lower_bound(first, last, static_cast<std::uint32_t>(place));
        return {next - std::min(each_side, next - first), next + std::min(each_side, last - next)};
    }

private:
    [[nodiscard]] std::uint32_t bucket_of(std::uint64_t hash) const {
        return static_cast<std::uint32_t>(((hash >> 32) * ends_.size()) >> 32);
    }

    std::vector<std::uint32_t> ends_;    // of each bucket's places
    std::vector<std::uint32_t> places_;  // ascending within a bucket
};

class Aligner {
public:
    Aligner(ByteView base, ByteView wanted) : base_(base), wanted_(wanted) {}

    std::vector<AlignedRange> run() {
        constexpr Offset least_threshold = 16;
        Offset threshold = least_threshold;  // how many bytes may differ before the next search
        Offset differing = 0;
        Offset searches = 0;
        for (Offset at = 0; at < std::ssize(wanted_); at += word_size) {
            const std::uint64_t difference = difference_at(at, shift_);
            if (difference == 0) continue;
            differing += bytes_set(difference);
            if (differing < threshold) continue;
            differing = 0;
            if (const auto better = better_shift(at)) {
                end_range(split_point(at, *better));
                last_shift_ = std::exchange(shift_, *better);
                threshold = least_threshold + ++searches / 8;
            } else {
                threshold += threshold / 4;
            }
        }
        end_range(std::ssize(wanted_));
        return std::move(ranges_);
    }

private:
    [[nodiscard]] std::uint64_t difference_at(Offset at, Offset shift) const {
        return word_at(wanted_, at) ^ word_at(base_, at + shift);
    }

    // Goes on from `at` to `end` at the most, until this many bytes have differed. Gives how many did, and where.
    [[nodiscard]] std::pair<int, Offset> compare(Offset at, Offset end, Offset shift, int most) const {
        int count = 0;
        for (; at < end && count < most; at += word_size) count += bytes_set(difference_at(at, shift));
        return {count, at};
    }

    std::optional<Offset> better_shift(Offset at) {
        // Shifts are judged over as many bytes as it takes to tell them apart, which in sparse data is a long way.
        constexpr int enough = 48;
        constexpr int least_gain = 8;  // about what a range costs
        constexpr Offset horizon = 16'384;
        const auto [cost, end] = compare(at, std::min(at + horizon, std::ssize(wanted_)), shift_, enough);
        int to_beat = std::min(cost / 2, cost - least_gain);
        std::optional<Offset> best;
        const auto consider = [&](Offset shift) {
            if (shift == shift_ || shift == best || at + shift < 0) return;
            if (const int its_cost = compare(at, end, shift, to_beat).first; its_cost < to_beat) {
                to_beat = its_cost;
                best = shift;
            }
        };
        for (const Offset likely : {last_shift_, std::ssize(base_) - std::ssize(wanted_), Offset{0}}) consider(likely);
        if (to_beat <= 0) return best;

        if (!index_) index_.emplace(base_);
        // One of any `block_size` places in a row lines up with a block. The first row takes in the difference itself.
        for (Offset probe = std::max(at - block_size + word_size, Offset{0}); probe < at + block_size + word_size;
             ++probe) {
            const std::uint64_t hash = block_hash(wanted_, probe);
            if (hash == 0) continue;
            for (const std::uint32_t place : index_->nearest(hash, std::max(probe + shift_, Offset{0})))
                consider(static_cast<Offset>(place) - probe);
        }
        return best;
    }

    // Where, at or before `at`, changing to this shift saves the most.
    [[nodiscard]] Offset split_point(Offset at, Offset shift) const {
        constexpr Offset cutoff = 64;
        Offset best = at;
        Offset best_gain = 0;
        for (Offset gain = 0; (at -= word_size) >= std::max(start_, -shift) && gain > best_gain - cutoff;) {
            gain += bytes_set(difference_at(at, shift_)) - bytes_set(difference_at(at, shift));
            if (gain > best_gain) {
                best_gain = gain;
                best = at;
            }
        }
        return best;
    }

    void end_range(Offset end) {
        const auto whole = [](Offset place) { return static_cast<std::size_t>(place); };
        if (end > start_) ranges_.push_back({whole(start_), whole(end - start_), whole(start_ + shift_)});
        start_ = end;
    }

    ByteView base_;
    ByteView wanted_;
    std::optional<BlockIndex> index_;  // made at the first search that needs it
    std::vector<AlignedRange> ranges_;
    Offset start_ = 0;  // of the range under way
    Offset shift_ = 0;  // from a place in `wanted_` to its place in `base_`
    Offset last_shift_ = 0;
};

}  // namespace

std::vector<AlignedRange> align_bytes(ByteView base, ByteView wanted) { return Aligner(base, wanted).run(); }

}  // namespace rondo::detail
