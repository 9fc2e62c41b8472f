#include "rondo/key_uses.hpp"

#include <algorithm>
#include <filesystem>

#include <rondo/platform/files.hpp>
#include <rondo/text/string_tables.hpp>

#include "cook/source.hpp"

namespace rondo::tool {
namespace {

constexpr std::uint64_t largest_searched = std::uint64_t{64} << 20;

// Whether the code that comes before a string is `phrase(` or `localized(c,`.
bool asks_for_key(std::string_view before) {
    const auto drop = [&before](std::string_view signs) {
        before = before.substr(0, before.find_last_not_of(signs) + 1);
    };
    constexpr std::string_view name_letters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_.";
    const auto is_call = [&](std::string_view call) {
        return before.ends_with(call) &&
               !name_letters.contains(before.size() > call.size() ? before[before.size() - call.size() - 1] : ' ');
    };
    drop(" \t\r\n");
    if (!before.ends_with(',')) return is_call("phrase(");
    before.remove_suffix(1);
    drop(name_letters);
    return is_call("localized(");
}

void read_code(std::string_view code, const std::string& path, KeyUses& uses) {
    uses.has_code = true;
    const auto past = [code](std::string_view end, std::size_t from) {
        return std::min(code.find(end, from), code.size()) + end.size();
    };
    for (std::size_t at = 0; at < code.size();) {
        const std::string_view rest = code.substr(at);
        if (rest.starts_with("//") || rest.starts_with("/*") || rest.starts_with("'\"'") || rest[0] != '"') {
            at = rest.starts_with("//")   ? past("\n", at)
                 : rest.starts_with("/*") ? past("*/", at + 2)
                                          : at + (rest.starts_with("'\"'") ? 3 : 1);
            continue;
        }
        const std::size_t start = at;
        std::string word;
        for (++at; at < code.size() && code[at] != '"' && code[at] != '\n'; ++at) {
            const bool escaped = code[at] == '\\' && at + 1 < code.size();
            at += escaped ? 1 : 0;
            word += escaped && code[at] == 'n' ? '\n' : code[at];
        }
        const std::size_t next = code.find_first_not_of(" \t\r\n", ++at);
        if (next < code.size() && (code[next] == ',' || code[next] == ')') && asks_for_key(code.substr(0, start)))
            uses.asked.try_emplace(word,
                                   format_text("{}:{}", path, 1 + std::ranges::count(code.substr(0, start), '\n')));
        const std::string stem = word.substr(0, word.find('{'));
        if (stem.size() > 1 && (stem != word || std::string_view("._/-").contains(stem.back())))
            uses.stems.insert(stem);
        uses.words.insert(std::move(word));
    }
}

// A key may be any cell of a table, or any value of a document or a map.
void read_data(std::string_view data, KeyUses& uses) {
    for (const std::string_view ends : {"\"", ",;\t|\r\n<> "}) {
        for (std::string_view rest = data; !rest.empty();) {
            const std::string_view word = rest.substr(0, rest.find_first_of(ends));
            if (word.size() < 200) uses.words.emplace(word);
            rest.remove_prefix(std::min(word.size() + 1, rest.size()));
        }
    }
}

}  // namespace

KeyUses KeyUses::under(const std::string& folder, const std::set<std::string>& left_out) {
    namespace fs = std::filesystem;
    std::error_code ignored;
    std::set<fs::path> skipped;
    for (const std::string& path : left_out) skipped.insert(fs::weakly_canonical(cook::native_path(path), ignored));
    std::set<std::string> paths;  // in order, so that the report is the same each time
    for (fs::recursive_directory_iterator
             each(cook::native_path(folder), fs::directory_options::skip_permission_denied, ignored),
         end;
         each != end; each.increment(ignored)) {
        const std::string name = cook::utf8_path(each->path().filename());
        if (name.starts_with('.') || name == "build" || fs::exists(each->path() / "CMakeCache.txt", ignored)) {
            each.disable_recursion_pending();
        } else if (each->is_regular_file(ignored) && !skipped.contains(fs::weakly_canonical(each->path(), ignored))) {
            paths.insert(cook::utf8_path(each->path()));
        }
    }
    KeyUses uses;
    for (const std::string& path : paths) {
        const std::string extension = lower_case(path.substr(path.rfind('.') + 1));
        const bool is_code = detail::lists_word(" cpp cc cxx hpp hh h inl ", extension);
        if (!is_code && !detail::lists_word(" json csv tsv txt tmx tsx tmj ldtk yarn ", extension)) continue;
        if (const Expected<Bytes> file = platform::read_file(path, largest_searched))
            is_code ? read_code(text_of(*file), path, uses) : read_data(text_of(*file), uses);
    }
    return uses;
}

bool KeyUses::uses(std::string_view key) const {
    for (std::size_t length = 2; length < key.size(); ++length) {
        if (stems.contains(key.substr(0, length))) return true;
    }
    return words.contains(key);
}

}  // namespace rondo::tool
