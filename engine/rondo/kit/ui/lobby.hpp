#pragma once

#include <rondo/kit/ui/menu.hpp>

namespace rondo {

/// All the words of an `OnlineLobby`. Give phrases to translate them.
struct LobbyWords {
    Phrase host = "Host a match";
    Phrase address = "Relay or address";
    Phrase invitation = "Invitation";
    Phrase join = "Join";
    Phrase watch = "Watch";
    Phrase back = "Back";
    Phrase connecting = "Connecting...";
    Phrase cancel = "Cancel";
    Phrase start = "Start";
    Phrase waiting = "Waiting for the host to start";
    Phrase copy = "Copy the invitation";
    Phrase copied = "Copied";
    Phrase locked = "Locked";
    Phrase leave = "Leave the match";
    Phrase player = "Player";
    Phrase is_you = "you";
    Phrase is_host = "host";
    Phrase is_away = "away";
    Phrase remove = "remove";
};

/// How an `OnlineLobby` looks, and what it offers.
struct LobbyOptions {
    MenuOptions menu{.title = "Play online"};
    LobbyWords words{};
    bool can_start = true;  ///< Whether the host has a button to start. Without it, all have one to go back.
    int local_players = 1;  ///< How many at this machine go into a match that it hosts or joins.
};

/// A ready screen for online play. Offline it hosts, joins or watches a match. In one it shows the invitation, the
/// players and their pings, and lets the host remove a player, lock the match and start. Keep it in a local scene.
class OnlineLobby {
public:
    /// What the player has chosen in one tick.
    enum class Choice : std::uint8_t { nothing, start, back };

    /// Lists its rows, and makes the requests. Call it in `load` too.
    Choice update(Tick& t, const LobbyOptions& options = {});
    /// Draws the panel, and beneath it the invitation or what has gone wrong.
    void draw(Canvas& c) const;

    /// For a game that draws it in its own way.
    [[nodiscard]] const MenuPanel& panel() const { return menu_; }

    void reflect(auto& field) {
        field("menu", menu_);
        field("phase", phase_);
        field("address", address_);
        field("invitation", invitation_);
        field("copied", copied_);
    }

private:
    Choice offer_ways(Tick& t, MenuBuilder& rows, const LobbyOptions& options);
    Choice show_match(Tick& t, MenuBuilder& rows, const LobbyOptions& options);

    MenuPanel menu_;
    MatchStatus::Phase phase_ = MatchStatus::Phase::offline;
    std::string address_;
    std::string invitation_;
    Timer copied_;
};

}  // namespace rondo
