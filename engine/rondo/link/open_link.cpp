#include <algorithm>

#include <rondo/link/carriers.hpp>
#include <rondo/link/open_link.hpp>
#include <rondo/link/protocol/seat_link.hpp>

namespace rondo::detail {
namespace {

constexpr std::string_view join_mark = "#join=";

Expected<wire::Place> find_place(std::string_view where, std::string_view page) {
    if (!where.starts_with('/')) return wire::Place::parse(where);
    if (!page.starts_with("http://") && !page.starts_with("https://"))
        return fail("only a web site has the relay '{}'; give a relay's URL, or 0.0.0.0:0 for your own network", where);
    // https becomes wss, and http ws.
    const std::size_t path = page.find('/', page.find("//") + 2);
    return wire::Place::parse(format_text("ws{}{}", page.substr(0, path).substr(4), where));
}

bool is_listed(const wire::Place& place, std::span<const std::string> relays, std::string_view page) {
    return place.is_relay() &&
           std::ranges::any_of(relays, [&](const std::string& relay) { return find_place(relay, page) == place; });
}

}  // namespace

Expected<std::unique_ptr<Transport>> host_link(std::string_view where) {
    Expected<wire::Place> place = find_place(where, wire::page_address());
    if (!place) return fail(place.error());
    wire::Invitation invitation{wire::make_random<wire::Token>(), *std::move(place)};
    auto carrier = invitation.place.is_relay() ? wire::connect_to(invitation.place) : wire::listen_for(invitation);
    if (!carrier) return fail(carrier.error());
    return std::make_unique<wire::SeatLink>(*std::move(carrier), invitation, wire::Role::founder);
}

Expected<std::unique_ptr<Transport>> join_link(std::string_view text, std::span<const std::string> relays) {
    const std::size_t mark = text.find(join_mark);
    const bool by_link = mark != std::string_view::npos;
    const auto invitation = wire::Invitation::parse(by_link ? text.substr(mark + join_mark.size()) : text);
    if (!invitation) return fail(invitation.error());
    if (by_link && !is_listed(invitation->place, relays, wire::page_address())) {
        return fail(
            "this link leads to {}, which is not one of the game's relays; if you trust it, join with what "
            "follows {}",
            invitation->place.text(), join_mark);
    }
    auto carrier = wire::connect_to(invitation->place);
    if (!carrier) return fail(carrier.error());
    return std::make_unique<wire::SeatLink>(*std::move(carrier), *invitation, wire::Role::guest);
}

std::string link_to_share(std::string_view invitation, std::span<const std::string> relays) {
    const std::string page = wire::page_address();
    const auto read = wire::Invitation::parse(invitation);
    if (page.empty() || !read || !is_listed(read->place, relays, page)) return std::string(invitation);
    return format_text("{}{}{}", page, join_mark, invitation);
}

}  // namespace rondo::detail
