#include <rondo/link/invitation.hpp>

using namespace rondo;
using detail::wire::Invitation;

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    const auto invitation = Invitation::parse(text_of(std::as_bytes(std::span(data, size))));
    RONDO_ASSERT(!invitation || Invitation::parse(invitation->text()) == *invitation, "its text reads otherwise");
    return 0;
}
