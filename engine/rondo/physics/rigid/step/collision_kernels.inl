// The search of the tree, and the manifold of two boxes.

inline void search(const TreeSearch& query, std::vector<std::uint32_t>& found) {
    const Floats low_x = splat(query.box.low.x);
    const Floats low_y = splat(query.box.low.y);
    const Floats high_x = splat(query.box.high.x);
    const Floats high_y = splat(query.box.high.y);
    const auto layers = static_cast<std::int32_t>(query.layers);
    const auto kinds = static_cast<std::int32_t>(query.kinds);
    std::uint32_t stack[8 * bundle_size];
    stack[0] = 0;
    for (int depth = 1; depth > 0;) {
        const std::uint32_t number = stack[--depth];
        const TreeNode& node = query.nodes[number];
        unsigned hits = 0;
        for (std::uint32_t i = 0; i < bundle_size; i += width) {
            const Floats clear = greater(greater(load(node.low_x + i) - high_x, low_x - load(node.high_x + i)),
                                         greater(load(node.low_y + i) - high_y, low_y - load(node.high_y + i)));
            const Ints tags = load(node.tags + i);
            hits |= (bits_of(clear <= 0) & bits_of((tags & layers) != 0) & bits_of((tags & kinds) != 0)) << i;
        }
        if (number < query.first_leaf) {
            for (; hits != 0; hits &= hits - 1) stack[depth++] = number * bundle_size + 1 + std::countr_zero(hits);
        } else {
            const std::uint32_t* const pieces = query.pieces + std::size_t{number - query.first_leaf} * bundle_size;
            for (; hits != 0; hits &= hits - 1) found.push_back(pieces[std::countr_zero(hits)]);
        }
    }
}

// The better of a box's two axes, as the outward normal of the face towards the other box.
struct BoxFace {
    Floats gap;
    Pairs normal;
    Floats depth;  // half the box along the normal
    Floats reach;  // and across it
};

[[gnu::always_inline]] inline BoxFace face_towards(Pairs offset, Pairs axis, Pairs half, Pairs other_half, Floats along,
                                                   Floats across) {
    const Pairs place{dot(offset, axis), cross(axis, offset)};
    const Floats gap_x = absolute(place.x) - half.x - (other_half.x * along + other_half.y * across);
    const Floats gap_y = absolute(place.y) - half.y - (other_half.x * across + other_half.y * along);
    const auto by_x = gap_x > gap_y;
    const Floats side = (by_x ? place.x : place.y) < 0 ? splat(-1) : splat(1);
    return {greater(gap_x, gap_y),
            {side * (by_x ? axis.x : -axis.y), side * (by_x ? axis.y : axis.x)},
            by_x ? half.x : half.y,
            by_x ? half.y : half.x};
}

inline void collide_boxes(const Motion* motions, RigidContact* contacts, const std::uint32_t* items,
                          const std::uint32_t* first, const std::uint32_t* second, std::uint32_t count) {
    for (std::uint32_t i = 0; i < count; i += width) {
        const Quads pose_a = gather(motions, first + i);
        const Quads pose_b = gather(motions, second + i);
        const Quads box_a = gather(quad<1>(motions), first + i);
        const Quads box_b = gather(quad<1>(motions), second + i);
        const Pairs axis_a{pose_a.z, pose_a.w};
        const Pairs axis_b{pose_b.z, pose_b.w};
        const Pairs offset{pose_a.x - pose_b.x, pose_a.y - pose_b.y};
        const Floats along = absolute(dot(axis_a, axis_b));
        const Floats across = absolute(cross(axis_a, axis_b));
        const BoxFace of_b = face_towards(offset, axis_b, {box_b.x, box_b.y}, {box_a.x, box_a.y}, along, across);
        const BoxFace of_a =
            face_towards({-offset.x, -offset.y}, axis_a, {box_a.x, box_a.y}, {box_b.x, box_b.y}, along, across);

        // From here on the normal is the reference face's, and the other box is the incident one.
        const auto flip = of_a.gap > of_b.gap + face_preference;
        const Floats sign = flip ? splat(-1) : splat(1);
        const Pairs normal{flip ? of_a.normal.x : of_b.normal.x, flip ? of_a.normal.y : of_b.normal.y};
        const Floats depth = flip ? of_a.depth : of_b.depth;
        const Floats reach = flip ? of_a.reach : of_b.reach;
        const Pairs axis{flip ? axis_b.x : axis_a.x, flip ? axis_b.y : axis_a.y};
        const Pairs half{flip ? box_b.x : box_a.x, flip ? box_b.y : box_a.y};

        // The incident box's axes, each along the face and then above it, and its edge that faces the reference.
        const Pairs u{cross(normal, axis), dot(normal, axis)};
        const auto by_u = absolute(u.y) > absolute(u.x);
        const Pairs inward{by_u ? u.x * half.x : u.y * half.y, by_u ? u.y * half.x : -u.x * half.y};
        const Pairs edge{by_u ? u.y * half.y : u.x * half.x, by_u ? -u.x * half.y : u.y * half.x};
        const Floats middle = sign * cross(normal, offset) - (inward.y < 0 ? -inward.x : inward.x);
        const Floats height = sign * dot(normal, offset) - absolute(inward.y) - depth;
        const Floats slope = edge.y / edge.x;
        const Floats low = greater(middle - absolute(edge.x), -reach);
        const Floats high = lesser(middle + absolute(edge.x), reach);
        const Floats start = flip ? high : low;
        const Floats gap0 = height + (start - middle) * slope;
        const Floats gap1 = height + ((flip ? low : high) - middle) * slope;
        const Floats gap = lesser(gap0, gap1);
        const Floats out = depth + gap * 0.5f;
        const Pairs point{(flip ? pose_a.x : pose_b.x) + (normal.x * out - normal.y * start),
                          (flip ? pose_a.y : pose_b.y) + (normal.y * out + normal.x * start)};

        const Quads move_a = gather(quad<2>(motions), first + i);
        const Quads move_b = gather(quad<2>(motions), second + i);
        const Pairs travel{move_a.x - move_b.x, move_a.y - move_b.y};
        const Floats moved = square_root(dot(travel, travel)) + (move_a.z + move_b.z);
        const Floats shared = lesser(high + reach, reach - low);
        const Floats margin = shared >= least_shared ? box_a.z + box_b.z + moved : splat(-Patch::no_point);
        const auto meet = greater(gap, greater(of_a.gap, of_b.gap)) <= margin;
        scatter(quad<1>(contacts), items + i, {sign * normal.x, sign * normal.y, point.x, point.y});
        scatter(quad<2>(contacts), items + i,
                {meet ? gap0 : splat(Patch::no_point), meet ? gap1 : splat(Patch::no_point), high - low,
                 moved > lesser(box_a.w, box_b.w) ? splat(-1) : splat(0)});
    }
}
