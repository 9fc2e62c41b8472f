#include <filesystem>

#include "store/visit.hpp"

namespace damage {
namespace {

using namespace rondo;
using detail::Notice;
using test::content_of;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

struct Tally {
    static constexpr auto shared_for = SharedFor::profile;
    int count = 0;

    [[nodiscard]] bool well_formed() const { return count >= 0; }
};

const std::vector<std::pair<std::string, std::string>> damaged_files{
    {"profile.json", ""},
    {"profile.json", R"({"rondo_profile": 1, "shared": {"Tally": {"cou)"},
    {"profile.json", std::string(300, '\0')},
    {"profile.json", R"({"rondo_profile": 1, "shared": []})"},
    {"profile.json", R"({"rondo_settings": 1})"},
    {"settings.json", "[]"},
    {"settings.json", R"({"rondo_settings": 1, "fullscreen": "no"})"},
};

TEST(Damage, TheLastGoodCopyTakesTheFilesPlaceAndThePlayerIsToldOnce) {
    for (const auto& [name, content] : damaged_files) {
        SCOPED_TRACE(content);
        const test::TempDir home;
        {
            test::Visit run(home.path());
            run.get<Tally>().count = 5000;
            run.data.preferences.language = "de";
            run.store();
        }
        home.write(name, content);
        {
            test::Visit run(home.path());
            EXPECT_EQ(run.get<Tally>().count, 5000);
            EXPECT_EQ(run.data.preferences.language, "de");
            EXPECT_THAT(run.data.take_notices(), ElementsAre(Notice::restored));
        }
        EXPECT_THAT(test::contents_in(home / "backups"), Contains(content));
        EXPECT_THAT(test::Visit(home.path()).data.take_notices(), IsEmpty());
    }
}

TEST(Damage, WithNoCopyTheGameStartsFromDefaultsAndSavesAgain) {
    for (const auto& [name, content] : damaged_files) {
        SCOPED_TRACE(content);
        const test::TempDir home;
        home.write(name, content);
        {
            test::Visit run(home.path());
            EXPECT_EQ(std::exchange(run.get<Tally>().count, 1), 0);
            EXPECT_THAT(run.data.take_notices(), ElementsAre(Notice::damaged));
            run.store();
        }
        EXPECT_THAT(test::contents_in(home / "backups"), Contains(content));
        test::Visit next(home.path());
        EXPECT_EQ(next.get<Tally>().count, 1);
        EXPECT_THAT(next.data.take_notices(), IsEmpty());
    }
}

TEST(Damage, AFileThatCannotBeReadIsNeverWrittenOverAndItsCopyIsUsed) {
    const test::TempDir home;
    test::play_once<Tally>(home.path(), [](Tally& tally) { tally.count = 5000; });
    std::filesystem::resize_file(home / "profile.json", 17 << 20);
    for (const bool has_copy : {true, false}) {
        test::Visit run(home.path());
        EXPECT_EQ(std::exchange(run.get<Tally>().count, 1), has_copy ? 5000 : 0);
        run.store();
        EXPECT_THAT(run.data.take_notices(),
                    ElementsAre(has_copy ? Notice::restored : Notice::damaged, Notice::not_stored));
        EXPECT_EQ(std::filesystem::file_size(home / "profile.json"), 17U << 20);
        std::filesystem::remove_all(home / "backups");
    }
}

TEST(Damage, AValueThatIsNotWellFormedStaysInTheFileBesideTheNewOne) {
    const test::TempDir home;
    home.write("profile.json", R"({"rondo_profile": 1, "shared": {"Tally": {"count": -5000}}})");
    test::play_once<Tally>(home.path(), [](Tally& tally) { tally.count += 1; });
    EXPECT_EQ(test::found_in<Tally>(home.path()).count, 1);
    EXPECT_THAT(content_of(home / "profile.json"), HasSubstr(R"x("Tally (damaged)": {"count": -5000})x"));
}

TEST(Damage, ASlotComesFromItsCopyAndADeletedOneStaysDeleted) {
    const test::TempDir home;
    test::Visit run(home.path());
    ASSERT_EQ(run.save_number("a", 7), "");
    std::string bytes = content_of(home / "slots/a.slot");
    bytes.back() ^= 1;
    home.write("slots/a.slot", bytes);
    EXPECT_EQ(run.load_number("a"), 7);
    EXPECT_THAT(run.data.take_notices(), ElementsAre(Notice::restored));

    ASSERT_EQ(run.serve({.verb = detail::SlotJob::Verb::remove, .slot = "a"}).error, "");
    EXPECT_EQ(run.load_number("a"), std::nullopt);
    EXPECT_THAT(test::contents_in(home / "backups/slots"), ElementsAre(bytes));
}

TEST(Damage, AWriteThatFailsIsToldOfAndTriedAgain) {
    const test::TempDir home;
    home.write("data", "a file in the folder's place");
    test::Visit run(home / "data");
    run.get<Tally>().count = 3;
    run.data.note(run.shared);
    std::vector<Notice> told;
    while (told.empty()) {
        run.data.keep_up({});
        told = run.data.take_notices();
    }
    EXPECT_THAT(told, ElementsAre(Notice::not_stored));
    EXPECT_THAT(run.save_number("a", 1), HasSubstr("cannot be written"));
    EXPECT_THAT(run.data.take_notices(), ElementsAre(Notice::not_stored));

    std::filesystem::remove(home / "data");
    run.store();
    EXPECT_THAT(content_of(home / "data/profile.json"), HasSubstr("\"count\": 3"));
}

TEST(Damage, AWindowWithNoFolderNeverPretendsToSave) {
    detail::Store store({.required = true});
    EXPECT_THAT(store.take_notices(), ElementsAre(Notice::not_stored));
    store.add_slot_jobs({{.slot = "a"}});
    EXPECT_THAT(store.take_slot_jobs(true).at(0).error, HasSubstr("no folder"));
}

TEST(Damage, TakingOverAFormerFolderGoesOnAfterAKillAndLeavesThatAlone) {
    const test::TempDir home;
    test::play_once<Tally>(home / "old", [](Tally& tally) { tally.count = 5000; });
    ASSERT_EQ(test::Visit(home / "old").save_number("a", 7), "");
    home.write("new/copying.txt", "");
    home.write("new/profile.json", content_of(home / "old/profile.json"));
    const detail::DataFolder::Place place{.path = home / "new", .former = {home / "none/", home / "old/"}};
    EXPECT_EQ(detail::DataFolder(place).refusal(), std::nullopt);
    EXPECT_EQ(test::Visit(home / "new").load_number("a"), 7);

    for (const char* part : {"new/slots", "new/backups", "new/profile.json"}) std::filesystem::remove_all(home / part);
    EXPECT_EQ(detail::DataFolder(place).refusal(), std::nullopt);
    EXPECT_EQ(test::Visit(home / "new").load_number("a"), std::nullopt) << "it is taken over only once";
    EXPECT_EQ(test::Visit(home / "old").load_number("a"), 7);
}

}  // namespace
}  // namespace damage
