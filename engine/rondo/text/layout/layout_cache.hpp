#pragma once

#include <rondo/base/bytes.hpp>
#include <rondo/text/layout/text_layout.hpp>

namespace rondo::detail {

/// Keeps layouts by their keys, so that text which does not change is shaped once. It has two generations, each one
/// block of memory. When the younger is full the older is forgotten, and whatever is still in use has moved over.
class LayoutCache {
public:
    /// A generation stops growing at this many bytes: some 20,000 short labels.
    static constexpr std::size_t generation_size = std::size_t{8} << 20;

    /// The layout that was kept for a key, or one with no lines. It lasts until the next call.
    [[nodiscard]] TextLayout find(std::string_view key);
    /// Keeps a copy of a layout that is not its own.
    void keep(std::string_view key, const TextLayout& layout);

private:
    struct Generation {
        Bytes entries;
        std::size_t used = 0;
        std::vector<std::uint32_t> slots;  // where each entry ends up by its hash: its start, and 1

        [[nodiscard]] const std::byte* find(std::uint64_t hash, std::string_view key) const;
        [[nodiscard]] bool is_full(std::size_t more) const { return used > 0 && used + more > generation_size; }
        [[nodiscard]] std::byte* add(std::uint64_t hash, std::size_t size);
        void index(std::uint64_t hash, std::size_t start);
    };

    Generation young_;
    Generation old_;
};

}  // namespace rondo::detail
