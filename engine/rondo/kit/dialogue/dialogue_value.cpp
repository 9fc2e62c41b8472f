#include <cmath>
#include <limits>

#include <rondo/base/parse.hpp>
#include <rondo/kit/dialogue/dialogue_value.hpp>

namespace rondo {

std::string DialogueValue::text() const {
    if (kind_ == Kind::string) return text_;
    if (kind_ == Kind::boolean) return truth() ? "True" : "False";
    // {fmt} would give ten million an exponent, and keep the sign of -0.
    const bool whole = number_ == std::trunc(number_) && std::abs(number_) < 1e15f;
    return whole ? format_text("{}", static_cast<std::int64_t>(number_)) : format_text("{}", number_);
}

std::optional<DialogueValue> DialogueValue::to(Kind wanted) const {
    if (wanted == Kind::string) return text();
    if (kind_ != Kind::string) return wanted == Kind::number ? DialogueValue(number_) : DialogueValue(truth());
    if (wanted == Kind::boolean) {
        const std::string word = lower_case(text_);
        if (word != "true" && word != "false") return {};
        return word == "true";
    }
    const std::optional<double> real =
        detail::parse_real(std::string_view(text_).substr(text_.starts_with('+') ? 1 : 0));
    if (!real || std::abs(*real) > std::numeric_limits<float>::max()) return {};
    return *real;
}

bool DialogueValue::well_formed() const {
    if (kind_ == Kind::string) return number_ == 0;
    return text_.empty() &&
           (kind_ == Kind::number ? std::isfinite(number_) : kind_ == Kind::boolean && (number_ == 0 || number_ == 1));
}

std::string_view detail::name_of(DialogueValue::Kind kind) {
    return kind == DialogueValue::Kind::boolean  ? "a bool"
           : kind == DialogueValue::Kind::number ? "a number"
                                                 : "a string";
}

}  // namespace rondo
