#include <algorithm>
#include <utility>

#include <rondo/audio/bus_table.hpp>

namespace rondo::audio {
namespace {

constexpr AssetId standard_buses[] = {"master", "music", "effects"};
constexpr int effects_bus = 2;

}  // namespace

BusTable::BusTable() {
    for (const AssetId name : standard_buses) static_cast<void>(own_place_of(name));
}

int BusTable::own_place_of(AssetId name) {
    const auto found = std::ranges::find(entries_, name, &Entry::name);
    const auto place = static_cast<int>(found - entries_.begin());
    if (found != entries_.end()) return place;
    if (place == detail::max_buses) {
        if (!std::exchange(warned_, true)) {
            log_line("warning: more than {} buses are named, so the rest play on 'effects'; let sounds share a bus",
                     detail::max_buses);
        }
        return no_bus;
    }
    entries_.push_back({name, {.bus = place}, {.bus = place}});
    return place;
}

int BusTable::place_of(AssetId name) {
    const int place = name ? own_place_of(name) : no_bus;
    return place != no_bus ? place : effects_bus;
}

void BusTable::declare(const SoundList& list) {
    for (Entry& entry : entries_) entry.wanted = {.bus = entry.wanted.bus, .player_volume = entry.wanted.player_volume};
    for (const auto& [name, options] : list.buses) {
        const int place = own_place_of(name);
        if (place == no_bus) continue;
        const int duck_under =
            options.duck_under && options.duck_under != name ? own_place_of(options.duck_under) : no_bus;
        entries_[place].wanted = {.bus = place,
                                  .volume = within(options.volume, 0, max_gain),
                                  .player_volume = entries_[place].wanted.player_volume,
                                  .paused = options.paused,
                                  .low_pass = options.low_pass > 0 ? within(options.low_pass, 10, 20'000) : 0,
                                  .reverb = within(options.reverb, 0, 1),
                                  .duck_under = duck_under,
                                  .duck_volume = within(options.duck_volume, 0, 1),
                                  .fade = options.fade};
    }
    wanted_reverb_ = {.decay = std::clamp(list.reverb.decay, 100_ms, 30_s),
                      .damping = within(list.reverb.damping, 0, 1)};
}

void BusTable::set_player_volume(AssetId name, float volume) {
    const int place = own_place_of(name);
    if (place != no_bus) entries_[place].wanted.player_volume = within(volume, 0, max_gain);
}

void BusTable::send_changes(CommandBatch& commands) {
    const auto send = [&](const auto& wanted, auto& sent) {
        if (wanted == sent || !commands.has_room(CommandPriority::setting)) return;
        commands.add(wanted);
        sent = wanted;
    };
    for (Entry& entry : entries_) send(entry.wanted, entry.sent);
    send(wanted_reverb_, sent_reverb_);
}

}  // namespace rondo::audio
