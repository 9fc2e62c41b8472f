#include <rondo/net/protocol/messages.hpp>
#include <rondo/state/binary/pack.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {
namespace {

// A message's first byte. The two builds are known to be alike before any is flat.
enum class MessageForm : std::uint8_t { version, refusal, flat };

constexpr std::size_t longest_word = 400;

std::string get_word(ByteReader& in) { return std::string(in.get_text().substr(0, longest_word)); }

template <class T>
Bytes flat_form(const T& value) {
    Expected<Bytes> flat = flatten(type_of<T>(), &value);
    RONDO_ASSERT(flat, "a message of the match {}; keep less in the game", flat.error().message);
    return *std::move(flat);
}

template <class T>
bool read_flat(ByteView flat, T& value) {
    static const Schema schema = Schema::of(type_of<T>());
    return unflatten(schema, Bytes(flat.begin(), flat.end()), type_of<T>(), &value, "").has_value();
}

}  // namespace

std::string version_refusal(const GameVersion& host, const GameVersion& guest) {
    if (host.game != guest.game) return format_text("that match is of {}, and this is {}", host.game, guest.game);
    std::string differs;
    const auto add = [&](const std::string& what) { differs += (differs.empty() ? "" : ", and in ") + what; };
    if (host.engine != guest.engine)
        add(format_text("its engine (Rondo {} there, {} here)", host.engine, guest.engine));
    if (host.sources != guest.sources) add("its sources");
    if (host.assets != guest.assets) add("its assets");
    if (differs.empty()) return {};
    return format_text("the host has another version of the game, which differs in {}; get the same one", differs);
}

Bytes write_match_message(const MatchMessage& message) {
    ByteWriter out;
    if (const auto* version = std::get_if<GameVersion>(&message)) {
        out.put(MessageForm::version);
        out.put_text(version->game);
        out.put_text(version->engine);
        out.put(version->sources);
        out.put(version->assets);
    } else if (const auto* refusal = std::get_if<messages::Refusal>(&message)) {
        out.put(MessageForm::refusal);
        out.put_text(refusal->why);
    } else {
        out.put(MessageForm::flat);
        out.put_bytes(flat_form(message));
    }
    return out.take();
}

std::optional<MatchMessage> read_match_message(ByteView bytes) {
    ByteReader in(bytes);
    const auto form = in.get<MessageForm>();
    MatchMessage message;
    if (form == MessageForm::version) {
        message = GameVersion{get_word(in), get_word(in), in.get<std::uint64_t>(), in.get<std::uint64_t>()};
    } else if (form == MessageForm::refusal) {
        message = messages::Refusal{get_word(in)};
    } else if (form != MessageForm::flat || !read_flat(in.get_bytes(in.remaining()), message)) {
        return {};
    }
    if (!in.ok()) return {};
    return message;
}

std::size_t size_of(const messages::News& news) {
    constexpr std::size_t overhead = 16;
    std::size_t size = overhead;
    for (const Reply& reply : news.replies) size += overhead + reply.value.size();
    for (const SettingChange& change : news.settings) size += overhead + change.name.size() + change.packed.size();
    return size;
}

// Each frame is written as its difference from the one in the same place of the tick before.
Blob write_records(std::span<const TickRecord* const> records) {
    ByteWriter out;
    std::array<Controls, max_players> before;
    for (const TickRecord* record : records) {
        out.put(static_cast<std::uint8_t>(2 * record->seats.size() + (record->ruling ? 1 : 0)));
        if (record->ruling) out.put_text(text_of(flat_form(*record->ruling)));
        for (std::size_t i = 0; i < record->seats.size(); ++i) {
            const auto& [seat, controls] = record->seats[i];
            out.put_varint(std::uint64_t{seat} * max_players + controls.size() - 1);
            before[i].resize(controls.size());
            for (std::size_t place = 0; place < controls.size(); ++place)
                write_frame(out, before[i][place], controls[place]);
            before[i] = controls;
        }
    }
    return Blob(out.take());
}

std::optional<std::vector<TickRecord>> read_records(ByteView bytes) {
    ByteReader in(bytes);
    std::vector<TickRecord> records;
    std::array<Controls, max_players> before;
    while (in.remaining() > 0) {
        const std::size_t shape = in.get<std::uint8_t>();
        if (shape / 2 > max_players || records.size() == most_records) return {};
        TickRecord& record = records.emplace_back();
        if (Ruling ruling; shape % 2 == 1) {
            if (!read_flat(bytes_of(in.get_text()), ruling)) return {};
            record.ruling = std::make_shared<const Ruling>(std::move(ruling));
        }
        for (Controls& controls : std::span(before).first(shape / 2)) {
            const std::uint64_t seat = in.get_varint();
            controls.resize(static_cast<std::size_t>(seat % max_players) + 1);
            for (PlayerFrame& frame : controls) {
                if (!read_frame(in, frame)) return {};
            }
            record.seats.push_back({static_cast<SeatId>(seat / max_players), controls});
        }
        if (!in.ok()) return {};
    }
    return records;
}

}  // namespace rondo::detail
