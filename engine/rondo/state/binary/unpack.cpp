#include <rondo/state/binary/squeeze.hpp>
#include <rondo/state/binary/unpacker.hpp>

namespace rondo::detail {
namespace {

struct Opened {
    Schema schema;
    Bytes flat;
};

Expected<Opened> open_packed(ByteView packed) {
    ByteReader in(packed);
    auto schema = Schema::read(bytes_of(in.get_text()));
    auto flat = schema ? unsqueeze(in, max_flat_size) : std::nullopt;
    if (!flat) return fail("a stored value is malformed, or larger than {} MiB", max_flat_size >> 20);
    return Opened{*std::move(schema), *std::move(flat)};
}

}  // namespace

Expected<Losses> unflatten(const Schema& schema, Bytes flat, const Type& type, void* value, std::string_view name) {
    FlatReader in(schema, std::move(flat), FlatForm::stored);
    SchemaResolver resolver(UnknownFields::ignore, name);
    Unpacker(in, resolver).read(schema.root(), type, value);
    return in.finish().and_then([&] { return resolver.finish(); });
}

Expected<Losses> unpack(ByteView packed, const Type& type, void* value, std::string_view name) {
    auto opened = open_packed(packed);
    if (!opened) return fail(opened.error());
    return unflatten(opened->schema, std::move(opened->flat), type, value, name);
}

Expected<Document> unpack_document(ByteView packed, LongLists long_lists) {
    auto opened = open_packed(packed);
    if (!opened) return fail(opened.error());
    FlatReader in(opened->schema, std::move(opened->flat), FlatForm::stored);
    Document document = in.document(opened->schema.root(), long_lists);
    return in.finish().transform([&] { return std::move(document); });
}

}  // namespace rondo::detail
