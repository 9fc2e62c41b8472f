#include <rondo/app/game_identity.hpp>
#include <rondo/app/run.hpp>

namespace rondo::detail {

RunOptions identified(RunOptions options, const Companions& companions) {
    for (const std::string& name : {std::string(companions.project_id), options.title}) {
        if (name.empty()) continue;
        if (options.id.empty()) options.id = name;
        if (name != options.id) options.former_ids.push_back(name);
    }
    return options;
}

GameIdentity identity_of(const Companions& companions, const Catalog& assets) {
    return {RONDO_VERSION, companions.sources, pak_of(assets).identity()};
}

}  // namespace rondo::detail
