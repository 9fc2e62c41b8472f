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

std::uint64_t SceneHistory::size() const {
    std::uint64_t bytes = 0;
    for (const Blob& step : steps) bytes += step.size();
    return bytes;
}

void SceneHistory::shorten_to(std::uint64_t bytes) {
    std::ptrdiff_t dropped = 0;
    for (std::uint64_t left = size(); left > bytes; ++dropped) left -= steps[dropped].size();
    steps.erase(steps.begin(), steps.begin() + dropped);
    hashes.erase(hashes.begin(), hashes.begin() + dropped);
}

}  // namespace rondo::detail
