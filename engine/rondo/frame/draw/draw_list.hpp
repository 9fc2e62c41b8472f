#pragma once

#include <string>
#include <vector>

#include <rondo/frame/draw/drawing.hpp>

namespace rondo {

/// A sprite of a `DrawList`, for a test to assert on.
struct DrawnSprite {
    std::string name;  ///< Empty only for a missing sprite that was asked for by id.
    AssetId id;        ///< Of the name.
    Vec2 pos;          ///< As it was given.
    Vec2 in_view;      ///< Where the camera and the transforms put `pos`, in view units.
    float angle = 0;   ///< As it was given.
    Vec2 scale;        ///< Negative on an axis that is flipped.
    Color tint;        ///< As it was given.
    int layer = 0;     ///< Its own, or the current one.
    Rect source;       ///< The part of the picture, in its pixels.
};

/// A text of a `DrawList`, for a test to assert on.
struct DrawnText {
    std::string text;  ///< After formatting: without its marks, and only as much as is revealed.
    Vec2 pos;          ///< As it was given.
    Vec2 in_view;      ///< Where the camera and the transforms put `pos`, in view units.
    float size = 0;    ///< As it was given.
    Color color;       ///< As it was given.
    int layer = 0;     ///< Its own, or the current one.
};

/// A rectangle, circle or line of a `DrawList`, for a test to assert on.
struct DrawnShape {
    Vec2 center;    ///< Its middle, before the camera and the transforms.
    Vec2 size;      ///< Before it is turned. A line lies along x.
    Color color;    ///< As it was given.
    int layer = 0;  ///< Its own, or the current one.
};

class DrawList;

namespace detail {
/// What painters write, and the renderer reads.
inline Drawing& drawing_of(DrawList& list);
inline const Drawing& drawing_of(const DrawList& list);
}  // namespace detail

/// One frame, described. Used again and again, it stops allocating once it has held its largest frame.
class DrawList {
public:
    /// Empties it for a frame of this many pixels. `fit.view` starts as `background`, and the rest is black.
    void begin(Vec2i pixels, const ViewFit& fit, Color background);

    [[nodiscard]] Vec2i pixels() const { return drawing_.pixels; }          ///< As given to `begin`.
    [[nodiscard]] const ViewFit& fit() const { return drawing_.fit; }       ///< As given to `begin`.
    [[nodiscard]] Color background() const { return drawing_.background; }  ///< What the view starts as.

    /// Every sprite, in the order of the calls. This and the queries below allocate: they are for tests.
    [[nodiscard]] std::vector<DrawnSprite> sprites() const;
    /// The sprites of one name, whether or not there is such a picture.
    [[nodiscard]] std::vector<DrawnSprite> sprites(HashedName name) const;
    /// Every text, in the order of the calls.
    [[nodiscard]] std::vector<DrawnText> texts() const;
    /// Whether some text contains these words.
    [[nodiscard]] bool says(std::string_view words) const;
    /// Every rectangle, circle and line, in the order of the calls.
    [[nodiscard]] std::vector<DrawnShape> shapes() const;
    /// Every widget of a `UiScreen` or a `MenuPanel` that could be worked. Only a `Sim`'s list has them.
    [[nodiscard]] std::vector<DrawnWidget> widgets() const;
    /// The first that has this label, on the frontmost screen that has one.
    [[nodiscard]] std::optional<DrawnWidget> widget(std::string_view label) const;

private:
    friend detail::Drawing& detail::drawing_of(DrawList& list);
    friend const detail::Drawing& detail::drawing_of(const DrawList& list);

    detail::Drawing drawing_;
};

inline detail::Drawing& detail::drawing_of(DrawList& list) { return list.drawing_; }
inline const detail::Drawing& detail::drawing_of(const DrawList& list) { return list.drawing_; }

}  // namespace rondo
