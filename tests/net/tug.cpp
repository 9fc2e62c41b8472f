#include "net/tug.hpp"

#include <algorithm>
#include <set>

namespace test::tug {

namespace {

// A tick's number does not tell one press from another, since a new host may take the match back.
int& presses_made() {
    thread_local int count = 0;
    return count;
}

}  // namespace

void Tug::update(Tick& t) {
    updates_run() += 1;
    for (int player = 0; player < max_players; ++player) {
        const Input input = t.input.player(player);
        const Vec2 push = (input.axis("move") + input.axis("aim") * 7) * 1000;
        mix =
            mix * 31 + static_cast<std::uint64_t>(static_cast<std::int64_t>(push.x + 3 * push.y + input.pointer.pos.x));
        held[player] += input.down("fire") ? 1 : 0;
        typed += input.text.typed;
        for (const Word& word : t.replies<Word>(player)) words[player].push_back(word.serial);
        if (!input.pressed("confirm")) continue;
        presses[player] += 1;
        t.shared<Medals>(player).won += 1;
        t.emit(Trophy{input.pointer.pos.y}, player);
    }
    mix += t.rng.bits() + hash_of(t.roster());
    const auto note = [&](std::string_view what, const auto& events) {
        for (const auto& event : events) news.push_back(format_text("{} {}", event.player, what));
    };
    note("joined", t.replies<replies::PlayerJoined>());
    note("left", t.replies<replies::PlayerLeft>());
    note("hosts", t.replies<replies::HostChanged>());
    if (!t.replies<replies::FocusLost>().empty()) news.emplace_back("paused");
}

void play(const Simulation& /*game*/, TickNumber tick, VirtualInput input) {
    for (const int player : input.players()) {
        Rng rng(tick * max_players + player);
        VirtualInput hands = input.player(player);
        hands.axis("move", rng.in_disc(1));
        hands.axis("aim", rng.in_disc(1));
        if (rng.chance(0.05f)) hands.hold("fire", rng.chance(0.5f));
        if (rng.chance(0.02f)) {
            hands.pointer({0, static_cast<float>(++presses_made())});
            hands.tap("confirm");
        }
        if (rng.chance(0.002f)) hands.reply(Word{static_cast<int>(tick)});
    }
}

PartyGame game(std::optional<TickNumber> last_tick) {
    presses_made() = 0;
    return {detail::list_scenes<Tug>(), {}, play, last_tick};
}

namespace {

Line any_line(Rng& rng) {
    Line line = line_for(1_ms * rng.range(0, 300), 1_ms * rng.range(0, 60), rng.range(0, 0.15f));
    line.duplicates = rng.range(0, 0.1f);
    line.stream = rng.chance(0.2f);
    if (line.stream) line.loss /= 4;
    return line;
}

void give_a_clock(Machine& machine, Rng& rng) {
    machine.clock_rate = rng.range(0.99f, 1.01f);
    constexpr std::array frame_rates{30, 60, 60, 60, 75, 144};
    machine.frame_time = 1_s / rng.pick(frame_rates);
}

// The second machine stays to the end, so that there is always a match.
void bring_a_fault(Party& party, Rng& rng, bool has_relay) {
    const int index = rng.integer(0, static_cast<int>(party.machines().size()) - 1);
    Machine& machine = party[index];
    const bool may_go = index > 1 || (index == 0 && has_relay);
    const Duration length = 1_ms * rng.range(50, 2500);
    switch (rng.integer(0, 7)) {
        case 0:
            machine.line.cut = true;
            party.run(length);
            machine.line.cut = false;
            return;
        case 1:
            machine.hidden = true;
            party.run(length);
            machine.hidden = false;
            return;
        case 2:
            if (may_go && party[1].plays()) machine.leave();
            return;
        case 3:
            if (may_go && party[1].plays()) machine.vanish();
            return;
        case 4:
            if (!machine.over()) return;
            machine.online().go_home(true);
            return machine.join();
        case 5:  // It sleeps, and wakes to find all the others asleep.
            machine.hidden = true;
            party.run(length);
            for (Machine& each : party.machines()) each.hidden = &each != &machine;
            party.run(1_ms * rng.range(50, 2000));
            for (Machine& each : party.machines()) each.hidden = false;
            return;
        default:
            give_a_clock(party.add(any_line(rng)), rng);
            party.machines().back().join(rng.integer(0, 2));
    }
}

}  // namespace

std::string trial(std::uint64_t seed) {
    constexpr TickNumber last = 1140;
    Rng rng(seed);
    const bool has_relay = rng.chance(0.7f);
    PartyGame unrecorded = game(last);
    unrecorded.records = false;
    Party party(unrecorded, seed, has_relay);
    const int players = rng.chance(0.9f) ? rng.integer(2, 4) : rng.integer(5, 8);
    for (int i = 0; i < players; ++i) give_a_clock(party.add(any_line(rng)), rng);
    party[0].host(rng.integer(0, players));
    party.run(100_ms);
    for (int i = 1; i < players; ++i) party[i].join();
    if (!party.run_until([&] { return party[1].plays(); }, 8_s)) return "the second player never got in";

    // The last seconds are calm, so that all who are there can serve a probation and reach the end.
    const auto furthest = [&] {
        TickNumber tick = 0;
        for (Machine& machine : party.machines()) tick = std::max(tick, machine.confirmed().ticks());
        return tick;
    };
    for (int faults = 0; faults < 30 && furthest() < last - 720; ++faults) {
        bring_a_fault(party, rng, has_relay);
        party.run(1_ms * rng.range(0, 1200));
    }
    party.run(2_s);
    std::vector<Machine*> stayers;
    for (Machine& machine : party.machines()) {
        if (machine.online().match() != nullptr && machine.match().begun()) stayers.push_back(&machine);
    }
    // A bad line may have a player away again at any moment, so it is enough that each has been back.
    std::array<bool, max_players> seen{};
    const auto has_ended = [&] {
        const MatchRoster& roster = party[1].confirmed().state().seat.roster;
        for (int player = 0; player < max_players; ++player)
            seen[player] |= roster.players[player] == PlayerPresence::here;
        return party[1].over();
    };
    if (!party.run_until(has_ended, 40_s) || !party.run_out(10_s))
        return format_text("it is stuck at tick {}", party[1].confirmed().ticks());

    const detail::World& end = party[1].confirmed();
    if (end.ticks() != last)
        return format_text("it ended at tick {}: {}", end.ticks(), party[1].online().ending().trouble);
    if (party.replay(end) != end.hash()) return "a plain replay ends on another hash";
    for (Machine* machine : stayers) {
        if (machine->confirmed().hash() != end.hash()) {
            return format_text("seat {} ended at tick {} on another hash: {}", machine->seat_id,
                               machine->confirmed().ticks(), machine->online().ending().trouble);
        }
    }
    for (Machine& machine : party.machines()) {
        if (machine.stats.desyncs > 0) return format_text("seat {} saw a desync", machine.seat_id);
    }
    std::set<float> served;
    for (Machine& machine : party.machines()) {
        for (const Trophy trophy : machine.carried_out<Trophy>()) {
            if (!served.insert(trophy.press).second)
                return format_text("seat {} carried out a request again", machine.seat_id);
        }
    }
    for (int player = 0; player < max_players; ++player) {
        if (end.state().seat.roster.has(player) && !seen[player]) return "a player never came back";
    }
    return {};
}

}  // namespace test::tug
