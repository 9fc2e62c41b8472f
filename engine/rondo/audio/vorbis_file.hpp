#pragma once

#include <algorithm>
#include <cstdio>
#include <cstring>
#include <utility>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

#include <rondo/base/bytes.hpp>

namespace rondo::audio {

/// libvorbisfile, opened on borrowed bytes. The cooker checks files with the same one that plays them.
class VorbisFile {
public:
    explicit VorbisFile(ByteView bytes) : bytes_(bytes) {
        open_ = ov_open_callbacks(this, &file_, nullptr, 0, {read, seek, nullptr, tell}) == 0;
    }
    VorbisFile(const VorbisFile&) = delete;
    VorbisFile& operator=(const VorbisFile&) = delete;
    ~VorbisFile() {
        if (open_) ov_clear(&file_);
    }

    /// Whether it is one Vorbis stream of exactly this shape.
    [[nodiscard]] bool holds(std::uint32_t channels, std::uint32_t rate, std::uint32_t frames) {
        if (!open_ || ov_streams(&file_) != 1) return false;
        const vorbis_info& info = *ov_info(&file_, 0);
        return std::cmp_equal(info.channels, channels) && std::cmp_equal(info.rate, rate) &&
               ov_pcm_total(&file_, 0) == frames;
    }
    /// For the library's functions, once `holds` has said yes.
    [[nodiscard]] OggVorbis_File* get() { return &file_; }

private:
    static std::size_t read(void* to, std::size_t size, std::size_t count, void* source) {
        auto& self = *static_cast<VorbisFile*>(source);
        count = std::min(count, (self.bytes_.size() - self.place_) / size);
        if (count > 0) std::memcpy(to, &self.bytes_[self.place_], size * count);
        self.place_ += size * count;
        return count;
    }
    static int seek(void* source, ogg_int64_t offset, int whence) {
        auto& self = *static_cast<VorbisFile*>(source);
        offset += static_cast<ogg_int64_t>(whence == SEEK_SET   ? 0
                                           : whence == SEEK_CUR ? self.place_
                                                                : self.bytes_.size());
        if (offset < 0 || std::cmp_greater(offset, self.bytes_.size())) return -1;
        self.place_ = static_cast<std::size_t>(offset);
        return 0;
    }
    static long tell(void* source) { return static_cast<long>(static_cast<VorbisFile*>(source)->place_); }

    ByteView bytes_;
    std::size_t place_ = 0;
    OggVorbis_File file_{};
    bool open_ = false;
};

}  // namespace rondo::audio
