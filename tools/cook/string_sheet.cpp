#include "cook/string_sheet.hpp"

namespace rondo::cook {

Bytes strings_entry(const StringSheet& messages) {
    detail::ByteWriter entry;
    entry.put(static_cast<std::uint32_t>(messages.size()));
    std::string texts;
    for (const auto& [key, text] : messages) {
        entry.put(detail::StringRecord{key, static_cast<std::uint32_t>(texts.size()),
                                       static_cast<std::uint32_t>(text.size())});
        texts += text;
    }
    entry.put_bytes(bytes_of(texts));
    return entry.take();
}

}  // namespace rondo::cook
