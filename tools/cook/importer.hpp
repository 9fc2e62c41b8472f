#pragma once

#include <concepts>
#include <deque>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <rondo/pak/pak.hpp>
#include <rondo/state/document/document.hpp>
#include <rondo/state/reflect/type.hpp>

#include "cook/bitmap.hpp"
#include "cook/source.hpp"

// An importer turns one source into products, and reaches other files only through its `Import`. So the cooker can run
// many at once, and can keep the products until a file that they came from changes. Equal files must give equal bytes.
namespace rondo::cook {

/// All that came of one source. Several sources may make the same entry or picture, if they agree on its contents.
struct Products {
    struct Entry {
        detail::PakKind kind{};
        std::string name;
        Bytes bytes;
    };
    struct Picture {
        std::string name;
        Bitmap bitmap;
    };
    struct Translation {
        std::string key;
        std::string
            language;       ///< Empty for a line of a `.yarn` file, which is in the one that stands in for the others.
        std::string text;   ///< Empty for an entry of a `.po` file that is not translated.
        std::string place;  ///< How a person finds it in the file, such as "row 3: ".
        std::string original{};  ///< What a `.po` file says that it translates.
        std::string draft{};     ///< What such an entry has so far: a guess, or some of its plural forms.
        bool check_marks = true;
    };

    Source source;
    std::vector<Entry> entries{};
    std::vector<Picture> pictures{};                         ///< Each becomes a sprite. Equal ones share their texels.
    detail::Document facts{detail::Document::Kind::record};  ///< For `rondo info`.
    std::vector<std::string> notes{};                        ///< Whole lines, each naming its file.
    std::vector<Error> errors{};                             ///< If there are any, the rest is of no use.
    std::vector<Dependency> dependencies{};                  ///< The source itself comes first.
    std::vector<std::string> consumed{};                     ///< File names of sources that need no products.
    std::vector<std::string> settings_read{};                ///< The keys of the manifest that its importer knows.
    std::vector<Translation> translations{};                 ///< To compare with those of other files.
    std::vector<std::string> labels{};                       ///< Tags and slices, which an `AssetId` may name too.
    std::u32string characters{};                             ///< That it has, if it is a font.
};

/// What an import is told, besides its source.
struct ImportOptions {
    std::string root{};                                         ///< The assets folder.
    detail::Document settings{detail::Document::Kind::record};  ///< What the manifest says of this file.
    bool wants_facts = false;
};

/// A file and its contents, which last as long as the `Import`.
struct File {
    Source source;
    ByteView bytes;
};

/// One source on its way through an importer.
class Import {
public:
    /// How many files may be open inside one another.
    static constexpr std::size_t max_nesting = 16;

    Import(Source source, ImportOptions options);

    [[nodiscard]] const Source& source() const { return products_.source; }
    [[nodiscard]] const ImportOptions& options() const { return options_; }
    /// What has come of it so far.
    [[nodiscard]] const Products& products() const { return products_; }
    /// The source's contents. One that is larger than `max_size` is refused unread.
    [[nodiscard]] Expected<ByteView> read(std::uint64_t max_size = max_source_size) { return read(source(), max_size); }

    /// The file that `from` means by `reference`, in any letter case and with either slash. For an absolute path it
    /// notes which of the assets it took. The error names `from`.
    [[nodiscard]] Expected<Source> resolve(const Source& from, std::string_view reference);
    /// The file of the source's name with this other extension, given in lower case, if there is one.
    [[nodiscard]] std::optional<Source> sibling(std::string_view extension);
    /// Any file's contents, read once. All that one import reads may total `max_source_size`.
    [[nodiscard]] Expected<ByteView> read(const Source& file, std::uint64_t max_size = max_source_size);
    /// `resolve`, then `read`.
    [[nodiscard]] Expected<File> open(const Source& from, std::string_view reference,
                                      std::uint64_t max_size = max_source_size);
    /// Returns `parse()`, an `Expected`, unless `file` is being parsed already or files nest too deep. For formats
    /// whose files can refer to their own kind.
    template <class Parse>
    [[nodiscard]] auto inside(const Source& file, const Parse& parse) -> decltype(parse()) {
        if (const Expected<> entered = enter(file); !entered) return rondo::fail(entered.error());
        auto result = parse();
        nesting_.pop_back();
        return result;
    }
    /// Has the products made again when one of these changes.
    void depend_on(std::span<const Dependency> files) {
        products_.dependencies.insert(products_.dependencies.end(), files.begin(), files.end());
    }
    /// Says that a file is only a part of this one: whatever came of importing it alone, errors too, is dropped.
    void consume(const Source& file) { products_.consumed.push_back(file.file_name()); }

