#include <algorithm>

#include <rondo/state/document/document.hpp>

namespace rondo::detail {
namespace {

using Tag = Document::Kind;

void put(ByteWriter& out, const Document& document) {
    out.put(document.kind);
    switch (document.kind) {
        case Tag::null:
            return;
        case Tag::boolean:
        case Tag::natural:
            return out.put_varint(document.bits);
        case Tag::negative:
            return out.put_varint(~document.bits);
        case Tag::real:
            return out.put(document.bits);
        case Tag::text:
            return out.put_text(document.text);
        case Tag::list:
        case Tag::record:
            out.put_varint(document.items.size());
            for (std::size_t i = 0; i < document.items.size(); ++i) {
                if (document.kind == Tag::record) out.put_text(document.keys[i]);
                put(out, document.items[i]);
            }
    }
}

bool get(ByteReader& in, Document& document, int depth) {
    document.kind = in.get<Tag>();
    switch (document.kind) {
        case Tag::null:
            break;
        case Tag::boolean:
        case Tag::natural:
            document.bits = in.get_varint();
            break;
        case Tag::negative:
            document.bits = ~in.get_varint();
            break;
        case Tag::real:
            document.bits = in.get<std::uint64_t>();
            break;
        case Tag::text:
            document.text = in.get_text();
            break;
        case Tag::list:
        case Tag::record:
            if (depth == Document::max_depth) return false;
            // Each item takes a byte at least, so a false count runs out of input before it runs out of memory.
            for (std::uint64_t left = in.get_varint(); left > 0; --left) {
                if (document.kind == Tag::record) document.keys.emplace_back(in.get_text());
                if (!get(in, document.items.emplace_back(), depth + 1)) return false;
            }
            break;
        default:
            return false;
    }
    return in.ok();
}

}  // namespace

std::optional<double> Document::number() const {
    if (kind == Kind::natural) return static_cast<double>(bits);
    if (kind == Kind::negative) return static_cast<double>(static_cast<std::int64_t>(bits));
    if (kind == Kind::real) return std::bit_cast<double>(bits);
    return {};
}

int Document::depth() const {
    int deepest = 0;
    for (const Document& item : items) deepest = std::max(deepest, item.depth());
    return kind == Kind::list || kind == Kind::record ? deepest + 1 : 0;
}

void Document::set(std::string_view key, Document item) {
    keys.emplace_back(key);
    items.push_back(std::move(item));
}

const Document* Document::find(std::string_view key) const {
    const auto found = std::ranges::find(keys, key);
    return found == keys.end() ? nullptr : &items[found - keys.begin()];
}

Bytes encode(const Document& document) {
    ByteWriter out;
    put(out, document);
    return out.take();
}

Expected<Document> decode(ByteView bytes) {
    ByteReader in(bytes);
    Document document;
    if (!get(in, document, 0) || in.remaining() != 0) return fail("a stored value is malformed");
    return document;
}

}  // namespace rondo::detail
