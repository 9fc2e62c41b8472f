#pragma once

#include <cstddef>
#include <cstdint>
#include <string>

// All that the engine asks of its page. web/page/imports.js answers, and web/library.js links the two.
// Texts are UTF-8 and end in a zero. A function that gives a reply returns its size, and `page_take` fetches it.
extern "C" {

void page_take(void* reply);

/// Hands the page a game to start and drive. It never returns, and leaves the callers' variables where they are.
void page_run(void* game, const char* title, const char* id);
/// Gives the player a file.
void page_download(const void* bytes, std::size_t size);

/// Milliseconds, on a clock that stands still while the game cannot be seen.
double page_now();
/// Keeps the thread busy, which is the only sleep that a page has.
void page_stall(double milliseconds);
/// From 0 up to 1.
double page_random();
int page_languages();
int page_width();
int page_height();
bool page_fullscreen();
void page_set_fullscreen(bool on);

/// Fills in five numbers, as web_platform.cpp reads them; false if nothing more has happened.
bool page_next_event(float* event);
void page_claim_keys(const std::uint8_t* keys, std::size_t count);
int page_key_label(int key);
void page_begin_text(float x, float y, float height);
void page_end_text();
void page_rumble(std::uint32_t gamepad, float strength, float seconds);

/// Points the OpenGL functions at the canvas.
void page_open_gl();
/// How often the context has been lost; -1 while it is.
int page_gl_losses();

/// Whether the browser keeps files for this page.
bool page_can_store();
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

void page_open_mixer();
void page_close_mixer();
/// Whether a sound that is sent now would be heard now.
bool page_audible();
void page_send_commands(const void* bytes, std::size_t size);
void page_send_clips(const void* bytes, std::size_t size);
/// Starts to decode a sound: if it is `needed`, or else if there is room. It begins with its `SoundHeader`.
void page_decode(const char* id, const char* name, const void* header, const void* ogg, std::size_t size, bool needed);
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
