#include <algorithm>
#include <cmath>
#include <ranges>

#include <rondo/hunt/play/symptom.hpp>
#include <rondo/hunt/search/cell_finder.hpp>

namespace rondo::detail::hunt {
namespace {

using FieldKind = FieldTable::Field::Kind;

constexpr std::size_t most_milestones = 12;  // that one run pairs with its places
constexpr std::uint64_t ticks_in_an_age = 512;
// Groups that belong to no field.
constexpr std::uint64_t age_group = UINT64_MAX;
constexpr std::uint64_t area_group = UINT64_MAX - 1;
constexpr std::uint64_t progress_group = UINT64_MAX - 2;

// Keeps so many of a number's highest bits. A small one is therefore exact.
std::uint64_t rounded(double number, int bits) {
    const auto size = static_cast<std::uint64_t>(std::abs(number) < 0x1p62 ? std::abs(std::floor(number)) : 0x1p62);
    const int dropped = std::max(static_cast<int>(std::bit_width(size)) - bits, 0);
    return (size >> dropped << dropped) * 2 + (number < 0 ? 1 : 0);
}

std::uint64_t cell_of(const Reading& reading, int grain) {
    return fold(rounded(std::ldexp(reading.x, -grain), 10), rounded(std::ldexp(reading.y, -grain), 10));
}

std::uint64_t value_of(const FieldTable::Field& field, const FieldHistory& history, const Reading& reading) {
    if (field.kind == FieldKind::name) return reading.digest;
    if (field.kind == FieldKind::point)
        return field.listed && !history.fast ? reading.digest : cell_of(reading, history.grain + 2);
    if (field.kind == FieldKind::real) return rounded(std::ldexp(reading.x, -history.grain), 8);
    return rounded(reading.x, 10);
}

bool is_measure(const FieldTable::Field& field) {
    return field.kind == FieldKind::real || field.kind == FieldKind::point;
}

// A crate goes on for as long as it is pushed, but each square of a grid matters.
bool drifts(const FieldTable::Field& field, const FieldHistory& history) {
    return history.glides_on() && !(field.integer && history.grain == 0);
}

bool may_be_place(const FieldTable::Field& field, const FieldHistory& history) {
    if (!history.is_steered() || field.kind == FieldKind::name || field.kind == FieldKind::size) return false;
    if (field.kind == FieldKind::point) return history.variety() > 8 && (history.fast || !field.listed);
    return !field.listed && history.fast && history.variety() >= 3 && !history.is_tally() && !history.is_hash();
}

}  // namespace

FieldRole role_of(const FieldTable::Field& field, const FieldHistory& history) {
    if (!history.alive) {
        const bool is_stamp =
            !field.listed && field.kind != FieldKind::name && (history.stamps >= 3 || history.is_scattered());
        return is_stamp ? FieldRole::clock : FieldRole::fixed;
    }
    if (history.is_clock()) return FieldRole::clock;
    if (may_be_place(field, history)) return FieldRole::place;
    return history.fast || history.is_brief() ? FieldRole::busy : FieldRole::milestone;
}

void CellFinder::begin(const Simulation& game, std::uint64_t salt) {
    salt_ = salt;
    table_.read(game, now_);
    std::ranges::fill(just_changed_, 0);
    make_outline();
}

void CellFinder::look(const Simulation& game, bool quiet, std::vector<Cell>& cells) {
    std::swap(now_, before_);
    std::swap(outline_, last_outline_);
    table_.read(game, now_);
    high_scores_.clear();
    follow_changes(quiet, cells);
    make_outline();
    add_records(cells);
    add_places(cells);
    if (outline_.places[0] != last_outline_.places[0]) add_distances(cells);
    if (now_.stack != before_.stack) cells.push_back({Novelty::code, area_group, 0, now_.stack});
    if (outline_.whole != last_outline_.whole) cells.push_back({Novelty::whole, now_.stack, 0, outline_.whole});
    if (now_.tick / ticks_in_an_age != before_.tick / ticks_in_an_age)
        cells.push_back({Novelty::value, age_group, now_.top, now_.tick / ticks_in_an_age});
}

bool CellFinder::has_new_context() const {
    return outline_.context != last_outline_.context &&
           now_.roots[now_.top].instance == before_.roots[now_.top].instance;
}

void CellFinder::follow_changes(bool quiet, std::vector<Cell>& cells) {
    constexpr std::uint32_t first_looks = 4096;  // after which only some runs are learnt from
    const auto elapsed = static_cast<std::uint32_t>(now_.tick - before_.tick);
    for (std::size_t root = 0; root < now_.roots.size(); ++root) {
        const Readings::Root& part = now_.roots[root];
        if (part.instance == 0) continue;
        const bool goes_on = part.instance == before_.roots[root].instance;
        const bool ran = goes_on && part.moving && before_.roots[root].moving;
        for (std::size_t index = table_.roots()[root].first; index < table_.roots()[root].end; ++index) {
            const Reading& reading = now_.fields[index];
            FieldHistory& history = histories_[index];
            const bool changed = reading.digest != before_.fields[index].digest;
            const bool could_glide = std::exchange(just_changed_[index], changed) != 0 && quiet;
            if (changed && goes_on && !history.alive) history.alive = true;
            if (part.is_backdrop) continue;
            if (changed && reading.count > 0) history.note_value(reading);
            if (changed && !goes_on && now_.tick > 64 && std::abs(reading.x - static_cast<double>(now_.tick)) <= 1)
                history.stamps += 1;
            if (ran && (salt_ % 4 == 0 || history.looks < first_looks) && (changed || reading.count > 0))
                history.note(table_.fields()[index], before_.fields[index], reading, elapsed, could_glide);
            if (changed && reading.count > 0 && history.known && (reading.digest != history.initial || history.alive))
                add_values(index, cells);
        }
    }
}

void CellFinder::add_values(std::size_t index, std::vector<Cell>& cells) const {
    const FieldTable::Field& field = table_.fields()[index];
    const FieldHistory& history = histories_[index];
    const Reading& reading = now_.fields[index];
    const bool is_crowd = field.listed && history.fast && (is_measure(field) || field.kind == FieldKind::name);
    if (is_crowd || std::isinf(history.probed_size) || (!history.alive && role_of(field, history) == FieldRole::clock))
        return;
    if (history.is_clock()) {
        if (!field.listed && field.kind < FieldKind::point)
            cells.push_back({Novelty::value, index, now_.top, rounded(reading.x, 3)});
        return;
    }
    const std::uint64_t family = fold(now_.top, static_cast<std::uint64_t>(history.grain));
    cells.push_back({Novelty::value, index, family, value_of(field, history, reading)});
    if (!field.listed || field.kind != FieldKind::whole) return;
    for (std::uint64_t fresh = reading.kinds & ~before_.fields[index].kinds; fresh != 0; fresh &= fresh - 1)
        cells.push_back({Novelty::value, index, ~family, fresh & -fresh});
}

void CellFinder::make_outline() {
    Outline& outline = outline_;
    outline.area = now_.stack;
    outline.context = outline.earned = outline.whole = outline.progress = 0;
    outline.milestones.clear();
    steered_.clear();
    landmarks_.clear();
    for (std::size_t root = 0; root < now_.roots.size(); ++root) {
        if (now_.roots[root].instance == 0) continue;
        for (std::size_t index = table_.roots()[root].first; index < table_.roots()[root].end; ++index) {
            const Reading& reading = now_.fields[index];
            if (reading.count == 0 || index == table_.depth_field()) continue;
            FieldHistory& history = histories_[index];
            const FieldTable::Field& field = table_.fields()[index];
            if (!history.known) {
                history.initial = reading.digest;
                history.note_value(reading);
                history.known = true;
            }
            const FieldRole role = role_of(field, history);
            if (role == FieldRole::place && now_.roots[root].moving) steered_.push_back(index);
            // Of a backdrop, only what has been seen to matter while it was played.
            const bool is_scenery = now_.roots[root].is_backdrop && role != FieldRole::fixed &&
                                    (role != FieldRole::milestone || history.changes == 0);
            if (reading.digest == history.initial || role == FieldRole::clock || is_scenery) continue;

            if (role == FieldRole::fixed && table_.roots()[root].is_scene) {
                outline.area += fold(index, reading.digest);
            } else if (role == FieldRole::place) {
                outline.whole += fold(index, is_measure(field) && !(field.integer && history.grain == 0)
                                                 ? cell_of(reading, history.grain)
                                                 : reading.digest);
            } else if (role == FieldRole::busy) {
                const bool is_noise = history.is_tally() || (is_measure(field) && drifts(field, history));
                if (!is_noise && !history.is_indifferent()) outline.whole += fold(index, reading.digest);
                if (field.kind <= FieldKind::size && !field.listed && !history.glides_on())
                    outline.milestones.push_back({index, reading.digest});
            } else {
                const bool glides = drifts(field, history);
                const std::uint64_t part = fold(index, glides ? 0 : reading.digest);
                outline.context += part;
                outline.earned += history.is_indifferent() ? 0 : part;
                if (now_.roots[root].is_backdrop) continue;
                outline.progress += 1;
                if (field.kind == FieldKind::point && !field.listed && !glides) landmarks_.push_back(index);
                outline.milestones.push_back({index, glides ? 0 : value_of(field, history, reading)});
            }
        }
    }
    outline.whole += outline.area + outline.context;
    choose_places();
}

// The point that answers the controls best, finely and coarsely; the next best, alone and with that; and a number.
void CellFinder::choose_places() {
    const auto is_point = [&](std::size_t index) { return table_.fields()[index].kind == FieldKind::point; };
    std::ranges::sort(steered_, {}, [&](std::size_t index) {
        return std::tuple(!is_point(index), -std::int64_t{histories_[index].near.swayed}, index);
    });
    std::vector<Outline::Place>& places = outline_.places;
    const auto place = [&](std::size_t index, int coarser) -> Outline::Place {
        const int grain = histories_[index].grain + coarser;
        return {fold(index, static_cast<std::uint64_t>(grain)), cell_of(now_.fields[index], grain)};
    };
    places.clear();
    // A control that stops or turns back the whole world sways everything now and then.
    std::erase_if(steered_, [&, best = steered_.empty() ? 0 : steered_[0]](std::size_t index) {
        return index != best && 2 * histories_[index].near.swayed < histories_[index].near.moved;
    });
    const auto points = static_cast<std::size_t>(std::ranges::count_if(steered_, is_point));
    outline_.position = points > 0 ? &now_.fields[steered_[0]] : nullptr;
    outline_.second_cell = points > 1 ? place(steered_[1], 0).cell : 0;
    if (points > 0) places = {place(steered_[0], 0), place(steered_[0], 2)};
    if (points > 1) {
        const Outline::Place second = place(steered_[1], 1);
        places.push_back(second);
        places.push_back({fold(second.measure, places[0].measure), fold(second.cell, place(steered_[0], 1).cell)});
    }

    // Several numbers may together be one position.
    if (points > 0)
        std::erase_if(steered_, [&](std::size_t index) { return table_.fields()[index].kind == FieldKind::real; });
    const auto numbers = std::span(steered_).subspan(points) | std::views::take(points > 0 ? 1 : 3);
    Outline::Place together{};
    for (const std::size_t index : numbers) {
        const Outline::Place one = place(index, 0);
        together = {together.measure + one.measure, together.cell + fold(index, one.cell)};
        if (numbers.size() > 1) places.push_back(one);
    }
    if (points == 0 || !numbers.empty()) places.insert(points == 0 ? places.begin() : places.end(), together);
}

// Any count may be the one that says how far the game has got, so each is climbed as a hint would be.
void CellFinder::add_records(std::vector<Cell>& cells) {
    const std::uint64_t place = outline_.places[0].cell;
    const bool moved = place != last_outline_.places[0].cell || outline_.area != last_outline_.area;
    // The quickest way to a record is often to spend a life on it, so each number of lives has records of its own.
    std::uint64_t stocks = 0;
    for (const Outline::Milestone& one : outline_.milestones) {
        const FieldTable::Field& field = table_.fields()[one.field];
        if (field.kind == FieldKind::whole && !field.listed && histories_[one.field].is_stock())
            stocks += fold(one.field, one.value);
    }
    const auto add = [&](std::uint64_t count, double value, std::uint64_t given = 0) {
        for (const std::uint64_t way : {0, 1}) {
            const std::uint64_t group = fold(outline_.area + given + way, count);
            HighMark& mark = records_[group % records_.size()];
            if (mark.is_met_by(way == 0 ? value : -value) && mark.levels >= 3)
                cells.push_back({Novelty::record, group, rounded(value, 10), place});
        }
    };
    for (const Outline::Milestone& one : outline_.milestones) {
        const FieldHistory& history = histories_[one.field];
        const bool is_count = table_.fields()[one.field].kind <= FieldKind::size && !history.glides_on() &&
                              !history.is_brief() && !history.is_hash();
        if (!is_count || (!moved && just_changed_[one.field] == 0) || std::isinf(history.probed_size)) continue;
        const bool is_score = history.is_tally() && 2 * history.rises > history.changes;
        const std::size_t known = cells.size();
        add(one.field, now_.fields[one.field].x, is_score ? stocks : 0);
        if (is_score && history.variety() > 8 && cells.size() > known) high_scores_.push_back(cells[known]);
    }
    if (moved || outline_.progress > last_outline_.progress)
        add(progress_group, static_cast<double>(outline_.progress));
    if (!moved || outline_.position == nullptr || std::isnan(outline_.position->x + outline_.position->y)) return;
    const Outline::Place& coarse = outline_.places[1];
    const int grain = histories_[steered_[0]].grain + 2;
    add(coarse.measure, std::floor(std::ldexp(outline_.position->x, -grain)));
    add(coarse.measure + 1, std::floor(std::ldexp(outline_.position->y, -grain)));
}

void CellFinder::add_places(std::vector<Cell>& cells) {
    std::vector<Outline::Milestone>& milestones = outline_.milestones;
    if (milestones.size() > most_milestones) {
        std::ranges::partial_sort(milestones, milestones.begin() + most_milestones, {},
                                  [&](const Outline::Milestone& one) { return fold(salt_, one.field); });
        milestones.resize(most_milestones);
    }
    const bool all_new = outline_.area != last_outline_.area || outline_.context != last_outline_.context;
    for (const Outline::Place& place : outline_.places) {
        const bool moved = all_new || !std::ranges::contains(last_outline_.places, place);
        const std::uint64_t ground = fold(outline_.area, place.measure);
        for (const auto& [field, value] : milestones) {
            if (moved || just_changed_[field] != 0)
                cells.push_back({Novelty::pair, field, fold(ground, value), place.cell});
        }
        if (!moved) continue;
        cells.push_back({Novelty::place, outline_.area, place.measure, place.cell});
        cells.push_back({Novelty::pair, progress_group, fold(ground, outline_.progress), place.cell});
        cells.push_back({Novelty::joint, outline_.area + outline_.context, place.measure, place.cell});
    }
}

// In a world with no edge there is no end of new places, and few of them are near anything. Rings round each landmark,
// which widen with distance, give the way to it as many cells as all the rest.
void CellFinder::add_distances(std::vector<Cell>& cells) const {
    if (outline_.position == nullptr) return;
    for (const std::size_t index : landmarks_) {
        const Reading& landmark = now_.fields[index];
        const double distance = std::hypot(landmark.x - outline_.position->x, landmark.y - outline_.position->y);
        const std::uint64_t ring = rounded(std::ldexp(distance, -histories_[steered_[0]].grain), 2);
        cells.push_back({Novelty::value, ~index, fold(outline_.area, landmark.digest), ring});
    }
}

void CellFinder::compare(const Readings& start, const Readings& one, const Readings& other, bool near, int weight) {
    for (std::size_t root = 0; root < start.roots.size(); ++root) {
        const auto runs_in = [&](const Readings& end) {
            return end.roots[root].instance == start.roots[root].instance && end.roots[root].moving;
        };
        if (!runs_in(one) || !runs_in(other)) continue;
        for (std::size_t index = table_.roots()[root].first; index < table_.roots()[root].end; ++index) {
            FieldHistory& history = histories_[index];
            (near ? history.near : history.far)
                .note(start.fields[index], one.fields[index], other.fields[index],
                      table_.fields()[index].kind != FieldKind::name && (near || history.fast), weight);
        }
    }
}

}  // namespace rondo::detail::hunt
