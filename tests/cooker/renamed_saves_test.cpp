#include <rondo/scene/tick.hpp>
#include <rondo/seat/sim.hpp>

#include "kitchen.hpp"

namespace {

using namespace rondo;
using testing::HasSubstr;

struct Checkpoint {
    AssetId map{};
};

struct BestRoom {
    static constexpr auto shared_for = SharedFor::profile;
    AssetId map{};
};

struct Room {
    AssetId place{};
    AssetId look{};
};

class RenamedSaves : public test::Kitchen {
protected:
    RenamedSaves() {
        save("cave.tmx", R"(<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8"/>)");
    }

    Sim<Room> game(Room room = {}) { return Sim<Room>(room, {.assets = cooked()}); }
    void rename(const std::string& from, const std::string& to) {
        std::filesystem::rename(folder / ("assets/" + from), folder / ("assets/" + to));
    }
};

TEST_F(RenamedSaves, FailByNameAndFieldUntilTheManifestHasTheFormerName) {
    save("knight.png", test::png_of({3, 2}, colors::red));
    Sim<Room> before = game({"cave", "knight"});
    before.tick();
    const Bytes file = before.save();
    rename("cave.tmx", "cavern.tmx");
    rename("knight.png", "hero.png");
    EXPECT_THAT(test::error_of(game().load(file)), HasSubstr("Room.place: names the map 'cave'"));

    save("rondo.json", R"({"renamed": {"cave": "cavern", "knight": "hero"}})");
    Sim<Room> after = game();
    EXPECT_THAT(after.load(file).value(), testing::IsEmpty());
    EXPECT_EQ(after.scene<Room>().place, AssetId("cavern"));
    EXPECT_EQ(after.scene<Room>().look, AssetId("hero"));
    EXPECT_EQ(after.assets().sprite_size("knight"), (Vec2i{3, 2}));
}

TEST_F(RenamedSaves, CoverSharedValues) {
    Sim<Room> before = game();
    before.edit_shared<Checkpoint>().map = "cave";
    before.edit_shared<BestRoom>().map = "cave";
    before.tick();
    const Bytes file = before.save();
    rename("cave.tmx", "cavern.tmx");
    EXPECT_THAT(test::error_of(game().load(file)), HasSubstr("Checkpoint.map: names the map 'cave'"));

    save("rondo.json", R"({"renamed": {"cave": "cavern"}})");
    Sim<Room> after = game();
    ASSERT_TRUE(after.load(file));
    // Saved again before anything has asked for the values.
    ASSERT_TRUE(after.load(after.save()));
    EXPECT_EQ(after.shared<Checkpoint>().map, AssetId("cavern"));
    EXPECT_EQ(after.shared<BestRoom>().map, AssetId("cavern"));
}

TEST_F(RenamedSaves, LoadUnchangedWithTheAssetsThatTheyWereMadeWith) {
    save("rondo.json", R"({"renamed": {"hole": "cave"}})");
    Sim<Room> first = game({"hole"});
    first.tick();
    Sim<Room> second = game();
    ASSERT_TRUE(second.load(first.save()));
    EXPECT_EQ(second.hash(), first.hash());
}

}  // namespace
