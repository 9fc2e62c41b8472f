#include <algorithm>

#include <rondo/base/checksum.hpp>
#include <rondo/state/binary/flat_reader.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/state/document/integer.hpp>

namespace rondo::detail {
namespace {

// Empty structs take no bytes, so the size alone does not bound the work.
constexpr std::uint64_t spare_visits = 4'000'000;
constexpr std::uint64_t visits_per_byte = 16;

constexpr std::size_t least_long_list = 256;  // elements
constexpr std::size_t summarised_together = 4096;

// Each element was XORed with the one before it. Small ones are summed several to a word, and never wait for a store.
void undo_xor(std::span<std::byte> elements, std::size_t stride) {
    constexpr std::size_t width = sizeof(std::uint64_t);
    const bool in_words = stride < width && std::has_single_bit(stride);
    std::size_t at = in_words ? 0 : stride;
    std::uint64_t word = 0;
    if (in_words) {
        const std::size_t bits = 8 * stride;
        const std::uint64_t ones = ~std::uint64_t{0} / ((std::uint64_t{1} << bits) - 1);  // in each element
        for (std::uint64_t carried = 0; at + width <= elements.size(); at += width) {
            std::memcpy(&word, &elements[at], width);
            for (std::size_t shift = bits; shift < 64; shift *= 2) word ^= word << shift;
            const std::uint64_t sum = word ^ carried;
            carried ^= (word >> (64 - bits)) * ones;
            std::memcpy(&elements[at], &sum, width);
        }
    }
    for (std::uint64_t before = 0; stride >= width && at + width <= elements.size(); at += width) {
        std::memcpy(&word, &elements[at], width);
        std::memcpy(&before, &elements[at - stride], width);
        word ^= before;
        std::memcpy(&elements[at], &word, width);
    }
    for (at = std::max(at, stride); at < elements.size(); ++at) elements[at] ^= elements[at - stride];
}

// How many parts a value of a fixed size has in a document, up to just past the limit.
std::uint64_t parts_of(const Schema& schema, const StoredType& type, std::uint64_t& steps_left) {
    std::uint64_t parts = 1;
    if (type.kind == Type::Kind::array) parts += type.size * parts_of(schema, schema[type.element], steps_left);
    for (std::size_t i = 0; i < type.fields.size() && steps_left > 0; ++i)
        parts += parts_of(schema, schema[type.fields[i].type], --steps_left);
    return std::min(parts, max_document_values + 1);
}

}  // namespace

FlatReader::FlatReader(const Schema& schema, Bytes flat, FlatForm form)
    : schema_(schema),
      flat_(std::move(flat)),
      form_(form),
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

std::size_t FlatReader::list_number() {
    return ByteReader(take(sizeof(std::uint32_t) + sizeof(std::uint64_t))).get<std::uint32_t>();
}

std::size_t FlatReader::enter(const StoredType& type) {
    if (kept_apart(type)) malformed();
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
    if (stride && form_ != FlatForm::moment && next_ >= unxored_to_) {
        undo_xor(std::span(flat_).subspan(next_, static_cast<std::size_t>(least)), *stride);
        unxored_to_ = next_ + static_cast<std::size_t>(least);
    }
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
    } else if (kept_apart(type)) {
        static_cast<void>(list_number());
    } else if (type.kind != Type::Kind::unmanaged) {
        const std::size_t count = enter(type);
        if (type.kind == Type::Kind::variant) {
            if (ok()) skip(schema_[type.fields[count].type]);
        } else if (const std::optional<std::size_t> stride = schema_[type.element].fixed_size) {
            static_cast<void>(take(std::uint64_t{*stride} * count));
        } else {
            for (std::size_t i = 0; i < count && ok(); ++i) skip(schema_[type.element]);
        }
        leave();
    }
}

Document FlatReader::document(const StoredType& type, LongLists long_lists) {
    parts_left_ = max_document_values;
    long_lists_ = long_lists;
    return part(type);
}

Document FlatReader::outline(const StoredType& type) {
    parts_left_ = max_document_values;
    long_lists_.reset();
    return is_long_list(type) ? container_document(type) : part(type);
}

void FlatReader::revisit(const Document& list, Callback<const StoredType&> read) {
    const PassedList passed = passed_[static_cast<std::size_t>(list.bits - 1)];
    const std::size_t next = std::exchange(next_, passed.at);
    const int depth = std::exchange(depth_, passed.depth);
    read(*passed.type);
    next_ = next;
    depth_ = depth;
}

bool FlatReader::is_long_list(const StoredType& type) const {
    if (type.kind == Type::Kind::array) return type.size >= least_long_list;
    return type.kind == Type::Kind::list &&
           (kept_apart(type) || ByteReader(ByteView(flat_).subspan(next_)).get<std::uint32_t>() >= least_long_list);
}

Document FlatReader::summary(const StoredType& element, std::size_t count) {
    Document record{Document::Kind::record};
    record.set("items", Document::integer(static_cast<std::int64_t>(count)));
    for (std::size_t first = 0; first < count && ok(); first += summarised_together) {
        const std::size_t length = std::min(summarised_together, count - first);
        const std::size_t start = next_;
        for (std::size_t i = 0; !element.fixed_size && i < length; ++i) skip(element);
        static_cast<void>(take(std::uint64_t{element.fixed_size.value_or(0)} * length));
        record.set(format_text("[{} to {}]", first, first + length - 1),
                   Document::of_text(format_text("{:016x}", checksum(ByteView(flat_).subspan(start, next_ - start)))));
    }
    return record;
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
            if (long_lists_ || !is_long_list(type)) return container_document(type);
            passed_.push_back({&type, next_, depth_});
            skip(type);
            return {Document::Kind::list, passed_.size()};
    }
}

Document FlatReader::container_document(const StoredType& type) {
    const std::size_t count = enter(type);
    const bool variant = type.kind == Type::Kind::variant;
    if (long_lists_ == LongLists::summarised && !variant && count >= least_long_list) {
        const StoredType& element = schema_[type.element];
        std::uint64_t steps = least_long_list;
        const std::uint64_t parts = element.fixed_size ? count * parts_of(schema_, element, steps) : count;
        // Room is left for the small fields that follow.
        if (parts + max_document_values / 8 > parts_left_) {
            Document record = summary(element, count);
            leave();
            return record;
        }
    }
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
