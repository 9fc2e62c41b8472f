#include <rondo/base/checksum.hpp>
#include <rondo/scene/rewind/scene_history.hpp>
#include <rondo/state/binary/moment.hpp>

namespace rondo::detail {

SceneHistory::SceneHistory() = default;
SceneHistory::SceneHistory(const SceneHistory& other) { *this = other; }
SceneHistory::SceneHistory(SceneHistory&& other) noexcept = default;
SceneHistory& SceneHistory::operator=(SceneHistory&& other) noexcept = default;
SceneHistory::~SceneHistory() = default;

SceneHistory& SceneHistory::operator=(const SceneHistory& other) {
    if (this == &other) return *this;
    if (newest && other.newest) {
        *newest = *other.newest;
    } else {
        newest = other.newest ? std::make_unique<Moment>(*other.newest) : nullptr;
    }
    steps = other.steps;
    hashes = other.hashes;
    return *this;
}

std::uint64_t SceneHistory::hash(std::uint64_t seed) const { return checksum(std::as_bytes(std::span(hashes)), seed); }

}  // namespace rondo::detail
