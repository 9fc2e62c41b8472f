#include "arena/waves.hpp"

#include <algorithm>

namespace arena {

void Waves::advance(Tick& t, Mode mode, int players) {
    const Campaign& campaign = t.data<Campaign>("waves");
    const Wave& row = wave_row(campaign, ++number);
    const auto before = static_cast<float>(number - 1);
    const float company = std::array{1.0f, 1.3f, 1.55f, 1.75f}[std::clamp(players, 1, 4) - 1];
    const float crowd = company * (mode == Mode::endless ? 1.25f + campaign.endless_crowd * before : 1);

    waiting = row.squads;
    for (Squad& squad : waiting) {
        if (!stats_of(t.assets, squad.breed).boss.empty()) continue;
        squad.count = std::min(static_cast<int>(static_cast<float>(squad.count) * crowd), 60);
    }
    size = to_come();
    toughness = company * (1 + campaign.toughening * before);
    gap = row.gap;
    next_squad = t.after(1200_ms);
    cleared = false;
}

std::optional<Squad> Waves::take_squad(Tick& t, int enemies_alive) {
    const bool early = enemies_alive <= 2 && to_come() < size && next_squad.progress(t) > 0.4f;
    if (waiting.empty() || !(next_squad.done(t) || early)) return {};
    const Squad squad = waiting.front();
    waiting.erase(waiting.begin());
    next_squad = t.after(gap);
    patience = t.after(25_s);
    return squad;
}

int Waves::to_come() const {
    int count = 0;
    for (const Squad& squad : waiting) count += squad.count;
    return count;
}

const Wave& wave_row(const Campaign& campaign, int number) {
    const auto rows = static_cast<int>(campaign.waves.size());
    const int first = rows > Campaign::waves_per_level ? Campaign::waves_per_level : 0;
    return campaign.waves[number <= rows ? number - 1 : first + (number - 1 - rows) % (rows - first)];
}

AssetId level_for(const Campaign& campaign, int number) {
    return campaign.levels[(number - 1) / Campaign::waves_per_level % campaign.levels.size()];
}

}  // namespace arena
