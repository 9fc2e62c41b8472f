// What a list of slots tells of each.
#include <rondo/store/save_format.hpp>
#include <rondo/store/slot_summary.hpp>

#include "ui/screens.hpp"

namespace ui_test {
namespace {

struct Order {
    std::string slot;
    std::string caption;
};

struct Journal {
    std::vector<SlotInfo> slots;
    std::string error;

    void update(Tick& t) {
        for (const Order& order : t.replies<Order>()) {
            if (order.slot == "value") t.save_value(order.slot, 7, {.play_time = 4000_s});
            if (order.slot != "value") t.save_game(order.slot, {.caption = phrase("place", {{"name", order.caption}})});
            t.list_slots();
        }
        for (const auto& list : t.replies<replies::SlotList>()) slots = list.details;
        for (const auto& saved : t.replies<replies::SlotSaved>()) error = saved.error;
    }
};

TEST(SlotSummaries, AreListedWithTheNewestFirst) {
    Sim<Journal> sim;
    for (const char* slot : {"b", "value", "a"}) {
        sim.tick(60 * 61 - 2);
        sim.input().reply(Order{slot, "Cave"});
        sim.tick(2);
    }
    const std::vector<SlotInfo>& slots = sim.scene<Journal>().slots;
    ASSERT_THAT(slots,
                ElementsAre(testing::Field(&SlotInfo::name, "a"), testing::_, testing::Field(&SlotInfo::name, "b")));
    EXPECT_EQ(slots[0].caption, phrase("place", {{"name", "Cave"}}));
    EXPECT_EQ(slots[0].date.text(), "2000-01-01 00:03");
    EXPECT_EQ(slots[0].play_time_text(), "0:03:02");
    EXPECT_EQ(slots[1].play_time_text(), "1:06:40");
    EXPECT_FALSE(slots[0].has_thumbnail) << "a Sim has no GPU";
}

TEST(SlotSummaries, ACaptionPastItsLimitIsRefusedAndTheSlotKept) {
    Sim<Journal> sim;
    for (const std::size_t length : {10, 5000}) {
        sim.input().reply(Order{"a", std::string(length, 'x')});
        sim.tick(2);
    }
    EXPECT_THAT(sim.scene<Journal>().error, testing::HasSubstr("its caption passes the limit of 4 KiB"));
    EXPECT_EQ(sim.scene<Journal>().slots.at(0).caption, phrase("place", {{"name", "xxxxxxxxxx"}}));
}

TEST(SlotSummaries, AreReadWithoutTheGameAndDamageToOneCostsNoSave) {
    const std::array<Color, 9> picture{colors::white, colors::white, colors::white, colors::red,  colors::red,
                                       colors::red,   colors::black, colors::black, colors::black};
    const Bytes summary =
        detail::write_summary({.caption = "Cave", .thumbnail = detail::Thumbnail::shrunk(picture, {1, 1})}).value();
    const detail::Blob file = detail::pack_save(detail::SaveFile{}, summary).value();
    Bytes altered(file.bytes().begin(), file.bytes().end());
    altered[30] ^= std::byte{1};
    EXPECT_EQ(detail::summary_in(altered).caption, "Cave");
    EXPECT_EQ(detail::summary_in(altered).thumbnail.pixels.hex(), "aa5555");

    for (std::size_t at = file.size() - summary.size(); at < file.size(); ++at) {
        altered.assign(file.bytes().begin(), file.bytes().end());
        altered[at] ^= std::byte{1};
        ASSERT_FALSE(detail::is_damaged_slot(altered)) << at;
        ASSERT_EQ(detail::summary_in(altered).caption, "") << at;
    }
}

TEST(SlotSummaries, ASlotOfTheFirstReleaseHasABlankOne) {
    const std::string file = test::content_of(SOURCE_DIR "/tests/fixtures/1/data/slots/letter.slot");
    EXPECT_EQ(detail::summary_in(bytes_of(file)).date.text(), "");
}

TEST(CalendarTime, FollowsTheOffsetOverALeapDay) {
    EXPECT_EQ(CalendarTime::at(1'709'249'400).text(), "2024-02-29 23:30");
    EXPECT_EQ(CalendarTime::at(1'709'249'400, 19'800).text(), "2024-03-01 05:00");
    EXPECT_EQ(CalendarTime::at(0, -60).text(), "1969-12-31 23:59");
}

}  // namespace
}  // namespace ui_test
