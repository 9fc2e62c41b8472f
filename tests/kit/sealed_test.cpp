// What a game cannot reach. Each expression is asked of a look-alike too, so that none fails only for being misspelt.
#include <rondo/sim.hpp>

#include "support/print.hpp"

namespace {

using namespace rondo;

struct OpenNotes {
    struct {
        int tick = 0;
    } value_;  // NOLINT(readability-identifier-naming): as `Sealed` names it
};

// Has every member that the engine keeps to itself, in the open.
struct Unsealed {
    void step(const detail::InputFrame& input);
    void restore(ByteView stored);
    void mutable_state();
    void close(const detail::InputFrame& input);
    void pak() const;
    void strings() const;
    void state() const;
    void as_of(const detail::AssetState& state) const;
    void contents() const;
    void all() const;
    void drawing() const;
    OpenNotes trail, look, image, planes, sheets;
};

// NOLINTBEGIN(bugprone-macro-parentheses): it takes types and expressions
#define EXPECT_OUT_OF_REACH(Type, expression)                                                                \
    {                                                                                                        \
        const auto compiles = []<class T>(T* /*type*/) { return requires(T& it) { expression; }; };          \
        EXPECT_TRUE(compiles(static_cast<Unsealed*>(nullptr))) << #expression;                               \
        EXPECT_FALSE(compiles(static_cast<Type*>(nullptr))) << "a game can write " #expression " of " #Type; \
    }
// NOLINTEND(bugprone-macro-parentheses)

struct Empty {};

TEST(Sealed, AGameCannotStepRestoreOrEditASimulation){
    EXPECT_OUT_OF_REACH(Simulation, it.step({})) EXPECT_OUT_OF_REACH(Simulation, it.restore({}))
        EXPECT_OUT_OF_REACH(Simulation, it.mutable_state()) EXPECT_OUT_OF_REACH(Simulation, it.state())
            EXPECT_OUT_OF_REACH(Simulation, it.close({})) EXPECT_OUT_OF_REACH(Sim<Empty>, it.step({}))
                EXPECT_OUT_OF_REACH(Sim<Empty>, it.restore({})) EXPECT_OUT_OF_REACH(Sim<Empty>, it.mutable_state())}

TEST(Sealed, AGameCannotReachWhatAssetsAndPicturesAreMadeOf){
    EXPECT_OUT_OF_REACH(Catalog, it.pak()) EXPECT_OUT_OF_REACH(Catalog, it.strings())
        EXPECT_OUT_OF_REACH(Catalog, it.state()) EXPECT_OUT_OF_REACH(Catalog, it.as_of({}))
            EXPECT_OUT_OF_REACH(Catalog, it.contents()) EXPECT_OUT_OF_REACH(SoundBank, it.all())
                EXPECT_OUT_OF_REACH(DrawList, it.drawing())}

TEST(Sealed, AGameCanNeitherReadNorReplaceTheEnginesFields){
    EXPECT_OUT_OF_REACH(Body, it.trail.value_) EXPECT_OUT_OF_REACH(Body, it.trail = {})
        EXPECT_OUT_OF_REACH(Body, it.trail = it.trail) EXPECT_OUT_OF_REACH(CameraRig, it.trail.value_)
            EXPECT_OUT_OF_REACH(CameraRig, it.trail = {}) EXPECT_OUT_OF_REACH(MapLayer, it.look.value_)
                EXPECT_OUT_OF_REACH(MapLayer, it.image.value_) EXPECT_OUT_OF_REACH(MapLayer, it.planes.value_)
                    EXPECT_OUT_OF_REACH(MapLayer, it.planes = {}) EXPECT_OUT_OF_REACH(MapTile, it.look.value_)
                        EXPECT_OUT_OF_REACH(MapObject, it.look.value_) EXPECT_OUT_OF_REACH(TileMap, it.sheets.value_)}

TEST(Sealed, WhatHoldsSuchAFieldIsStillBuiltByNameAndAssignedWhole) {
    Body moved{.pos = {1, 2}};
    moved.move_to({.dt = 1, .count = 7}, {3, 4});
    Body copy;
    copy = moved;
    EXPECT_TRUE(copy.moved_in(7));

    CameraRig placed{.zoom = 2};
    placed.place({5, 6});
    CameraRig other;
    other = placed;
    EXPECT_EQ(hash_of(other), hash_of(placed));
    EXPECT_NE(hash_of(other), hash_of(CameraRig{.zoom = 2}));
}

}  // namespace
