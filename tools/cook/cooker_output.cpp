#include <algorithm>

#include <rondo/platform/files.hpp>

#include "cook/cooker.hpp"

// The half of the cooker that turns finished imports into files.
namespace rondo::cook {
namespace {

LinkPart part_of(const Cooked& cooked, const Manifest::Choices& choices) {
    return {&cooked, choices.group, choices.nearest};
}

void add_notes(std::span<const LinkPart> parts, std::vector<std::string>& notes) {
    for (const LinkPart& part : parts) {
        notes.insert(notes.end(), part.cooked->about.notes.begin(), part.cooked->about.notes.end());
    }
    // Every map that uses a tileset has the same to say of it.
    std::ranges::sort(notes);
    notes.erase(std::ranges::unique(notes).begin(), notes.end());
}

}  // namespace

Linked Cooker::link_all(std::span<const Job> jobs, CookReport& report) {
    std::vector<LinkPart> parts;
    cache_->sources.clear();
    for (const Job& job : jobs) {
        parts.push_back(part_of(*job.cooked, job.choices));
        if (job.cooked->about.errors.empty())
            cache_->sources.emplace_hint(cache_->sources.end(), job.source.path, job.cooked);
    }
    drop_consumed(parts);
    add_notes(parts, report.notes);
    return link_pak(
        parts,
        {Effort::full, options_.jobs, &cache_->pages, manifest_.language, &report.notes, manifest_.pseudo_language},
        manifest_.renames);
}

Linked Cooker::link_draft(std::span<const Job> jobs, CookReport& report) {
    std::vector<LinkPart> parts;
    for (const Job& job : jobs) parts.push_back(part_of(*job.cooked, job.choices));
    drop_consumed(parts);
    add_notes(parts, report.notes);
    for (const LinkPart& part : parts) {
        report.errors.insert(report.errors.end(), part.cooked->about.errors.begin(), part.cooked->about.errors.end());
    }

    // Many editors save by deleting a file and writing it anew, so one that has gone may only be on its way.
    auto departed = std::exchange(cache_->sources, {});
    for (const Job& job : jobs) {
        auto old = departed.extract(job.source.path);
        if (job.cooked->about.errors.empty()) {
            cache_->sources.emplace(job.source.path, job.cooked);
        } else if (old) {
            cache_->sources.insert(std::move(old));
        }
    }

    const auto link_with = [&](const auto& extra) {
        parts.clear();
        for (const auto* sources : {&std::as_const(cache_->sources), &extra}) {
            for (const auto& [path, cooked] : *sources) {
                parts.push_back(part_of(*cooked, manifest_.choices_for(cooked->about.source.file_name())));
            }
        }
        drop_consumed(parts);
        return link_pak(parts,
                        {Effort::quick, options_.jobs, &cache_->pages, manifest_.language, &report.notes,
                         manifest_.pseudo_language},
                        manifest_.renames);
    };
    Linked pak = link_with(departed);
    if (!pak && !departed.empty()) {
        // Or it has been renamed, and is in the way of its new self.
        pak = link_with(decltype(departed)());
        if (pak) departed.clear();
    }
    cache_->sources.merge(departed);
    return pak;
}

void Cooker::write_pak(const Bytes& pak, CookReport& report) const {
    if (options_.draft) {
        const auto old = platform::map_file(options_.output, detail::Pak::max_size);
        if (old && detail::Pak::identity_of(old->bytes) == detail::Pak::identity_of(pak)) return;
    }
    if (const Expected<> written = platform::write_file(options_.output, pak); !written) {
        report.errors.push_back(written.error());
        return;
    }
    report.written = true;
    if (options_.draft) {
        std::error_code ignored;
        const auto long_ago = std::filesystem::file_time_type::clock::now() - std::chrono::years(20);
        std::filesystem::last_write_time(
            native_path(options_.output),
            std::chrono::time_point_cast<std::filesystem::file_time_type::duration>(long_ago), ignored);
    }
}

void Cooker::write_cache(CookReport& report) const {
    // A device or a pipe has no "beside".
    std::error_code ignored;
    const std::filesystem::path output = native_path(options_.output);
    if (std::filesystem::exists(output, ignored) && !std::filesystem::is_regular_file(output, ignored)) return;

    const bool vouches = report.written && trusted_;
    CookCache::Summary summary{vouches ? listing_.checksum() : 0, dependencies_, report.notes};
    summary.dependencies.push_back({options_.output, Stamp::of(options_.output)});
    const Expected<> written = cache_->write(options_.output + ".cache", cooker_, summary);
    if (!written && report.written) report.notes.push_back(written.error().message);
}

}  // namespace rondo::cook
