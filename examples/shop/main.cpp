// An inventory and a shop, in English, Japanese and Arabic. Press or drag to buy, to sell and to sort the bag.
#include <rondo/rondo.hpp>
using namespace rondo;

struct Good {
    std::string name;  // of its picture and its string
    int price = 0;
};

constexpr int on_the_shelf = 100;  // what is dragged is a place in the bag, or this plus a row of the shop

struct Shop {
    UiScreen ui;
    std::array<std::optional<int>, 12> bag{0, 3};  // each holds a row of goods.json
    int coins = 120;
    Phrase news = phrase("welcome");

    void load(Tick& t) { update(t); }
    void update(Tick& t) {
        UiBuilder screen = ui.update(t, {.theme = "theme"});
        screen.row([&] {
            screen.heading(phrase("title")).space().picture("coin", {.width = 22}).text(format_text("{}", coins));
            for (const auto& [tag, name] : {std::pair("en", "English"), {"ja", "日本語"}, {"ar", "العربية"}}) {
                if (screen.button(name)) t.set_language(tag);
            }
        });
        screen.grid(0, [&] {
            screen.panel({.width = 290}, [&] { list_shelf(t, screen); });
            screen.panel({.width = 290}, [&] { list_bag(t, screen); });
        });
        screen.text(news);
    }
    void draw(Canvas& c) const {
        c.background(rgb(0x1B1410));
        ui.draw(c);
    }

    void list_shelf(const Tick& t, UiBuilder& screen) {
        const auto& goods = t.data<std::vector<Good>>("goods");
        const bool sells = screen.carried().value_or(on_the_shelf) < on_the_shelf;
        screen.text(phrase("shelf"), {.style = "dim"}).list(std::ssize(goods), [&](int row) {
            const Good& good = goods[row];
            screen.enable(sells || good.price <= coins);
            const auto face = [&] {
                screen.picture(good.name, {.width = 24}).text(phrase(good.name)).space();
                screen.text(format_text("{}", good.price)).picture("coin", {.width = 14});
            };
            if (screen.button({.across = true, .focus = row == 0, .drag = on_the_shelf + row, .drop = sells}, face))
                buy(t, row, static_cast<int>(std::ranges::find(bag, std::optional<int>()) - bag.begin()));
            if (const auto place = screen.dropped()) sell(t, *place);
            screen.tooltip(phrase(good.name + ".about"));
            screen.enable(true);
        });
    }

    void list_bag(const Tick& t, UiBuilder& screen) {
        screen.text(phrase("bag"), {.style = "dim"}).grid(4, [&] {
            for (int place = 0; place < std::ssize(bag); ++place) {
                const Good* good = bag[place] ? &t.data<std::vector<Good>>("goods").at(*bag[place]) : nullptr;
                const auto face = [&] { good != nullptr ? screen.picture(good->name, {.width = 40}) : screen.space(); };
                const UiBox cell{.height = 56, .key = place, .drag = good != nullptr ? place : -1, .drop = true};
                if (screen.button(cell, face)) sell(t, place);
                if (const auto from = screen.dropped()) put(t, *from, place);
                if (good != nullptr) screen.tooltip([&] { describe(screen, *good); });
            }
        });
    }

    static void describe(UiBuilder& screen, const Good& good) {
        screen.text(phrase(good.name)).text(phrase("sells", {{"count", good.price / 2}}), {.style = "dim"});
    }

    void put(const Tick& t, int from, int place) {
        if (from >= on_the_shelf) return buy(t, from - on_the_shelf, place);
        std::swap(bag.at(from), bag[place]);
    }

    void buy(const Tick& t, int row, int place) {
        const Good& good = t.data<std::vector<Good>>("goods").at(row);
        const bool fits = place < std::ssize(bag) && !bag[place];
        news = !fits                ? phrase("no_room")
               : good.price > coins ? phrase("too_dear")
                                    : phrase("bought", {{"item", phrase(good.name)}});
        if (!fits || good.price > coins) return;
        coins -= good.price;
        bag[place] = row;
    }

    void sell(const Tick& t, int place) {
        if (!bag.at(place)) return;
        const Good& good = t.data<std::vector<Good>>("goods").at(*std::exchange(bag[place], std::nullopt));
        coins += good.price / 2;
        news = phrase("sold", {{"item", phrase(good.name)}});
    }
};

int main(int argc, char** argv) {
    return run<Shop>(argc, argv, {.title = "Shop", .scale_mode = scale_modes::expand});
}
