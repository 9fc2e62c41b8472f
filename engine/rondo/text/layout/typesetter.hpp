#pragma once

#include <rondo/text/layout/layout_builder.hpp>
#include <rondo/text/layout/layout_cache.hpp>

namespace rondo::detail {

/// Text whose marks and arguments are worked out only if its layout is not in the cache.
class RichSource {
public:
    /// Appends bytes that are equal only for sources that come to the same.
    virtual void append_key(std::string& key) const = 0;
    /// Fills in `rich`, with the `font` and `sprite_size` of its marks, and the `language` and `direction` of `source`.
    virtual void expand(RichText& rich, LayoutSource& source) const = 0;

protected:
    ~RichSource() = default;
};

/// Sets all the text of one set of fonts. Any thread may use it, and waits while another has a `TextLayout`.
class Typesetter {
public:
    explicit Typesetter(const FontChoice& fonts) : fonts_(fonts.fonts), builder_(fonts) {}

    /// Lays out plain `text`, or else `rich`, in a font and with the `size` and `wrap` of the options.
    [[nodiscard]] TextLayout set(std::string_view text, const RichSource* rich, std::size_t font,
                                 const TextOptions& options, bool with_letters);
    /// How many texts it has shaped: those that were neither in its cache nor plain labels.
    [[nodiscard]] std::uint64_t shaped() const { return shaped_; }

private:
    std::span<const Font> fonts_;
    std::mutex mutex_;
    LayoutBuilder builder_;
    LayoutCache cache_;
    std::string key_;
    RichText rich_;
    std::uint64_t shaped_ = 0;
};

}  // namespace rondo::detail
