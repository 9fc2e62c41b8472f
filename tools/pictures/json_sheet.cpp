#include "pictures/json_sheet.hpp"

#include <algorithm>
#include <array>

#include <rondo/base/parse.hpp>
#include <rondo/state/document/json.hpp>

namespace rondo::cook {
namespace {

using detail::Document;

// A place in a document. A read that fails gives an empty value and keeps the first complaint, so check once.
class Place {
public:
    Place(const Document* value, std::string path, Expected<>& outcome)
        : value_(value), path_(std::move(path)), outcome_(outcome) {}

    explicit operator bool() const { return value_ != nullptr && value_->kind != Document::Kind::null; }
    Place operator[](std::string_view key) const {
        return {*this ? value_->find(key) : nullptr, format_text("{}.{}", path_, key), outcome_};
    }
    // Of a list, or of an object in the file's order.
    void each(const auto& visit) const {
        if (!*this) return;
        if (value_->kind != Document::Kind::list && value_->kind != Document::Kind::record) refuse("a list");
        for (std::size_t i = 0; i < value_->items.size() && outcome_; ++i) {
            visit(Place(&value_->items[i], format_text("{}[{}]", path_, i), outcome_));
        }
    }

    [[nodiscard]] bool is_true() const {
        if (*this && value_->kind != Document::Kind::boolean) refuse("true or false");
        return *this && value_->bits != 0;
    }
    [[nodiscard]] std::string text() const {
        if (!*this || value_->kind != Document::Kind::text) refuse("a text");
        return *this ? value_->text : "";
    }
    // Aseprite writes some numbers in quotes.
    [[nodiscard]] int number(int least = 0, int most = 1'000'000) const {
        std::optional<double> real = *this ? value_->number() : std::nullopt;
        if (*this && value_->kind == Document::Kind::text) real = detail::parse_real(value_->text);
        if (real && *real >= least && *real <= most && std::floor(*real) == *real) return static_cast<int>(*real);
        refuse(format_text("a whole number from {} to {}", least, most));
        return least;
    }
    [[nodiscard]] Vec2i corner() const { return {(*this)["x"].number(-1'000'000), (*this)["y"].number(-1'000'000)}; }
    [[nodiscard]] Vec2i size() const { return {(*this)["w"].number(), (*this)["h"].number()}; }
    [[nodiscard]] Rect rect() const { return Rect::between({}, size()).moved(corner()); }

