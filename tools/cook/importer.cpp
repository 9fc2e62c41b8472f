#include "cook/importer.hpp"

#include <algorithm>

#include <rondo/assets/catalog.hpp>
#include <rondo/pak/art_format.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/state/document/convert.hpp>
#include <rondo/text/shaper.hpp>

#include "cook/references.hpp"

namespace rondo::cook {
namespace {

// What to export in the place of a picture, sound, font or translation that no importer reads; empty for any other.
std::string_view kind_that_is_read(const std::string& extension) {
    constexpr std::pair<std::string_view, std::string_view> kinds[] = {
        {".gif .bmp .webp .tga .tif .tiff .svg .avif ", "PNG"},
        {".m4a .aac .wma .mid .midi .mod .xm .it .s3m ", "WAV or Ogg Vorbis"},
        {".woff .woff2 ", "TTF"},
        {".xliff .xlsx .ods ", "CSV"},
        {".mo ", "PO"}};
    for (const auto& [extensions, instead] : kinds) {
        if (extension.starts_with('.') && extensions.contains(extension + ' ')) return instead;
    }
    return {};
}

Expected<> run_first_that_wants(std::span<const Importer* const> importers, Import& import) {
    for (const Importer* importer : importers) {
        if (!importer->takes(import.source().extension)) continue;
        if (importer->claims == nullptr) return importer->run(import);
        const Expected<ByteView> contents = import.read();
        if (!contents) return fail(contents.error());
        if (importer->claims(import.source(), *contents)) return importer->run(import);
    }
    if (const auto instead = kind_that_is_read(import.source().extension); !instead.empty() && !importers.empty()) {
        import.note(format_text(
            R"({}: is not a format that Rondo reads, so it is kept as plain bytes; export it as {}, or give it "raw": true in rondo.json)",
            import.source().path, instead));
    }
    return import.read().transform([&](ByteView contents) {
        import.add(detail::file_kind, import.source().file_name(), {contents.begin(), contents.end()});
    });
}

}  // namespace

Import::Import(Source source, ImportOptions options)
    : options_(std::move(options)), products_{std::move(source)}, nesting_{products_.source.path} {
    products_.dependencies.push_back({products_.source.path, Stamp::of(products_.source.path)});
}

Expected<Source> Import::resolve(const Source& from, std::string_view reference) {
    const Expected<Found> found = find_reference(options_.root, from, reference, products_.dependencies);
    if (!found) return rondo::fail(found.error());
    if (found->by_tail) {
        note(format_text("{}: refers to {}, which is an absolute path; using {}", from.path, reference,
                         found->source.path));
    }
    return found->source;
}

std::optional<Source> Import::sibling(std::string_view extension) {
    std::string capitals(extension);
    for (char& c : capitals) c = c >= 'a' && c <= 'z' ? static_cast<char>(c - 'a' + 'A') : c;
    for (const std::string_view ending : {extension, std::string_view(capitals)}) {
        std::string path = source().path.substr(0, source().path.size() - source().extension.size()).append(ending);
        products_.dependencies.push_back({path, Stamp::of(path)});
        if (platform::file_exists(path)) return Source{std::move(path), source().name, std::string(extension)};
    }
    return {};
}

Expected<ByteView> Import::read(const Source& file, std::uint64_t max_size) {
    for (const auto& [path, bytes] : files_) {
        if (path != file.path) continue;
        if (bytes.size() > max_size) return rondo::fail("{}: is larger than the limit of {} bytes", path, max_size);
        return bytes;
    }
    const Stamp stamp = file.path == source().path ? products_.dependencies[0].stamp : Stamp::of(file.path);
    if (!std::ranges::contains(products_.dependencies, file.path, &Dependency::path)) {
        products_.dependencies.push_back({file.path, stamp});
    }
    if (stamp.size <= max_size && bytes_read_ + stamp.size > max_source_size) {
        return fail("comes to more than {} MiB with the files that it refers to; split it", max_source_size >> 20);
    }
    return platform::read_file(file.path, max_size).and_then([&](Bytes bytes) -> Expected<ByteView> {
        if (text_of(bytes).starts_with("version https://git-lfs"))
            return rondo::fail("{}: is a Git LFS pointer, and not the file itself; run git lfs pull", file.path);
        bytes_read_ += bytes.size();
        return ByteView(files_.emplace_back(file.path, std::move(bytes)).second);
    });
}

Expected<File> Import::open(const Source& from, std::string_view reference, std::uint64_t max_size) {
    return resolve(from, reference).and_then([&](const Source& file) {
        return read(file, max_size).transform([&](ByteView bytes) { return File{file, bytes}; });
    });
}

Expected<> Import::enter(const Source& file) {
    if (const auto first = std::ranges::find(nesting_, file.path); first != nesting_.end()) {
        std::string through;
        for (auto link = first + 1; link != nesting_.end(); ++link) through += " through " + *link;
        return rondo::fail("{}: refers to itself{}; remove that reference", file.path, through);
    }
    if (nesting_.size() == max_nesting) return fail("nests files more than {} deep; merge some", max_nesting);
    nesting_.push_back(file.path);
    return {};
}

Expected<> Import::read_settings(const detail::Type& type, void* value) {
    detail::Document known{detail::Document::Kind::record};
    for (const detail::Type::Field& field : type.fields) {
        products_.settings_read.push_back(field.name);
        if (const detail::Document* setting = options_.settings.find(field.name)) known.set(field.name, *setting);
    }
    const Expected<> read = detail::from_document(known, type, value, detail::UnknownFields::refuse);
    if (!read) return fail("has a wrong setting in the manifest ({}); correct it there", read.error().message);
    return {};
}

void Import::add(detail::PakKind kind, std::string name, Bytes bytes) {
    products_.entries.emplace_back(kind, std::move(name), std::move(bytes));
}

void Import::add_picture(std::string name, Bitmap bitmap) {
    const auto [width, height] = bitmap.size;
    if (width <= 0 || height <= 0 || width > detail::max_page_side || height > detail::max_page_side) {
        return report(fail("makes a picture of {}x{}, and a picture may be 1 to {} pixels on a side; resize it", width,
                           height, detail::max_page_side)
                          .error());
    }
    RONDO_ASSERT(std::ssize(bitmap.pixels) == std::ptrdiff_t{width} * height, "give the bitmap all of its pixels");
    constexpr std::int64_t most = std::int64_t{1} << 27;
    const bool fitted = pixels_added_ <= most;
    pixels_added_ += std::ssize(bitmap.pixels);
    if (pixels_added_ <= most) {
        products_.pictures.emplace_back(std::move(name), std::move(bitmap));
    } else if (fitted) {
        report(fail("makes more than 512 MiB of pictures; shrink it or split it").error());
    }
}

void Import::add_characters(std::u32string codes, bool outlines) {
    if (outlines || !std::ranges::all_of(codes, detail::is_simple_character))
        add(detail::shaper_kind, std::string(detail::shaper_name), {});
    products_.characters = std::move(codes);
}

void Import::fact(std::string_view key, detail::Document value) {
    detail::Document& facts = products_.facts;
    const auto known = std::ranges::find(facts.keys, key);
    if (known == facts.keys.end()) return facts.set(key, std::move(value));
    facts.items[known - facts.keys.begin()] = std::move(value);
}

void Import::note(std::string line) {
    if (!std::ranges::contains(products_.notes, line)) products_.notes.push_back(std::move(line));
}

Products import_with(std::span<const Importer* const> importers, Source source, ImportOptions options) {
    Import import(std::move(source), std::move(options));
    try {
        if (Expected<> done = run_first_that_wants(importers, import); !done) import.report(std::move(done.error()));
    } catch (const std::bad_alloc&) {
        import.report(import.fail("needs more memory than there is; shrink it, or cook with --jobs 1").error());
    }
    return import.take();
}

}  // namespace rondo::cook
