#include <rondo/link/protocol/channel.hpp>

namespace rondo::detail::wire {
namespace {

// Only a count's low bytes are sent. They tell the whole unless eight million datagrams in a row are lost.
constexpr std::size_t count_size = 3;
constexpr std::uint64_t count_span = std::uint64_t{1} << 8 * count_size;

Nonce channel_nonce(SeatId sender, std::uint64_t count) {
    return {sender, static_cast<std::uint32_t>(count), static_cast<std::uint32_t>(count >> 32)};
}

}  // namespace

std::optional<Channel> Channel::between(const Roster::Seat& self, const Key& secret_key, const Roster::Seat& peer,
                                        const Token& invitation) {
    const std::optional<Key> shared = shared_secret(secret_key, peer.key);
    if (!shared) return std::nullopt;
    ByteWriter context;
    context.put_text("rondo channel");
    context.put(invitation);
    context.put(self.id < peer.id ? self : peer);
    context.put(self.id < peer.id ? peer : self);

    Channel channel;
    channel.self_ = self.id;
    channel.peer_ = peer.id;
    channel.key_ = keyed_hash(*shared, context.take());
    return channel;
}

Bytes Channel::seal(ByteView datagram) {
    ++sent_;
    ByteWriter sealed;
    sealed.put_bytes(std::as_bytes(std::span(&sent_, 1)).first(count_size));
    sealed.put_bytes(wire::seal(key_, channel_nonce(self_, sent_), datagram));
    return sealed.take();
}

std::optional<Bytes> Channel::open(ByteView sealed) {
    if (sealed.size() < count_size) return std::nullopt;
    std::uint64_t low = 0;
    std::memcpy(&low, sealed.data(), count_size);
    const std::uint64_t least = received_.newest() > count_span / 2 ? received_.newest() - count_span / 2 : 0;
    const std::uint64_t count = least + (low - least) % count_span;

    std::optional<Bytes> datagram = unseal(key_, channel_nonce(peer_, count), sealed.subspan(count_size));
    if (!datagram || !received_.accept(count)) return std::nullopt;
    return datagram;
}

}  // namespace rondo::detail::wire
