#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdio>
#include <cstring>

#include <rondo/base/time/duration.hpp>
#include <rondo/devtools/inspector/panels/sections.hpp>

namespace rondo::detail::inspect {
namespace {

// A drag moves a large number faster. What is typed must be finite, since a NaN would spread through the game.
template <class Real>
bool edit_real(Real& value, const char* format) {
    Real changed = value;
    const float speed = std::isfinite(value) ? std::max(0.01f, static_cast<float>(std::abs(value)) / 300) : 1;
    if (!ImGui::DragScalar("##real", sizeof(Real) == sizeof(float) ? ImGuiDataType_Float : ImGuiDataType_Double,
                           &changed, speed, nullptr, nullptr, format, ImGuiSliderFlags_NoRoundToFormat) ||
        !std::isfinite(changed))
        return false;
    value = changed;
    return true;
}

bool edit_integer(const Type& type, void* value) {
    // They go S8, U8, S16, U16 and so on.
    const int is_unsigned = type.kind == Type::Kind::unsigned_integer ? 1 : 0;
    return ImGui::DragScalar("##integer", ImGuiDataType_S8 + 2 * std::countr_zero(type.size) + is_unsigned, value,
                             0.2f);
}

bool edit_enum(const Type& type, void* value) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, value, type.size);
    const std::size_t unused = type.kind == Type::Kind::signed_integer ? 64 - 8 * type.size : 0;
    const std::int64_t number = static_cast<std::int64_t>(bits << unused) >> unused;
    const auto& [values, names] = type.enumerators;
    const std::size_t place = std::ranges::find(values, number) - values.begin();
    if (place == names.size()) return edit_integer(type, value);

    if (!ImGui::BeginCombo("##enum", std::string(names[place]).c_str())) return false;
    bool changed = false;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (!ImGui::Selectable(std::string(names[i]).c_str(), i == place) || i == place) continue;
        std::memcpy(value, &values[i], type.size);
        changed = true;
    }
    ImGui::EndCombo();
    return changed;
}

bool edit_text(std::string& text, const char* hint = "", ImGuiInputTextFlags flags = 0) {
    const auto grow = [](ImGuiInputTextCallbackData* data) {
        auto& grown = *static_cast<std::string*>(data->UserData);
        grown.resize(data->BufTextLen);
        data->Buf = grown.data();
        return 0;
    };
    std::string changed = text;
    if (!ImGui::InputTextWithHint("##text", hint, changed.data(), changed.capacity() + 1,
                                  flags | ImGuiInputTextFlags_CallbackResize, grow, &changed))
        return false;
    text = std::move(changed);
    return true;
}

bool edit_color(Color& color) {
    ImVec4 parts = ImGui::ColorConvertU32ToFloat4(std::bit_cast<ImU32>(color));
    if (!ImGui::ColorEdit4("##color", &parts.x, ImGuiColorEditFlags_DisplayHex | ImGuiColorEditFlags_AlphaBar))
        return false;
    color = std::bit_cast<Color>(ImGui::ColorConvertFloat4ToU32(parts));
    return true;
}

bool edit_duration(Duration& duration) {
    double count = static_cast<double>(duration.flicks) / Duration::per_second;
    if (!edit_real(count, "%.6g s")) return false;
    duration = seconds(count);
    return true;
}

// A name that only the game's code ever spelled is shown as its hash.
bool edit_asset(AssetId& asset, const AssetNames& names) {
    char hash[24];
    std::snprintf(hash, sizeof hash, "#%016llx", static_cast<unsigned long long>(asset.hash()));
    std::string name = asset ? names.find(*names.assets, asset) : "";
    const std::string before = name;
    if (!edit_text(name, asset ? hash : "none", ImGuiInputTextFlags_EnterReturnsTrue) || name == before) return false;
    names.learn(*names.assets, name);
    asset = name.empty() ? AssetId() : AssetId(name);
    return true;
}

bool edit_side_by_side(const Type& type, void* value, const KnownTypes& known) {
    const float gap = ImGui::GetStyle().ItemInnerSpacing.x;
    const float width = (ImGui::CalcItemWidth() + gap) / static_cast<float>(type.fields.size()) - gap;
    bool changed = false;
    for (const Type::Field& field : type.fields) {
        if (&field != &type.fields.front()) ImGui::SameLine(0, gap);
        ImGui::PushID(field.name.c_str());
        ImGui::SetNextItemWidth(std::max(width, 1.0f));
        changed |= edit_field(*field.type, static_cast<std::byte*>(value) + field.offset, known);
        ImGui::PopID();
    }
    return changed;
}

}  // namespace

bool is_field(const Type& type, const KnownTypes& known) {
    return type.kind <= Type::Kind::text || &type == known.vec2 || &type == known.vec2i || &type == known.rect ||
           &type == known.color || &type == known.duration || &type == known.asset;
}

bool edit_field(const Type& type, void* value, const KnownTypes& known) {
    if (&type == known.color) return edit_color(*static_cast<Color*>(value));
    if (&type == known.duration) return edit_duration(*static_cast<Duration*>(value));
    if (&type == known.asset) return edit_asset(*static_cast<AssetId*>(value), known.asset_names);
    switch (type.kind) {
        case Type::Kind::boolean:
            return ImGui::Checkbox("##bool", static_cast<bool*>(value));
        case Type::Kind::signed_integer:
        case Type::Kind::unsigned_integer:
            return edit_enum(type, value);
        case Type::Kind::real:
            return type.size == sizeof(float) ? edit_real(*static_cast<float*>(value), "%.6g")
                                              : edit_real(*static_cast<double*>(value), "%.12g");
        case Type::Kind::text:
            return edit_text(*static_cast<std::string*>(value));
        default:
            return edit_side_by_side(type, value, known);
    }
}

}  // namespace rondo::detail::inspect
