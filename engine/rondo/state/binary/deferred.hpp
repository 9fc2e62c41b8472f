#pragma once

#include <functional>
#include <vector>

#include <rondo/state/binary/blob.hpp>

// Work on a large state that a tick does not wait for.
namespace rondo::detail {

/// Work on fewer bytes than this is done at once.
inline constexpr std::size_t least_deferred = std::size_t{256} << 10;

/// Makes a deferred `Blob`. It owns all that it reads.
class BlobMaker {
public:
    virtual ~BlobMaker() = default;
    /// As `Blob::advance`. It gives nothing until it has finished.
    [[nodiscard]] virtual std::optional<Expected<Bytes>> step(std::size_t most) = 0;
};

/// What `make` gives once `needs` are ready, which is at once if they are and the work is small. `size` is that of
/// whatever else it reads.
[[nodiscard]] Expected<Blob> defer(std::vector<Blob> needs, std::size_t size, std::function<Expected<Bytes>()> make);

}  // namespace rondo::detail
