#pragma once

#include <memory>
#include <span>
#include <string_view>

#include <rondo/base/error.hpp>
#include <rondo/link/transport.hpp>

// Rondo's own links. Neither call waits: a failure that takes time to find is a `closed` event.
namespace rondo::detail {

/// Opens a match: on a UDP port at `ADDRESS:PORT`, or through the relay at a `ws://` or `wss://` URL. In a browser, a
/// bare path such as `/relay` is a relay on the page's own host.
[[nodiscard]] Expected<std::unique_ptr<Transport>> host_link(std::string_view where);

/// Joins one. `text` is an invitation, which may name any place since the player has given it; or a web link that has
/// one after `#join=`, which must name one of the game's `relays`. A desktop is in no page, so there a
/// bare path among those names nothing.
[[nodiscard]] Expected<std::unique_ptr<Transport>> join_link(std::string_view text,
                                                             std::span<const std::string> relays);

/// What a player hands to friends: in a browser the page's address with `#join=` and the invitation, if that names one
/// of the `relays`; otherwise the invitation alone.
[[nodiscard]] std::string link_to_share(std::string_view invitation, std::span<const std::string> relays);

}  // namespace rondo::detail
