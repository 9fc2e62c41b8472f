#include <map>
#include <set>

#include <rondo/base/containers/pool.hpp>
#include <rondo/state/binary/hash.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/binary/projection.hpp>
#include <rondo/state/document/common_fields.hpp>
#include <rondo/state/reflect/saved_fields.hpp>
#include <rondo/state/reflect/unmanaged.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;
using namespace rondo::detail;
using testing::ElementsAre;
using testing::FieldsAre;
using testing::IsEmpty;

// What the hash and a keyframe each make of an old value and a new one.
struct Verdicts {
    bool same_hash = false;
    std::string gap;
    std::vector<std::string> lines;
};

std::ostream& operator<<(std::ostream& out, const Verdicts& v) {
    return out << v.same_hash << ", '" << v.gap << "', " << testing::PrintToString(v.lines);
}

template <class Old, class New>
Verdicts verdicts_on(const Old& old, const New& now) {
    const Schema schema = Schema::of(type_of<Old>());
    Projection projection(schema, schema.root(), type_of<New>());
    const Projection::Hash hash = projection.hash(&now, 7);

    const Blob packed = pack(type_of<Old>(), &old).value();
    New scratch{};
    Differences found;
    diff_common_fields(unpack_document(packed.bytes()).value(), {type_of<New>(), &now, &scratch}, type_of<New>().name,
                       9, found);
    return {hash.value == hash_value(type_of<Old>(), &old, 7), std::string(hash.gap), found.lines};
}

auto agree() { return FieldsAre(true, "", IsEmpty()); }
auto differ_in(const auto&... lines) { return FieldsAre(false, "", ElementsAre(lines...)); }

namespace before_edit {
enum class Tool { axe, saw, awl };
enum class Ailment { none = 0, cold = 1, cut = 2, dizzy = 4 };
struct Nap {
    int left = 0;
};
struct Chop {
    float aim = 0;
};
struct Beaver {
    std::int16_t hp = 0;
    Tool tool = Tool::axe;
    std::variant<Nap, Chop> doing;
};
struct Dam {
    Pool<Beaver> beavers;
    std::map<std::string, Nap> rota;
    std::optional<Chop> next;
    std::array<int, 2> scores{};
    std::vector<bool> gates;
    Ailment ailing = Ailment::none;
    float level = 0;
};

Dam sample() {
    Dam dam{{}, {{"ann", {3}}}, Chop{2}, {8, 9}, {true, false}, Ailment{5}, 0.1f};
    dam.beavers.add({-4, Tool::saw, Chop{0.5f}});
    return dam;
}
}  // namespace before_edit

namespace after_edit {
enum class Tool : std::uint8_t { rope, awl, blade, axe };
enum class Ailment { none = 0, dizzy = 1, cold = 2, cut = 4, wet = 8 };
struct Swim {};
struct Nap {
    std::string dream = "fish";
    std::int64_t left = 0;
};
struct Chop {
    float aim = 0;
    bool hard = true;
};
struct Beaver {
    std::variant<Swim, Chop, Nap> doing;
    int age = 1;
    Tool tool = Tool::axe;
    int health = 0;
};
struct Dam {
    static constexpr Renamed renamed[] = {{"hp", "health"}, {"saw", "blade"}};

    double level = 0.1;
    Ailment ailing{3};
    std::vector<bool> gates{true, false};
    std::array<int, 3> scores{8, 9, 10};
    std::optional<Chop> next = Chop{2};
    std::map<std::string, Nap> rota{{"ann", {.left = 3}}};
    Pool<Beaver> beavers;
    std::vector<int> log{1, 2};
};
}  // namespace after_edit

class EditedDam : public testing::Test {
protected:
    [[nodiscard]] Verdicts verdicts() const { return verdicts_on(before_edit::sample(), dam); }

    after_edit::Dam dam;
    after_edit::Beaver& beaver = dam.beavers[dam.beavers.add({after_edit::Chop{0.5f}, 1, after_edit::Tool::blade, -4})];
};

TEST_F(EditedDam, NewReorderedRenamedAndWiderFieldsMakeNoDifference) { EXPECT_THAT(verdicts(), agree()); }

TEST_F(EditedDam, AValueThatHasChangedIsNamedAsItIsCalledToday) {
    beaver.health = 5;
    dam.gates[1] = true;
    dam.rota["ann"].left = 4;
    EXPECT_THAT(verdicts(), differ_in("Dam.beavers[0].health: -4 != 5", "Dam.rota.ann.left: 3 != 4",
                                      "Dam.gates[1]: false != true"));
}

TEST_F(EditedDam, ANumberThatOnlyWrapsToTheOldOneDiffers) {
    beaver.health = 65536 - 4;
    EXPECT_THAT(verdicts(), differ_in("Dam.beavers[0].health: -4 != 65532"));
}

TEST_F(EditedDam, ANewEnumeratorInUseDiffersThoughItHasTheOldOnesNumber) {
    before_edit::Dam old = before_edit::sample();
    old.beavers.begin()->tool = before_edit::Tool::axe;
    beaver.tool = after_edit::Tool::rope;
    EXPECT_THAT(verdicts_on(old, dam), differ_in(R"(Dam.beavers[0].tool: "axe" != "rope")"));
}

TEST_F(EditedDam, ANewAlternativeInUseDiffers) {
    beaver.doing = after_edit::Swim{};
    EXPECT_THAT(verdicts(), differ_in(R"(Dam.beavers[0].doing: "Chop" != "Swim")"));
}

