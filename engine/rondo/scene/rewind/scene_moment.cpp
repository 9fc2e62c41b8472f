#include <algorithm>

#include <rondo/scene/rewind/scene_moment.hpp>
#include <rondo/state/binary/unpacker.hpp>

namespace rondo::detail {
namespace {

// The setting goes last, so that a voice which starts or ends does not shift the scene against the moment before.
Expected<> set_newest(SceneHistory& history, const SceneMoment::Setting& setting, const Boxed& scene, Blob* step) {
    if (!history.newest) history.newest = std::make_unique<Moment>();
    return history.newest->become({scene.type(), scene.get()}, {type_of<SceneMoment::Setting>(), &setting}, step);
}

}  // namespace

Blob MomentSchemas::describe(const Type& scene) {
    ByteWriter out;
    out.put_text(text_of(Schema::describe(type_of<SceneMoment::Setting>())));
    out.put_text(text_of(Schema::describe(scene)));
    return Blob(out.take());
}

std::optional<MomentSchemas> MomentSchemas::read(ByteView bytes) {
    ByteReader in(bytes);
    auto setting = Schema::read(bytes_of(in.get_text()));
    auto scene = Schema::read(bytes_of(in.get_text()));
    if (!setting || !scene) return {};
    return MomentSchemas{*std::move(setting), *std::move(scene)};
}

Expected<> add_moment(SceneHistory& history, const SceneMoment::Setting& setting, const Boxed& scene, int depth) {
    return set_newest(history, setting, scene, history.empty() ? nullptr : &history.steps.emplace_back())
        .transform([&] {
            history.hashes.push_back(history.newest->hash());
            const int spent = std::max(history.depth() - depth, 0);
            history.steps.erase(history.steps.begin(), history.steps.begin() + spent);
            history.hashes.erase(history.hashes.begin(), history.hashes.begin() + spent);
        });
}

Expected<> drop_moments(SceneHistory& history, int count, const SceneMoment& newest) {
    history.steps.erase(history.steps.end() - count, history.steps.end());
    history.hashes.resize(history.steps.size() + 1);
    return set_newest(history, newest.setting, newest.scene, nullptr).transform([&] {
        history.hashes.back() = history.newest->hash();
    });
}

Expected<SceneMoment> read_moment(OpenMoment& open, const MomentSchemas& schemas, const BoxType& box, FlatForm form) {
    const std::size_t width = form == FlatForm::moment ? 0 : sizeof(std::uint32_t);  // the scene's size came last
    SceneMoment moment{{}, Boxed(box)};
    // Reading undoes the XORs of format 1 in place, and the next step needs them.
    FlatReader in(schemas.scene, form == FlatForm::moment ? std::move(open.flat) : open.flat, form);
    SchemaResolver resolver(UnknownFields::ignore, "");
    Unpacker(in, resolver, open.lists).read(schemas.scene.root(), box.type(), moment.scene.get());
    const ByteView rest = in.take(in.remaining() - std::min(in.remaining(), width));
    FlatReader setting(schemas.setting, {rest.begin(), rest.end()}, form);
    Unpacker(setting, resolver).read(schemas.setting.root(), type_of<SceneMoment::Setting>(), &moment.setting);
    static_cast<void>(in.take(width));

    const Expected<> read = in.finish().and_then([&] { return setting.finish(); });
    if (form == FlatForm::moment) open.flat = std::move(in).release();
    return read.and_then([&] { return resolver.finish(); }).transform([&](const Losses&) { return std::move(moment); });
}

}  // namespace rondo::detail
