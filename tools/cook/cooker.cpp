#include "cook/cooker.hpp"

#include <algorithm>
#include <chrono>
#include <mutex>
#include <set>
#include <thread>

#include <rondo/base/checksum.hpp>
#include <rondo/platform/files.hpp>

#include "cook/importers.hpp"
#include "cook/missing_characters.hpp"
#include "cook/parallel.hpp"
#include "cook/string_marks.hpp"
#include "cook/translations.hpp"
#include "maps/importer.hpp"

namespace rondo::cook {
namespace {

constexpr std::int64_t stamp_second = 1'000'000'000;
constexpr std::int64_t usual_stamp_grain = stamp_second / 50;

std::int64_t stamp_time() {
    return std::chrono::nanoseconds(std::chrono::system_clock::now().time_since_epoch()).count();
}

// A file that was read within its clock's grain of a change could change again, and keep its stamp.
bool is_settled(const Stamp& stamp, std::int64_t read_at) {
    return stamp.changed <= read_at - (stamp.changed % stamp_second == 0 ? 2 * stamp_second : usual_stamp_grain);
}

bool unchanged(std::span<const Dependency> dependencies) {
    return std::ranges::all_of(dependencies, [](const Dependency& d) { return Stamp::of(d.path) == d.stamp; });
}

std::uint64_t checksum_of(const Stamp& stamp, std::uint64_t seed) {
    return detail::checksum(std::as_bytes(std::span(&stamp, 1)), seed);
}

// A map names no project, so its own dependencies cannot tell that one has appeared.
std::uint64_t checksum_of_tiled_projects(const Listing& listing) {
    std::uint64_t sum = 0;
    for (const Listing::File& file : listing.files) {
        if (is_tiled_project(file.name)) sum = detail::checksum(bytes_of(file.name), sum);
    }
    return sum;
}

// Keeps one copy of each distinct picture, and counts them, so that a folder of small files which unpack to vast ones
// is soon given up.
class PixelTally {
public:
    void add(Cooked& cooked) {
        if (hopeless() || cooked.pictures.empty()) return;
        last_ = cooked.about.source;
        for (Cooked::Picture& picture : cooked.pictures) {
            const auto [first, added] = seen_.try_emplace(picture.pixels.checksum, picture.pixels);
            picture.pixels = first->second;
            if (added) pixels_ += std::int64_t{picture.size.x} * picture.size.y;
        }
    }
    // With room for those that will turn out to be consumed. The atlas has the exact limit.
    [[nodiscard]] bool hopeless() const { return pixels_ > 2 * max_atlas_pixels; }
    [[nodiscard]] const Source& last() const { return last_; }

private:
    Source last_;
    std::map<std::uint64_t, detail::PakBlob> seen_;
    std::int64_t pixels_ = 0;
};

// Whether a cook of the folder would read this file.
bool is_source(const std::string& path, const std::string& folder) {
    std::error_code ignored;
    const std::filesystem::path inside = std::filesystem::relative(native_path(path), native_path(folder), ignored);
    return !inside.empty() &&
           std::ranges::none_of(inside, [](const auto& part) { return is_clutter(utf8_path(part)); });
}

}  // namespace

// Where the running program can be found, each build of it has a cache of its own.
Cooker::Cooker(CookOptions options)
    : options_(std::move(options)),
      roots_(options_.more_folders),
      cooker_(checksum_of(Stamp::of("/proc/self/exe"), hash_name(RONDO_VERSION))) {
    roots_.insert(roots_.begin(), options_.folder);
    for (const std::string& root : roots_) cooker_ = detail::checksum(bytes_of(root), cooker_);
}

Listing Cooker::list() const {
    const auto list_one = [&](const std::string& root) {
        return options_.allow_missing && !platform::file_exists(root) ? Listing{.folders = {root}}
                                                                      : scan(root, options_.jobs);
    };
    Listing listing = list_one(roots_[0]);
    for (std::size_t root = 1; root < roots_.size(); ++root) listing.add(list_one(roots_[root]), root);
    return listing;
}

FileSnapshot Cooker::snapshot() const {
    FileSnapshot snapshot = list().snapshot();
    for (const Dependency& dependency : dependencies_) snapshot.add(dependency.path);
    return snapshot;
}

std::vector<std::string> Cooker::inputs() const {
    std::vector<std::string> paths = listing_.folders;
    for (const Listing::File& file : listing_.files) paths.push_back(Source::under(roots_[file.root], file.name).path);
    for (const auto& [path, stamp] : dependencies_) {
        if (stamp != Stamp{}) paths.push_back(path);
    }
    return paths;
}

CookReport Cooker::cook() {
    listing_ = list();
    CookReport report{.errors = listing_.errors, .files = listing_.files.size()};
    const std::string& output = options_.output;
    if (std::ranges::any_of(roots_, [&](const std::string& root) { return is_source(output, root); })) {
        report.errors.push_back(
            {format_text("{}: lies among the sources; give the pak a name that ends in .pak", output)});
        return report;
    }
    if (!options_.draft && up_to_date(report)) return report;
    if (!cache_) cache_ = CookCache::read(options_.output + ".cache", cooker_);

    // A file that has just been saved is worth a moment's wait, after which its stamp can be trusted.
    started_ = stamp_time();
    const auto fresh = [&](const Listing::File& file) { return file.stamp.changed > started_ - usual_stamp_grain; };
    if (std::ranges::any_of(listing_.files, fresh)) {
        std::this_thread::sleep_for(std::chrono::nanoseconds(usual_stamp_grain));
        started_ = stamp_time();
    }

    std::vector<Job> jobs = plan(report);
    if (const Expected<> done = import_stale(jobs, report); !done) {
        report.errors.push_back(done.error());
        return report;
    }

    std::vector<const Cooked*> sources;
    std::vector<const Products*> imports;
    std::set<std::string_view> seen;
    dependencies_.clear();
    trusted_ = std::ranges::all_of(listing_.files, [&](const auto& file) { return is_settled(file.stamp, started_); });
    for (const Job& job : jobs) {
        trusted_ = trusted_ && (job.cooked->recipe != 0 || job.choices.skip);
        sources.push_back(&*job.cooked);
        imports.push_back(&job.cooked->about);
        for (const Dependency& dependency : std::span(job.cooked->about.dependencies).subspan(1)) {
            if (seen.insert(dependency.path).second) dependencies_.push_back(dependency);
        }
    }
    manifest_.audit(imports, report.errors, report.notes);
    check_translations(imports, manifest_.language, report.errors, report.notes);
    const std::string stand_in = manifest_.language.empty() ? "en" : manifest_.language;
    note_unknown_mark_names(sources, manifest_.renames, stand_in, report.notes);
    note_missing_characters(imports, stand_in, report.notes);

    const Linked pak = options_.draft ? link_draft(jobs, report) : link_all(jobs, report);
    if (!pak) report.errors.insert(report.errors.end(), pak.error().begin(), pak.error().end());
    if (!manifest_.readable && report.errors.size() > 1) {
        report.notes.push_back(format_text("{}: the other files were read without its settings, which may mend some",
                                           Source::under(options_.folder, Manifest::file_name).path));
    }
    // Until one cook has gone well, the old pak may have a good asset for a broken file that the cache knows nothing
    // of.
    has_gone_well_ = has_gone_well_ || report.errors.empty();
    if (pak && (report.errors.empty() || (options_.draft && has_gone_well_ && listing_.errors.empty())))
        write_pak(*pak, report);
    if (!options_.draft && (report.written || report.imported > 0)) write_cache(report);
    return report;
}

bool Cooker::up_to_date(CookReport& report) {
    std::optional<CookCache::Summary> summary = CookCache::read_summary(options_.output + ".cache", cooker_);
    if (!summary || summary->listing != listing_.checksum() || !listing_.errors.empty() ||
        summary->dependencies.empty() || summary->dependencies.back().path != options_.output ||
        !unchanged(summary->dependencies)) {
        return false;
    }
    dependencies_.assign(summary->dependencies.begin(), summary->dependencies.end() - 1);
    report.notes = std::move(summary->notes);
    return true;
}

std::vector<Cooker::Job> Cooker::plan(CookReport& report) {
    const auto is_manifest = [](const Listing::File& file) { return lower_case(file.name) == Manifest::file_name; };
    if (const auto file = std::ranges::find_if(listing_.files, is_manifest); file != listing_.files.end()) {
        Manifest manifest = Manifest::read(Source::under(roots_[file->root], file->name).path);
        report.errors.insert(report.errors.end(), manifest.mistakes.begin(), manifest.mistakes.end());
        for (const Listing::File& other : std::span(file + 1, listing_.files.end())) {
            if (is_manifest(other))
                report.errors.push_back({format_text("{}: is a second manifest, and a pak has one; merge the two",
                                                     Source::under(roots_[other.root], other.name).path)});
        }
        // A running game keeps the settings that it has, as it keeps any asset whose file is broken.
        if (manifest.mistakes.empty() || !options_.draft || !has_gone_well_) manifest_ = std::move(manifest);
    } else if (!options_.draft) {
        manifest_ = {};
    }
    std::vector<Job> jobs;
    for (const Listing::File& file : listing_.files) {
        if (is_manifest(file)) continue;
        jobs.push_back(
            {Source::under(roots_[file.root], file.name), file.stamp, manifest_.choices_for(file.name), file.root});
    }
    return jobs;
}

Expected<> Cooker::import_stale(std::span<Job> jobs, CookReport& report) const {
    std::vector<std::pair<Job*, std::uint64_t>> stale;
    const std::uint64_t projects = checksum_of_tiled_projects(listing_);
    for (Job& job : jobs) {
        const Manifest::Choices& choices = job.choices;
        if (choices.skip) {
            job.cooked = std::make_shared<Cooked>(Products{.source = job.source, .dependencies = {{}}});
            continue;
        }
        const std::uint64_t context = (choices.raw ? 1 : 0) + (tiled.takes(job.source.extension) ? projects : 0);
        const std::uint64_t recipe = detail::checksum(detail::encode(choices.settings), context);
        const auto known = cache_->sources.find(job.source.path);
        if (known != cache_->sources.end() && known->second->recipe == recipe) {
            const std::span dependencies(known->second->about.dependencies);
            if (dependencies[0].stamp == job.stamp && unchanged(dependencies.subspan(1))) job.cooked = known->second;
        }
        if (!job.cooked) stale.emplace_back(&job, recipe);
    }

    std::mutex mutex;
    PixelTally tally;
    std::size_t done = 0;
    in_parallel(stale.size(), options_.jobs, [&](std::size_t index) {
        const auto [job, recipe] = stale[index];
        if (const std::scoped_lock lock(mutex); tally.hopeless()) return;

        const auto importers = job->choices.raw ? std::span<const Importer* const>() : all_importers();
        Cooked cooked =
            Cooked::from(import_with(importers, job->source, {roots_[job->root], job->choices.settings}), Effort::full);
        const auto settled = [&](const Dependency& dependency) { return is_settled(dependency.stamp, started_); };
        if (std::ranges::all_of(cooked.about.dependencies, settled)) cooked.recipe = recipe;

        const std::scoped_lock lock(mutex);
        tally.add(cooked);
        job->cooked = std::make_shared<const Cooked>(std::move(cooked));
        if (options_.progress) options_.progress(++done, stale.size());
    });
    report.imported += stale.size();
    return tally.hopeless() ? fail(too_many_pictures(tally.last())) : Expected<>();
}

}  // namespace rondo::cook
