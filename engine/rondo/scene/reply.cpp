#include <rondo/scene/reply.hpp>
#include <rondo/state/document/convert.hpp>

namespace rondo::detail {

Reply make_reply(const Type& type, const void* value) {
    return {hash_name(type.name), encode(to_document(type, value))};
}

bool read_reply(const Reply& reply, const Type& type, void* value) {
    if (reply.type != hash_name(type.name)) return false;
    const auto document = decode(reply.value);
    return document && from_document(*document, type, value, UnknownFields::ignore);
}

Reply make_message(const Type& type, const void* value) {
    Reply reply = make_reply(type, value);
    reply.type = ~reply.type;
    return reply;
}

bool is_message_of(const Reply& reply, const Type& type) { return reply.type == ~hash_name(type.name); }

bool read_message(const Reply& message, const Type& type, void* value) {
    return read_reply({~message.type, message.value}, type, value);
}

}  // namespace rondo::detail
