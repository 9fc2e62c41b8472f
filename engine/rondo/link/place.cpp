#include <algorithm>

#include <rondo/base/parse.hpp>
#include <rondo/link/place.hpp>

namespace rondo::detail::wire {
namespace {

bool has_only(std::string_view text, std::string_view marks) {
    return std::ranges::all_of(text, [&](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || marks.contains(c);
    });
}

std::uint16_t usual_port(Place::Scheme scheme) {
    return scheme == Place::Scheme::wss ? 443 : scheme == Place::Scheme::ws ? 80 : 0;
}

}  // namespace

Expected<Place> Place::parse(std::string_view text) {
    if (text.size() > max_text) return fail("an address is at most {} characters long; give a shorter one", max_text);
    const auto refuse = [&] {
        return fail("'{}' is not an address; give ADDRESS:PORT, or a relay's ws:// or wss:// URL", text);
    };
    Place place;
    std::string_view rest = text;
    if (const std::size_t end = rest.find("://"); end != std::string_view::npos) {
        const std::string scheme = lower_case(rest.substr(0, end));
        if (scheme != "ws" && scheme != "wss") return refuse();
        place.scheme = scheme == "ws" ? Scheme::ws : Scheme::wss;
        rest.remove_prefix(end + 3);
        const std::size_t slash = rest.find('/');
        place.path = slash == std::string_view::npos ? "/" : rest.substr(slash);
        rest = rest.substr(0, slash);
    }

    const bool bracketed = rest.starts_with('[') && rest.contains(']');
    const std::string_view host = rest.substr(0, bracketed ? rest.find(']') + 1 : rest.find(':'));
    rest.remove_prefix(host.size());
    place.host = lower_case(bracketed ? host.substr(1, host.size() - 2) : host);
    const bool fit = bracketed ? place.host.contains(':') && has_only(place.host, ":.") : has_only(place.host, ".-_");
    if (place.host.empty() || !fit || !has_only(place.path, "/-._~?=&")) return refuse();

    place.port = usual_port(place.scheme);
    if (rest.empty() && place.is_relay()) return place;
    const auto port = rest.starts_with(':') ? parse_unsigned(rest.substr(1)) : std::nullopt;
    if (!port || *port > 65535 || (*port == 0 && place.is_relay())) return refuse();
    place.port = static_cast<std::uint16_t>(*port);
    return place;
}

std::string Place::authority() const {
    const std::string name = host.contains(':') ? format_text("[{}]", host) : host;
    return is_relay() && port == usual_port(scheme) ? name : format_text("{}:{}", name, port);
}

std::string Place::text() const {
    if (!is_relay()) return authority();
    return format_text("{}://{}{}", scheme == Scheme::ws ? "ws" : "wss", authority(), path == "/" ? "" : path);
}

}  // namespace rondo::detail::wire
