#include <algorithm>

#include <rondo/assets/art/art_contents.hpp>
#include <rondo/assets/phrase_wording.hpp>
#include <rondo/text/direction.hpp>

namespace rondo {
namespace detail {
namespace {

class PhraseSource final : public RichSource {
public:
    PhraseSource(const Catalog& assets, const Phrase& words, std::string_view language)
        : assets_(assets), words_(words), language_(language) {}

    void append_key(std::string& key) const override {
        key.append(language_) += '\0';
        PhraseWording::append_key(key, words_);
    }

    void expand(RichText& rich, LayoutSource& source) const override {
        const ArtContents& art = contents_of(assets_);
        PhraseWording wording(assets_, language_, true);
        const Expected<> sound = read_marks(wording.text_of(words_), rich);
        if (!sound && art.missing.is_new("marks", hash_name(words_)))
            log_line("warning: the text '{}' {}", std::string_view(words_), sound.error().message);
        for (TextMark& mark : rich.marks) {
            if (mark.kind == TextMark::Kind::font) mark.font = static_cast<std::uint16_t>(art.font_index(mark.name));
            if (mark.kind == TextMark::Kind::icon) mark.sprite_size = assets_.sprite_size(mark.name);
        }
        // A line that has not been translated runs as its own language does.
        source.language = wording.found_in().empty() ? language_ : wording.found_in();
        if (source.language.empty()) source.language = strings_of(assets_).choose({});
        if (wording.found_in().empty()) return;
        source.direction =
            is_right_to_left(source.language) ? TextDirection::right_to_left : TextDirection::left_to_right;
    }

private:
    const Catalog& assets_;
    const Phrase& words_;
    std::string_view language_;
};

}  // namespace

TextLayout lay_out(const Catalog& assets, const Phrase& words, std::string_view language, const TextOptions& options,
                   bool with_letters) {
    const ArtContents& art = contents_of(assets);
    if (words.is_plain()) return art.lay_out(words, options, with_letters);
    const PhraseSource source(assets, words, language);
    return art.typesetter->set({}, &source, art.font_index(options.font), options, with_letters);
}

}  // namespace detail

Vec2 Catalog::measure_phrase(const Phrase& words, std::string_view tag, const TextOptions& options) const {
    return detail::lay_out(*this, words, tag, options).measure(options.line_spacing);
}

int Catalog::count_letters(const Phrase& words, std::string_view tag) const {
    detail::RichText rich;
    std::ignore = detail::read_marks(detail::PhraseWording(*this, tag, true).text_of(words), rich);
    const std::vector<detail::TextCell> cells = detail::letter_cells(*detail::contents_of(*this).shaper, rich.text);
    return static_cast<int>(std::ranges::count(cells, true, &detail::TextCell::starts_letter));
}

}  // namespace rondo
