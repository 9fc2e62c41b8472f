#pragma once

#include <rondo/scene/game_state.hpp>
#include <rondo/state/binary/flat_reader.hpp>
#include <rondo/state/binary/moment.hpp>

// Between a scene and the moments of its history.
namespace rondo::detail {

/// A scene as it was.
struct SceneMoment {
    /// What goes back along with the scene's own fields.
    struct Setting {
        SceneRecord record{};
        Rng rng{};
    };

    Setting setting;
    Boxed scene;
};

/// Those by which a history's moments were written.
struct MomentSchemas {
    Schema setting;
    Schema scene;

    /// Today's, as a save holds them.
    [[nodiscard]] static Blob describe(const Type& scene);
    [[nodiscard]] static std::optional<MomentSchemas> read(ByteView bytes);
};

/// Adds a moment, and keeps at most `depth` before it. This and the next fail if the scene is too large.
[[nodiscard]] Expected<> add_moment(SceneHistory& history, const SceneMoment::Setting& setting, const Boxed& scene,
                                    int depth);
/// Makes this the newest moment, in the place of that many and of the one before them, which it must equal.
[[nodiscard]] Expected<> drop_moments(SceneHistory& history, int count, const SceneMoment& newest);

/// The moment stays open, and its lists take less to make the next time.
[[nodiscard]] Expected<SceneMoment> read_moment(OpenMoment& open, const MomentSchemas& schemas, const BoxType& box,
                                                FlatForm form = FlatForm::moment);

}  // namespace rondo::detail
