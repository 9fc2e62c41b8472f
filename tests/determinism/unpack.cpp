// Copies a pak with nothing compressed, for the targets that have no decompressor here.

#include <rondo/app/open_assets.hpp>
#include <rondo/pak/pak_writer.hpp>
#include <rondo/platform/files.hpp>

namespace {

using namespace rondo;
using namespace rondo::detail;

Expected<Pak> with_every_group(const Pak& pak) {
    std::vector<std::uint64_t> hashes;
    for (const PakGroup& group : pak.groups()) hashes.push_back(group.hash);
    return pak.with_groups(hashes);
}

Expected<Bytes> uncompressed(const Pak& pak) {
    // Entries are sorted by kind, so they all lie between these two, which no entry has.
    const std::span entries(pak.entries(PakKind{0}).begin(), pak.entries(PakKind{~0U}).end());
    PakWriter writer;
    for (const PakEntry& entry : entries) {
        const PakGroup* group = pak.group_of(entry.kind, HashedName(entry.name));
        writer.add(entry.kind, std::string(entry.name),
                   PakBlob::of(Bytes(entry.bytes.begin(), entry.bytes.end()), entry.bytes.size()),
                   std::string(group != nullptr ? group->name : ""));
    }
    return writer.finish();
}

}  // namespace

int main(int argc, char** argv) {
    if (argc != 3) exit_with({"usage: determinism_unpack FROM.pak TO.pak"});
    const auto done =
        open_pak(argv[1]).and_then(with_every_group).and_then(uncompressed).and_then([&](const Bytes& file) {
            return platform::write_file(argv[2], file);
        });
    if (!done) exit_with(done.error());
}
