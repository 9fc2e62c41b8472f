#include <algorithm>
#include <utility>

#include <rondo/net/protocol/channel.hpp>

namespace rondo::detail {
namespace {

constexpr std::size_t least_window = 8;
constexpr Duration hasty_resend = 30_ms;  // a tick may be waiting for a short message, so that goes thrice at once
constexpr Duration ack_allowance = 40_ms;

}  // namespace

void Channel::append(ByteView bytes) {
    backlog_ += bytes.size();
    while (!bytes.empty()) {
        if (outgoing_.empty() || outgoing_.back().sends > 0 || outgoing_.back().bytes.size() == max_chunk)
            outgoing_.emplace_back();
        Bytes& chunk = outgoing_.back().bytes;
        const ByteView part = bytes.first(std::min(bytes.size(), max_chunk - chunk.size()));
        chunk.insert(chunk.end(), part.begin(), part.end());
        bytes = bytes.subspan(part.size());
    }
}

void Channel::send(ByteView message) {
    const auto size = static_cast<std::uint32_t>(message.size());
    append(std::as_bytes(std::span(&size, 1)));
    append(message);
}

std::vector<Channel::Chunk> Channel::take_due(Duration now, Duration round_trip, std::size_t most) {
    const Duration timeout = round_trip * 1.25 + ack_allowance;
    std::vector<Chunk> due;
    for (std::size_t i = 0; i < std::min(outgoing_.size(), window_) && due.size() < most; ++i) {
        Outgoing& chunk = outgoing_[i];
        const bool hasty = chunk.sends < 3 && backlog_ <= max_chunk;
        if (chunk.acked || (chunk.sends > 0 && now - chunk.sent < (hasty ? hasty_resend : timeout))) continue;
        // One loss may be chance. A second of the same chunk is more likely a full line, which the players need.
        if (chunk.sends >= 2 && backlog_ > max_chunk && now - last_cut_ > timeout) {
            window_ = std::max(window_ / 2, least_window);
            last_cut_ = now;
        }
        chunk.sent = now;
        chunk.sends += 1;
        due.push_back({first_outgoing_ + i, chunk.bytes});
    }
    return due;
}

void Channel::take_in(const Ack& ack) {
    for (std::size_t i = 0; i < std::min(outgoing_.size(), max_window); ++i) {
        Outgoing& chunk = outgoing_[i];
        const std::uint64_t number = first_outgoing_ + i;
        const std::uint64_t bit = number - ack.next;
        const bool came =
            number < ack.next ||
            (bit / 8 < ack.later.size() &&
             ((std::to_integer<unsigned>(ack.later[static_cast<std::size_t>(bit / 8)]) >> bit % 8) & 1) != 0);
        if (!came || chunk.sends == 0 || std::exchange(chunk.acked, true)) continue;
        backlog_ -= chunk.bytes.size();
        if (outgoing_.size() > window_) window_ = std::min(window_ + 1, max_window);
    }
    for (; !outgoing_.empty() && outgoing_.front().acked; ++first_outgoing_) outgoing_.pop_front();
}

void Channel::take_in(const Chunk& chunk) {
    owes_ack_ = true;
    if (chunk.number - next_incoming_ >= max_window) return;
    early_.try_emplace(chunk.number, chunk.bytes);
    for (; !early_.empty() && early_.begin()->first == next_incoming_; ++next_incoming_) {
        const Bytes& bytes = early_.begin()->second;
        incoming_.insert(incoming_.end(), bytes.begin(), bytes.end());
        early_.erase(early_.begin());
    }
}

std::optional<Channel::Ack> Channel::take_ack() {
    if (!std::exchange(owes_ack_, false)) return {};
    Ack ack{next_incoming_};
    for (const auto& chunk : early_) {
        const auto bit = static_cast<std::size_t>(chunk.first - next_incoming_);
        ack.later.resize(bit / 8 + 1);
        ack.later.back() |= std::byte{1} << bit % 8;
    }
    return ack;
}

Expected<std::optional<Bytes>> Channel::receive(std::size_t limit) {
    ByteReader in(ByteView(incoming_).subspan(read_));
    const auto size = in.get<std::uint32_t>();
    if (size > limit) return fail("a message of {} bytes passes the limit of {}", size, limit);
    const ByteView message = in.get_bytes(size);
    if (!in.ok()) {
        incoming_.erase(incoming_.begin(), incoming_.begin() + static_cast<std::ptrdiff_t>(std::exchange(read_, 0)));
        return std::nullopt;
    }
    read_ += sizeof size + size;
    return Bytes(message.begin(), message.end());
}

}  // namespace rondo::detail
