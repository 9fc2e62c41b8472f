#pragma once

#include <bit>
#include <cstdint>

#include <rondo/base/bytes.hpp>

// Binary arithmetic coding: a bit that was easy to foresee takes a small fraction of a bit. The encoder and the decoder
// have one `code` call, so that a model is written once for both.
namespace rondo::detail {

/// How likely one kind of bit is to be 1, learnt from those so far.
class BitProbability {
public:
    /// The last number of a range that stands for 1.
    [[nodiscard]] std::uint32_t split(std::uint32_t low, std::uint32_t high) const {
        return low + static_cast<std::uint32_t>((std::uint64_t{high - low} * of_one_) >> 16);
    }
    /// Learns quickly at first, and then more and more steadily.
    void learn(bool bit) {
        const int rate = static_cast<int>(std::bit_width(seen_));
        of_one_ =
            static_cast<std::uint16_t>(bit ? of_one_ + ((0xFFFF - of_one_) >> rate) : of_one_ - (of_one_ >> rate));
        if (seen_ < 64) ++seen_;
    }

private:
    std::uint16_t of_one_ = 0x8000;
    std::uint16_t seen_ = 4;
};

class BitEncoder {
public:
    bool code(BitProbability& probability, bool bit) {
        const std::uint32_t middle = probability.split(low_, high_);
        (bit ? high_ : low_) = bit ? middle : middle + 1;
        probability.learn(bit);
        for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = (high_ << 8) | 0xFF)
            bytes_.push_back(static_cast<std::byte>(low_ >> 24));
        return bit;
    }
    [[nodiscard]] static bool ok() { return true; }

    /// Brings `out`, which holds what the last call left there, up to date with the bits so far.
    void flush(Bytes& out) {
        if (!out.empty()) out.pop_back();
        out.insert(out.end(), bytes_.begin(), bytes_.end());
        out.push_back(static_cast<std::byte>((low_ >> 24) + 1));  // with zeros after it, this lies in the range
        bytes_.clear();
    }

private:
    Bytes bytes_;
    std::uint32_t low_ = 0;
    std::uint32_t high_ = ~0U;
};

class BitDecoder {
public:
    /// Reads on in these bytes, which are those of every earlier call. It borrows them.
    void read_from(ByteView bytes) {
        bytes_ = bytes;
        while (next_ < sizeof value_) shift_in();
    }

    bool code(BitProbability& probability, bool /*unknown*/) {
        const std::uint32_t middle = probability.split(low_, high_);
        const bool bit = value_ <= middle;
        (bit ? high_ : low_) = bit ? middle : middle + 1;
        probability.learn(bit);
        for (; (low_ ^ high_) >> 24 == 0; low_ <<= 8, high_ = (high_ << 8) | 0xFF) shift_in();
        return bit;
    }
    /// False once it has read further than an encoder could have written.
    [[nodiscard]] bool ok() const { return next_ < bytes_.size() + sizeof value_; }

private:
    void shift_in() {
        value_ = (value_ << 8) | (next_ < bytes_.size() ? std::to_integer<std::uint32_t>(bytes_[next_]) : 0);
        ++next_;
    }

    ByteView bytes_;
    std::size_t next_ = 0;
    std::uint32_t low_ = 0;
    std::uint32_t high_ = ~0U;
    std::uint32_t value_ = 0;
};

}  // namespace rondo::detail
