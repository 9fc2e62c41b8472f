#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// All that the engine asks of its page. web/page/imports.js answers, and web/library.js links the two.
// Texts are UTF-8 and end in a zero. A function that gives a reply returns its size, and `page_take` fetches it.
extern "C" {

void page_take(void* reply);

/// Hands the page a game to start and drive. It never returns, and leaves the callers' variables where they are.
/// `ids` has the game's id, and then those that it once had, a line each.
void page_run(void* game, const char* title, const char* ids);
/// Gives the player a file.
void page_download(const void* bytes, std::size_t size);

/// Has the page speak a language; empty for the browser's. It forgets the words that it was given.
void page_set_language(const char* tag);
/// Replies with the key that a string table would have for one of the page's words; empty past the last.
int page_word_key(int index);
void page_set_word(int index, const char* text, std::size_t size);

/// Milliseconds, on a clock that stands still while the player cannot attend to the game.
double page_now();
/// Keeps the thread busy, which is the only sleep that a page has.
void page_stall(double milliseconds);
/// From 0 up to 1.
double page_random();
int page_languages();
int page_width();
int page_height();
/// The canvas's pixels for each CSS pixel.
float page_density();
/// How many of the canvas's pixels lie outside the safe area: at its left, top, right or bottom, from 0 to 3.
float page_covered(int side);
/// Seconds since 1970, and how many the player's clock is ahead of UTC.
double page_unix_time();
int page_utc_offset();
/// Whether a finger is the device's main pointer.
bool page_touch_first();
bool page_fullscreen();
void page_set_fullscreen(bool on);

/// Fills in five numbers, as web_platform.cpp reads them; false if nothing more has happened.
bool page_next_event(float* event);
void page_claim_keys(const std::uint8_t* keys, std::size_t count);
int page_key_label(int key);
void page_set_text_secret(bool on);
void page_begin_text(float x, float y, float height);
void page_end_text();
void page_copy_text(const char* text);
void page_rumble(std::uint32_t gamepad, float strength, float seconds);

/// Points the OpenGL functions at the canvas.
void page_open_gl();
/// How often the context has been lost; -1 while it is.
int page_gl_losses();

/// Whether another tab holds the game's data. This one can then read it, and its commits are refused.
bool page_in_use();
/// Replies with a file; -1 if there is none.
int page_read(const char* path);
void page_write(const char* path, const void* bytes, std::size_t size);
void page_remove(const char* path);
/// Replies with the names of a folder's files, each ended by a slash.
int page_list(const char* folder);
/// Begins to store all changes since the last call, whole or not at all, and gives a ticket for them.
int page_commit();
bool page_committing(int ticket);
/// Spends a ticket, and replies with why the changes were undone; empty unless they were.
int page_refusal(int ticket);

/// See `detail::GroupSource`.
bool page_fetch_group(std::size_t group);
float page_group_progress(std::size_t group);
bool page_read_group(std::size_t group, std::uint32_t offset, void* out, std::size_t size);

void page_open_mixer();
void page_close_mixer();
/// Whether a sound that is sent now would be heard now.
bool page_audible();
void page_send_commands(const void* bytes, std::size_t size);
void page_send_clips(const void* bytes, std::size_t size);
/// Starts to decode a sound: if it is `needed`, or else if there is room. It begins with its `SoundHeader`.
void page_decode(const char* id, const char* name, const void* header, const void* ogg, std::size_t size, bool needed);
/// Frees what was decoded of a sound, once no voice plays it.
void page_forget_sound(const char* id);
/// See `audio::StreamSource::open`.
int page_open_stream(const char* id, std::uint32_t first_frame, bool loop, int spare);
}

namespace rondo::platform {

/// The reply of this size that the page holds.
template <class Container = std::string>
[[nodiscard]] Container take_reply(int size) {
    Container reply(static_cast<std::size_t>(size), typename Container::value_type{});
    page_take(reply.data());
    return reply;
}

}  // namespace rondo::platform