TEST_F(EditedDam, ANewEntryOfAMapIsNoNewField) {
    dam.rota = {{"bob", {.left = 3}}};
    dam.next.reset();
    EXPECT_THAT(verdicts(), differ_in("Dam.rota.ann: {...} != (none)", "Dam.next: {...} != null"));
    dam = {.rota = {{"ann", {.left = 3}}, {"bob", {}}}, .beavers = dam.beavers};
    EXPECT_THAT(verdicts(), differ_in("Dam.rota: 1 items != 2 items"));
}

struct Plank {
    int length = 0;
    int knots = 0;
};
struct PlainPlank {
    int length = 0;
};
template <class T>
struct Raft {
    std::vector<T> planks;
};

TEST(Projection, ARemovedFieldLeavesAGapOnlyInAValueThatWouldHoldIt) {
    EXPECT_THAT(verdicts_on(Raft<Plank>{}, Raft<PlainPlank>{}), agree());
    const Raft<Plank> old{{{5, 2}}};
    EXPECT_THAT(verdicts_on(old, Raft<PlainPlank>{{{5}}}),
                FieldsAre(false, "Raft<PlainPlank>.planks[].knots no longer exists", IsEmpty()));
    EXPECT_THAT(verdicts_on(old, Raft<PlainPlank>{{{6}}}).lines,
                ElementsAre("Raft<PlainPlank>.planks[0].length: 5 != 6"));
}

TEST(Projection, AFieldOfAnotherTypeLeavesAGap) {
    EXPECT_THAT(verdicts_on(Raft<int>{{1}}, Raft<std::string>{{"one"}}),
                FieldsAre(false, testing::EndsWith("planks[] has another type"), IsEmpty()));
    EXPECT_THAT(verdicts_on(Raft<int>{{1, 2}}, Raft<float>{{1, 2.5f}}).lines,
                ElementsAre(testing::EndsWith("planks[1]: 2 != 2.5")));
}

TEST(Projection, AMapWhoseKeysAreRenumberedIsComparedByName) {
    using Old = before_edit::Tool;
    using New = after_edit::Tool;
    EXPECT_THAT(
        verdicts_on(std::map<Old, int>{{Old::axe, 1}, {Old::awl, 2}}, std::map<New, int>{{New::axe, 1}, {New::awl, 2}}),
        FieldsAre(false, testing::EndsWith("sorts in another order"), IsEmpty()));
}

struct MetricPlank {
    static constexpr int saved_version = 1;
    int length = 0;
    int knots = 0;
    int coats = 0;

    void migrate(const SavedFields& old) { length = old.get<int>("length") * 25; }
};

TEST(Projection, AStructOfANewVersionIsComparedAsItsMigrationLeavesIt) {
    const Raft<Plank> old{{{2, 1}}};
    EXPECT_THAT(verdicts_on(old, Raft<MetricPlank>{{{50, 1, 3}}}),
                FieldsAre(false, testing::EndsWith("has another saved_version"), IsEmpty()));
    EXPECT_THAT(verdicts_on(old, Raft<MetricPlank>{{{51, 1, 3}}}).lines,
                ElementsAre("Raft<MetricPlank>.planks[0].length: 50 != 51"));
}

struct PlanedPlank {
    static constexpr int saved_version = 1;
    int length = 0;
    int knots = 0;

    // NOLINTNEXTLINE(readability-convert-member-functions-to-static): a hook
    void migrate(const SavedFields& old) { old.mark_approximate({"length"}); }
};

TEST(Projection, AFieldThatAMigrationOnlyApproximatesIsNotCompared) {
    const Raft<Plank> old{{{20, 1}}};
    EXPECT_THAT(verdicts_on(old, Raft<PlanedPlank>{{{19, 2}}}).lines, ElementsAre(testing::EndsWith("knots: 1 != 2")));
    EXPECT_THAT(verdicts_on(Raft<PlanedPlank>{{{20}}}, Raft<PlanedPlank>{{{19}}}).lines,
                ElementsAre(testing::EndsWith("length: 20 != 19")));
}

TEST(Projection, ASetWhoseMembersAreRenumberedIsComparedInTodaysOrder) {
    using Old = before_edit::Tool;
    using New = after_edit::Tool;
    const std::set old{Old::axe, Old::awl};
    EXPECT_THAT(verdicts_on(old, std::set{New::axe, New::awl}).lines, IsEmpty());
    EXPECT_THAT(verdicts_on(old, std::set{New::axe, New::rope}).lines,
                ElementsAre(testing::EndsWith(R"("awl" != "rope")")));
}

struct Twig {
    int buds = 0;
    std::vector<Twig> twigs;
    Unmanaged<int> sap;
};
struct LeafyTwig {
    std::vector<LeafyTwig> twigs;
    int leaves = 0;
    int buds = 0;
};

TEST(Projection, ATypeMayHoldItselfAndWhatWasNeverHashedMayGo) {
    const Twig old{1, {{2, {{3}}}}};
    EXPECT_THAT(verdicts_on(old, LeafyTwig{{{{{{}, 9, 3}}, 9, 2}}, 9, 1}), agree());
    EXPECT_THAT(verdicts_on(old, LeafyTwig{{{{{{}, 9, 4}}, 9, 2}}, 9, 1}),
                differ_in("LeafyTwig.twigs[0].twigs[0].buds: 3 != 4"));
}

}  // namespace
