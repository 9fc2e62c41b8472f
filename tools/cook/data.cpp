#include "cook/data.hpp"

#include <rondo/assets/data/data.hpp>
#include <rondo/state/document/json.hpp>
#include <rondo/state/reflect/reflect.hpp>

#include "cook/encoding.hpp"

namespace rondo::cook {
namespace {

// What the manifest may say of a text, of a spreadsheet, and of one that has numbers.
struct TextSettings {
    std::string encoding;
};
struct RowSettings {
    std::optional<bool> comments;
};
struct NumberSettings {
    std::optional<std::string> decimal;
};

Expected<std::string> read_text(Import& import) {
    const Expected<TextSettings> settings = import.settings<TextSettings>();
    if (!settings) return fail(settings.error());
    const Expected<ByteView> file = import.read(detail::max_json_size);
    if (!file) return fail(file.error());
    if (text_of(*file).starts_with("PK\x03\x04")) return import.fail("is a workbook; export it as CSV UTF-8");
    Expected<std::string> text = text_file(*file, settings->encoding);
    if (!text) return import.fail("{}", text.error().message);
    return text;
}

Expected<detail::Document> read_table(Import& import) {
    const Expected<NumberSettings> settings = import.settings<NumberSettings>();
    if (!settings) return fail(settings.error());
    if (settings->decimal && settings->decimal != "." && settings->decimal != ",") {
        return import.fail(R"(has a wrong "decimal" in rondo.json; give "." or ",")");
    }
    const std::optional<char> decimal = settings->decimal.transform([](const std::string& mark) { return mark[0]; });
    const Expected<Spreadsheet> sheet = read_spreadsheet(import);
    if (!sheet) return fail(sheet.error());
    const LastRow last = last_row_of(*sheet, decimal);
    const std::size_t row = sheet->rows.back().number;
    if (last == LastRow::sums) {
        return import.fail("row {}: adds up the rows above it; remove it, or move it up if it is a row like them", row);
    }
    if (last == LastRow::called_total) {
        import.note(format_text("{}: row {} is called a total, but adds up no column, so it is a row like the others",
                                import.source().path, row));
    }
    return table_of(*sheet, decimal);
}

Expected<> import_data(Import& import) {
    const bool table = is_spreadsheet(import.source().extension);
    const Expected<detail::Document> document = table ? read_table(import) : read_json(import);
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
    const Expected<RowSettings> settings = import.settings<RowSettings>();
    if (!settings) return fail(settings.error());
    const Expected<std::string> text = read_text(import);
    if (!text) return fail(text.error());
    Expected<Spreadsheet> sheet = parse_csv(*text, settings->comments);
    if (!sheet) return import.fail("{}", sheet.error().message);
    return sheet;
}

Expected<detail::Document> read_json(Import& import) {
    const Expected<std::string> text = read_text(import);
    if (!text) return fail(text.error());
    Expected<detail::Document> document = detail::parse_json(bytes_of(*text));
    if (!document) return import.fail("{}", document.error().message);
    return document;
}

}  // namespace rondo::cook
