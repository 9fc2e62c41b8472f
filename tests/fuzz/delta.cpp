#include <rondo/base/error.hpp>
#include <rondo/state/binary/delta.hpp>

using namespace rondo;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const ByteView input = std::as_bytes(std::span(data, size));
    detail::ByteReader hostile(input);
    Bytes bytes(input.begin(), input.end());
    static_cast<void>(detail::apply_delta(bytes, hostile, 1 << 20));

    const ByteView base = input.first(size / 2);
    const ByteView wanted = input.subspan(size / 2);
    detail::ByteWriter out;
    detail::DeltaWriter writer(base.size());
    writer.change(0, base, wanted);
    writer.finish(out);
    const Bytes delta = out.take();
    detail::ByteReader in(delta);
    bytes.assign(base.begin(), base.end());
    RONDO_ASSERT(detail::apply_delta(bytes, in, size) && bytes == Bytes(wanted.begin(), wanted.end()),
                 "a delta changed its bytes");
    return 0;
}