    /// The manifest's settings for this file that are fields of `T`; include <rondo/state/reflect/reflect.hpp>. A key
    /// that no file's importer asks for is an error of the manifest.
    template <class T>
    [[nodiscard]] Expected<T> settings() {
        T value{};
        return read_settings(detail::type_of<T>(), &value).transform([&] { return std::move(value); });
    }

    /// Adds an entry to the pak.
    void add(detail::PakKind kind, std::string name, Bytes bytes);
    /// Adds a sprite to the atlas. One that is empty, or too large for a page, is an error of this source.
    void add_picture(std::string name, Bitmap bitmap);
    /// Lets a string be compared with its other translations, and with the characters of the fonts.
    void add_translation(Products::Translation translation) {
        products_.translations.push_back(std::move(translation));
    }
    /// Says which characters a font has. It asks for the whole shaper if they need it, or if the font has `outlines`.
    void add_characters(std::u32string codes, bool outlines);
    /// Says that an `AssetId` with this name may mean a part of this source.
    void add_label(std::string name) { products_.labels.push_back(std::move(name)); }

    /// Whether anyone will read the facts: for those that cost time.
    [[nodiscard]] bool wants_facts() const { return options_.wants_facts; }
    /// Sets a fact, for `rondo info`.
    void fact(std::string_view key, detail::Document value);
    void fact(std::string_view key, std::string_view text) { fact(key, detail::Document::of_text(text)); }
    void fact(std::string_view key, std::floating_point auto real) { fact(key, detail::Document::real(real)); }
    void fact(std::string_view key, std::integral auto number) {
        fact(key, detail::Document::integer(static_cast<std::int64_t>(number)));
    }

    /// Tells the user something that does not stop the cook. The line should begin with a file's path.
    void note(std::string line);
    /// Adds an error, for an importer that goes on to find more.
    void report(Error error) { products_.errors.push_back(std::move(error)); }
    /// An error that begins with the source's path: `return import.fail("is empty; export it again");`.
    template <class... Args>
    [[nodiscard]] std::unexpected<Error> fail(fmt::format_string<Args...> format, Args&&... args) const {
        return rondo::fail("{}: {}", source().path, format_text(format, std::forward<Args>(args)...));
    }

    /// For the cooker, once the importer has returned.
    [[nodiscard]] Products take() { return std::move(products_); }

private:
    [[nodiscard]] Expected<> enter(const Source& file);
    [[nodiscard]] Expected<> read_settings(const detail::Type& type, void* value);

    ImportOptions options_;
    Products products_;
    std::deque<std::pair<std::string, Bytes>> files_;  // by path
    std::uint64_t bytes_read_ = 0;
    std::int64_t pixels_added_ = 0;
    std::vector<std::string> nesting_;
};

/// Turns one family of source files into products. Its functions are called on several threads at once.
struct Importer {
    /// Whether files with this extension may be its own.
    bool (*takes)(std::string_view extension);
    /// Its error is added to the products.
    Expected<> (*run)(Import& import);
    /// Null if the extension is enough. Or else whether the contents are its own; if not, the next importer is asked.
    bool (*claims)(const Source& source, ByteView contents) = nullptr;
};

/// Runs the first of `importers` that wants the source. If none does, the source becomes its own bytes.
[[nodiscard]] Products import_with(std::span<const Importer* const> importers, Source source, ImportOptions options);

}  // namespace rondo::cook
