#include <algorithm>

#include <rondo/scene/reply.hpp>
#include <rondo/state/document/convert.hpp>

namespace rondo::detail {
namespace {

// A recording may have a reply under a former name.
bool is_named(const Type& type, std::uint64_t name_hash) {
    const auto was = [&](const Renamed& change) {
        return hash_name(change.from) == name_hash && type.answers_to(change.from);
    };
    return hash_name(type.name) == name_hash || std::ranges::any_of(type.renamed, was);
}

}  // namespace

Reply make_reply(const Type& type, const void* value) {
    return {hash_name(type.name), encode(to_document(type, value))};
}

bool read_reply(const Reply& reply, const Type& type, void* value) {
    if (!is_named(type, reply.type)) return false;
    const auto document = decode(reply.value);
    return document && from_document(*document, type, value, UnknownFields::ignore);
}

Reply make_message(const Type& type, const void* value) {
    Reply reply = make_reply(type, value);
    reply.type = ~reply.type;
    return reply;
}

bool is_message_of(const Reply& reply, const Type& type) { return is_named(type, ~reply.type); }

bool read_message(const Reply& message, const Type& type, void* value) {
    return read_reply({~message.type, message.value}, type, value);
}

}  // namespace rondo::detail
