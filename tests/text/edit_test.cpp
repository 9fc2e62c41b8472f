#include <rondo/frame/input/edit_keys.hpp>
#include <rondo/kit/ui/text_edit.hpp>
#include <rondo/platform/input_mapper.hpp>

#include "print_shop.hpp"

namespace {

using namespace rondo;

constexpr Rect field_box{100, 100, 120, 20};

struct NameField {
    detail::TextEdit edit;
    int limit = 40;
    detail::EditOutcome outcome = detail::EditOutcome::editing;

    void update(Tick& t) {
        outcome = detail::edit_text(edit, t, t.input,
                                    {.confirm = t.input.pressed("confirm"), .limit = limit, .box = field_box});
    }
    void draw(Canvas& c) const { detail::draw_text_edit(c, edit, field_box, {}, colors::cyan); }
};

class Editing : public test::PrintShop {
protected:
    void begin(std::string_view value, int limit = 40) {
        NameField field{.limit = limit};
        detail::begin_edit(field.edit, value, limit);
        sim.emplace(field, SimOptions{.assets = assets});
    }
    /// The text after a tick, with | for the caret and ^ for the other end of the selection.
    std::string press(auto... typed) {
        (sim->input().type(typed), ...);
        sim->tick();
        const detail::TextEdit& edit = sim->scene<NameField>().edit;
        std::string shown = edit.before + '|' + edit.after;
        if (edit.selected != 0) shown.insert(edit.before.size() + edit.selected + (edit.selected > 0 ? 1 : 0), "^");
        return shown;
    }
    [[nodiscard]] Vec2 after(const char* text) const { return {field_box.x + assets.measure(text).x, 110}; }

