#include <cerrno>
#include <cstdio>
#include <cstring>
#include <filesystem>
#include <memory>

#ifdef _WIN32
#include <io.h>
#include <process.h>
#else
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>
#endif

#include <rondo/platform/files.hpp>
#include <rondo/platform/native_file.hpp>

namespace rondo::platform {
namespace {

namespace fs = std::filesystem;

#ifdef _WIN32
bool reach_disk(std::FILE* file) { return _commit(_fileno(file)) == 0; }
int process_id() { return _getpid(); }
MappedFile try_mapping(const fs::path& /*path*/, std::uint64_t /*max_size*/) { return {}; }
void settle_name(const fs::path& /*file*/) {}
#else
bool reach_disk(std::FILE* file) { return fsync(fileno(file)) == 0 || errno == EINVAL; }  // a pipe has no disk
int process_id() { return getpid(); }

MappedFile try_mapping(const fs::path& path, std::uint64_t max_size) {
    std::error_code ignored;
    const NativeFile file = fs::is_regular_file(path, ignored) ? open_native(path) : nullptr;
    struct stat status{};
    if (!file || fstat(fileno(file.get()), &status) != 0 || static_cast<std::uint64_t>(status.st_size) > max_size)
        return {};
    const auto size = static_cast<std::size_t>(status.st_size);
    void* start = mmap(nullptr, size, PROT_READ, MAP_PRIVATE, fileno(file.get()), 0);
    if (start == MAP_FAILED) return {};
    return {std::shared_ptr<void>(start, [size](void* pages) { munmap(pages, size); }),
            {static_cast<const std::byte*>(start), size}};
}

// A new name is only on the disk once its folder is.
void settle_name(const fs::path& file) {
    if (const NativeFile folder = open_native(file.has_parent_path() ? file.parent_path() : "."))
        reach_disk(folder.get());
}
#endif

std::error_code write_through(const fs::path& path, ByteView bytes, Readers readers) {
    const NativeFile file = create_native(path, readers);
    if (!file) return last_error();
    const bool written = bytes.empty() || std::fwrite(bytes.data(), 1, bytes.size(), file.get()) == bytes.size();
    return written && std::fflush(file.get()) == 0 && reach_disk(file.get()) ? std::error_code() : last_error();
}

std::error_code replace(fs::path target, ByteView bytes, Readers readers) {
    std::error_code error;
    // A rename would put a plain file in the place of a device, a pipe or a link.
    if (fs::exists(target, error) && !fs::is_regular_file(target, error))
        return write_through(target, bytes, Readers::anyone);
    if (fs::exists(target, error)) target = fs::canonical(target, error);
    if (!error && target.has_parent_path()) error = make_folders(target.parent_path(), readers);
    if (error) return error;

    const fs::path draft = fs::path(target) += format_text(".{}.tmp", process_id());
    error = write_through(draft, bytes, readers);
    if (!error) fs::rename(draft, target, error);
    std::error_code ignored;
    if (error) fs::remove(draft, ignored);
    if (!error) settle_name(target);
    return error;
}

}  // namespace

Expected<Bytes> read_file(const std::string& path, std::uint64_t max_size) {
    const auto unreadable = [&] { return fail("{}: cannot be read ({}); check the path", path, std::strerror(errno)); };
    const auto too_large = [&] { return fail("{}: is larger than the limit of {} bytes", path, max_size); };
    const NativeFile file = open_native(native(path));
    if (!file) return unreadable();

    std::error_code unsized;  // a pipe has no size, and is read until it ends
    const std::uint64_t size = fs::file_size(native(path), unsized);
    if (!unsized && size > max_size) return too_large();

    Bytes bytes;
    for (std::size_t want = unsized ? 65536 : static_cast<std::size_t>(size) + 1; std::feof(file.get()) == 0;) {
        const std::size_t had = bytes.size();
        bytes.resize(had + want);
        bytes.resize(had + std::fread(&bytes[had], 1, want, file.get()));
        if (std::ferror(file.get()) != 0) return unreadable();
        if (bytes.size() > max_size) return too_large();
    }
    return bytes;
}

Expected<MappedFile> map_file(const std::string& path, std::uint64_t max_size) {
    if (MappedFile mapped = try_mapping(native(path), max_size); mapped.owner) return mapped;
    // Reading takes what cannot be mapped, such as a pipe or an empty file, and has the words for what is wrong.
    return read_file(path, max_size).transform([](Bytes&& bytes) {
        const auto owner = std::make_shared<const Bytes>(std::move(bytes));
        return MappedFile{owner, *owner};
    });
}

Expected<> write_file(const std::string& path, ByteView bytes, Readers readers) {
    if (const std::error_code error = replace(native(path), bytes, readers)) {
        return unwritable(path, error);
    }
    return {};
}

bool file_exists(const std::string& path) {
    std::error_code ignored;
    return fs::exists(native(path), ignored);
}

}  // namespace rondo::platform
