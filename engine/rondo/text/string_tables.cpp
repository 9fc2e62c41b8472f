#include <algorithm>

#include <rondo/text/string_tables.hpp>

namespace rondo::detail {

std::string_view shorter_tag(std::string_view tag) { return tag.substr(0, tag.contains('-') ? tag.rfind('-') : 0); }

bool lists_word(std::string_view list, std::string_view word) {
    for (std::size_t at = 0; !word.empty() && (at = list.find(word, at + 1)) != std::string_view::npos;) {
        if (list[at - 1] == ' ' && list.substr(at + word.size()).starts_with(' ')) return true;
    }
    return false;
}

Expected<StringTables> StringTables::open(const Pak& pak) {
    StringTables tables;
    for (const PakEntry& entry : pak.entries(strings_kind)) {
        ByteReader reader(entry.bytes);
        Sheet& sheet = tables.sheets_.emplace_back(entry.name.substr(0, entry.name.find(' ')));
        for (auto left = reader.get<std::uint32_t>(); left > 0 && reader.ok(); --left) {
            sheet.records.push_back(reader.get<StringRecord>());
        }
        sheet.texts = text_of(reader.get_bytes(reader.remaining()));
        const auto outside = [&](StringRecord r) { return std::uint64_t{r.start} + r.length > sheet.texts.size(); };
        if (!reader.ok() || std::ranges::any_of(sheet.records, outside) ||
            !std::ranges::is_sorted(sheet.records, {}, &StringRecord::key)) {
            return pak.damaged(format_text("the strings '{}' make no sense", entry.name));
        }
        const auto place = std::ranges::lower_bound(tables.languages_, sheet.language);
        if (place == tables.languages_.end() || *place != sheet.language)
            tables.languages_.insert(place, sheet.language);
    }
    if (tables.languages_.empty()) return tables;
    tables.fallback_ = tables.languages_[0];
    tables.fallback_ = tables.choose(pak.entries(language_kind).empty() ? "en" : pak.entries(language_kind)[0].name);
    return tables;
}

std::string_view StringTables::choose(std::string_view wishes) const {
    while (!wishes.empty() && !languages_.empty()) {
        const std::string_view written = wishes.substr(0, wishes.find(','));
        wishes.remove_prefix(std::min(written.size() + 1, wishes.size()));
        std::string wish = language_tag(written);
        // Systems name the region, and translators the script.
        if (wish == "zh-TW" || wish == "zh-HK" || wish == "zh-MO") {
            if (!std::ranges::contains(languages_, wish)) wish = "zh-Hant";
        }
        // Gettext's files name the region too. Any in the traditional script is better than the simplified.
        const auto is_traditional = [](std::string_view tag) { return tag.starts_with("zh-Hant"); };
        if (is_traditional(wish) && std::ranges::none_of(languages_, is_traditional)) {
            const bool prefers_hong_kong = written.contains("HK") || written.contains("MO");
            for (const std::string_view region : {"zh-HK", "zh-TW", prefers_hong_kong ? "zh-HK" : "zh-TW"}) {
                if (std::ranges::contains(languages_, region)) wish = region;
            }
        }
        for (std::string_view tag = wish; !tag.empty(); tag = shorter_tag(tag)) {
            // The tag itself sorts before those that it is the start of.
            const auto found = std::ranges::lower_bound(languages_, tag);
            if (found == languages_.end() || !found->starts_with(tag)) continue;
            if (found->size() == tag.size() || (*found)[tag.size()] == '-') return *found;
        }
    }
    return fallback_;
}

std::optional<Message> StringTables::find(std::string_view language, std::uint64_t key) const {
    for (const std::string_view first : {language, fallback_}) {
        for (std::string_view tag = first; !tag.empty(); tag = shorter_tag(tag)) {
            for (const Sheet& sheet : sheets_) {
                if (sheet.language != tag) continue;
                const auto found = std::ranges::lower_bound(sheet.records, key, {}, &StringRecord::key);
                if (found == sheet.records.end() || found->key != key) continue;
                return Message{sheet.texts.substr(found->start, found->length),
                               tag == pseudo_language ? fallback_ : sheet.language};
            }
        }
    }
    return {};
}

std::string language_tag(std::string_view text) {
    std::string tag = lower_case(text);
    std::ranges::replace(tag, '_', '-');
    for (std::size_t start = 0; start <= tag.size();) {
        const std::size_t end = std::min(tag.find('-', start), tag.size());
        const std::string_view part = std::string_view(tag).substr(start, end - start);
        const bool letters = std::ranges::all_of(part, [](char c) { return c >= 'a' && c <= 'z'; });
        const bool digits = std::ranges::all_of(part, [](char c) { return c >= '0' && c <= '9'; });
        if (part.size() < 2 || part.size() > (start == 0 ? 3U : 8U) || !(letters || (digits && start > 0))) return {};
        // A region is all capitals, and a script begins with one.
        const std::size_t capitals = start == 0 || digits ? 0 : part.size() == 2 ? 2 : part.size() == 4 ? 1 : 0;
        for (std::size_t i = start; i < start + capitals; ++i) tag[i] = static_cast<char>(tag[i] - 'a' + 'A');
        start = end + 1;
    }
    return tag;
}

}  // namespace rondo::detail
