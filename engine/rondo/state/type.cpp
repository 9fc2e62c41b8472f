#include <algorithm>
#include <memory>

#include <rondo/state/type.hpp>

namespace rondo::detail {

bool Type::holds_unmanaged() const {
    std::vector<const Type*> found{this};
    const auto note = [&](const Type* type) {
        if (!std::ranges::contains(found, type)) found.push_back(type);
    };
    for (std::size_t next = 0; next < found.size();) {
        const Type& type = *found[next++];
        if (type.kind == Kind::unmanaged) return true;
        if (type.element != nullptr) note(&type.element());
        for (const Field& field : type.fields) note(field.type);
    }
    return false;
}

void FieldLister::add(std::string_view name, const Type& type, const void* field) {
    const std::size_t offset = reinterpret_cast<std::uintptr_t>(field) - reinterpret_cast<std::uintptr_t>(sample_);
    RONDO_ASSERT(offset < record_.size, "{}::reflect lists '{}', which is not one of its own fields; list only members",
                 record_.name, name);
    RONDO_ASSERT(!std::ranges::contains(record_.fields, name, &Type::Field::name),
                 "{} has two fields called '{}'; rename one", record_.name, name);
    record_.fields.push_back({std::string(name), &type, offset});

    record_.flat = record_.flat && type.flat;
    for (const Type::Span& span : type.spans) {
        std::vector<Type::Span>& spans = record_.spans;
        if (!spans.empty() && spans.back().offset + spans.back().size == offset + span.offset) {
            spans.back().size += span.size;
        } else {
            spans.push_back({offset + span.offset, span.size});
        }
    }
}

Type number_type(Type::Kind kind, std::size_t size) {
    const char* name = kind == Type::Kind::boolean ? "bool" : kind == Type::Kind::real ? "real" : "integer";
    return {.kind = kind, .name = name, .size = size, .flat = true, .spans = {{0, size}}};
}

Type enum_type(const char* signature, const Type& underlying, Enumerators enumerators) {
    Type type = underlying;
    type.name = type_name_in(signature);
    type.enumerators = std::move(enumerators);
    return type;
}

Type record_type(const char* signature, std::size_t size, std::size_t alignment,
                 void (*list)(void* sample, FieldLister& field)) {
    // Only addresses are taken in the sample, so no constructor of the game's has to run or be compiled.
    std::vector<std::byte> storage(size + alignment);
    void* sample = storage.data();
    std::size_t room = storage.size();
    std::align(alignment, size, sample, room);

    Type type{.name = type_name_in(signature), .size = size, .flat = true};
    FieldLister lister(type, sample);
    list(sample, lister);
    return type;
}

void add_alternative(Type& variant, const Type& alternative) {
    std::string name = alternative.name;
    for (int n = 2; std::ranges::contains(variant.fields, name, &Type::Field::name); ++n) {
        name = format_text("{}#{}", alternative.name, n);
    }
    variant.fields.push_back({name, &alternative});
}

}  // namespace rondo::detail
