#pragma once

#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// A stored struct with a value's changes made to it. Read again it gives `value`, and it still holds all that this
/// build does not understand: unknown fields, enumerators and alternatives, and values of another type. Where a change
/// would go over one of those, the field is added a second time, as `name#2`.
///
/// `scratch` is a default value of the type, which it uses up. It fails if `stored` cannot be read at all.
[[nodiscard]] Expected<Document> merge(const Document& stored, const Type& type, const void* value, void* scratch);

}  // namespace rondo::detail
