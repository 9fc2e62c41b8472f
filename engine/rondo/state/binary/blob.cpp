#include <algorithm>
#include <atomic>
#include <mutex>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/deferred.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view blob_digits = "0123456789abcdef";

}  // namespace

struct Blob::Content {
    struct Work {
        std::mutex lock;
        std::unique_ptr<BlobMaker> maker;
        Expected<> outcome;
        std::atomic<std::size_t> most = SIZE_MAX;
        std::vector<Blob> taken_over;
    };

    void take(Bytes made) {
        bytes = std::move(made);
        bytes.shrink_to_fit();
        hash = bytes.empty() ? 0 : checksum(bytes);
    }

    Bytes bytes;
    std::uint64_t hash = 0;
    std::atomic<bool> ready = true;
    std::unique_ptr<Work> work;
};

Blob::Blob(Bytes bytes) {
    if (bytes.empty()) return;
    content_ = std::make_shared<Content>();
    content_->take(std::move(bytes));
}

Blob::Blob(std::unique_ptr<BlobMaker> maker) : content_(std::make_shared<Content>()) {
    content_->ready = false;
    content_->work = std::make_unique<Content::Work>();
    content_->work->maker = std::move(maker);
}

bool Blob::ready() const { return !content_ || content_->ready; }

bool Blob::advance(std::size_t most) const {
    if (ready()) return true;
    Content::Work& work = *content_->work;
    const std::scoped_lock lock(work.lock);
    if (ready()) return true;
    work.taken_over.clear();
    std::optional<Expected<Bytes>> made = work.maker->step(std::min(most, work.most.load()));
    if (!made) return false;
    work.maker.reset();
    if (*made) {
        content_->take(**std::move(made));
    } else {
        work.outcome = fail(made->error());
    }
    content_->ready = true;
    return true;
}

void Blob::limit(std::size_t most) const {
    if (!ready()) content_->work->most = most;
}

bool Blob::is_limited() const { return content_ && content_->work && content_->work->most != SIZE_MAX; }

void Blob::take_over(Blob other) const {
    if (ready()) return;
    const std::scoped_lock lock(content_->work->lock);
    if (!ready()) content_->work->taken_over.push_back(std::move(other));
}

Expected<> Blob::outcome() const {
    while (!advance()) {
    }
    return content_ && content_->work ? content_->work->outcome : Expected<>();
}

ByteView Blob::bytes() const {
    while (!advance()) {
    }
    return content_ ? ByteView(content_->bytes) : ByteView();
}

std::uint64_t Blob::hash() const { return empty() ? 0 : content_->hash; }

std::string Blob::hex() const {
    std::string text;
    for (const std::byte byte : bytes()) {
        text += blob_digits[std::to_integer<std::size_t>(byte) / 16];
        text += blob_digits[std::to_integer<std::size_t>(byte) % 16];
    }
    return text;
}

std::optional<Blob> Blob::from_hex(std::string_view digits) {
    if (digits.size() % 2 != 0 || digits.find_first_not_of(blob_digits) != std::string_view::npos) return {};
    Bytes bytes(digits.size() / 2);
    for (std::size_t i = 0; i < bytes.size(); ++i) {
        bytes[i] = static_cast<std::byte>(blob_digits.find(digits[2 * i]) * 16 + blob_digits.find(digits[2 * i + 1]));
    }
    return Blob(std::move(bytes));
}

}  // namespace rondo::detail
