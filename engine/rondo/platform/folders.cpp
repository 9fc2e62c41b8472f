#include <algorithm>

#include <rondo/platform/folders.hpp>
#include <rondo/platform/native_file.hpp>

namespace rondo::platform {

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

bool same_file(const std::string& one, const std::string& other) {
    std::error_code missing;
    return std::filesystem::equivalent(native(one), native(other), missing);
}

}  // namespace rondo::platform
