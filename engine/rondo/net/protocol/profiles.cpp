#include <rondo/net/protocol/profiles.hpp>
#include <rondo/shared/instants.hpp>
#include <rondo/shared/stored_clock.hpp>

namespace rondo::detail {
namespace {

std::vector<const SharedType*> profile_types() {
    std::vector<const SharedType*> types = known_shared_types();
    std::erase_if(types, [](const SharedType* type) { return type->lifetime != SharedFor::profile; });
    return types;
}

}  // namespace

Expected<Blob> write_profiles(const SharedState& shared, int players, Duration now) {
    ByteWriter out;
    for (const SharedType* type : profile_types()) {
        for (int player = 0; player < players; ++player) {
            Boxed value(type->box);
            type->box.assign(value.get(), shared.peek(*type, player));
            shift_instants(value, Duration{} - now);
            const Expected<Bytes> flat = flatten(value.type(), value.get());
            if (!flat) return fail("{}: {}", value.type().name, flat.error().message);
            out.put_text(value.type().name);
            out.put_text(text_of(*flat));
        }
    }
    if (out.size() > max_profiles_size)
        return fail("the profile passes the {} KiB that a guest may bring; keep less in it", max_profiles_size >> 10);
    return Blob(out.take());
}

Expected<std::vector<BroughtValue>> read_profiles(ByteView bytes, std::span<const int> players) {
    if (bytes.size() > max_profiles_size) return fail("the profile is too large");
    // No profile has a moment of a scene's clock, and to read one would fail an assertion at every seat.
    const auto keep_off_scene_clocks = [](Instant& instant) {
        if (instant.clock != Clock::game) instant = {.clock = Clock::game};
    };
    ByteReader in(bytes);
    std::vector<BroughtValue> brought;
    for (const SharedType* known : profile_types()) {
        const Type& type = known->box.type();
        const Schema schema = Schema::of(type);
        for (const int player : players) {
            const bool named = in.get_text() == type.name;
            const ByteView flat = bytes_of(in.get_text());
            if (!named || !in.ok()) return fail("the profile lacks {}", type.name);
            Boxed value(known->box);
            const auto packed = unflatten(schema, Bytes(flat.begin(), flat.end()), type, value.get(), type.name)
                                    .and_then([&](const Losses&) {
                                        change_instants(type, value.get(), keep_off_scene_clocks);
                                        return pack(type, value.get());
                                    });
            if (!packed) return fail("the profile cannot be read: {}", packed.error().message);
            brought.push_back(
                {static_cast<std::int8_t>(player), type.name, Bytes(packed->bytes().begin(), packed->bytes().end())});
        }
    }
    return brought;
}

}  // namespace rondo::detail
