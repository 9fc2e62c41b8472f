#include <utility>

#include <rondo/platform/files.hpp>
#include <rondo/platform/folders.hpp>
#include <rondo/platform/job.hpp>
#include <rondo/platform/web/page.hpp>

// The page holds every file in memory: those that it downloaded, and a copy of those that the browser stores.
namespace rondo::platform {

Expected<Bytes> read_file(const std::string& path, std::uint64_t max_size) {
    const int size = page_read(path.c_str());
    if (size < 0) return fail("{}: is not among the page's files; load the page again", path);
    if (std::cmp_greater(size, max_size)) return fail("{}: is larger than the limit of {} bytes", path, max_size);
    return take_reply<Bytes>(size);
}

Expected<MappedFile> map_file(const std::string& path, std::uint64_t max_size) {
    return read_file(path, max_size).transform([](Bytes&& bytes) {
        const auto owner = std::make_shared<const Bytes>(std::move(bytes));
        return MappedFile{owner, *owner};
    });
}

Expected<> write_file(const std::string& path, ByteView bytes, Readers /*readers*/) {
    page_write(path.c_str(), bytes.data(), bytes.size());
    return {};
}

bool file_exists(const std::string& path) { return page_read(path.c_str()) >= 0; }

std::vector<FileInFolder> files_in(const std::string& folder) {
    const std::string names = take_reply(page_list(folder.c_str()));
    std::vector<FileInFolder> files;
    for (std::size_t at = 0; at < names.size(); at = names.find('/', at) + 1) {
        const std::string name = names.substr(at, names.find('/', at) - at);
        files.push_back({name, static_cast<std::uint64_t>(page_read((folder + name).c_str()))});
    }
    return files;
}

Expected<> remove_file(const std::string& path) {
    page_remove(path.c_str());
    return {};
}

// A browser keeps each origin's storage private already.
void make_private_folder(const std::string& /*folder*/, bool /*even_if_used*/) {}

// The page took the lock before it read anything, and keeps it from one run to the next.
std::shared_ptr<void> lock_folder(const std::string& /*folder*/) {
    return page_in_use() ? nullptr : std::make_shared<bool>();
}

bool same_file(const std::string& one, const std::string& other) { return one == other && file_exists(one); }

struct BackgroundTask::Impl {
    int ticket = 0;
};

// NOLINTNEXTLINE(performance-unnecessary-value-param): a desktop keeps it
BackgroundTask::BackgroundTask(std::function<void()> work) : impl_(std::make_unique<Impl>()) {
    work();
    impl_->ticket = page_commit();
}

BackgroundTask::~BackgroundTask() = default;

bool BackgroundTask::on_this_thread() { return false; }

bool BackgroundTask::done() const { return !page_committing(impl_->ticket); }

// A page cannot wait. If the browser has not answered yet, it goes on with nobody to tell.
Expected<> BackgroundTask::finish() {
    const std::string refusal = take_reply(page_refusal(impl_->ticket));
    if (!refusal.empty()) return fail(Error{refusal});
    return {};
}

struct SteppedTask::Impl {
    std::function<bool()> step;
    bool done = false;
};

SteppedTask::SteppedTask(std::function<bool()> step) : impl_(std::make_unique<Impl>(std::move(step))) {}

SteppedTask::~SteppedTask() = default;

bool SteppedTask::done() { return impl_->done = impl_->done || impl_->step(); }

void SteppedTask::finish() {
    while (!done()) {
    }
}

}  // namespace rondo::platform
