// The tables that <rondo/dialogue.hpp> says the library has.
#include <rondo/kit/dialogue/dialogue_box.hpp>
#include <rondo/state/reflect/reflect.hpp>

namespace rondo::detail {

template const Type& type_of<DialogueRunner>();
template const Type& type_of<DialogueBox>();

}  // namespace rondo::detail
