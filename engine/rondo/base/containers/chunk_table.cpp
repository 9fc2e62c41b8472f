#include <algorithm>
#include <cstring>
#include <new>
#include <utility>

#include <rondo/base/containers/chunk_table.hpp>
#include <rondo/base/error.hpp>
#include <rondo/base/prefetch.hpp>

namespace rondo::detail {
namespace {

template <class Node>
Node* retained(Node* node) {
    if (node != nullptr) node->owners.fetch_add(1, std::memory_order_relaxed);
    return node;
}

bool was_last_owner(auto* node) { return node != nullptr && node->owners.fetch_sub(1, std::memory_order_acq_rel) == 1; }

bool has_one_owner(auto* node) { return node != nullptr && node->owners.load(std::memory_order_acquire) == 1; }

// A locked instruction waits out its own cache miss, so those of a whole row of owners are begun first.
void prefetch_all(const auto& nodes) {
    for (const void* node : nodes) {
        if (node != nullptr) prefetch(node);
    }
}

}  // namespace

void ChunkTable::release(Chunk* chunk) {
    if (was_last_owner(chunk)) ::operator delete(chunk);
}

void ChunkTable::release(Branch* branch) {
    if (!was_last_owner(branch)) return;
    const std::unique_ptr<Branch> last(branch);
    prefetch_all(last->chunks);
    for (Chunk* chunk : last->chunks) release(chunk);
}

ChunkTable::Root& ChunkTable::Root::operator=(const Root& other) {
    if (this == &other) return *this;
    for (; branches.size() > other.branches.size(); branches.pop_back()) release(branches.back());
    branches.resize(other.branches.size());
    for (std::size_t i = 0; i < branches.size(); ++i) {
        constexpr std::size_t ahead = 16;
        if (i + ahead < branches.size() && branches[i + ahead] != other.branches[i + ahead])
            prefetch(other.branches[i + ahead]);
        if (branches[i] != other.branches[i]) release(std::exchange(branches[i], retained(other.branches[i])));
    }
    size = other.size;
    digester = other.digester;
    digest = other.digest;
    writes = other.writes;
    unsettled = other.unsettled;
    unsettled_elements = other.unsettled_elements;
    return *this;
}

ChunkTable::Root::~Root() {
    for (Branch* branch : branches) release(branch);
}

void ChunkTable::Root::forget_digest() {
    digester = {};
    unsettled.clear();
    unsettled_elements.clear();
}

void ChunkTable::Root::settle_digest(std::size_t element_size) {
    const std::byte* elements = unsettled_elements.data();
    for (const auto [first, count, after] : unsettled) {
        const ListDigest part = digester.digest(digester.context, elements, count, first);
        digest.hash += after ? part.hash : 0 - part.hash;
        digest.nans += after ? part.nans : 0 - part.nans;
        elements += count * element_size;
    }
    unsettled.clear();
    unsettled_elements.clear();
}

ChunkTable::ChunkTable(const ChunkTable& other) : layout_(other.layout_) { *this = other; }
ChunkTable::ChunkTable(ChunkTable&& other) noexcept = default;
ChunkTable& ChunkTable::operator=(ChunkTable&& other) noexcept = default;
ChunkTable::~ChunkTable() = default;

ChunkTable& ChunkTable::operator=(const ChunkTable& other) {
    if (this == &other) return *this;
    layout_ = other.layout_;
    if (other.root_ && root_.use_count() == 1) {
        *root_ = *other.root_;
    } else {
        root_ = other.root_ ? std::make_shared<Root>(*other.root_) : nullptr;
    }
    return *this;
}

void ChunkTable::walk(std::size_t first, std::size_t count, Callback<const void*, std::size_t> visit) const {
    const std::size_t in_chunk = std::size_t{1} << layout_->shift;
    for (const std::size_t end = first + count; first < end;) {
        const std::size_t run = std::min(end - first, in_chunk - first % in_chunk);
        visit(at(first, *layout_), run);
        first += run;
    }
}

ChunkTable::Chunk* ChunkTable::new_chunk() const {
    return std::construct_at(static_cast<Chunk*>(::operator new(sizeof(Chunk) + (layout_->size << layout_->shift))));
}

ChunkTable::Chunk*& ChunkTable::own_link(std::size_t index) {
    const std::size_t chunk = index >> layout_->shift;
    if (chunk / Branch::width == root_->branches.size()) root_->branches.push_back(nullptr);
    Branch*& branch = root_->branches[chunk / Branch::width];
    if (!has_one_owner(branch)) {
        auto copy = std::make_unique<Branch>();
        if (branch != nullptr) {
            prefetch_all(branch->chunks);
            std::ranges::transform(branch->chunks, copy->chunks.begin(), retained<Chunk>);
        }
        release(std::exchange(branch, copy.release()));
    }
    return branch->chunks[chunk % Branch::width];
}

std::byte* ChunkTable::own(std::size_t index) {
    Chunk*& chunk = own_link(index);
    if (!has_one_owner(chunk)) {
        Chunk* copy = new_chunk();
        if (chunk != nullptr) std::memcpy(copy->bytes(), chunk->bytes(), layout_->size << layout_->shift);
        release(std::exchange(chunk, copy));
    }
    return chunk->bytes() + (index & ((std::size_t{1} << layout_->shift) - 1)) * layout_->size;
}

void ChunkTable::check_growth(std::size_t added) const {
    RONDO_ASSERT(added <= max_bytes && (std::uint64_t{size()} + added) * layout_->size <= max_bytes,
                 "a ChunkedList or ChunkedGrid holds at most {} MiB, and {} more elements of {} bytes would pass that",
                 max_bytes >> 20, added, layout_->size);
}

// The checkpoint keeps the old root, which nothing then changes.
void ChunkTable::leave_checkpoint() const {
    if (root_.use_count() != 1) root_ = root_ ? std::make_shared<Root>(*root_) : std::make_shared<Root>();
}

// Past so many writes it is cheaper to copy the chunks, and compare them afterwards.
void ChunkTable::log(std::size_t index) {
    Root& root = *root_;
    if (root_.use_count() == 1 || index >= root.logged_size) return;
    if (root.logged_places.size() > 1024 + root.size / 256) return leave_checkpoint();
    const auto* old = static_cast<const std::byte*>(at(index, *layout_));
    root.logged_places.push_back(static_cast<std::uint32_t>(index));
    root.logged_elements.insert(root.logged_elements.end(), old, old + layout_->size);
}

// Likewise, past so many it is cheaper to read the whole list again. The group is only copied now: a hash would wait
// for it to come from memory, and hold back the next write's search.
void ChunkTable::count_group(std::size_t index, bool after) {
    constexpr std::size_t most_unsettled = 512;
    Root& root = *root_;
    const std::size_t group = root.digester.group;
    const std::size_t first = index & ~(group - 1);
    if (root.digester.digest == nullptr || first >= root.size) return;
    if (++root.writes * group > root.size) return root.forget_digest();
    const auto* elements = static_cast<const std::byte*>(at(first, *layout_));
    const std::size_t count = std::min(group, root.size - first);
    root.unsettled.push_back({first, count, after});
    root.unsettled_elements.insert(root.unsettled_elements.end(), elements, elements + count * layout_->size);
    if (root.unsettled.size() == most_unsettled) root.settle_digest(layout_->size);
}

void ChunkTable::set(std::size_t index, const void* element) {
    prefetch(at(index & ~((std::size_t{1} << layout_->shift) - 1), *layout_), 0 - sizeof(Chunk));
    if (std::memcmp(at(index, *layout_), element, layout_->size) == 0) return;
    log(index);
    count_group(index, false);
    std::memcpy(own(index), element, layout_->size);
    count_group(index, true);
}

void ChunkTable::push_back(const void* element) {
    check_growth(1);
    if (!root_) leave_checkpoint();
    const std::size_t index = root_->size;
    count_group(index, false);
    std::memcpy(own(index), element, layout_->size);
    root_->size += 1;
    count_group(index, true);
}

void ChunkTable::pop_back() {
    const std::size_t index = root_->size - 1;
    log(index);
    count_group(index, false);
    root_->size -= 1;
    count_group(index, true);
}

void ChunkTable::append(std::size_t count, Callback<void*, std::size_t> write) {
    check_growth(count);
    if (count == 0) return;
    if (!root_) leave_checkpoint();
    Root& root = *root_;
    root.forget_digest();
    const std::size_t in_chunk = std::size_t{1} << layout_->shift;
    for (const std::size_t end = root.size + count; root.size < end;) {
        const std::size_t run = std::min(end - root.size, in_chunk - root.size % in_chunk);
        write(own(root.size), run);
        root.size += run;
    }
}

void ChunkTable::resize(std::size_t count, const void* element) {
    if (count == size()) return;
    if (count == 0) return clear();
    const std::size_t in_chunk = std::size_t{1} << layout_->shift;
    const std::size_t small = in_chunk + size() / 256;  // a change that is made one by one, and so keeps the digest
    if (count + small < size()) {
        leave_checkpoint();
        root_->forget_digest();
        root_->size = count;
        const std::size_t used = (count - 1) / in_chunk / Branch::width + 1;
        for (; root_->branches.size() > used; root_->branches.pop_back()) release(root_->branches.back());
    }
    while (size() > count) pop_back();
    if (count == size()) return;

    check_growth(count - size());
    Chunk* filled = new_chunk();
    for (std::size_t i = 0; i < in_chunk; ++i) {
        void* place = filled->bytes() + i * layout_->size;
        element != nullptr ? static_cast<void>(std::memcpy(place, element, layout_->size)) : layout_->construct(place);
    }
    const bool large = count - size() > small;
    while (size() < count && (!large || size() % in_chunk != 0)) push_back(filled->bytes());
    if (size() < count) {  // all of the rest share that one chunk, until they are written to
        if (!root_) leave_checkpoint();
        root_->forget_digest();
        for (std::size_t index = size(); index < count; index += in_chunk)
            release(std::exchange(own_link(index), retained(filled)));
        root_->size = count;
    }
    release(filled);
}

ListDigest ChunkTable::digest(const ListDigester& digester) const {
    if (!root_) return {};
    Root& root = *root_;
    root.writes = 0;
    root.settle_digest(layout_->size);
    if (root.digester.digest != nullptr) return root.digest;
    root.digester = digester;
    root.digest = {};
    std::size_t index = 0;
    walk(0, root.size, [&](const void* first, std::size_t count) {
        const ListDigest part = digester.digest(digester.context, static_cast<const std::byte*>(first), count, index);
        root.digest.hash += part.hash;
        root.digest.nans += part.nans;
        index += count;
    });
    return root.digest;
}

}  // namespace rondo::detail
