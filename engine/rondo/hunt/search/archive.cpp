#include <algorithm>
#include <cmath>
#include <mutex>
#include <ranges>

#include <rondo/hunt/play/symptom.hpp>
#include <rondo/hunt/search/archive.hpp>

namespace rondo::detail::hunt {
namespace {

constexpr std::uint64_t index_bits = (1 << 26) - 1;
constexpr std::size_t largest_archive = std::size_t{2} << 30;

struct Policy {
    int share;                   // of the picks
    std::array<float, 3> quota;  // more groups, families or cells for each pick of their parent; 0 for any number
};
constexpr int most_share = 40;
constexpr std::array<Policy, novelties> policies{{
    {12, {0, 0, 0}},       // code
    {8, {0, 0, 0}},        // count
    {16, {0, 0, 1}},       // near
    {14, {0, 2, 6}},       // value
    {30, {1, 0, 8}},       // place
    {32, {0, 0, 8}},       // record
    {26, {0, 2, 8}},       // pair
    {14, {0.5f, 2, 8}},    // joint
    {7, {0.5f, 0, 1.5f}},  // whole
    {32, {0, 0, 4}},       // tie
    {40, {0, 0, 1}},       // guide
}};
constexpr float first_quota = 24;
constexpr std::uint32_t picks_until_stale = 24;

// Another job may add to it at the same moment, and one of the two is then lost. That is far quicker than to lose none.
void add_loosely(std::atomic<std::uint32_t>& count, std::uint32_t more) {
    count.store(count.load(std::memory_order_relaxed) + more, std::memory_order_relaxed);
}

std::uint32_t any_below(Rng& rng, std::uint32_t end) {
    return static_cast<std::uint32_t>(std::uint64_t{rng.bits()} * end >> 32);
}

}  // namespace

std::uint32_t log_uniform(Rng& rng, std::uint32_t low, std::uint32_t high) {
    return std::min(high, static_cast<std::uint32_t>(low * std::pow((high + 1.0) / low, rng.unit())));
}

Archive::Archive(std::size_t bytes, std::size_t scenes)
    : scenes_(scenes + 1),
      nodes_(std::min(bytes, largest_archive) / 200),
      bytes_(nodes_.size() * 90),
      branches_(nodes_.size() / 4),
      leaves_(nodes_.size() * 5 / 4),
      children_(4 * (branches_.size() + leaves_.size())),
      table_(2 * nodes_.size()) {
    counts_->branches = static_cast<std::uint32_t>(novelties * scenes_.size());
}

NodeId Archive::add_start(const Start& start) {
    const NodeId node = add_node(0, start.tick, std::as_bytes(std::span(&start, 1))).value();
    keep({Novelty::code, 0, 0, node}, node);
    return node;
}

std::optional<NodeId> Archive::add_node(NodeId parent, std::uint64_t tick, ByteView lines) {
    const std::scoped_lock lock(lock_);
    if (counts_->nodes + 1 == nodes_.size() || lines.size() > bytes_.size() - counts_->bytes) counts_->full = true;
    if (full()) return {};
    const auto size = static_cast<std::uint32_t>(lines.size());
    const std::uint32_t first = counts_->bytes.fetch_add(size);
    std::ranges::copy(lines, bytes_.all().subspan(first).begin());
    nodes_[counts_->nodes + 1] = {tick, parent, first, size};
    return ++counts_->nodes;
}

std::uint32_t Archive::branch_of(const Cell& cell) const {
    return static_cast<std::uint32_t>((cell.scene + 1) * novelties + std::to_underlying(cell.novelty) + 1);
}

Archive::Keys Archive::keys_of(const Cell& cell) {
    const std::uint64_t group = fold(cell.scene * novelties + std::to_underlying(cell.novelty), cell.group);
    const std::uint64_t family = fold(group, cell.family);
    return {group, family, fold(family, cell.value)};
}

std::atomic<std::uint64_t>& Archive::slot_of(std::uint64_t key) const {
    for (std::size_t place = (key & UINT32_MAX) * table_.size() >> 32;; place = (place + 1) % table_.size()) {
        const std::uint64_t slot = table_[place].load(std::memory_order_acquire);
        if (slot == 0 || (slot ^ key) <= index_bits) return table_[place];
    }
}

std::uint32_t Archive::find(std::uint64_t key) const {
    const std::uint64_t slot = slot_of(key);
    return (slot ^ key) <= index_bits ? static_cast<std::uint32_t>(slot & index_bits) : 0;
}

bool Archive::has_room(const Cell& cell, const Keys& keys) const {
    std::size_t level = keys.size() - 1;
    while (level > 0 && find(keys[level - 1]) == 0) --level;
    const Branch& parent = branches_[level > 0 ? find(keys[level - 1]) : branch_of(cell)];
    const float quota = policies[std::to_underlying(cell.novelty)].quota[level];
    return quota == 0 || static_cast<float>(parent.count) < first_quota + quota * static_cast<float>(parent.picks);
}

bool Archive::wants(const Cell& cell, std::uint64_t tick) {
    const Keys keys = keys_of(cell);
    const std::uint32_t index = find(keys.back());
    if (index == 0) return has_room(cell, keys);
    Leaf& leaf = leaves_[index];
    add_loosely(leaf.visits, 1);
    const std::uint64_t held = nodes_[leaf.node].tick;
    return tick + tick / 4 + 30 < held || (leaf.idle_picks >= picks_until_stale && tick < held + held / 4 + 120);
}

void Archive::adopt(std::uint32_t parent, std::uint32_t child, std::uint64_t key) {
    Branch& branch = branches_[parent];
    const std::uint32_t count = branch.count;
    if (count == 0 || std::has_single_bit(count)) {
        const std::uint32_t first = counts_->children.fetch_add(std::max(2 * count, 1U));
        std::ranges::copy(children_.all().subspan(branch.first, count), &children_[first]);
        branch.first = first;
    }
    children_[branch.first + count] = child;
    branch.count = count + 1;
    slot_of(key).store((key & ~index_bits) | child, std::memory_order_release);
}

bool Archive::keep(const Cell& cell, NodeId node) {
    const Keys keys = keys_of(cell);
    const std::scoped_lock lock(lock_);
    counts_->hash = fold(counts_->hash + keys.back(), nodes_[node].tick);
    if (const std::uint32_t known = find(keys.back()); known != 0) {
        leaves_[known].node = node;
        leaves_[known].idle_picks = 0;
        return false;
    }
    if (counts_->branches + 3 > branches_.size() || counts_->leaves + 2 > leaves_.size()) counts_->full = true;
    if (full()) return false;

    // Each level of a guide has no end of states, so only a new level is luck.
    const bool is_luck = cell.novelty != Novelty::guide || find(keys[1]) == 0;
    std::uint32_t parent = branch_of(cell);
    for (const std::uint64_t key : std::span(keys).first(2)) {
        std::uint32_t child = find(key);
        if (child == 0) {
            child = ++counts_->branches;
            branches_[child].parent = parent;
            adopt(parent, child, key);
        }
        auto& lucky = branches_[parent].lucky;
        const auto last = std::find(lucky.begin(), lucky.end() - 1, child);
        parent = child;
        if (!is_luck) continue;
        std::rotate(lucky.begin(), last, last + 1);
        lucky[0] = child;
    }
    const bool is_guiding = cell.scene == Cell::guiding;
    Count& worth = scenes_[cell.scene + 1].worth;
    worth += cell.novelty == Novelty::place || is_guiding || worth == 0 ? 1 : cell.novelty == Novelty::code ? 8 : 0;
    if (cell.novelty <= Novelty::record && cell.novelty != Novelty::count && !is_guiding)
        counts_->lucky_scene = cell.scene + 1;
    const std::uint32_t index = ++counts_->leaves;
    leaves_[index].parent = parent;
    leaves_[index].node = node;
    adopt(parent, index, keys.back());
    return true;
}

// By rank, so that a child which is stuck still has its turns however many others go on finding things.
std::uint32_t Archive::pick_branch(const Branch& parent, Rng& rng) const {
    const std::uint32_t count = parent.count;
    const float way = rng.unit();
    if (way < 0.35f) {
        const auto ranks = static_cast<std::uint32_t>(std::ranges::find(parent.lucky, 0U) - parent.lucky.begin());
        if (ranks > 0) return parent.lucky[log_uniform(rng, 1, ranks) - 1];
    }
    if (way < 0.7f) return children_[parent.first + count - log_uniform(rng, 1, count)];
    const std::uint32_t one = children_[parent.first + any_below(rng, count)];
    const std::uint32_t other = children_[parent.first + any_below(rng, count)];
    return branches_[one].picks <= branches_[other].picks ? one : other;
}

// Runs seldom pass through the cells at the edge of what is known.
std::uint32_t Archive::pick_leaf(const Branch& family, Rng& rng) const {
    const std::uint32_t count = family.count;
    std::uint32_t rarest = 0;
    for (int draw = 0; draw < 3; ++draw) {
        const std::uint32_t age = rng.chance(0.6f) ? log_uniform(rng, 1, count) - 1 : any_below(rng, count);
        const std::uint32_t leaf = children_[family.first + count - 1 - age];
        if (rarest == 0 || leaves_[leaf].visits < leaves_[rarest].visits) rarest = leaf;
    }
    return rarest;
}

// A level has far more to it than a menu. A world with no edge must not take all the time, though.
std::size_t Archive::pick_scene(Rng& rng) const {
    constexpr float large = 3000;
    if (rng.chance(scenes_[0].worth > 1 ? 0.25f : 0.01f)) return 0;
    if (rng.chance(0.15f)) return counts_->lucky_scene;
    std::size_t chosen = 0;
    float total = 0;
    for (std::size_t scene = 1; scene < scenes_.size(); ++scene) {
        const auto worth = static_cast<float>(scenes_[scene].worth);
        if (worth == 0) continue;
        const float weight = std::min(worth, std::sqrt(worth * large)) + 20 +
                             large / (1 + static_cast<float>(scenes_[scene].picks) / 16);
        total += weight;
        if (rng.chance(weight / total)) chosen = scene;
    }
    return chosen;
}

Archive::Pick Archive::pick(Rng& rng) {
    const std::scoped_lock lock(lock_);
    std::size_t scene = 0;
    for (int draw = 0;; ++draw) {
        if (draw % 256 == 0) scene = pick_scene(rng);
        const auto novelty = static_cast<Novelty>(any_below(rng, novelties));
        const Branch* branch = &branches_[branch_of({.novelty = novelty, .scene = scene - 1})];
        if (rng.integer(0, most_share - 1) >= policies[std::to_underlying(novelty)].share) continue;
        // Where each family is better than the last, the newest is the one to go on from.
        const bool is_ranked = novelty == Novelty::near || novelty == Novelty::record || novelty >= Novelty::tie;
        const bool takes_best = is_ranked && rng.chance(0.7f);
        // A job that died in `keep` may have left a branch bare.
        for (int level = 0; level < 2 && branch->count > 0; ++level) {
            branch = &branches_[level == 1 && takes_best ? children_[branch->first + branch->count - 1]
                                                         : pick_branch(*branch, rng)];
        }
        // One that has been tried many times for each of its cells gives way to those that still grow.
        const float freshness = 30 * static_cast<float>(branch->count) / static_cast<float>(branch->picks + 1);
        if (branch->count == 0 || !rng.chance(std::max(freshness, 0.1f))) continue;
        const std::uint32_t leaf = pick_leaf(*branch, rng);
        add_loosely(scenes_[scene].picks, 1);
        return {leaves_[leaf].node, novelty, leaf};
    }
}

void Archive::charge(const Pick& pick, std::uint32_t runs) {
    Leaf& leaf = leaves_[pick.leaf];
    add_loosely(leaf.visits, runs);
    add_loosely(leaf.idle_picks, runs);
    for (std::uint32_t branch = leaf.parent; branch != 0; branch = branches_[branch].parent)
        add_loosely(branches_[branch].picks, runs);
}

void Archive::add_lines(NodeId from, NodeId to, Lines& lines) const {
    std::vector<NodeId> way;
    for (; to != from && parent(to) != 0; to = parent(to)) way.push_back(to);
    for (const NodeId node : way | std::views::reverse)
        unpack_lines(bytes_.all().subspan(nodes_[node].first, nodes_[node].size), lines);
}

Start Archive::start_of(NodeId node) const {
    while (parent(node) != 0) node = parent(node);
    return ByteReader(bytes_.all().subspan(nodes_[node].first)).get<Start>();
}

Run Archive::run_to(NodeId node) const {
    Run run{.start = start_of(node), .last_tick = tick(node)};
    add_lines(0, node, run.lines);
    return run;
}

}  // namespace rondo::detail::hunt
