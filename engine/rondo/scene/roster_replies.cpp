#include <rondo/frame/online.hpp>
#include <rondo/scene/reply.hpp>
#include <rondo/scene/roster_replies.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

template <class Event>
void tell_of(InputFrame& input, int player) {
    const Event event{player};
    input.replies.emplace_back(make_reply(type_of<Event>(), &event)).player = static_cast<std::int8_t>(player);
}

}  // namespace

void add_roster_replies(InputFrame& input, const MatchRoster& before) {
    const MatchRoster& now = input.roster;
    for (const int player : every_player) {
        if (before.has(player) && !now.has(player)) tell_of<replies::PlayerLeft>(input, player);
        if (!before.has(player) && now.has(player)) tell_of<replies::PlayerJoined>(input, player);
    }
    if (before.online() && before.host != now.host) tell_of<replies::HostChanged>(input, now.host);
}

}  // namespace rondo::detail
