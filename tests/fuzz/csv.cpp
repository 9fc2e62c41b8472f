#include "cook/csv.hpp"

#include <map>

#include <rondo/assets/data/data_table.hpp>
#include <rondo/base/math/color.hpp>
#include <rondo/base/math/vec2.hpp>
#include <rondo/state/reflect/reflect.hpp>

#include "cook/encoding.hpp"

using namespace rondo;

namespace {

enum class Rank : std::uint8_t { grunt, big_boss };

struct Foe {
    std::string name;
    int hit_points = 0;
    std::optional<float> speed;
    bool flies = false;
    Rank rank{};
    Vec2 size;
    Color tint;
    std::vector<int> drops;
};

template <class T>
void read_as(const detail::Document& table) {
    T value{};
    [[maybe_unused]] const auto read = detail::from_table(table, detail::type_of<T>(), &value);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const Expected<cook::Spreadsheet> sheet =
        cook::text_file(std::as_bytes(std::span(data, size))).and_then([](const std::string& text) {
            return cook::parse_csv(text);
        });
    if (!sheet) return 0;
    static_cast<void>(cook::last_row_of(*sheet));
    const Expected<detail::Document> table = detail::decode(detail::encode(cook::table_of(*sheet)));
    RONDO_ASSERT(table.has_value(), "the cooker made a table that a game cannot read");
    read_as<std::vector<Foe>>(*table);
    read_as<std::map<std::string, Foe>>(*table);
    read_as<std::vector<std::array<float, 3>>>(*table);
    return 0;
}
