#include "cook/cache.hpp"

#include <set>

#include <rondo/base/checksum.hpp>
#include <rondo/platform/files.hpp>

// The file is two sections, each a checksum and then a text: the summary, and the products.
namespace rondo::cook {
namespace {

// The two directions of one description, so that what is written cannot drift from what is read.
struct Storing {
    detail::ByteWriter out;
    std::set<std::uint64_t> blobs;

    template <class T>
    void plain(const T& value) {
        out.put(value);
    }
    void text(const std::string& value) { out.put_text(value); }
    // Once for each checksum: many maps may each have made the same tileset.
    void bytes(const detail::PakBlob& blob) {
        if (blobs.insert(blob.checksum).second) out.put_text(text_of(blob.stored));
    }
    void each(const auto& items, auto visit) {
        out.put_varint(items.size());
        for (const auto& item : items) visit(item);
    }
};

struct Loading {
    detail::ByteReader in;
    std::shared_ptr<const void> owner;
    std::map<std::uint64_t, ByteView> blobs{};

    template <class T>
    void plain(T& value) {
        value = in.get<T>();
    }
    void text(std::string& value) { value = in.get_text(); }
    void bytes(detail::PakBlob& blob) {
        const auto [known, added] = blobs.try_emplace(blob.checksum);
        if (added) known->second = bytes_of(in.get_text());
        blob.owner = owner;
        blob.stored = known->second;
    }
    void each(auto& items, auto visit) {
        items.resize(std::min<std::uint64_t>(in.get_varint(), in.remaining()));
        for (auto& item : items) visit(item);
    }
};

void visit_texts(auto& io, auto& texts) {
    io.each(texts, [&](auto& text) { io.text(text); });
}

void visit_dependencies(auto& io, auto& dependencies) {
    io.each(dependencies, [&](auto& dependency) {
        io.text(dependency.path);
        io.plain(dependency.stamp);
    });
}

void visit_blob(auto& io, auto& blob) {
    io.plain(blob.size);
    io.plain(blob.checksum);
    io.bytes(blob);
}

void visit_summary(auto& io, auto& summary) {
    io.plain(summary.listing);
    visit_dependencies(io, summary.dependencies);
    visit_texts(io, summary.notes);
}

void visit_cooked(auto& io, auto& cooked) {
    auto& about = cooked.about;
    for (auto* text : {&about.source.path, &about.source.name, &about.source.extension}) io.text(*text);
    for (auto* texts : {&about.notes, &about.consumed, &about.settings_read, &about.labels}) visit_texts(io, *texts);
    io.each(about.translations, [&](auto& each) {
        for (auto* text : {&each.key, &each.language, &each.text, &each.place, &each.original, &each.draft})
            io.text(*text);
        io.plain(each.check_marks);
    });
    visit_dependencies(io, about.dependencies);
    io.each(about.characters, [&](auto& code) { io.plain(code); });
    io.plain(cooked.recipe);
    io.each(cooked.entries, [&](auto& entry) {
        io.plain(entry.kind);
        io.text(entry.name);
        visit_blob(io, entry.blob);
    });
    io.each(cooked.pictures, [&](auto& picture) {
        io.text(picture.name);
        io.plain(picture.size);
        visit_blob(io, picture.pixels);
    });
}

std::optional<Loading> open_section(const std::string& path, std::uint64_t cooker, int number) {
    const Expected<platform::MappedFile> file = platform::map_file(path, detail::Pak::max_size * 2 - 1);
    if (!file) return {};
    detail::ByteReader reader(file->bytes);
    std::uint64_t sum = 0;
    ByteView section;
    for (int i = 0; i <= number; ++i) {
        sum = reader.get<std::uint64_t>();
        section = bytes_of(reader.get_text());
    }
    if (!reader.ok() || sum != detail::checksum(section, cooker)) return {};
    return Loading{detail::ByteReader(section), file->owner};
}

}  // namespace

std::optional<CookCache::Summary> CookCache::read_summary(const std::string& path, std::uint64_t cooker) {
    std::optional<Loading> io = open_section(path, cooker, 0);
    if (!io) return {};
    Summary summary;
    visit_summary(*io, summary);
    return summary;
}

CookCache CookCache::read(const std::string& path, std::uint64_t cooker) {
    std::optional<Loading> io = open_section(path, cooker, 1);
    if (!io) return {};
    CookCache cache;
    for (std::uint64_t left = io->in.get_varint(); left > 0 && io->in.ok(); --left) {
        const auto cooked = std::make_shared<Cooked>();
        visit_cooked(*io, *cooked);
        cache.sources.emplace_hint(cache.sources.end(), cooked->about.source.path, cooked);
    }
    for (std::uint64_t left = io->in.get_varint(); left > 0 && io->in.ok(); --left) {
        visit_blob(*io, cache.pages[io->in.get<std::uint64_t>()]);
    }
    return io->in.ok() ? std::move(cache) : CookCache();
}

Expected<> CookCache::write(const std::string& path, std::uint64_t cooker, const Summary& summary) const {
    Storing sections[2];
    visit_summary(sections[0], summary);
    sections[1].each(sources, [&](const auto& source) { visit_cooked(sections[1], *source.second); });
    sections[1].each(pages, [&](const auto& page) {
        sections[1].plain(page.first);
        visit_blob(sections[1], page.second);
    });

    detail::ByteWriter file;
    for (Storing& section : sections) {
        const Bytes bytes = section.out.take();
        file.put(detail::checksum(bytes, cooker));
        file.put_text(text_of(bytes));
    }
    return platform::write_file(path, file.take());
}

}  // namespace rondo::cook
