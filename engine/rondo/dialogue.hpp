#pragma once

// Dialogue in Yarn Spinner's language; see docs/dialogue.md. <rondo/rondo.hpp> leaves it out, so that a game that has
// none does not compile it.

#include <rondo/kit/dialogue/dialogue_box.hpp>
#include <rondo/kit/dialogue/dialogue_runner.hpp>
#include <rondo/state/reflect/reflect.hpp>

// The library has their tables, so that no game's file compiles them again.
namespace rondo::detail {

extern template const Type& type_of<DialogueRunner>();
extern template const Type& type_of<DialogueBox>();

}  // namespace rondo::detail
