#include "cook/data.hpp"

#include <rondo/assets/catalog.hpp>
#include <rondo/platform/files.hpp>
#include <rondo/state/json.hpp>

namespace rondo::cook {
namespace {

// The name with the extension as the file has it, capitals and all.
std::string file_name(const Source& source) {
    return source.name + source.path.substr(source.path.size() - source.extension.size());
}

Expected<Bytes> cook_json(const Source& source) {
    const auto file = platform::read_file(source.path, detail::max_json_size);
    if (!file) return fail(file.error());
    const auto document = detail::parse_json(*file);
    if (!document) return fail("{}: {}", source.path, document.error().message);
    detail::ByteWriter out;
    out.put_text(file_name(source));
    out.put_bytes(detail::encode(*document));
    return out.take();
}

void add(Output& output, detail::PakKind kind, std::string name, Expected<Bytes> bytes) {
    if (bytes) {
        output.pak.add(kind, std::move(name), *std::move(bytes));
    } else {
        output.errors.push_back(bytes.error());
    }
}

}  // namespace

const Importer data{
    .takes = [](std::string_view extension) { return extension == ".json"; },
    .cook =
        [](std::span<const Source> sources, Output& output) {
            for (const Source& source : sources) add(output, detail::data_kind, source.name, cook_json(source));
        },
};

void cook_plain_file(const Source& source, Output& output) {
    add(output, detail::file_kind, file_name(source), platform::read_file(source.path, max_source_size));
}

}  // namespace rondo::cook
