#include "cook/cooked.hpp"

#include <libdeflate.h>

namespace rondo::cook {
namespace {

// Empty if it would not be worth it.
Bytes deflated(ByteView contents, Effort effort) {
    if (effort == Effort::none || contents.size() < 64) return {};
    using Compressor = std::unique_ptr<libdeflate_compressor, decltype(&libdeflate_free_compressor)>;
    thread_local Compressor quick(nullptr, libdeflate_free_compressor);
    thread_local Compressor full(nullptr, libdeflate_free_compressor);
    Compressor& compressor = effort == Effort::quick ? quick : full;
    if (!compressor) compressor.reset(libdeflate_alloc_compressor(static_cast<int>(effort)));
    if (!compressor) throw std::bad_alloc();

    const std::size_t room = contents.size() - contents.size() / 16;
    const auto out = std::make_unique_for_overwrite<std::byte[]>(room);
    const std::size_t size =
        libdeflate_deflate_compress(compressor.get(), contents.data(), contents.size(), out.get(), room);
    return {out.get(), out.get() + size};
}

}  // namespace

detail::PakBlob compressed(Bytes contents, Effort effort) {
    const std::size_t size = contents.size();
    Bytes stream = deflated(contents, effort);
    return detail::PakBlob::of(std::move(stream.empty() ? contents : stream), size);
}

Bytes contents_of(const detail::PakBlob& blob) {
    if (blob.stored.size() == blob.size) return {blob.stored.begin(), blob.stored.end()};
    Bytes contents(blob.size);
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> inflater(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    if (!inflater) throw std::bad_alloc();
    libdeflate_deflate_decompress(inflater.get(), blob.stored.data(), blob.stored.size(), contents.data(),
                                  contents.size(), nullptr);
    return contents;
}

Cooked Cooked::from(Products products, Effort effort) {
    Cooked cooked{std::move(products)};
    std::vector<Products::Entry> entries = std::exchange(cooked.about.entries, {});
    std::vector<Products::Picture> pictures = std::exchange(cooked.about.pictures, {});
    if (!cooked.about.errors.empty()) return cooked;
    for (auto& [kind, name, bytes] : entries) {
        cooked.entries.emplace_back(kind, std::move(name), compressed(std::move(bytes), effort));
    }
    for (auto& [name, bitmap] : pictures) {
        const std::vector<Color> pixels = std::move(bitmap.pixels);
        const ByteView bytes = std::as_bytes(std::span(pixels));
        Bytes stored = deflated(bytes, std::min(effort, Effort::quick));
        if (stored.empty()) stored.assign(bytes.begin(), bytes.end());
        cooked.pictures.emplace_back(std::move(name), bitmap.size,
                                     detail::PakBlob::of(std::move(stored), bytes.size()));
    }
    return cooked;
}

}  // namespace rondo::cook
