#include <bit>
#include <cmath>

#include <imgui_internal.h>

#include <rondo/devtools/inspector/panels/backend.hpp>

// A glyph has no pixels here. Its quad is its whole cell, and its texture coordinates say which character it is, so
// that the engine can draw it, sharp at any scale, as it does any text.
namespace rondo::detail::inspect {
namespace {

constexpr float first_letter_u = 2;  // real coordinates stay within 1
constexpr float letter_u_width = 0.5f;

bool load_glyph(ImFontAtlas* /*atlas*/, ImFontConfig* /*source*/, ImFontBaked* font, void* /*data*/, ImWchar code,
                ImFontGlyph* glyph, float* only_advance) {
    const auto& widths = *static_cast<const LetterWidths*>(ImGui::GetIO().BackendRendererUserData);
    const float advance = widths.of(widths.context, code) * font->Size;
    if (only_advance != nullptr) {
        *only_advance = advance;
        return true;
    }
    glyph->Codepoint = code;
    glyph->Visible = code > ' ' && advance > 0;
    glyph->AdvanceX = glyph->X1 = advance;
    glyph->Y1 = font->Size;
    glyph->U0 = first_letter_u + static_cast<float>(code);
    glyph->U1 = glyph->U0 + letter_u_width;
    glyph->V1 = 1;
    return true;
}

ImFontLoader make_loader() {
    ImFontLoader loader;
    loader.Name = "Rondo";
    loader.FontSrcContainsGlyph = [](ImFontAtlas*, ImFontConfig*, ImWchar) { return true; };
    loader.FontBakedInit = [](ImFontAtlas*, ImFontConfig*, ImFontBaked* font, void*) {
        font->Ascent = std::ceil(font->Size * 0.8f);
        font->Descent = font->Ascent - font->Size;
        return true;
    };
    loader.FontBakedLoadGlyph = load_glyph;
    return loader;
}

Vec2 vec_of(ImVec2 v) { return {v.x, v.y}; }

// The batch to which to add something. A triangle cannot join one that has letters, since it must lie above them.
PanelPicture::Batch& batch_for(PanelPicture& picture, Rect clip, bool triangle) {
    std::vector<PanelPicture::Batch>& batches = picture.batches;
    const std::size_t letters_before = batches.size() > 1 ? batches[batches.size() - 2].letters_end : 0;
    if (batches.empty() || batches.back().clip != clip || (triangle && picture.letters.size() > letters_before))
        batches.push_back({clip, picture.vertices.size(), picture.letters.size()});
    return batches.back();
}

// Dear ImGui may have cut the quad, and its coordinates with it.
void add_letter(PanelPicture& picture, Rect clip, const ImDrawVert& top_left, const ImDrawVert& bottom_right) {
    const float u = std::floor(top_left.uv.x);
    const Vec2 from{(top_left.uv.x - u) / letter_u_width, top_left.uv.y};
    const Vec2 to{(bottom_right.uv.x - u) / letter_u_width, bottom_right.uv.y};
    const Rect shown = Rect::between(vec_of(top_left.pos), vec_of(bottom_right.pos));
    if (to.x <= from.x || to.y <= from.y) return;
    if (from != Vec2{} || to != Vec2{1, 1}) clip = clip.cropped(shown);

    const Vec2 size = shown.size() / (to - from);
    PanelPicture::Batch& batch = batch_for(picture, clip, false);
    picture.letters.push_back({static_cast<char32_t>(u - first_letter_u), shown.min() - from * size, size.y,
                               std::bit_cast<Color>(top_left.col)});
    batch.letters_end += 1;
}

void add_command(PanelPicture& picture, const ImDrawList& list, const ImDrawCmd& command) {
    const Rect clip = Rect::between({command.ClipRect.x, command.ClipRect.y}, {command.ClipRect.z, command.ClipRect.w});
    const ImDrawIdx* indices = list.IdxBuffer.Data + command.IdxOffset;
    const ImDrawVert* vertices = list.VtxBuffer.Data + command.VtxOffset;
    for (unsigned i = 0; i < command.ElemCount; i += 3) {
        if (vertices[indices[i]].uv.x >= first_letter_u) {
            add_letter(picture, clip, vertices[indices[i]], vertices[indices[i + 2]]);
            i += 3;  // the quad's other half
            continue;
        }
        batch_for(picture, clip, true).vertices_end += 3;
        for (const ImDrawIdx index : std::span(indices + i, 3))
            picture.vertices.push_back({vec_of(vertices[index].pos), {}, std::bit_cast<Color>(vertices[index].col)});
    }
}

}  // namespace

void start_backend(LetterWidths& widths) {
    static const ImFontLoader loader = make_loader();
    ImGuiIO& io = ImGui::GetIO();
    io.BackendRendererUserData = &widths;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasTextures | ImGuiBackendFlags_RendererHasVtxOffset;
    io.Fonts->Flags |= ImFontAtlasFlags_NoBakedLines | ImFontAtlasFlags_NoMouseCursors;
    ImFontConfig font;
    font.FontLoader = &loader;
    io.Fonts->AddFont(&font);
}

void take_picture(const ImDrawData& data, PanelPicture& picture) {
    // Its atlas holds only the white pixel, which untextured triangles stand in for.
    for (ImTextureData* texture : *data.Textures) {
        if (texture->Status != ImTextureStatus_WantCreate && texture->Status != ImTextureStatus_WantUpdates) continue;
        texture->SetTexID(1);
        texture->SetStatus(ImTextureStatus_OK);
    }
    picture.vertices.clear();
    picture.letters.clear();
    picture.batches.clear();
    for (const ImDrawList* list : data.CmdLists) {
        for (const ImDrawCmd& command : list->CmdBuffer) add_command(picture, *list, command);
    }
}

}  // namespace rondo::detail::inspect
