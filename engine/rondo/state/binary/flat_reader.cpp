#include <rondo/state/binary/flat_reader.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail {
namespace {

// Empty structs take no bytes, so the size alone does not bound the work.
constexpr std::uint64_t spare_visits = 4'000'000;
constexpr std::uint64_t visits_per_byte = 16;

template <class Word>
void undo_word_xor(std::span<std::byte> elements) {
    Word sum = 0;
    for (std::size_t at = 0; at < elements.size(); at += sizeof sum) {
        Word next = 0;
        std::memcpy(&next, &elements[at], sizeof next);
        sum ^= next;
        std::memcpy(&elements[at], &sum, sizeof sum);
    }
}

// Each element was XORed with the one before it. A small one stays in a register, and need not wait for its store.
void undo_xor(std::span<std::byte> elements, std::size_t stride) {
    if (stride == 1) return undo_word_xor<std::uint8_t>(elements);
    if (stride == 4) return undo_word_xor<std::uint32_t>(elements);
    for (std::size_t at = stride; at < elements.size(); ++at) elements[at] ^= elements[at - stride];
}

}  // namespace

FlatReader::FlatReader(const Schema& schema, Bytes flat, KeptFields kept)
    : schema_(schema),
      flat_(std::move(flat)),
      kept_(kept),
      visits_left_(spare_visits + visits_per_byte * flat_.size()) {}

void FlatReader::malformed() {
    if (!error_) error_ = Error{"a stored value is malformed"};
}

bool FlatReader::visit() {
    if (visits_left_ == 0) malformed();
    if (!ok()) return false;
    --visits_left_;
    return true;
}

bool FlatReader::claim(std::uint64_t bytes) {
    memory_ += bytes;
    if (memory_ > max_unpacked_size && ok())
        error_ = fail("a stored value would take more than {} MiB", max_unpacked_size >> 20).error();
    return ok();
}

std::span<std::byte> FlatReader::take(std::uint64_t size) {
    if (size > flat_.size() - next_) malformed();
    if (!ok()) return {};
    const std::size_t start = std::exchange(next_, next_ + static_cast<std::size_t>(size));
    return std::span(flat_).subspan(start, next_ - start);
}

std::uint64_t FlatReader::number(const StoredType& type) {
    std::uint64_t bits = 0;
    if (const ByteView bytes = take(type.size); !bytes.empty()) std::memcpy(&bits, bytes.data(), bytes.size());
    if (type.kind == Type::Kind::boolean && bits > 1) malformed();
    if (type.kind != Type::Kind::signed_integer) return ok() ? bits : 0;
    const std::size_t unused = 64 - 8 * type.size;
    return static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << unused) >> unused);
}

ByteView FlatReader::sized_bytes() { return take(ByteReader(take(4)).get<std::uint32_t>()); }

std::size_t FlatReader::enter(const StoredType& type) {
    if (++depth_ > Document::max_depth && ok())
        error_ = fail("a stored value nests more than {} deep", Document::max_depth).error();
    if (type.kind == Type::Kind::array) return ok() ? type.size : 0;

    const auto count = ByteReader(take(4)).get<std::uint32_t>();
    if (type.kind == Type::Kind::variant) {
        if (count >= type.fields.size()) malformed();
        return ok() ? count : 0;
    }
    const std::optional<std::size_t> stride = schema_[type.element].fixed_size;
    const std::uint64_t least = std::uint64_t{stride.value_or(1)} * count;
    if (least > flat_.size() - next_ || count > visits_left_ || (type.kind == Type::Kind::optional && count > 1))
        malformed();
    if (!ok()) return 0;
    if (stride) undo_xor(std::span(flat_).subspan(next_, static_cast<std::size_t>(least)), *stride);
    return count;
}

void FlatReader::skip(const StoredType& type) {
    if (!visit()) return;
    if (type.kind == Type::Kind::record) {
        for (const StoredType::Field& field : type.fields) {
            if (has(field)) skip(schema_[field.type]);
        }
    } else if (type.fixed_size) {
        static_cast<void>(take(*type.fixed_size));
    } else if (type.kind == Type::Kind::text || type.kind == Type::Kind::blob) {
        static_cast<void>(sized_bytes());
    } else if (type.kind != Type::Kind::unmanaged) {
        const std::size_t count = enter(type);
        if (type.kind == Type::Kind::variant) {
            if (ok()) skip(schema_[type.fields[count].type]);
        } else {
            for (std::size_t i = 0; i < count && ok(); ++i) skip(schema_[type.element]);
        }
        leave();
    }
}

Document FlatReader::document(const StoredType& type) {
    parts_left_ = max_document_values;
    return part(type);
}

Document FlatReader::part(const StoredType& type) {
    if (parts_left_-- == 0 && ok()) {
        error_ =
            fail("a stored value has more than {} parts, which is too many to convert", max_document_values).error();
    }
    if (!visit()) return {};
    switch (type.kind) {
        case Type::Kind::boolean:
        case Type::Kind::signed_integer:
        case Type::Kind::unsigned_integer: {
            Document integer =
                named_document(type.kind, type.size, type.enumerators, static_cast<std::int64_t>(number(type)));
            return claim(integer.text.size()) ? integer : Document();
        }
        case Type::Kind::real: {
            const std::uint64_t bits = number(type);
            if (type.size == sizeof(double)) return {Document::Kind::real, bits};
            return float_document(std::bit_cast<float>(static_cast<std::uint32_t>(bits)));
        }
        case Type::Kind::text:
            return Document::of_text(text_of(sized_bytes()));
        case Type::Kind::blob: {
            const ByteView bytes = sized_bytes();
            return Document::of_text(Blob(Bytes(bytes.begin(), bytes.end())).hex());
        }
        case Type::Kind::record: {
            Document record = record_document(type.version);
            for (const StoredType::Field& field : type.fields) {
                if (has(field) && claim(field.name.size())) record.set(field.name, part(schema_[field.type]));
            }
            return record;
        }
        case Type::Kind::unmanaged:
            return {};
        default:
            return container_document(type);
    }
}

Document FlatReader::container_document(const StoredType& type) {
    const std::size_t count = enter(type);
    const bool variant = type.kind == Type::Kind::variant;
    Document whole{variant ? Document::Kind::record : Document::Kind::list};
    if (variant && ok() && claim(type.fields[count].name.size()))
        whole.set(type.fields[count].name, part(schema_[type.fields[count].type]));
    for (std::size_t i = 0; !variant && i < count && ok(); ++i) whole.items.push_back(part(schema_[type.element]));
    leave();
    if (!ok()) return {};
    if (type.kind == Type::Kind::optional) return optional_document(std::move(whole), schema_[type.element].kind);
    return type.kind == Type::Kind::map ? map_document(std::move(whole)) : whole;
}

Expected<> FlatReader::finish() {
    if (next_ != flat_.size()) malformed();
    if (error_) return fail(*error_);
    return {};
}

}  // namespace rondo::detail
