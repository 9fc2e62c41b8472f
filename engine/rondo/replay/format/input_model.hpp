#pragma once

#include <array>
#include <vector>

#include <rondo/base/error.hpp>
#include <rondo/frame/input/input.hpp>
#include <rondo/replay/format/bit_coder.hpp>

namespace rondo::detail {

class Schema;

/// Codes each tick's input as its difference from the tick before. It works on the frame's flat form, so it stores
/// whatever fields a frame has. A tick in which nothing changed takes a small fraction of a bit.
class InputModel {
public:
    static constexpr std::size_t max_frame_size = std::size_t{32} << 20;

    void write(BitEncoder& out, InputFrame frame);
    /// `schema` is that of the frames which were written.
    [[nodiscard]] Expected<InputFrame> read(BitDecoder& in, const Schema& schema);

private:
    static constexpr std::size_t block_size = 16;
    static constexpr std::size_t most_places = 768;

    // Whether something has changed, given whether it did last time.
    struct Change {
        std::array<BitProbability, 2> probability{};
        bool last = false;

        bool code(auto& coder, bool changed) { return last = coder.code(probability[last ? 1 : 0], changed); }
    };
    using ByteProbabilities = std::array<BitProbability, 256>;

    /// Makes `last_` equal to `flat`, which only an encoder knows.
    bool code(auto& coder, ByteView flat);
    std::uint8_t code_byte(auto& coder, std::size_t place, std::uint8_t value);

    std::size_t places_ = most_places;  // bytes beyond these share the last one's probabilities
    Bytes last_;
    std::array<std::uint64_t, max_players> last_down_{};
    Change resized_;
    std::array<Change, most_places / block_size> blocks_{};
    std::array<Change, most_places> bytes_{};
    // From 1; made when first needed, since few bytes move.
    std::array<std::uint16_t, most_places + 1> table_of_place_{};
    std::vector<ByteProbabilities> byte_tables_;
};

}  // namespace rondo::detail