    void refuse(std::string_view wanted) const {
        if (!outcome_) return;
        outcome_ = fail("is a sprite sheet whose {} is {} {}; export it again", path_.substr(1),
                        *this ? "not" : "missing, and should be", wanted);
    }

private:
    const Document* value_;
    std::string path_;
    Expected<>& outcome_;
};

// A formatter may have sorted a hash's keys, putting "hero 10.ase" before "hero 2.ase". If the keys differ only in one
// number, that gives the order.
void order_by_number(Document& hash) {
    constexpr std::string_view digits = "0123456789";
    if (hash.keys.empty()) return;
    const std::string_view first = hash.keys[0];
    const std::size_t last_digit = first.find_last_of(digits);
    if (last_digit == std::string_view::npos) return;
    const std::string_view before = first.substr(0, first.find_last_not_of(digits, last_digit) + 1);
    const std::string_view after = first.substr(last_digit + 1);

    std::vector<std::pair<std::uint64_t, std::size_t>> order;
    for (std::string_view key : hash.keys) {
        if (!key.starts_with(before)) return;
        key.remove_prefix(before.size());
        const auto number = detail::parse_unsigned(key.substr(0, key.size() - after.size()));
        if (!key.ends_with(after) || !number) return;
        order.emplace_back(*number, order.size());
    }
    std::ranges::sort(order);
    Document list{Document::Kind::list};
    for (const auto& [number, place] : order) list.items.push_back(std::move(hash.items[place]));
    hash = std::move(list);
}

// The most frames in one run, where a run begins at each frame whose name has the number that the first one's has, as
// "wasp 0.ase" does after "bat 0.ase".
int longest_run(const Document& frames) {
    const auto number_of = [&](std::size_t index) {
        const Document* named = frames.items[index].find("filename");
        const std::string_view name = named != nullptr             ? named->text
                                      : index < frames.keys.size() ? frames.keys[index]
                                                                   : std::string_view();
        const std::string_view head = name.substr(0, name.find_last_of("0123456789") + 1);
        return head.substr(head.find_last_not_of("0123456789") + 1);
    };
    int longest = 0;
    int run = 0;
    for (std::size_t index = 0; index < frames.items.size(); ++index) {
        run = !number_of(0).empty() && number_of(index) == number_of(0) ? 1 : run + 1;
        longest = std::max(longest, run);
    }
    return longest;
}

JsonSheet::Frame read_sheet_frame(const Place& in) {
    JsonSheet::Frame frame{
        .corner = in["frame"].corner(), .size = in["frame"].size(), .rotated = in["rotated"].is_true()};
    if (const Place kept = in["spriteSourceSize"]) {
        frame.offset = kept.corner();
        // Aseprite counts its "inner padding" as a part of the frame.
        const Vec2i padding = frame.size - kept.size();
        if (padding.x > 0 && padding.x == padding.y && padding.x % 2 == 0) {
            frame.corner = frame.corner + Vec2i{padding.x / 2, padding.y / 2};
            frame.size = frame.size - padding;
        }
    }
    frame.whole = in["sourceSize"] ? in["sourceSize"].size() : frame.offset + frame.size;
    if (!picture_size(frame.whole.x, frame.whole.y)) {
        in["sourceSize"].refuse(format_text("from 1 to {} pixels on a side", detail::max_page_side));
    } else if (!lies_within(frame.offset, frame.size, frame.whole)) {
        in["frame"].refuse("within its sourceSize");
    }
    return frame;
}

detail::SheetTag read_sheet_tag(const Place& in, int frames) {
    constexpr std::array<std::string_view, 4> orders{"forward", "reverse", "pingpong", "pingpong_reverse"};
    detail::SheetTag tag{.name = in["name"].text(), .first = in["from"].number(0, frames - 1)};
    tag.last = in["to"].number(tag.first, frames - 1);
    if (in["repeat"]) tag.plays = in["repeat"].number(0, 0xFFFF);
    if (const Place direction = in["direction"]) {
        const auto found = std::ranges::find(orders, direction.text());
        if (found == orders.end()) direction.refuse("forward, reverse, pingpong or pingpong_reverse");
        tag.order = static_cast<detail::PlayOrder>(found - orders.begin());
    }
    return tag;
}

detail::SheetSlice read_sheet_slice(const Place& in) {
    detail::SheetSlice slice{.name = in["name"].text(), .text = in["data"] ? in["data"].text() : ""};
    in["keys"].each([&](const Place& key) {
        slice.keys.push_back({.frame = key["frame"].number(0, 0xFFFF), .bounds = key["bounds"].rect()});
        if (key["center"]) slice.keys.back().center = key["center"].rect();
        if (key["pivot"]) slice.keys.back().pivot = key["pivot"].corner();
    });
    return slice;
}

}  // namespace

bool is_json_sheet(ByteView file) {
    // Most JSON files are spared a parse. One in UTF-16 has a zero after each letter.
    const std::string_view raw = text_of(file);
    if (file.size() > detail::max_json_size || !(raw.contains("\"frames\"") || raw.contains('\0'))) return false;
    const Expected<Document> document = detail::parse_json(file);
    if (!document) return raw.contains("\"spriteSourceSize\"");
    const Document* frames = document->find("frames");
    const Document* meta = document->find("meta");
    if (frames == nullptr || meta == nullptr) return false;
    if (frames->items.empty()) return meta->find("image") != nullptr && meta->find("app") != nullptr;
    const Document* place = frames->items[0].find("frame");
    return place != nullptr && place->find("w") != nullptr;
}

Expected<JsonSheet> parse_json_sheet(ByteView file) {
    Expected<Document> document = detail::parse_json(file);
    if (!document) return fail(document.error());
    for (std::size_t i = 0; i < document->keys.size(); ++i) {
        if (document->keys[i] == "frames") order_by_number(document->items[i]);
    }
    Expected<> outcome;
    const Place root(&*document, "", outcome);
    JsonSheet json;
    std::int64_t pixels = 0;
    root["frames"].each([&](const Place& frame) {
        pixels += pixels_in(json.frames.emplace_back(read_sheet_frame(frame)).whole);
        json.sheet.lengths.push_back(1_ms * (frame["duration"] ? frame["duration"].number(1) : 100));
    });
    if (outcome && json.frames.empty()) return fail("is a sprite sheet with no frames; export it again");
    if (outcome) outcome = check_frames(json.frames.size(), pixels);

    const Place meta = root["meta"];
    if (meta["image"]) json.image = meta["image"].text();
    const auto count = static_cast<int>(json.frames.size());
    meta["frameTags"].each([&](const Place& tag) { json.sheet.tags.push_back(read_sheet_tag(tag, count)); });
    meta["slices"].each([&](const Place& slice) { json.sheet.slices.push_back(read_sheet_slice(slice)); });
    if (meta["size"]) json.image_size = meta["size"].size();
    if (!outcome) return fail(outcome.error());
    json.sheet.size = json.frames[0].whole;
    const int run = longest_run(*document->find("frames"));
    const auto fits_a_run = [&](const auto& tag) { return tag.last < run; };
    json.tags_count_apart = run < count && !json.sheet.tags.empty() && std::ranges::all_of(json.sheet.tags, fits_a_run);
    return json;
}

Expected<Frames> cut_json_sheet(const Bitmap& image, const JsonSheet& json) {
    if (json.image_size && *json.image_size != image.size) {
        return fail("was made for an image of {}x{}, and its image is {}x{}; export the two together",
                    json.image_size->x, json.image_size->y, image.size.x, image.size.y);
    }
    Frames frames{json.sheet};
    for (const JsonSheet::Frame& frame : json.frames) {
        if (!lies_within(frame.corner, frame.rotated ? Vec2i{frame.size.y, frame.size.x} : frame.size, image.size)) {
            return fail("puts frame {} outside its image of {}x{}; export the two together", frames.pictures.size(),
                        image.size.x, image.size.y);
        }
        paint(frames.pictures.emplace_back(clear_bitmap(frame.whole)), frame.offset, frame.size, [&](Vec2i at) {
            return pixel_at(image, frame.corner + (frame.rotated ? Vec2i{frame.size.y - 1 - at.y, at.x} : at));
        });
    }
    return frames;
}

}  // namespace rondo::cook
