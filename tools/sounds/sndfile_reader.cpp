#include "sounds/sndfile_reader.hpp"

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <mutex>

#include <fcntl.h>
#ifdef _WIN32
#include <io.h>
#else
#include <unistd.h>
#endif

namespace rondo::cook {
namespace {

#ifdef _WIN32
constexpr const char* null_device = "NUL";
#else
constexpr const char* null_device = "/dev/null";
#endif

// libsndfile has no quiet setting, and lets its MP3 decoder print notes that name no file.
SNDFILE* open_quietly(SF_VIRTUAL_IO io, SF_INFO& info, void* user) {
    const int saved = dup(fileno(stderr));
    const int nowhere = open(null_device, O_WRONLY);
    if (saved >= 0) dup2(nowhere, fileno(stderr));
    SNDFILE* file = sf_open_virtual(&io, SFM_READ, &info, user);
    dup2(saved, fileno(stderr));
    close(nowhere);
    close(saved);
    return file;
}

}  // namespace

SndfileReader::SndfileReader(ByteView bytes) : bytes_(bytes) {
    static constexpr auto of = [](void* user) -> SndfileReader& { return *static_cast<SndfileReader*>(user); };
    static constexpr auto size = [](void* user) -> sf_count_t { return std::ssize(of(user).bytes_); };
    const auto tell = [](void* user) { return of(user).place_; };
    const auto seek = [](sf_count_t offset, int whence, void* user) -> sf_count_t {
        const sf_count_t base = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? of(user).place_ : size(user);
        if (offset < -base) return -1;
        return of(user).place_ = base + std::min(offset, size(user) - base);
    };
    const auto read = [](void* to, sf_count_t count, void* user) -> sf_count_t {
        SndfileReader& self = of(user);
        count = std::min(count, size(user) - self.place_);
        if (count <= 0) return 0;
        std::memcpy(to, &self.bytes_[self.place_], count);
        self.place_ += count;
        return count;
    };

    // libsndfile keeps the reason for a failed open in a global, and standard error is the whole process's.
    static std::mutex one_at_a_time;
    const std::scoped_lock lock(one_at_a_time);
    file_.reset(open_quietly({size, seek, read, nullptr, tell}, info_, this));
    if (file_ == nullptr) failure_ = sf_strerror(nullptr);
    if (failure_.ends_with('.')) failure_.pop_back();
}

std::span<const float> SndfileReader::next() {
    constexpr sf_count_t chunk_frames = 4096;
    chunk_.resize(chunk_frames * info_.channels);
    const sf_count_t frames = sf_readf_float(get(), chunk_.data(), chunk_frames);
    return std::span(chunk_).first(std::max<sf_count_t>(frames, 0) * info_.channels);
}

}  // namespace rondo::cook
