#include <algorithm>
#include <cstring>

#include <rondo/base/containers/chunk_checkpoint.hpp>

namespace rondo::detail {
namespace {

void each_differing_run(const std::byte* was, const std::byte* now, std::size_t count, std::size_t size,
                        Callback<std::size_t, std::size_t> visit) {
    if (was == now || std::memcmp(was, now, count * size) == 0) return;
    const std::byte* end = was + count * size;
    for (std::size_t at = 0; at < count;) {
        const std::size_t first = (std::mismatch(was + at * size, end, now + at * size).first - was) / size;
        for (at = first; at < count && std::memcmp(was + at * size, now + at * size, size) != 0;) ++at;
        if (at > first) visit(first, at - first);
    }
}

}  // namespace

ChunkCheckpoint::ChunkCheckpoint(const ChunkTable& table) : shared_(table.layout()) {
    if (!table.root_) return;
    table.leave_checkpoint();
    shared_.root_ = table.root_;
    ChunkTable::Root& root = *shared_.root_;
    root.logged_size = root.size;
    root.logged_places.clear();
    root.logged_elements.clear();
}

ChunkTable ChunkCheckpoint::table() const {
    ChunkTable was = shared_;
    was.resize(size());
    each_change(shared_, [&](std::size_t index, const void* element, std::size_t) { was.set(index, element); });
    return was;
}

void ChunkCheckpoint::each_change(const ChunkTable& now, Callback<std::size_t, const void*, std::size_t> visit) const {
    if (size() == 0) return;
    const ChunkLayout& layout = shared_.layout();
    if (follows(now)) {
        const ChunkTable::Root& root = *shared_.root_;
        for (std::size_t i = root.logged_places.size(); i-- > 0;)
            visit(root.logged_places[i], &root.logged_elements[i * layout.size], 1);
        return;
    }

    const ChunkTable was = table();
    const std::size_t common = std::min(was.size(), now.size());
    const std::size_t in_chunk = std::size_t{1} << layout.shift;
    const std::size_t in_branch = in_chunk * ChunkTable::Branch::width;
    for (std::size_t index = 0; index < common;) {
        if (was.root_->branches[index / in_branch] == now.root_->branches[index / in_branch]) {
            index += in_branch;
            continue;
        }
        const auto* old = static_cast<const std::byte*>(was.at(index, layout));
        each_differing_run(
            old, static_cast<const std::byte*>(now.at(index, layout)), std::min(in_chunk, common - index), layout.size,
            [&](std::size_t first, std::size_t count) { visit(index + first, old + first * layout.size, count); });
        index += in_chunk;
    }
    std::size_t index = common;
    was.walk(common, was.size() - common, [&](const void* first, std::size_t count) {
        visit(index, first, count);
        index += count;
    });
}

}  // namespace rondo::detail
