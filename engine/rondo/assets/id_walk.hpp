#pragma once

#include <array>
#include <map>
#include <set>
#include <string>
#include <vector>

#include <rondo/frame/asset_id.hpp>
#include <rondo/state/reflect/type.hpp>

namespace rondo::detail {

/// Finds the `AssetId`s of values of one type.
class IdWalk {
public:
    using Visitor = Callback<const Type&, const void*>;
    using Whole = bool (*)(const Type& container, const void* value);

    /// `name` starts each path.
    IdWalk(const Type& root, std::string name);

    /// Shows `visit` each id, and each container for which `whole` holds in the place of what is in it.
    void walk(const Type& type, const void* value, Visitor visit, Whole whole = nullptr);
    /// Likewise for elements of a list that lie side by side, from this index.
    void walk_run(const Type& element, const void* first, std::size_t count, std::size_t index, Visitor visit,
                  Whole whole = nullptr);
    /// Whether an id is set, and has not been given before. From then on a walk may pass over it, which is far quicker.
    [[nodiscard]] bool first_sight(const void* id);
    /// The path of what is being shown.
    [[nodiscard]] std::string field() const;

private:
    struct Step {
        std::string_view name;
        std::size_t index = 0;
    };

    [[nodiscard]] const std::vector<std::size_t>& offsets_in(const Type& element);

    std::string name_;
    std::set<const Type*> holders_;
    std::map<const Type*, std::vector<std::size_t>> offsets_;  // of the ids in a type of a fixed size
    std::vector<Step> steps_;
    std::set<AssetId> seen_;
    std::array<AssetId, 1024> lately_seen_{};  // by their hashes
};

}  // namespace rondo::detail
