// Makes two builds' tables of one random type at run time, with a value of each, so that any mix of edits can be tried.
#include <deque>

#include <rondo/base/math/rng.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/projection.hpp>
#include <rondo/state/document/common_fields.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;

// The memory of a value of such a type: its fields lie in a row of cells, and a container has a row for each element.
struct Cell {
    std::int64_t number = 0;  // or a variant's choice
    std::vector<std::vector<Cell>> rows;
};
using Row = std::vector<Cell>;

// One part of a type, in the old build and the new.
struct Part {
    enum class Kind : std::uint8_t { integer, enumeration, record, list, variant };
    enum class Fate : std::uint8_t { stays, renamed, added, removed };

    Kind kind = Kind::integer;
    Fate fate = Fate::stays;
    int serial = 0;
    std::array<std::size_t, 2> width{};
    std::vector<Part> parts;  // the fields, the element or the alternatives
    std::size_t turn = 0;     // by which the new build rotates those, or the enumerators

    [[nodiscard]] bool is_in(int build) const { return fate != (build == 0 ? Fate::added : Fate::removed); }
    [[nodiscard]] std::string name(int build) const {
        return format_text("{}{}", build == 1 && fate == Fate::renamed ? "new" : "part", serial);
    }
    [[nodiscard]] std::vector<const Part*> parts_in(int build) const {
        std::vector<const Part*> found;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            const Part& part = parts[(i + build * turn) % parts.size()];
            if (part.is_in(build)) found.push_back(&part);
        }
        return found;
    }
};

constexpr std::array<std::string_view, 3> shades{"ash", "bone", "coal"};
constexpr std::size_t most_lists = 64;

// A table names its element by a plain function, so there is one for each list.
std::array<const Type*, most_lists>& list_elements() {
    static std::array<const Type*, most_lists> types{};
    return types;
}
constexpr auto element_getters = []<std::size_t... I>(std::index_sequence<I...>) {
    return std::array<TypeRef, most_lists>{[]() -> const Type& { return *list_elements()[I]; }...};
}(std::make_index_sequence<most_lists>());

class TwoBuilds {
public:
    TwoBuilds(std::uint64_t seed, bool removals) : rng_(seed), removals_(removals), root_(random_part(0)) {
        for (int build = 0; build < 2; ++build) types[build] = &table_of(root_, build);
        tables_.back().renamed = renames_;
    }

    // The same value in either build, unless `spoilt` counts up to one of the numbers that both have.
    Row value(int build, int spoilt = -1) {
        spoilt_ = spoilt;
        common_numbers = 0;
        Row row;
        fill(root_, build, 1, true, "Game", row);
        return row;
    }

    std::array<const Type*, 2> types{};
    int common_numbers = 0;
    std::string spoilt_path;
    bool reached_removed = false;

private:
    Part random_part(int depth) {
        const int kind = depth == 0 ? 2 : rng_.integer(0, depth < 3 ? 4 : 1);
        const int old_width = rng_.integer(0, 3);
        Part part{.kind = static_cast<Part::Kind>(kind),
                  .serial = ++serials_,
                  .width = {1U << old_width, 1U << rng_.integer(old_width, 3)},
                  .turn = static_cast<std::size_t>(rng_.integer(0, 2))};
        const int count = kind < 2 ? 0 : part.kind == Part::Kind::list ? 1 : rng_.integer(2, 4);
        for (int i = 0; i < count; ++i) {
            Part& inner = part.parts.emplace_back(random_part(depth + 1));
            const bool may_go = removals_ && part.kind == Part::Kind::record;
            if (i > 0) inner.fate = static_cast<Part::Fate>(rng_.integer(0, may_go ? 3 : 2));
            if (inner.fate == Part::Fate::renamed)
                renames_.push_back({names_.emplace_back(inner.name(0)), names_.emplace_back(inner.name(1))});
        }
        return part;
    }

