#include <libdeflate.h>

#include <rondo/app/open_assets.hpp>

namespace rondo {

bool detail::inflate_exactly(ByteView stream, std::span<std::byte> out) {
    const std::unique_ptr<libdeflate_decompressor, decltype(&libdeflate_free_decompressor)> decompressor(
        libdeflate_alloc_decompressor(), libdeflate_free_decompressor);
    return decompressor && libdeflate_deflate_decompress(decompressor.get(), stream.data(), stream.size(), out.data(),
                                                         out.size(), nullptr) == LIBDEFLATE_SUCCESS;
}

}  // namespace rondo
