#include <algorithm>
#include <chrono>
#include <thread>

#ifdef _WIN32
#include <share.h>
#else
#include <fcntl.h>
#include <sys/file.h>
#endif

#include <rondo/platform/folders.hpp>
#include <rondo/platform/native_file.hpp>

namespace rondo::platform {
namespace {

// The system lets go of it when the process ends, however that happens.
struct FolderLock {
    NativeFile file;
    bool contended = false;
};

#ifdef _WIN32
FolderLock try_lock(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / "lock";
    NativeFile file(_wfsopen(path.c_str(), L"abN", _SH_DENYRW));
    std::error_code ignored;
    const bool contended = !file && std::filesystem::exists(path, ignored);
    return {std::move(file), contended};
}
#else
FolderLock try_lock(const std::filesystem::path& folder) {
    NativeFile file = open_native(folder);
    if (!file) return {};
    fcntl(fileno(file.get()), F_SETFD, FD_CLOEXEC);  // or a child process would hold it on
    const bool contended = flock(fileno(file.get()), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
    return {std::move(file), contended};
}
#endif

}  // namespace

std::vector<FileInFolder> files_in(const std::string& folder) {
    std::vector<FileInFolder> files;
    std::error_code error;
    for (std::filesystem::directory_iterator entry(native(folder), error); !error && entry != end(entry);
         entry.increment(error)) {
        std::error_code not_plain;
        const std::uint64_t size = entry->file_size(not_plain);
        const std::u8string name = entry->path().filename().u8string();
        if (!not_plain) files.push_back({std::string(name.begin(), name.end()), size});
    }
    std::ranges::sort(files, {}, &FileInFolder::name);
    return files;
}

Expected<> remove_file(const std::string& path) {
    std::error_code error;
    std::filesystem::remove(native(path), error);
    if (error) return fail("{}: cannot be deleted ({}); check the folder", path, error.message());
    return {};
}

void make_private_folder(const std::string& folder, bool even_if_used) {
    namespace fs = std::filesystem;
    const fs::path path = native(folder);
    if (make_folders(path, Readers::owner)) return;  // the first write says why
    std::error_code ignored;
    const bool everyones = (fs::status(path, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none;
    if (!everyones && (even_if_used || fs::is_empty(path, ignored)))
        fs::permissions(path, fs::perms::group_all | fs::perms::others_all, fs::perm_options::remove, ignored);
}

// The wait is for a game that is started again while its last run is still ending.
std::shared_ptr<void> lock_folder(const std::string& folder) {
    for (int attempt = 0; attempt < 20; ++attempt) {
        if (FolderLock lock = try_lock(native(folder)); !lock.contended)
            return std::make_shared<FolderLock>(std::move(lock));
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
    return nullptr;
}

bool same_file(const std::string& one, const std::string& other) {
    std::error_code missing;
    return std::filesystem::equivalent(native(one), native(other), missing);
}

}  // namespace rondo::platform
