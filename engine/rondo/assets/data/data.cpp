#include <memory>

#include <rondo/assets/data/data.hpp>
#include <rondo/assets/data/data_table.hpp>
#include <rondo/state/document/convert.hpp>

namespace rondo::detail {

Expected<void*> read_data(ByteView entry, const Type& type, void* value, void (*destroy)(void* value)) {
    std::unique_ptr<void, void (*)(void*)> owner(value, destroy);
    ByteReader reader(entry);
    const std::string_view source = reader.get_text();
    const auto shape = reader.get<DataShape>();
    const Expected<Document> document = decode(reader.get_bytes(reader.remaining()));
    if (!document) return fail("assets/{}: is damaged in the pak; build the game again, or reinstall it", source);
    const TopRows top = shape == DataShape::table ? TopRows::checked : TopRows::unchecked;
    const Expected<> read = shape == DataShape::tree ? from_document(*document, type, value, UnknownFields::refuse)
                                                     : from_table(*document, type, value, top);
    if (!read) return fail("assets/{}: {}", source, read.error().message);
    return owner.release();
}

}  // namespace rondo::detail
