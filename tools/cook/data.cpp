#include "cook/data.hpp"

#include <rondo/assets/data.hpp>
#include <rondo/state/json.hpp>

namespace rondo::cook {
namespace {

Expected<> import_data(Import& import) {
    const bool table = is_spreadsheet(import.source().extension);
    const Expected<detail::Document> document =
        table ? read_spreadsheet(import).transform(table_of) : read_json(import);
    if (!document) return fail(document.error());
    detail::ByteWriter out;
    out.put_text(import.source().file_name());
    out.put(table ? detail::DataShape::table : detail::DataShape::tree);
    out.put_bytes(detail::encode(*document));
    import.add(detail::data_kind, import.source().name, out.take());
    import.fact("kind", table ? "table" : "data");
    import.fact(table ? "rows" : "items", document->items.size());
    return {};
}

}  // namespace

const Importer data{[](std::string_view extension) { return extension == ".json" || is_spreadsheet(extension); },
                    import_data};

bool is_spreadsheet(std::string_view extension) { return extension == ".csv" || extension == ".tsv"; }

Expected<Spreadsheet> read_spreadsheet(Import& import) {
    const Expected<ByteView> file = import.read(detail::max_json_size);
    if (!file) return fail(file.error());
    Expected<Spreadsheet> sheet = parse_csv(*file);
    if (!sheet) return import.fail("{}", sheet.error().message);
    if (sheet->legacy) {
        import.note(import.source().path +
                    ": is not UTF-8, so it is read as Windows-1252; if its letters are wrong, export it as CSV UTF-8");
    }
    // It may as well be a foe called Total, so it stays.
    const Spreadsheet::Row& last = sheet->rows.back();
    for (const std::string_view word : {"total", "totals", "grand total", "sum"}) {
        if (lower_case(last.cells[0]) != word) continue;
        import.note(
            format_text("{}: row {} looks like a sum, and is read as a row like any other; to leave it out, "
                        "begin it with \"# \"",
                        import.source().path, last.number));
    }
    return sheet;
}

Expected<detail::Document> read_json(Import& import) {
    const Expected<ByteView> file = import.read(detail::max_json_size);
    if (!file) return fail(file.error());
    Expected<detail::Document> document = detail::parse_json(*file);
    if (!document) return import.fail("{}", document.error().message);
    return document;
}

}  // namespace rondo::cook
