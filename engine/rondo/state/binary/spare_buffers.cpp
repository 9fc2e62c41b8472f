#include <array>
#include <mutex>
#include <utility>

#include <rondo/state/binary/deferred.hpp>
#include <rondo/state/binary/spare_buffers.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t largest_spare = std::size_t{80} << 20;

struct SpareBuffers {
    std::mutex lock;
    std::array<Bytes, 2> buffers;  // the smaller first
    std::size_t prepared = 0;
};

SpareBuffers& spare_buffers() {
    // Never destroyed, since a static game may still hold a snapshot.
    static union Lasting {
        Lasting() : spares() {}
        ~Lasting() {}
        SpareBuffers spares;
    } lasting;
    return lasting.spares;
}

std::size_t with_room(std::size_t size) { return size + size / 4; }

}  // namespace

Bytes take_buffer(std::size_t size) {
    if (size >= least_deferred) {
        SpareBuffers& spares = spare_buffers();
        const std::scoped_lock lock(spares.lock);
        for (Bytes& buffer : spares.buffers) {
            // A small value must not take what a large one is about to need.
            if (buffer.size() < size || buffer.size() / 4 > size) continue;
            Bytes taken = std::exchange(buffer, {});
            if (spares.buffers[1].empty()) std::swap(spares.buffers[0], spares.buffers[1]);
            return taken;
        }
    }
    return Bytes(size);
}

void give_back_buffer(Bytes buffer) {
    if (buffer.size() < least_deferred || buffer.size() > largest_spare) return;
    SpareBuffers& spares = spare_buffers();
    const std::scoped_lock lock(spares.lock);
    auto& [smaller, larger] = spares.buffers;
    if (buffer.size() > smaller.size()) smaller.swap(buffer);
    if (smaller.size() > larger.size()) smaller.swap(larger);
}

bool needs_buffers(std::size_t size) {
    if (size < least_deferred || with_room(size) > largest_spare) return false;
    const std::scoped_lock lock(spare_buffers().lock);
    return size + size / 16 > spare_buffers().prepared;
}

void prepare_buffers(std::size_t size) {
    if (!needs_buffers(size)) return;
    for (int i = 0; i < 2; ++i) give_back_buffer(Bytes(with_room(size)));
    const std::scoped_lock lock(spare_buffers().lock);
    spare_buffers().prepared = with_room(size);
}

}  // namespace rondo::detail
