#include <cfloat>
#include <cstring>
#include <utility>

#include <rondo/devtools/inspector/elements.hpp>
#include <rondo/devtools/inspector/panels/sections.hpp>

namespace rondo::detail::inspect {
namespace {

constexpr std::size_t most_rows = 100;  // under one node; a longer list is folded into ranges

class StateTree {
public:
    StateTree(const KnownTypes& known, bool editable) : known_(known), editable_(editable) {}

    [[nodiscard]] bool edited() const { return edited_; }

    void show_root(const StateRoot& root) {
        next_starts_open_ = !root.shared;
        if (root.type->kind != Type::Kind::record) return show(root.type->name.c_str(), *root.type, root.value);
        show_record(root.type->name.c_str(), *root.type, root.value, root.shared ? "shared" : "scene");
    }

private:
    struct Guard {
        const Type* type;
        const void* value;
    };

    // Starts a row, and leaves the cursor where its value goes. If it says so, show its children and call `TreePop`.
    bool row(const char* name, bool has_children) {
        ImGui::TableNextRow();
        ImGui::TableNextColumn();
        ImGuiTreeNodeFlags flags = ImGuiTreeNodeFlags_SpanAvailWidth | ImGuiTreeNodeFlags_FramePadding;
        if (std::exchange(next_starts_open_, false)) flags |= ImGuiTreeNodeFlags_DefaultOpen;
        if (!has_children) flags |= ImGuiTreeNodeFlags_Leaf | ImGuiTreeNodeFlags_NoTreePushOnOpen;
        const bool open = ImGui::TreeNodeEx(name, flags);
        ImGui::TableNextColumn();
        return open && has_children;
    }

    void show(const char* name, const Type& type, const void* value) {
        // The roots are the game's own, and not const. Only the tables' walks are.
        void* const place = const_cast<void*>(value);
        if (is_field(type, known_)) return show_field(name, type, place);
        if (const auto pool = AnyPool::of(type, value, known_.indices)) return show_pool(name, *pool);
        switch (type.kind) {
            case Type::Kind::record:
                return show_record(name, type, value, type.name.c_str());
            case Type::Kind::optional:
            case Type::Kind::variant:
                return show_choice(name, type, place);
            case Type::Kind::blob:
            case Type::Kind::unmanaged:
                row(name, false);
                return ImGui::TextDisabled("%s", type.name.c_str());
            default:
                return show_list(name, type, value);
        }
    }

    // An edit is undone if a struct around it is no longer `well_formed`.
    void show_field(const char* name, const Type& type, void* value) {
        row(name, false);
        const bool is_text = type.kind == Type::Kind::text;
        const std::string before =
            is_text ? *static_cast<std::string*>(value) : std::string(static_cast<const char*>(value), type.size);
        ImGui::PushID(name);
        ImGui::BeginDisabled(!editable_);
        ImGui::PushItemWidth(-FLT_MIN);
        const bool changed = edit_field(type, value, known_);
        ImGui::PopItemWidth();
        ImGui::EndDisabled();
        ImGui::PopID();
        if (!changed) return;

        if (std::ranges::all_of(guards_, [](Guard guard) { return guard.type->well_formed(guard.value); })) {
            edited_ = true;
        } else if (is_text) {
            *static_cast<std::string*>(value) = before;
        } else {
            std::memcpy(value, before.data(), type.size);
        }
    }

    void show_record(const char* name, const Type& type, const void* value, const char* note) {
        const bool open = row(name, !type.fields.empty());
        ImGui::TextDisabled("%s", note);
        if (!open) return;
        if (type.well_formed != nullptr) guards_.push_back({&type, value});
        for (const Type::Field& field : type.fields) show(field.name.c_str(), *field.type, field_of(value, field));
        if (type.well_formed != nullptr) guards_.pop_back();
        ImGui::TreePop();
    }

    void show_choice(const char* name, const Type& type, void* value) {
        const bool optional = type.kind == Type::Kind::optional;
        const std::size_t chosen = type.count(value);
        const auto name_of = [&](std::size_t choice) {
            return !optional ? type.fields[choice].name.c_str() : choice == 0 ? "none" : "some";
        };
        const bool open = row(name, !optional || chosen == 1);
        ImGui::PushID(name);
        ImGui::BeginDisabled(!editable_ || !guards_.empty());  // this could not be undone
        ImGui::SetNextItemWidth(-FLT_MIN);
        if (ImGui::BeginCombo("##choice", name_of(chosen))) {
            for (std::size_t choice = 0; choice < (optional ? 2 : type.fields.size()); ++choice) {
                if (!ImGui::Selectable(name_of(choice), choice == chosen) || choice == chosen) continue;
                type.fill(value, choice, [](void* /*left_as_default*/) {});
                edited_ = true;
            }
            ImGui::EndCombo();
        }
        ImGui::EndDisabled();
        ImGui::PopID();
        if (!open) return;
        const Type& held = optional ? type.element() : *type.fields[type.count(value)].type;
        type.walk(value, [&](const void* inside, std::size_t) {
            next_starts_open_ = true;
            show("value", held, inside);
        });
        ImGui::TreePop();
    }

