#include <rondo/text/layout/typesetter.hpp>

namespace rondo::detail {

TextLayout Typesetter::set(std::string_view text, const RichSource* rich, std::size_t font, const TextOptions& options,
                           bool with_letters) {
    std::unique_lock lock(mutex_);
    const float size = options.size.value_or(fonts_[font].usual_size());
    const float scale = size / fonts_[font].usual_size();
    const bool wraps = options.wrap > 0 && size > 0;
    LayoutSource source{.text = text, .font = font, .scale = wraps ? scale : 1, .wrap = wraps ? options.wrap : 0};

    TextLayout layout = rich == nullptr && !with_letters ? builder_.build_label(source) : TextLayout();
    if (layout.lines.empty()) {
        // Text that does not wrap has one layout for all sizes.
        const float settings[] = {source.scale, source.wrap,
                                  static_cast<float>(font * 4 + (rich != nullptr ? 2 : 0) + (with_letters ? 1 : 0))};
        key_ = text_of(std::as_bytes(std::span(settings)));
        key_ += text;
        if (rich != nullptr) rich->append_key(key_);
        layout = cache_.find(key_);
    }
    if (layout.lines.empty()) {
        if (rich != nullptr) {
            rich->expand(rich_, source);
            source.text = rich_.text;
            source.marks = rich_.marks;
        }
        layout = builder_.build(source);
        if (!with_letters) layout.letters = {};
        cache_.keep(key_, layout);
        ++shaped_;
    }
    layout.size = size;
    layout.scale = scale;
    layout.bitmap = fonts_[font].bitmap;
    layout.lock = std::move(lock);
    return layout;
}

}  // namespace rondo::detail