    std::optional<Sim<NameField>> sim;
};

TEST_F(Editing, TheCaretAndBackspaceGoByWholeLettersWithEitherShaper) {
    using namespace edit_keys;
    for (int shaper = 0; shaper < 2; ++shaper) {
        if (shaper == 1) add_wide_font();
        begin("ae\u0301👩🏽‍🚀🇧🇷🇯🇵");
        EXPECT_EQ(press(backspace), "ae\u0301👩🏽‍🚀🇧🇷|");
        EXPECT_EQ(press(left, left), "ae\u0301|👩🏽‍🚀🇧🇷");
        EXPECT_EQ(press(forward_delete), "ae\u0301|🇧🇷");
        EXPECT_EQ(press(backspace), "a|🇧🇷");
    }
    begin("नमस्ते\u1112\u1161\u11AB");
    EXPECT_EQ(press(backspace), "नमस्ते|");
    EXPECT_EQ(press(backspace), "नम|");
}

TEST_F(Editing, TheLimitCutsNoLetterInTwo) {
    begin("abe\u0301", 3);
    EXPECT_EQ(press(), "ab|");
    EXPECT_EQ(press("🇧🇷"), "ab|");
    EXPECT_EQ(press("cd", edit_keys::select_left, "x\xFF\u0085y"), "abx|");
}

TEST_F(Editing, KeysSelectCopyAndCutInTheOrderInWhichTheyCame) {
    using namespace edit_keys;
    begin("one two, three");
    EXPECT_EQ(press(word_left, select_word_left), "one |two, ^three");
    EXPECT_EQ(press(copy), "one |two, ^three");
    EXPECT_EQ(sim->requests<requests::CopyText>().at(0).text, "two, ");
    EXPECT_EQ(press(right), "one two, |three");
    EXPECT_EQ(press(select_home, cut, end, " ", "x"), "three x|");
    EXPECT_EQ(sim->requests<requests::CopyText>().at(0).text, "one two, ");
    EXPECT_EQ(press(copy, delete_word), "three |");
    EXPECT_TRUE(sim->requests<requests::CopyText>().empty()) << "with nothing selected, the clipboard is left alone";
    EXPECT_EQ(press(select_all, "new"), "new|");
    EXPECT_EQ(press(home, select_word_right, backspace, backspace), "|");
}

TEST_F(Editing, LeftGoesOnwardsInHebrew) {
    add_wide_font();
    begin("אבג");
    EXPECT_EQ(press(edit_keys::right), "אב|ג");
    EXPECT_EQ(press(edit_keys::home, edit_keys::left), "א|בג");
    EXPECT_FLOAT_EQ(sim->draw().shapes().at(0).center.x, field_box.max().x - assets.measure("א").x);
}

TEST_F(Editing, ThePointerPlacesTheCaretDragsASelectionAndTakesAWord) {
    begin("one two");
    sim->input().pointer(after("o"));
    sim->input().hold_pointer(true);
    EXPECT_EQ(press(), "o|ne two");
    sim->input().pointer(after("one t") + Vec2{1, 50});
    EXPECT_EQ(press(), "o^ne t|wo");
    const DrawnShape band = sim->draw().shapes().at(0);
    EXPECT_NEAR(band.size.x, assets.measure("ne t").x, 1e-3);
    sim->input().hold_pointer(false);
    sim->tick(60);
    sim->input().click(after("one t"));
    EXPECT_EQ(press(), "one t|wo");
    sim->input().click(after("one t"));
    EXPECT_EQ(press(), "one ^two|");
    sim->input().click({0, 0});
    EXPECT_EQ(press(), "one ^two|");
}

TEST_F(Editing, ALongTextScrollsToTheCaretAndHoldsStillUnderThePointer) {
    begin("a text that is far too long for it");
    const auto left_edge = [&] { return sim->draw().texts().at(0).pos.x; };
    const float scrolled = left_edge();
    EXPECT_FLOAT_EQ(scrolled + assets.measure("a text that is far too long for it").x, field_box.max().x);
    sim->input().click(field_box.center());
    EXPECT_NE(press().back(), '|');
    EXPECT_EQ(left_edge(), scrolled);
    press(edit_keys::home);
    EXPECT_EQ(left_edge(), field_box.x);
}

TEST_F(Editing, EnterIsTheInputMethodsWhileItComposes) {
    begin("a");
    sim->input().compose("ni");
    sim->tick();
    EXPECT_TRUE(sim->draw().says("ani"));
    sim->input().compose("");
    sim->input().tap("confirm");
    EXPECT_EQ(press("é"), "aé|");
    EXPECT_EQ(sim->scene<NameField>().outcome, detail::EditOutcome::editing);
    sim->input().tap("confirm");
    sim->tick();
    EXPECT_EQ(sim->scene<NameField>().outcome, detail::EditOutcome::accepted);
    EXPECT_TRUE(sim->requests<requests::TextEntry>().empty());
}

TEST_F(Editing, AStateWithWildNumbersIsMended) {
    begin("é");
    sim->scene<NameField>().edit = {"é", "", "ü", -1, -5};
    EXPECT_EQ(press(), "é|ü");
    sim->scene<NameField>().edit.selected = 1'000'000;
    EXPECT_TRUE(sim->draw().says("éü"));
    EXPECT_EQ(press(), "é|ü^");
}

TEST(EditKeys, ReachOnlyAFieldThatAsksForThemAndThenDriveNoAction) {
    const detail::ActionMap map({});
    for (const bool asked : {false, true}) {
        platform::InputMapper mapper(map, 0.2f, {});
        mapper.set_text_entry(true, asked);
        mapper.handle(platform::ControlMoved{Keyboard::left, 1});
        mapper.handle(platform::EditKeyPressed{edit_keys::left[0]});
        mapper.handle(platform::EditKeyPressed{edit_keys::delete_word[0]});
        mapper.handle(platform::TextTyped{"a\x1A"});  // pasted
        const detail::InputFrame frame = mapper.latch().take();
        EXPECT_EQ(frame.player(0).text.typed, asked ? "\x01\x17"
                                                      "a"
                                                    : "\ba\x1A");
        EXPECT_EQ(Input(frame, map).axis("move").x, asked ? 0 : -1);
    }
}

}  // namespace
