#pragma once

#include <string_view>

/// The keys that edit text, as they come in `TextInput::typed` for a field that has asked for them. Each is one control
/// character, so it is recorded in its place among the letters. A test types them: `input.type(edit_keys::select_all)`.
namespace rondo::edit_keys {

inline constexpr std::string_view left = "\x01";
inline constexpr std::string_view right = "\x02";
inline constexpr std::string_view word_left = "\x03";
inline constexpr std::string_view word_right = "\x04";
inline constexpr std::string_view home = "\x05";
inline constexpr std::string_view end = "\x06";

/// Those six with Shift, which adds this to each.
inline constexpr char with_shift = 0x10;
inline constexpr std::string_view select_left = "\x11";
inline constexpr std::string_view select_right = "\x12";
inline constexpr std::string_view select_word_left = "\x13";
inline constexpr std::string_view select_word_right = "\x14";
inline constexpr std::string_view select_home = "\x15";
inline constexpr std::string_view select_end = "\x16";

inline constexpr std::string_view backspace = "\b";  ///< Every field gets this one.
inline constexpr std::string_view delete_word = "\x17";
inline constexpr std::string_view select_all = "\x18";
inline constexpr std::string_view copy = "\x19";
inline constexpr std::string_view cut = "\x1A";
inline constexpr std::string_view forward_delete = "\x7F";

}  // namespace rondo::edit_keys
