#include <algorithm>
#include <map>

#include <rondo/assets/data/data_table.hpp>
#include <rondo/state/document/convert.hpp>

namespace rondo::detail {
namespace {

using Cells = std::span<const Document>;

constexpr std::size_t max_title_rows = 20;

Cells cells_of(const Document& row) { return row.items.empty() ? Cells() : Cells(row.items).subspan(1); }
std::uint64_t number_of(const Document& row) { return row.items.empty() ? 0 : row.items[0].bits; }
std::string_view text_in(const Document& cell) { return cell.items.empty() ? cell.text : cell.items[0].text; }
bool is_sequence(const Type& type) { return type.kind == Type::Kind::list || type.kind == Type::Kind::array; }

bool is_number_for(const Document& cell, const Type& type) {
    if (type.kind == Type::Kind::optional) return is_number_for(cell, type.element());
    const bool numeric = type.kind == Type::Kind::real || type.kind == Type::Kind::signed_integer ||
                         type.kind == Type::Kind::unsigned_integer;
    return numeric && cell.items.size() == 2 && cell.items[1].number();
}

bool same_cells(const Document& row, const Document& other) {
    return std::ranges::equal(cells_of(row), cells_of(other), {}, text_in, text_in);
}

// "Hit Points", "hitPoints" and "hit_points" are one name.
std::string loose_name(std::string_view name) {
    std::string result = lower_case(name);
    std::erase_if(result, [](char c) { return c == ' ' || c == '_' || c == '-'; });
    return result;
}

// Where a column's cells go in a row's struct. It has no type if they go nowhere.
struct Column {
    std::string_view heading{};
    const Type* type = nullptr;
    std::size_t offset = 0;
};

// A heading names a field, or a field within one: "size.x".
Column column_for(std::string_view heading, const Type& row) {
    Column column{heading, &row};
    for (std::string_view rest = heading; !rest.empty();) {
        const std::string_view step = rest.substr(0, rest.find('.'));
        rest.remove_prefix(std::min(step.size() + 1, rest.size()));
        const std::vector<Type::Field>& fields = column.type->fields;
        auto field = std::ranges::find(fields, step, &Type::Field::name);
        if (field == fields.end()) {
            field = std::ranges::find(fields, loose_name(step), [](const auto& f) { return loose_name(f.name); });
        }
        if (field == fields.end() || column.type->kind != Type::Kind::record) return {heading};
        column = {heading, field->type, column.offset + field->offset};
    }
    return heading.empty() ? Column() : column;
}

// The reading of a cell that suits a type.
Expected<Document> reading_of(const Document& cell, const Type& type) {
    const std::string_view text = text_in(cell);
    if (type.kind == Type::Kind::optional) return reading_of(cell, type.element());
    if (type.kind == Type::Kind::text || (type.from_text != nullptr && !text.starts_with('{'))) {
        return Document::of_text(text);
    }
    if (type.kind == Type::Kind::boolean) {
        // The words that spreadsheets write, in the languages that they are most often set to.
        constexpr std::string_view yes[] = {"true", "yes", "1", "wahr", "vrai", "verdadero", "verdadeiro", "vero"};
        constexpr std::string_view no[] = {"false", "no", "0", "falsch", "faux", "falso"};
        if (std::ranges::contains(yes, lower_case(text))) return Document{Document::Kind::boolean, 1};
        if (std::ranges::contains(no, lower_case(text))) return Document{Document::Kind::boolean, 0};
    }
    if (!std::ranges::contains(type.enumerators.names, text)) {
        for (const std::string_view name : type.enumerators.names) {
            if (!name.empty() && loose_name(name) == loose_name(text)) return Document::of_text(name);
        }
    }
    if (cell.items.size() != 2) return Document::of_text(text);
    if (cell.items[1].kind == Document::Kind::text) return fail("\"{}\" {}", text, cell.items[1].text);
    return cell.items[1];
}

class TableReader {
public:
    TableReader(const Document& table, TopRows top) : rows_(table.items), top_(top) {}

    Expected<> outcome;

    void read(const Type& type, void* value) {
        const bool keyed = type.kind == Type::Kind::map;
        if (!keyed && !is_sequence(type)) return refuse("is a table; read it as a std::vector or a std::map of rows");
        const Type& element = type.element();
        if (keyed || !is_sequence(element)) find_columns(keyed ? *element.fields[1].type : element, keyed);
        if (!fits(type, value, rows_.size(), "rows")) return;
        type.fill(value, rows_.size(), [&](void* slot) {
            if (!outcome) return;
            row_ = &rows_.front();
            rows_ = rows_.subspan(1);
            if (keyed) return read_keyed(element, static_cast<std::byte*>(slot));
            if (is_sequence(element)) return read_grid_row(element, slot);
            read_row(static_cast<std::byte*>(slot));
        });
    }

private:
    // The first row that names several fields and nothing else; or, to find fault with, the one that names the most.
    [[nodiscard]] const Document& headings_for(const Type& type, bool keyed) const {
        const auto names_field = [&](const Document& cell) { return column_for(text_in(cell), type).type != nullptr; };
        const auto is_heading = [&](const Document& cell) {
            return names_field(cell) || text_in(cell).empty() || text_in(cell).starts_with('#');
        };
        const auto named = [&](const Document& row) { return std::ranges::count_if(cells_of(row), names_field); };
        const auto is_blank = [](const Document& cell) { return text_in(cell).empty(); };
        const auto is_sound = [&](const Document& row) {
            const Cells cells = cells_of(row);
            return named(row) > 0 && std::ssize(cells) - std::ranges::count_if(cells, is_blank) > 1 &&
                   std::ranges::all_of(cells.subspan(keyed ? 1 : 0), is_heading);
        };
        const Cells top = rows_.first(std::min(rows_.size(), max_title_rows));
        const auto sound = top_ == TopRows::checked ? std::ranges::find_if(top, is_sound) : top.end();
        return sound != top.end() ? *sound : *std::ranges::max_element(top, {}, named);
    }

