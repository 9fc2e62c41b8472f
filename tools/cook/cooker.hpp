#pragma once

#include <functional>

#include "cook/cache.hpp"
#include "cook/link.hpp"
#include "cook/manifest.hpp"
#include "cook/scan.hpp"

namespace rondo::cook {

struct CookOptions {
    std::string folder{};
    std::string output{};  ///< The pak. The cache lies beside it, with `.cache` added to its name.
    int jobs = 0;          ///< See `in_parallel`.
    bool allow_missing = false;
    /// For a game that is running. A file that is broken, or has gone since the last cook, keeps its old products;
    /// pages are compressed quickly; and the pak is dated long ago, so that the next build cooks it properly.
    bool draft = false;
    /// Is told how many of the files that need importing are done: on any thread, one at a time.
    std::function<void(std::size_t done, std::size_t count)> progress{};
    /// Their files are cooked as if they lay in `folder`, but for what each refers to, which is looked for in its own.
    std::vector<std::string> more_folders{};
};

/// How a cook went.
struct CookReport {
    std::vector<Error> errors;  ///< Unless the cook is a draft, any of them has left the old pak in place.
    std::vector<std::string> notes;
    std::size_t files = 0;
    std::size_t imported = 0;  ///< Those that were not in the cache.
    bool written = false;      ///< False if the pak was right already.
};

/// Keeps one pak in step with its folders.
class Cooker {
public:
    explicit Cooker(CookOptions options);

    /// Imports what has changed, and replaces the pak whole or not at all.
    [[nodiscard]] CookReport cook();
    /// How the folders stand now, and all else that the last cook read. It reads no file.
    [[nodiscard]] FileSnapshot snapshot() const;
    /// The files and folders that the last cook rested on, for a build system.
    [[nodiscard]] std::vector<std::string> inputs() const;

private:
    /// One listed file.
    struct Job {
        Source source;
        Stamp stamp;
        Manifest::Choices choices;
        std::size_t root = 0;
        std::shared_ptr<const Cooked> cooked{};
    };

    [[nodiscard]] Listing list() const;
    [[nodiscard]] bool up_to_date(CookReport& report);
    [[nodiscard]] std::vector<Job> plan(CookReport& report);
    [[nodiscard]] Expected<> import_stale(std::span<Job> jobs, CookReport& report) const;
    [[nodiscard]] Linked link_all(std::span<const Job> jobs, CookReport& report);
    [[nodiscard]] Linked link_draft(std::span<const Job> jobs, CookReport& report);
    void write_pak(const Bytes& pak, CookReport& report) const;
    void write_cache(CookReport& report) const;

    CookOptions options_;
    std::vector<std::string> roots_;  // all of its folders
    std::uint64_t cooker_;
    std::optional<CookCache> cache_;
    Listing listing_;
    std::vector<Dependency> dependencies_;  // beyond the listed files
    Manifest manifest_;
    std::int64_t started_ = 0;  // as a `Stamp` counts time
    bool trusted_ = false;      // whether any later change will show in a stamp
    bool has_gone_well_ = false;
};

}  // namespace rondo::cook