    const Type& table_of(const Part& part, int build) {
        if (part.parts.empty()) {
            Type type = number_type(Type::Kind::signed_integer, part.width[build], part.width[build]);
            for (std::size_t i = 0; part.kind == Part::Kind::enumeration && i < shades.size(); ++i) {
                type.enumerators.values.push_back(static_cast<std::int64_t>(i));
                type.enumerators.names.push_back(shades[(i + build * part.turn) % shades.size()]);
            }
            return tables_.emplace_back(std::move(type));
        }
        Type type{.name = "Game", .size = sizeof(Cell)};
        type.walk = [](const void* cell, RunVisitor visit) {
            for (const Row& row : static_cast<const Cell*>(cell)->rows) visit(row.data(), 1);
        };
        if (part.kind == Part::Kind::list) {
            const Type& element = table_of(part.parts[0], build);
            list_elements().at(lists_) = &element;
            type.kind = Type::Kind::list;
            type.element = element_getters[lists_++];
            type.count = [](const void* cell) { return static_cast<const Cell*>(cell)->rows.size(); };
        } else if (part.kind == Part::Kind::variant) {
            type.kind = Type::Kind::variant;
            type.count = [](const void* cell) {
                return static_cast<std::size_t>(static_cast<const Cell*>(cell)->number);
            };
            for (const Part* one : part.parts_in(build))
                type.fields.push_back({one->name(build), &table_of(*one, build)});
        } else {
            type = {.name = "Game", .flat = true, .fixed_size = 0};
            for (const Part* one : part.parts_in(build)) add_field(type, one->name(build), table_of(*one, build));
        }
        return tables_.emplace_back(std::move(type));
    }

    static void add_field(Type& record, std::string name, const Type& type) {
        detail::add_field(record, {std::move(name), &type, record.size});
        record.size += std::max(type.size, sizeof(Cell));
    }

    // What a part holds follows from the way to it, which is the same in both builds.
    void fill(const Part& part, int build, std::uint64_t way, bool common, const std::string& path, Row& row) {
        way = hash_of(std::pair(way, part.serial));
        common = common && part.is_in(0) && part.is_in(1);
        reached_removed = reached_removed || !part.is_in(1);
        const std::vector<const Part*> parts = part.parts_in(build);
        if (part.kind == Part::Kind::record) {
            for (const Part* field : parts) fill(*field, build, way, common, path + "." + field->name(build), row);
            return;
        }
        Cell& cell = row.emplace_back();
        if (part.kind == Part::Kind::list) {
            for (std::uint64_t i = 0; i < way % 4; ++i)
                fill(*parts[0], build, way + i, common, format_text("{}[{}]", path, i), cell.rows.emplace_back());
        } else if (part.kind == Part::Kind::variant) {
            const Part* chosen = part.parts_in(0)[way % part.parts_in(0).size()];
            cell.number = std::ranges::find(parts, chosen) - parts.begin();
            fill(*chosen, build, way, common, path + "." + chosen->name(build), cell.rows.emplace_back());
        } else {
            way %= 200;
            if (common && common_numbers++ == spoilt_) {
                way += 1;
                spoilt_path = path;
            }
            cell.number = part.kind == Part::Kind::integer
                              ? static_cast<std::int64_t>(way) - 100
                              : static_cast<std::int64_t>((way + 3 - build * part.turn) % 3);
        }
    }

    Rng rng_;
    bool removals_;
    int serials_ = 0;
    std::deque<std::string> names_;
    std::vector<Renamed> renames_;
    Part root_;
    std::deque<Type> tables_;
    std::size_t lists_ = 0;
    int spoilt_ = -1;
};

TEST(RandomEdits, NoMixOfThemDiffersAndAnyOneChangedNumberDoes) {
    int spoilt_values = 0;
    int with_gaps = 0;
    for (std::uint64_t seed = 0; seed < 300; ++seed) {
        SCOPED_TRACE(seed);
        TwoBuilds builds(seed, seed % 3 == 0);
        const auto [old_type, type] = builds.types;
        const Row old = builds.value(0);
        const std::uint64_t old_hash = hash_value(*old_type, old.data());
        const Document stored = unpack_document(pack(*old_type, old.data())->bytes()).value();
        const Schema schema = Schema::of(*old_type);
        Projection projection(schema, schema.root(), *type);
        const auto differences = [&](const Row& now) {
            Differences found;
            diff_common_fields(stored, {*type, now.data()}, "Game", 2, found);
            return found.lines;
        };

        const Row same = builds.value(1);
        const Projection::Hash hash = projection.hash(same.data());
        ASSERT_EQ(hash.gap.empty(), !builds.reached_removed);
        ASSERT_EQ(hash.value == old_hash, !builds.reached_removed);
        ASSERT_THAT(differences(same), testing::IsEmpty());
        with_gaps += builds.reached_removed ? 1 : 0;

        for (int number = 0, count = builds.common_numbers; number < count; number += 1 + count / 4, ++spoilt_values) {
            const Row changed = builds.value(1, number);
            ASSERT_NE(projection.hash(changed.data()).value, hash.value);
            ASSERT_THAT(differences(changed), testing::ElementsAre(testing::StartsWith(builds.spoilt_path + ": ")));
        }
    }
    EXPECT_GT(spoilt_values, 300);
    EXPECT_GT(with_gaps, 20);
}

}  // namespace
