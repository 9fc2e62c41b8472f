#include <gmock/gmock.h>

#include <rondo/base/parse.hpp>
#include <rondo/link/protocol/channel.hpp>

namespace linked {
namespace {

using namespace rondo;
using namespace rondo::detail::wire;

Bytes from_hex(std::string_view digits) {
    Bytes bytes;
    for (std::size_t i = 0; i < digits.size(); i += 2)
        bytes.push_back(static_cast<std::byte>(*detail::parse_hex(digits.substr(i, 2))));
    return bytes;
}
Key key_from_hex(std::string_view digits) { return detail::ByteReader(from_hex(digits)).get<Key>(); }

TEST(Crypto, KeysAgreeAsInRfc7748) {
    const Key alice = key_from_hex("77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a");
    const Key bob = key_from_hex("de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f");
    EXPECT_EQ(public_key(alice), key_from_hex("8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a"));
    EXPECT_EQ(shared_secret(alice, bob),
              key_from_hex("4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742"));
    EXPECT_EQ(shared_secret(alice, Key{}), std::nullopt);
}

// The values are those of Python's hashlib and of Node.js's crypto.
TEST(Crypto, HashesAndSealsAsOtherLibrariesDo) {
    const Key key = detail::ByteReader(bytes_of("thirty-two bytes make this key..")).get<Key>();
    EXPECT_EQ(keyed_hash(key, bytes_of("rondo")),
              key_from_hex("6bad7afe3d0920e29faaca88a133c00d07aff3e4cc1dc8cfc2fc5f0a4da8d43a"));
    const Bytes sealed = from_hex("cb619a426c571ca4c045aa31e80bf4b13bf1becdd1");
    EXPECT_EQ(seal(key, {1, 2, 3}, bytes_of("rondo")), sealed);
    EXPECT_EQ(text_of(*unseal(key, {1, 2, 3}, sealed)), "rondo");
    EXPECT_EQ(unseal(key, {1, 2, 4}, sealed), std::nullopt);
}

TEST(ReplayWindow, TakesEachRecentCountOnceInAnyOrder) {
    ReplayWindow window;
    std::vector<bool> taken;
    for (const std::uint64_t count : {0, 3, 1, 3, 2, 1, 1026, 2, 3, 4, 4, 1 << 30, 1026})
        taken.push_back(window.accept(count));
    EXPECT_THAT(taken, testing::ElementsAre(0, 1, 1, 0, 1, 0, 1, 0, 0, 1, 0, 1, 0));
}

TEST(Channel, TakesTheInvitationAndOneOfTheTwoSecretKeys) {
    const auto [one, two, third] = make_random<std::array<Key, 3>>();
    const rondo::detail::wire::Roster::Seat first{1, public_key(one)};
    const rondo::detail::wire::Roster::Seat second{2, public_key(two)};
    const auto invitation = make_random<Token>();
    const auto arrives = [&](Channel sender) {
        return Channel::between(second, two, first, invitation)->open(sender.seal(bytes_of("left"))).has_value();
    };
    EXPECT_TRUE(arrives(*Channel::between(first, one, second, invitation)));
    EXPECT_FALSE(arrives(*Channel::between(first, third, second, invitation))) << "another guest";
    EXPECT_FALSE(arrives(*Channel::between(first, one, second, Token{}))) << "a seat that a relay made up";
    EXPECT_FALSE(arrives(*Channel::between(second, two, first, invitation))) << "its own, reflected";
}

}  // namespace
}  // namespace linked
