#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/flat_walk.hpp>
#include <rondo/state/binary/list_digest.hpp>
#include <rondo/state/document/nan_search.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t group_bytes = 64;

std::size_t group_length(std::size_t flat_size) {
    return std::bit_floor(group_bytes / std::clamp<std::size_t>(flat_size, 1, group_bytes));
}

ListDigest digest_run(const void* context, const std::byte* first, std::size_t count, std::size_t index) {
    const Type& element = *static_cast<const Type*>(context);
    const std::size_t size = *element.fixed_size * count;
    std::array<std::byte, 1024> small;
    Bytes large;
    const std::byte* flat = first;
    if (!element.dense()) {
        if (size > small.size()) large.resize(size);
        std::byte* out = large.empty() ? small.data() : large.data();
        gather_fixed(element, first, count, out);
        flat = out;
    }
    return {hash_groups({flat, size}, count, index), element.has_real ? count_nans(element, first, count) : 0};
}

}  // namespace

std::uint64_t hash_groups(ByteView flat, std::size_t count, std::size_t index) {
    if (count == 0) return 0;
    const std::size_t size = flat.size() / count;
    const std::size_t group = group_length(size);
    std::uint64_t sum = 0;
    for (std::size_t at = 0; at < count; at += group) {
        // XXH3 only adds a seed to its key, so seeds that lie close together are spread first.
        const std::uint64_t seed = std::uint64_t{index + at} * 0x9E3779B97F4A7C15;
        sum += checksum(flat.subspan(at * size, std::min(group, count - at) * size), seed);
    }
    return sum;
}

ListDigest digest_of(const Type& element, const ChunkTable& list) {
    return list.digest({digest_run, &element, group_length(*element.fixed_size)});
}

}  // namespace rondo::detail
