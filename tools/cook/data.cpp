#include "cook/data.hpp"

#include <rondo/assets/catalog.hpp>
#include <rondo/state/json.hpp>

namespace rondo::cook {
namespace {

Expected<> import_json(Import& import) {
    const auto file = import.read(detail::max_json_size);
    if (!file) return fail(file.error());
    const auto document = detail::parse_json(*file);
    if (!document) return import.fail("{}", document.error().message);
    detail::ByteWriter out;
    out.put_text(import.source().file_name());
    out.put_bytes(detail::encode(*document));
    import.add(detail::data_kind, import.source().name, out.take());
    return {};
}

}  // namespace

const Importer data{[](std::string_view extension) { return extension == ".json"; }, import_json};

}  // namespace rondo::cook