    // Whether a row has something in each column that is read, and a number in one that is for numbers.
    [[nodiscard]] bool holds_values(const Document& row) const {
        const Cells cells = cells_of(row);
        bool has_number = false;
        for (std::size_t i = 0; i < columns_.size(); ++i) {
            if (columns_[i].type == nullptr) continue;
            if (i >= cells.size() || text_in(cells[i]).empty()) return false;
            has_number = has_number || is_number_for(cells[i], *columns_[i].type);
        }
        return has_number;
    }

    // Any rows above the headings are a title.
    void find_columns(const Type& type, bool keyed) {
        if (rows_.empty()) return refuse("is empty; give it a row of headings");
        const bool has_fields = type.kind == Type::Kind::record && type.from_text == nullptr;
        row_ = has_fields ? &headings_for(type, keyed) : &rows_.front();
        const Cells passed_over = rows_.first(row_ - rows_.data() + 1);
        rows_ = rows_.subspan(passed_over.size());

        for (const Document& cell : cells_of(*row_)) {
            Column column = column_for(text_in(cell), type);
            const bool is_key = keyed && columns_.empty();
            if (!has_fields && columns_.size() == (keyed ? 1U : 0U)) column = {text_in(cell), &type};
            if (column.type == nullptr && !is_key && !column.heading.empty() && !column.heading.starts_with('#')) {
                std::string names;
                for (const Type::Field& field : type.fields)
                    names += (names.empty() ? "; there are: " : ", ") + field.name;
                return refuse(format_text("there is no field \"{}\"{}; begin the heading of a column of notes with #",
                                          column.heading, names));
            }
            const auto overlaps = [&](const Column& other) {
                return other.type != nullptr && other.offset < column.offset + column.type->size &&
                       column.offset < other.offset + other.type->size;
            };
            if (column.type != nullptr && std::ranges::any_of(columns_, overlaps)) {
                return refuse(format_text("two columns give \"{}\"; remove one", column.heading));
            }
            // A key's column may have no heading, as in a table of two ways.
            if (is_key && column.heading.empty()) column.heading = "the key";
            columns_.push_back(column);
        }
        for (const Document& row : top_ == TopRows::checked ? passed_over : Cells()) {
            row_ = &row;
            if (holds_values(row)) return refuse("has values, and no headings above it; begin the table with those");
        }
        row_ = nullptr;
    }

    void read_row(std::byte* slot) {
        const Cells cells = cells_of(*row_);
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (text_in(cells[i]).empty()) continue;
            if (i >= columns_.size() || columns_[i].heading.empty()) {
                return refuse(
                    format_text("\"{}\" is under no heading; give column {} one, or put quotes round a "
                                "cell that has a comma",
                                text_in(cells[i]), i + 1));
            }
            const auto& [heading, type, offset] = columns_[i];
            if (type != nullptr) read_cell(cells[i], *type, slot + offset, heading);
        }
    }

    void read_keyed(const Type& pair, std::byte* slot) {
        const Cells cells = cells_of(*row_);
        if (cells.empty() || columns_.empty() || text_in(cells[0]).empty())
            return refuse("has no key in its first cell");
        const Type& key = *pair.fields[0].type;
        read_cell(cells[0], key, slot + pair.fields[0].offset, columns_[0].heading);
        const Bytes exact = encode(to_document(key, slot + pair.fields[0].offset));
        if (const Document& first = *keys_.emplace(text_of(exact), row_).first->second; !same_cells(first, *row_)) {
            return refuse(
                format_text("an earlier row has the key \"{}\" too, and other values; change one", text_in(cells[0])));
        }
        read_row(slot + pair.fields[1].offset);
    }

    void read_grid_row(const Type& type, void* slot) {
        const Cells cells = cells_of(*row_);
        if (!fits(type, slot, cells.size(), "cells")) return;
        std::size_t next = 0;
        type.fill(slot, cells.size(), [&](void* element) {
            const Document& cell = cells[next++];
            if (!text_in(cell).empty()) read_cell(cell, type.element(), element, format_text("column {}", next));
        });
    }

    void read_cell(const Document& cell, const Type& type, void* slot, std::string_view heading) {
        const Expected<> read = reading_of(cell, type).and_then([&](const Document& reading) {
            return from_document(reading, type, slot, UnknownFields::refuse);
        });
        if (!read) refuse(format_text("{}: {}", heading, read.error().message));
    }

    bool fits(const Type& type, const void* value, std::size_t count, std::string_view things) {
        if (type.kind == Type::Kind::array && type.count(value) != count) {
            refuse(format_text("has {} {} instead of {}", count, things, type.count(value)));
        }
        return outcome.has_value();
    }

    void refuse(std::string_view cause) {
        if (outcome) outcome = row_ != nullptr ? fail("row {}: {}", number_of(*row_), cause) : fail("{}", cause);
    }

    Cells rows_;
    TopRows top_;
    const Document* row_ = nullptr;
    std::vector<Column> columns_;
    std::map<std::string, const Document*> keys_;  // to the first row that has it
};

}  // namespace

Expected<> from_table(const Document& table, const Type& type, void* value, TopRows top) {
    TableReader reader(table, top);
    reader.read(type, value);
    return reader.outcome;
}

}  // namespace rondo::detail