    void show_list(const char* name, const Type& type, const void* value) {
        const std::size_t count = type.count(value);
        const bool open = row(name, count > 0);
        ImGui::TextDisabled(count == 1 ? "%zu item" : "%zu items", count);
        if (!open) return;
        const bool was_editable = std::exchange(editable_, editable_ && type.writable);
        show_range(0, count, [&](std::size_t first, std::size_t end) {
            for (std::size_t index = first; type.chunked && index < end; ++index)
                show_chunked(index, type.element(), chunk_table(const_cast<void*>(value)));
            if (type.chunked) return;
            each_element(type, value, first, end, [&](std::size_t index, const void* item) {
                if (type.kind == Type::Kind::map) return show_pair(index, type.element(), item);
                show(label_of(index).c_str(), type.element(), item);
            });
        });
        editable_ = was_editable;
        ImGui::TreePop();
    }

    // Its memory may be a snapshot's too, so a copy is edited.
    void show_chunked(std::size_t index, const Type& element, ChunkTable& list) {
        std::vector<std::byte> item(element.size);
        std::memcpy(item.data(), list.at(index, list.layout()), item.size());
        show(label_of(index).c_str(), element, item.data());
        known_.set_element(list, index, item.data());
    }

    // A key is never edited, since the map's order rests on it.
    void show_pair(std::size_t index, const Type& type, const void* pair) {
        ImGui::PushID(static_cast<int>(index));
        const bool was_editable = std::exchange(editable_, false);
        show((label_of(index) + " key").c_str(), *type.fields[0].type, field_of(pair, type.fields[0]));
        editable_ = was_editable;
        show((label_of(index) + " value").c_str(), *type.fields[1].type, field_of(pair, type.fields[1]));
        ImGui::PopID();
    }

    void show_pool(const char* name, const AnyPool& pool) {
        const bool open = row(name, pool.indices.used() > 0);
        ImGui::TextDisabled("%u live", pool.indices.used());
        if (!open) return;
        show_range(0, pool.indices.end(), [&](std::size_t first, std::size_t end) {
            pool.each(first, end, [&](std::size_t index, const void* item) {
                // So that a drag ends with its entity, and does not pass to the next one in that place.
                ImGui::PushID(static_cast<int>(pool.indices.generation(static_cast<std::uint32_t>(index))));
                show(label_of(index).c_str(), pool.list.element(), item);
                ImGui::PopID();
            });
        });
        ImGui::TreePop();
    }

    void show_range(std::size_t first, std::size_t end, Callback<std::size_t, std::size_t> show_rows) {
        if (end - first <= most_rows) return show_rows(first, end);
        std::size_t step = most_rows;
        while (step * most_rows < end - first) step *= most_rows;
        for (std::size_t from = first; from < end; from += step) {
            const std::size_t to = std::min(from + step, end);
            // The id leaves out the end, so that the last range stays open as the list grows.
            const std::string start = std::to_string(from);
            std::string label = start + " to " + std::to_string(to - 1);
            if (!row(label.append("###").append(start).c_str(), true)) continue;
            show_range(from, to, show_rows);
            ImGui::TreePop();
        }
    }

    static std::string label_of(std::size_t index) { return "[" + std::to_string(index) + "]"; }

    const KnownTypes& known_;
    bool editable_;
    bool edited_ = false;
    bool next_starts_open_ = false;
    std::vector<Guard> guards_;
};

}  // namespace

bool show_state(const PanelInput& input) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_ScrollY | ImGuiTableFlags_RowBg | ImGuiTableFlags_Resizable |
                                      ImGuiTableFlags_SizingStretchSame | ImGuiTableFlags_NoBordersInBodyUntilResize;
    if (!ImGui::BeginTable("tree", 2, flags)) return false;
    StateTree tree(input.types, input.timeline.live);
    for (const StateRoot& root : input.roots) {
        // Two scenes of one type may be on the stack. A place would do, but it changes as others come and go.
        ImGui::PushID(static_cast<int>(std::ranges::count(input.roots.data(), &root, root.type, &StateRoot::type)));
        tree.show_root(root);
        ImGui::PopID();
    }
    ImGui::EndTable();
    return tree.edited();
}

}  // namespace rondo::detail::inspect
