#include <rondo/base/containers/chunked_list.hpp>
#include <rondo/state/binary/delta.hpp>
#include <rondo/state/binary/flat_size.hpp>
#include <rondo/state/binary/moment.hpp>

namespace rondo::detail {
namespace {

void find_chunked_lists(const Type& type, const std::byte* value, std::vector<TypedList>& found) {
    if (type.chunked) return found.push_back({&type.element(), &chunk_table(value)});
    if (type.fixed_size) return;
    if (type.kind == Type::Kind::record) {
        for (const Type::Field& field : type.fields) find_chunked_lists(*field.type, value + field.offset, found);
    } else if (type.walk != nullptr) {
        const Type& element = type.element != nullptr ? type.element() : *type.fields[type.count(value)].type;
        if (element.fixed_size) return;
        type.walk(value, [&](const void* first, std::size_t count) {
            for (std::size_t i = 0; i < count; ++i)
                find_chunked_lists(element, static_cast<const std::byte*>(first) + i * element.size, found);
        });
    }
}

}  // namespace

std::vector<TypedList> chunked_lists_in(TypedValue value) {
    std::vector<TypedList> found;
    find_chunked_lists(value.type, static_cast<const std::byte*>(value.value), found);
    return found;
}

// A list that is the base of several is copied for all but the last of them.
bool OpenMoment::step_lists_back(ByteReader& in) {
    constexpr std::size_t most_copied = std::size_t{1} << 24;  // words, so that a forged step cannot multiply the work
    std::vector<std::pair<std::size_t, ByteView>> steps;
    std::vector<std::size_t> uses(lists.size() + 1);
    for (std::uint64_t left = in.get_varint(); left > 0; --left) {
        const std::uint64_t base = in.get_varint();
        steps.emplace_back(static_cast<std::size_t>(base), bytes_of(in.get_text()));
        if (!in.ok() || base > lists.size() || steps.size() > max_moment_lists) return false;
        uses[steps.back().first] += 1;
    }
    std::vector<ListSource> older;
    std::size_t copied = 0;
    for (const auto& [base, edits] : steps) {
        if (base == 0) {
            older.emplace_back();
        } else if (ListSource& source = lists[base - 1]; --uses[base] == 0) {
            older.push_back(std::move(source));
        } else {
            copied += 2 * source.edits.size() + (source.base ? source.base->size() / 4096 : 0);
            if (copied > most_copied) return false;
            older.push_back(source);
        }
        older.back().edits.push_back(edits);
    }
    lists = std::move(older);
    return in.ok();
}

bool OpenMoment::step_back(ByteView step) {
    ByteReader in(step);
    return step_lists_back(in) && apply_delta(flat, in, max_flat_size);
}

}  // namespace rondo::detail
