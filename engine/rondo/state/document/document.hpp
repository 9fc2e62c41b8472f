#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/base/bytes.hpp>
#include <rondo/base/error.hpp>

namespace rondo::detail {

/// A value that describes itself, shaped as JSON is: the form between a game's structs and any file.
struct Document {
    /// These numbers are the tags of the binary form.
    enum class Kind : std::uint8_t { null, boolean, natural, negative, real, text, list, record };

    /// How deep lists and records may nest in a file.
    static constexpr int max_depth = 100;

    Kind kind = Kind::null;
    std::uint64_t bits = 0;  ///< A boolean, a natural, a negative in two's complement, or a real as a double's bits.
    std::string text{};
    std::vector<Document> items{};    ///< Of a list or a record.
    std::vector<std::string> keys{};  ///< Of a record, one for each item.

    [[nodiscard]] static Document integer(std::int64_t value) {
        return {value < 0 ? Kind::negative : Kind::natural, static_cast<std::uint64_t>(value)};
    }
    [[nodiscard]] static Document real(double value) { return {Kind::real, std::bit_cast<std::uint64_t>(value)}; }
    [[nodiscard]] static Document of_text(std::string_view value) { return {Kind::text, 0, std::string(value)}; }

    /// Of a natural, a negative or a real.
    [[nodiscard]] std::optional<double> number() const;
    /// How many lists and records nest in it, itself included.
    [[nodiscard]] int depth() const;
    /// Adds an item to a record.
    void set(std::string_view key, Document item);
    /// A record's item, or null.
    [[nodiscard]] const Document* find(std::string_view key) const;
};

/// The compact form that paks hold; docs/formats.md gives its layout.
[[nodiscard]] Bytes encode(const Document& document);
/// The reverse of `encode`. The error gives only the cause.
[[nodiscard]] Expected<Document> decode(ByteView bytes);

}  // namespace rondo::detail
