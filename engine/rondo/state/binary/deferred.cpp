#include <algorithm>

#include <rondo/state/binary/deferred.hpp>

namespace rondo::detail {
namespace {

class LaterMaker final : public BlobMaker {
public:
    LaterMaker(std::vector<Blob> needs, std::function<Expected<Bytes>()> make)
        : needs_(std::move(needs)), make_(std::move(make)) {}

    std::optional<Expected<Bytes>> step(std::size_t most) override {
        const auto waiting = std::ranges::find_if_not(needs_, &Blob::ready);
        if (waiting == needs_.end()) return make_();
        waiting->advance(most);
        return {};
    }

private:
    std::vector<Blob> needs_;
    std::function<Expected<Bytes>()> make_;
};

}  // namespace

Expected<Blob> defer(std::vector<Blob> needs, std::size_t size, std::function<Expected<Bytes>()> make) {
    for (const Blob& need : needs) size += need.ready() ? need.size() : least_deferred;
    if (size >= least_deferred) return Blob(std::make_unique<LaterMaker>(std::move(needs), std::move(make)));
    Expected<Bytes> bytes = make();
    if (!bytes) return fail(bytes.error());
    return Blob(*std::move(bytes));
}

}  // namespace rondo::detail
