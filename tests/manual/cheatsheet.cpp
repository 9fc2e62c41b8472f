// The lines of docs/cheatsheet.md. They are compiled and never run, so their results go unused.
// clang-format off
// NOLINTBEGIN(bugprone-unused-*,bugprone-standalone-empty)
#include <rondo/dialogue.hpp>
#include <rondo/rondo.hpp>

using namespace rondo;

namespace cheatsheet {

struct Wave { int number = 0; };
struct Post { int score = 0; };
struct Ranking { int place = 0; };
struct Level { int number = 0; };
struct Shot { Body body; };
struct Walk { Duration length = 1_s; };
struct World { void step(); };

struct Title {
    static constexpr bool overlay = true;             // The scenes below are drawn too
    static constexpr auto beneath = Beneath::paused;  // What they do meanwhile; or running, controlled
    static constexpr int rewind_ticks = 600;          // How far t.rewind can go
    static constexpr bool transient = false;          // If true it is left out of slots: for a pause menu
    static constexpr bool local = false;              // If true it runs at one seat, above the world: for options
    struct Result { bool yes = false; };              // What it may pop with
    void load(Tick& t);                               // It has joined the stack
    void update(Tick& t);                             // Each tick, 60 a second
    void late_update(Tick& t);                        // Each tick, after the entities' late_update
    void on(Tick& t, Wave wave);                      // An event is due, or the scene above has popped with this
    void resize(Tick& t);                             // t.view has changed
    void restored(Tick& t);                           // The game has just been loaded from a slot or a save
    void pause(Tick& t);                              // Another scene has stopped it
    void resume(Tick& t);                             // It runs again
    void destroy(Tick& t);                            // It leaves the stack, the program ends, or a tab is hidden
    void draw(Canvas& c) const;                       // Each frame, from nothing
};

void play(int argc, char** argv, bool& cheat) {
    run<Title, Level>(argc, argv, {                      // Lists every scene, and starts the first. Return it from main
        .title = "Rondo",                                // Of the window
        .id = "rondo",                                   // Names the player's data folder. Never change it
        .former_ids = {"Rondo demo"},                    // Their data is taken over, as is that under the title
        .size = {640, 360},                              // The design size, which positions are in
        .scale_mode = scale_modes::letterbox,            // How that lies on the window
        .anchor = {0.5f, 0.5f},                          // Where spare room goes
        .background = rgb(0x14161F),                     // What each frame starts as
        .tick_rate = 60,                                 // Ticks a second
        .max_frame_time = 250_ms,                        // A longer frame slows the game
        .vsync = true,                                   // Frames keep to the display's rate
        .group_budget = 256 << 20,                       // Bytes of load groups to keep in memory
        .actions = {{"dash", {Keyboard::left_shift}}},   // The game's own actions
        .dead_zone = 0.2f,                               // Of the sticks
        .touch = {{"fire", {0.5f, 0, 0.5f, 1}, "Fire"}},  // TouchControl: action, part of the screen, label
        .shows_touch = [](const Simulation& game) { return game.depth() == 1; },  // Whether to draw them now
        .recording = {.keyframe_ticks = 600, .memory_budget = 32 << 20, .disk_budget = 64 << 20},
        .flags = {{"--cheat", "never die", &cheat}},     // CommandFlag: sets a bool, an int or a std::string
        .handlers = {handle<Post>([](const Post&) {})},  // Serves t.emit. What it returns is a reply
        .before_tick = [](const Simulation& game, VirtualInput hands) {},  // A bot
        .on_frame = [](const FrameInfo& frame) {},       // Once a frame: frame.game, frame.input, frame.elapsed
        .scale_mode_of = [](const Simulation& game) { return scale_modes::expand; },  // The player's choice
        .axis_angle_of = [](const Simulation& game, Rect view) { return 90_deg; },  // Turns keys and sticks
        .relays = {"wss://example.org/relay"},           // Where it hosts matches, and all that a link may name
        .open_transport = {},                            // Opens a match's Transport in the place of Rondo's own
        .own_view_online = false,                        // Whether each seat of a match draws in its own view
        .hunt_hint = [](const Simulation& game) -> double { return game.depth(); },  // How far on it is, for rondo hunt
    });
    run<Title, Level>(argc, argv, {}, [&] { return Level{cheat ? 9 : 1}; });  // Starts in that, once the flags are read
}

int start_in_a_level(int argc, char** argv) {
    int level = 1;
    const RunOptions options{.flags = {{"--level", "start in this level", &level}}};
    return run<Title, Level>(argc, argv, options, [&] { return Level{.number = level}; });
}

void stack(Tick& t, Canvas& c) {
    t.dt;                                                       // Seconds that this tick covers, times the time scale
    t.tick;                                                     // Which tick this is, from 1
    t.view; c.view;                                             // The Rect of design space that the window shows
    t.safe_area(); c.safe_area(); c.fingertip();                // Its part that no notch covers; a finger's size
    t.push(Title{});                                            // Puts a scene on top. Its fields are its arguments
    t.pop();                                                    // Ends this scene. Ending the last one quits
    t.pop(Title::Result{true});                                 // The same, and calls `on` of the scene beneath
    t.pop_to<Level>();                                          // Ends every scene above that one
    t.replace(Level{});                                         // Ends this scene, and starts another
    t.replace_all(Title{});                                     // Ends every scene, and starts another
    t.push(Title{}, transitions::fade(400_ms, colors::black));  // Each of them takes a transition last
    t.pop(transitions::slide({-1, 0}, 400_ms));                 // The new picture pushes the old one out
    t.quit();                                                   // Ends the game after this tick
    t.emit(Post{10});                                           // Asks something of main
    t.replies<Ranking>();                                       // A vector of the answers that have just come
    t.emit(Post{10}, 1); t.replies<Ranking>(1);                 // For one player; to one
    const auto theirs = t.for_player(1);                        // Requests and local scenes are that player's meanwhile
    t.player(); c.local_player();                               // Whose the requests are; whose seat this is drawn at
    t.world().find<Level>(); c.world().find<Level>();           // What a local scene may read. Also shared<T>()
    t.send(Post{10});                                           // A local scene's `Message`, to the world's `on`
    t.fullscreen(); t.set_fullscreen(true);                     // The player's choice, kept in the settings
}

struct Record {
    static constexpr auto shared_for = SharedFor::profile;  // Kept between runs; or settings, run
    int best = 0;
};

void state(Tick& t, Canvas& c, Level& level) {
    t.shared<Record>().best = 10;                            // The game's one Record, which outlives every scene
    c.shared<Record>().best;                                 // The same, to read
    t.shared<Record>(1).best = 5; c.shared<Record>(1);       // One player's own. Player 0's is the game's one
    hash_of(level);                                          // Of any state value; the same on every machine
    Kept<int> deaths; *deaths += 1;                          // A field that a rewind leaves alone
    ChunkedList<int> list(9, 0); list.set(3, list[2] + 1);   // For megabytes: a tick costs what it changes
    ChunkedGrid<int> grid({80, 50}); grid.set({3, 4}, 1);    // Likewise. Also edit, value_or and contains
    Unmanaged<World> world; world.emplace(); world->step();  // A field that is no plain value: no saves or rewinds
}

void input(Tick& t, Canvas& c, Rect area) {
    t.input.down("fire");                              // Held. An axis is, when pushed past half
    t.input.pressed("fire");                           // Went down: true on exactly one tick
    t.input.released("fire");                          // Came up
    t.input.axis("move");                              // A Vec2 no longer than 1. Up is -y
    t.input.player(1).down("fire");                    // Another player's, below max_players (8)
    t.set_local_players(2);                            // While this scene lasts: player 0 gets a gamepad last
    t.input.device(); c.device(); c.device(1);         // Used last: InputDevice::keyboard, mouse, gamepad or touch
    t.input.has_gamepad();                             // Whether this player has one
    t.input.fingertip();                               // 44 points in view units; 0 with no touch screen
    t.input.own_view(t.view);                          // The view that this player's pointer is in, online too
    t.replies<replies::FocusLost>();                   // Not empty when it is time to pause
    t.input.pointer.pos;                               // The mouse or a finger, in view units
    t.input.pointer.pressed;                           // Also down, released, moved, and wheel in notches
    t.input.control();                                 // The key or button just pressed, if any, bound or not
    t.text_entry(area);                                // Keeps text entry on for the next tick
    t.secret_entry("pin", area);                       // The same for a password, which only a handler can read
    t.secret_length("pin"); t.forget_secret("pin");    // How many characters it has; empties it
    t.input.text.typed;                                // UTF-8, with \b for Backspace. Also composing
    t.rebind("fire", Keyboard::x, AxisSide::none, 0);  // Action, control, side of an axis, player
    t.reset_bindings();                                // Back to the game's own controls
    t.rumble(0.5f, 120_ms, 0);                         // Strength, length, player
    c.control_label("fire", {.side = AxisSide::none, .player = 0, .gamepad = false});  // Such as "Space"
    c.control_conflicts("fire");                       // The other bindings that share its controls

    ActionSpec dash{.name = "dash", .controls = {Keyboard::x, MouseButton::right, Gamepad::east}};  // In .actions
    ActionSpec steer{.name = "move", .axis = {axes::arrows, axes::dpad}, .player = 1};  // A known name is replaced
    AxisControls ijkl{Keyboard::j, Keyboard::l, Keyboard::i, Keyboard::k};  // Left, right, up, down
}

void timing(Tick& t, Canvas& c, Vec2 pos) {
    Duration length = 1_s + 120_ms + seconds(0.5) * 2;  // Exact. Also - / % and comparisons
    length.seconds();                               // As a float
    t.time(); c.time();                             // How long this scene has run
    t.time(Clock::unscaled);                        // Clock::scene, unscaled or game. Timers and events take one last
    t.time_scale(); t.set_time_scale(0.5f);         // How fast this scene's clock runs
    t.set_time_scale(0, 80_ms);                     // For a while: a hit-stop

    Timer timer = t.after(2_s);                     // Runs out once. A default Timer is done, and never fires
    timer = t.every(500_ms);                        // Runs out again and again
    timer.fired(t);                                 // True once each time that it runs out
    timer.done(t);                                  // Whether its time has come
    timer.remaining(t); timer.progress(c);          // The Duration left; from 0 to 1

    Tween<float> size{1};                           // At rest. Also of Vec2, Color, Angle
    size = t.tween(2.0f, 1.0f, 300_ms, Ease::out_cubic);  // From, to, length, easing
    size = t.tween(0, 1, 1_s, Ease::linear, {.delay = 0_s, .plays = forever, .yoyo = true, .clock = Clock::scene});
    size.at(c);                                     // Its value now
    size.done(t); size.target();                    // Whether it has come to rest, and where it will
    TweenChain<float> pop = t.tween(0.0f, 2.0f, 1_s).then(1, 1_s, Ease::in_back);  // Has at, done and then
    eased(Ease::in_out_sine, 0.5f);                 // The curve itself

    Blended<Vec2> spot{pos};                        // Drawn smoothly between ticks. Also float, Color, Angle, Camera
    spot.set(t, pos); spot.place(pos);              // Moves over this tick; jumps
    spot.get(); spot.at(c);                         // For a tick; for drawing

    Events<Wave, Post> events;                      // Each goes to the scene's on(Tick&, Kind)
    events.send(t, Wave{1});                        // At the start of the next tick
    EventId later = events.send(t, 5_s, Wave{2});   // After a delay
    events.cancel(later); events.cancel<Wave>();    // One; all of a kind
    events.pending(later); events.pending<Wave>();  // Whether it is still to come
}

struct Enemy {
    static constexpr int layer = 1;                      // That it draws on
    Body body;                                           // What physics looks for
    void update(Tick& t, Level& level, Id<Enemy> self);  // The last two are optional. Also late_update
    void draw(Canvas& c, const Level& level) const;      // The scene is optional
};

void things() {
    Entities<Enemy, Shot> entities;              // A Pool for each kind
    Id<Enemy> id = entities.add(Enemy{});        // It first updates on the next tick. An Id is safe to keep
    entities.find(id);                           // A pointer; null if it is gone
    entities.remove(id);                         // True the first time only
    entities.clear(); entities.size();           // Of all kinds
    entities.each([](auto& entity) {});          // The visitor may take the id too
    Pool<Enemy>& pool = entities.pool<Enemy>();  // One kind. A Pool is also a field of its own, with all of the above
    for (Enemy& enemy : pool) {}                 // Adding and removing inside a loop is safe
    pool.contains(id); pool[id]; pool.empty();   // [] asserts that it exists
    pool.remove_if([](const Enemy& enemy) { return enemy.body.pos.y > 360; });
    pool.settle();                               // Recycles what was removed. A scene does it for its fields
    pool.each_settled([](Enemy& enemy) {});      // Leaves out those added since
}

void drawing(Canvas& c, bool on, Vec2 pos, Vec2 from, Vec2 to, Rect area, Color color, const std::vector<Vec2>& points,
             const std::vector<MeshVertex>& vertices, const std::vector<std::uint16_t>& indices,
             const std::vector<int>& cells) {
    c.background(color);                         // Fills the view. A translucent one dims the scenes below
    c.sprite("ship", pos);                       // assets/ship.png, centred
    c.sprite(on ? "ui/pad" : "ui/key", pos);     // Any string is a name
    c.sprite("ship", pos, {.angle = 0, .scale = 1, .tint = color, .layer = 0, .blend = BlendMode::alpha,
                           .y_sort = false, .flip_x = false, .flip_y = false, .origin = {0.5f, 0.5f},
                           .source = area, .size = Vec2{16, 16}, .sampling = Sampling::linear});
    c.rect({10, 20, 100, 50});                   // x, y, width, height; white
    c.rect(area, {.color = color, .outline = 0, .corner = 0, .angle = 0, .layer = 0, .blend = BlendMode::alpha});
    c.circle(pos, 8, {.color = color, .outline = 0, .layer = 0, .blend = BlendMode::additive});  // Centre, radius
    c.line(from, to, {.color = color, .width = 1, .layer = 0, .blend = BlendMode::multiply, .round = true});
    c.polygon(points, {.color = color});         // Convex or not, with a circle's options
    c.mesh(vertices);                            // Triangles of MeshVertex{pos, uv, color}
    c.mesh(vertices, indices, {.sprite = "flag", .tint = color});  // Also layer, blend, sampling
    c.nine_slice("panel", area, {.border = 4, .scale = 1, .tint = color});  // Also layer, source, sampling
    c.tiles("ground", pos, cells, 20, {.size = {16, 16}, .margin = 0, .spacing = 0});  // Also tint, layer, sampling
    tile_flip_x | tile_flip_y | tile_transpose;  // Bits of a cell. Cells go row by row, and 0 is empty
    c.layer(2); c.layer();                       // Sets and gives the default layer, within max_layer of 0
    c.sampling(Sampling::nearest);               // For pixel art
    const auto moved = c.transform(pos, {.angle = 0, .scale = 1, .y_sort = false});  // Until the variable ends
    const auto clipped = c.clip(area);           // Likewise
    const auto saved = c.scope();                // Puts back the camera, layer and the rest when it ends
}

void words(Tick& t, Canvas& c, Vec2 pos, Color color, int score) {
    c.text(pos, "Hello");                              // From its top-left corner
    c.text(pos, "Score {}", score);                    // As {fmt} formats
    c.text(pos, "At {:.1f} after {}", pos, t.time());  // Also Vec2i, Rect and Color
    c.text(pos, {.size = 32}, "Score {:04}", score);   // Options may come first, last,
    c.text(pos, "Hello", {.size = 16, .color = color,  // or before the values
                          .align = TextAlign::left,    // Or center, right, start, end
                          .anchor = TextAnchor::top,   // Or middle, baseline, bottom
                          .layer = 0, .wrap = 0, .line_spacing = 1, .outline = 0, .outline_color = colors::black,
                          .font = "title", .reveal = 1});
    t.assets.measure("Hello", {.size = 16});           // Its size, as a Vec2
    Phrase hint = rich_text("[color=red]{n}[/color] [icon=coin/] [control=fire/]", {{"n", score}});
    c.text(pos, hint, {.wrap = 200});                  // Also [font=], [size=], [bold], [wave], [shake]
    c.control_icon("fire", {0, 0, 26, 16});            // The key or button that the player has bound
    t.copy_text("ABCD");                               // To the clipboard
}

void colours(Color color) {
    rgb(0xFF8000);                              // Opaque
    Color{255, 128, 0, 255};                    // r, g, b, a. A default Color is white
    colors::white;                              // clear, black, gray, red, orange, yellow, green, cyan, blue, magenta
    color.faded(0.5f);                          // Its alpha times that
    mix(color, colors::red, 0.5f);              // Between two
    Color::from_text("#ff8000");                // An Expected. Duration and AssetId have one too
}

void view(Tick& t, Canvas& c, Vec2 pos, Rect area, Vec2 window, Vec2 design, Vec2 anchor) {
    Camera camera{.center = pos, .zoom = 1, .angle = 0, .viewport = {0, 0, 1, 1}, .snap = false};
    c.camera(camera);                                       // From here on, positions are in the world
    c.no_camera();                                          // Back to view units
    c.hud();                                                // The same, and above every layer of the world
    c.visible();                                            // The Rect in view, for culling
    c.cameras();                                            // The last camera of each viewport
    camera.to_world(pos, t.view); camera.to_view(pos, t.view);  // Between the two spaces
    camera.visible(t.view); camera.area(t.view);            // What it sees; where it draws

    CameraRig rig{.zoom = 1, .angle = 0, .viewport = split_screen(0, 2), .snap = false,  // Player, of how many
                  .bounds = area, .dead_zone = {24, 24}, .half_life = 100_ms, .cut_beyond = 1};
    rig.follow(t, pos);                                     // In load, and on each tick
    rig.place(pos);                                         // Jumps there
    rig.shake(t, 6, 300_ms, {.frequency = 30, .roll = 0});  // By up to 6 view units
    c.camera(rig.at(c, 1));                                 // Blended, and shaken that much; at(t) is neither
    rig.pointer(t); rig.has_pointer(t);                     // The pointer in the world; whether it is in this viewport

    ViewFit fit = scale_modes::open_at({2, 2}, window, design, anchor);  // Or barred_at: for a mode of your own
    fit.to_pixels(pos); fit.to_view(pos);                   // Also view, scale, origin
}

void effects(Tick& t, Canvas& c, Vec2 pos, Rect area, Color color, const std::vector<Vec2>& points) {
    ParticleCloud sparks;                               // A field, which needs no update
    sparks.emit(t, pos);                                // A burst
    sparks.emit(t, pos, {.sprite = {}, .count = 16, .life = 500_ms, .speed = 80, .variety = 0.5f, .angle = 0,
                         .spread = tau, .radius = 0, .gravity = {0, 0}, .drag = 0, .spin = 0, .size = 4,
                         .end_size = 0.0f, .color = color, .end_color = color, .blend = BlendMode::alpha, .layer = 0});
    sparks.draw(c); sparks.active(t);                   // Draws them; whether any may be alive

    RenderTarget picture = c.render({64, 64}, [&] { c.circle({32, 32}, 30); });  // Offscreen, for this frame
    c.sprite(picture, pos); picture.size();             // Drawn as any sprite
    const auto shaded = c.shader("ripple", {0.5f, 2});  // assets/ripple.glsl, with up to 8 values. A scope
    c.post("vignette", {0.5f});                         // A shader over all that is beneath
    c.bloom({.threshold = 0.6f, .intensity = 1, .radius = 16, .layer = 0});  // Bright things glow
    c.lighting(rgb(0x181C30));                          // Darkens all but what is lit
    c.light(pos, 200, {.color = color, .softness = 2, .shadows = true});  // Centre, radius
    c.shadow(area); c.shadow(points);                   // What stops light
}

void animation(Tick& t, Canvas& c, Vec2 pos) {
    Animator look{"knight", "idle"};                              // A sheet and a tag. It needs no update
    look.play(t, "run", {.plays = forever, .speed = 1, .clock = Clock::scene});  // Carries on if it is playing
    look.restart(t, "strike");                                    // From its first frame
    c.sprite(look.frame(c), pos);                                 // Draws it
    look.done(t); look.index(t);                                  // Whether it is over; which frame of the tag
    look.reached(t, 2);                                           // Whether that frame has just come up
    look.sheet(); look.tag();                                     // AssetIds
    std::optional<SpriteSlice> blade = look.slice(t, "blade");    // bounds, pivot, border, frame_size, text
    blade->area_at(pos); blade->point_at(pos);                    // Where its bounds and its pivot land
    blade->origin();                                              // For a sprite's .origin
    t.assets.frame("knight", 3); t.assets.frame_count("knight");  // Without an animator
    t.assets.slice("knight", "blade", 3);                         // Likewise
}

void sound(Tick& t, Vec2 pos) {
    t.play("zap");                                     // assets/zap.wav, once
    t.play("zap", {.gain = 1, .pitch = 1, .pan = 0, .position = pos, .bus = "effects", .priority = 0, .cap = 8,
                   .fade = 0_ms});
    VoiceId motor = t.play_loop("motor");              // Until it is stopped, or the scene ends
    VoiceId line = t.play_voice("hello");              // Once, and can be stopped
    t.voice(motor).pitch = 2;                          // Changes its options
    t.stop_voice(motor, 200_ms); t.is_playing(line);   // Fades it out; whether it goes on
    t.play_music("music/theme", {.gain = 1, .pitch = 1, .fade = 1_s, .loop = true, .bus = "music"});  // Cross-fades
    t.stop_music(1_s);                                 // Fades it out
    t.current_music(); t.music_time();                 // Its AssetId; how much has passed
    t.sound_length("zap");                             // A Duration
    t.bus("music") = {.volume = 1, .paused = false, .low_pass = 0, .reverb = 0, .duck_under = "speech",
                      .duck_volume = 0.25f, .fade = 5_ms};
    t.reverb() = {.decay = 1500_ms, .damping = 0.4f};  // The one room
    t.listener() = {.position = pos, .full_range = 0, .silent_range = 0};  // Where positions are heard from
    t.volume("music"); t.set_volume("music", 0.5f);    // The player's own, kept in the settings
}

void chance(Tick& t, Rect area, std::vector<int>& items) {
    t.rng.integer(1, 6);                        // Both ends included
    t.rng.range(2, 5); t.rng.unit();            // A float; one from 0 up to 1
    t.rng.chance(0.25f);                        // True that often
    t.rng.normal(0, 1);                         // Mean, deviation
    t.rng.angle(); t.rng.direction();           // Radians; a Vec2 of length 1
    t.rng.point_in(area); t.rng.in_disc(10);    // Spread evenly
    t.rng.pick(items); t.rng.shuffle(items);    // Of a vector or an array
    t.rng.bits();                               // 32 of them
    Rng own = t.rng.split(); Rng seeded{7};     // Other generators, which can be fields
}

void maths(Vec2 a, Vec2 b, Rect other, float x, float y) {
    sin(x); cos(x); tan(x); sin_cos(x);         // Of floats, in radians
    asin(x); acos(x); atan(x); atan2(y, x);
    exp(x); log(x); pow(x, y);
    pi; tau; 90_deg;                            // Half a turn, a whole one, a quarter
    wrap_angle(x);                              // Into [-pi, pi]
    Angle heading{x};                           // Radians that blend and tween the short way round
    mix(x, y, 0.5f);                            // Between two floats, Vec2s, Colors, Angles or Cameras
    approach(x, y, 2);                          // Towards y by at most 2; of Vec2s too
    clamped(x, 0, 1);                           // Of floats

    Vec2 v{3, 4};                               // Floats x and y, with + - * / and ==
    v.length(); v.length_squared(); v.angle();
    v.normalized(); v.limited(2);               // Of length 1; no longer than 2
    v.rotated(x); v.perpendicular();            // Turned clockwise; by a quarter
    dot(a, b); cross(a, b); distance(a, b);
    direction(x);                               // The Vec2 of length 1 at an angle
    Vec2i cell{3, 4};                           // Ints x and y, with + - and comparisons
    Vec2(cell) * 16;                            // It converts to a Vec2

    Rect r{0, 0, 64, 32};                       // Floats x, y, w and h, from the top-left corner
    Rect::around(a, b); Rect::between(a, b);    // From a centre and a size; from two corners
    r.min(); r.max(); r.center(); r.size(); r.empty();
    r.at({0.5f, 1});                            // The point at these fractions of its sides
    r.contains(a); r.overlaps(other);
    r.clamp(a); r.cropped(other);               // The nearest point in it; the part in both
    r.grown(2); r.moved(a);                     // Each edge outwards; somewhere else
}

void physics(Tick& t, Canvas& c, Vec2 pos, Vec2 from, Vec2 to, Rect area, Vec2i cell, Body& other,
             Entities<Enemy, Shot>& entities, std::vector<Body>& walls) {
    Body body{.pos = pos, .vel = {0, 0}, .radius = 8, .size = {0, 0},  // A circle, a box, or a rounded box
              .kind = BodyKind::dynamic,                             // Or kinematic, fixed
              .sensor = false, .one_way = false, .layer = 1, .mask = 0xffff,
              .mass = 1, .restitution = 0, .friction = 0, .drag = 0, .gravity_scale = 1};
    Body::wall(area);                                                // A fixed box
    body.move(t); body.move_to(t, pos);                              // By vel, or to a point, through anything
    body.place(pos);                                                 // Jumps, and leaves no streak
    body.at(c); body.bounds(c);                                      // Where to draw it
    body.bounds();                                                   // The Rect around it
    touching(body, other); body.meets(other);                        // Whether their shapes do; whether their layers do

    TileGrid grid{{20, 12}, 16};                                     // Cells across and down, and their size
    grid = TileGrid::from_text({"#  #", "#/-#"}, 16);                // A row a text
    grid.at(cell); grid.set(cell, TileShape::solid);              // Or empty, one_way, slope_up, slope_down, gentle_...
    grid.cell_at(pos); grid.contains(cell);                          // The cell under a point; whether it has it
    grid.bounds(cell); grid.bounds();                                // Rects
    grid.size(); grid.tile_size();
    grid.index_of(cell); grid.cell_of(7);                            // A cell's number, and back
    side_heights(TileShape::slope_up);                               // For drawing a slope

    Contacts contacts{{.gravity = {0, 900}, .iterations = 8}};       // A field
    ContactView hits = contacts.step(t, entities, body, walls, grid);  // Moves and bounces them, once a tick
    hits.each<Shot, Enemy>([](Shot& shot, Enemy& enemy) {});         // Each pair that touches
    hits.began<Enemy>(body, [](Body&, Enemy&, auto how) {});    // how: a, b, phase, normal, point, depth, time, impulse
    hits.ended(body, walls, [](Body*, Body* wall) {});               // Null for what was removed
    hits.crushed<Enemy>([](Enemy&, Id<Enemy> id) {});                // Each body that is squeezed and has no room
    contacts.among(entities, body, walls, grid);                     // The same view, in a later hook
    contacts.all(); contacts.invalid();                              // Each BodyContact; the bodies left out for a NaN

    const Colliders solids{entities, walls, grid};                   // A local, made after things have moved
    solids.at(pos); solids.in_box(area); solids.in_circle(pos, 30);  // Vectors of BodyId
    auto hit = solids.ray(from, to, {.mask = 0xffff, .sensors = true, .ignore = &body});  // id, point, normal, distance
    solids.cast(body, to - from); solids.nearest(pos, 100);          // Each an optional BodyHit too
    solids.find<Enemy>(hit->id); solids.find(walls, hit->id);        // Your value, or null
    solids.id_of<Enemy>(hit->id);                                    // Its Id

    SlideResult footing = move_and_slide(t, body, {grid, walls},     // A character under exact control
                                         {.max_slope = 50_deg, .drop = false, .top_down = false});
    footing.on_floor; footing.on_wall; footing.on_ceiling; footing.crushed;
    footing.floor_normal; footing.wall_normal; footing.floor_vel;    // And the BodyIds floor, wall and ceiling

    find_path(grid, {1, 1}, cell, {.diagonal = true, .costs = {}});  // A vector of cells; empty if there is no way
    FlowField field{grid, cell};                              // The way to a goal, or a vector of them, from everywhere
    field.direction(pos); field.next(cell); field.cost(cell);
}

void rigid_bodies(Tick& t, Canvas& c, Vec2 pos, Vec2 from, Vec2 to, Rect area) {
    RigidBody crate{.pos = pos, .vel = {0, 0}, .angle = 0, .spin = 0,  // Passed to step and Colliders as a Body is
                    .radius = 0, .size = {24, 24}, .kind = BodyKind::dynamic, .sensor = false, .one_way = false,
                    .shape = {}, .layer = 1, .mask = 0xffff, .density = 0.01f, .restitution = 0, .friction = 0.6f,
                    .rolling_resistance = 0, .conveyor = 0, .drag = 0, .spin_drag = 0, .gravity_scale = 1,
                    .can_turn = true, .can_sleep = true};
    RigidBody ground = RigidBody::wall(area);                        // A fixed box
    crate.shape = RigidShape::polygon({{0, 0}, {9, 0}, {0, 9}}, 1);  // Convex or not, with a radius round it
    crate.shape += RigidShape::box({8, 4}, pos, 30_deg) + RigidShape::circle(5, pos).denser(3);
    ground.shape = RigidShape::chain({from, pos, to}) + RigidShape::segment(from, to) + RigidShape::capsule(from, to, 2);
    crate.apply_force({0, -9}); crate.apply_force({0, -9}, pos); crate.apply_torque(9);  // During the next step
    crate.apply_impulse({0, -9}); crate.apply_impulse({0, -9}, pos); crate.apply_spin_impulse(9);  // At once
    crate.steer_to(t, pos, 30_deg); crate.place(pos);                // Sets vel and spin to arrive; jumps
    crate.at(c); crate.angle_at(c); crate.outlines(c);               // Where to draw it; its pieces as polygons
    crate.mass(); crate.inertia(); crate.center_of_mass(); crate.velocity_at(pos); crate.bounds();
    crate.to_world(pos); crate.to_local(pos); crate.asleep(); crate.wake(); touching(crate, ground);

    Joints joints;                                                   // A field. A side that is {} is the world
    JointId pin = joints.revolute(ground, crate, pos, {.limits = {-1, 1}, .motor = {.speed = 2, .force = 9000},
                                                       .spring = {.hertz = 3, .damping = 0.7f}, .rest = 0,
                                                       .break_force = 1e6f, .break_torque = 1e7f, .collide = false});
    joints.prismatic({}, crate, pos, {1, 0}); joints.weld(ground, crate, pos);
    joints.distance(ground, crate, from, to); joints.wheel(ground, crate, {0, 1});
    joints[joints.drag(crate, pos)].target = to;                     // Any option may be changed
    joints.contains(pin); joints.find(pin); joints.remove(pin); joints.size();
    joints.reading(pin);                                             // kind, a, b, position, force, torque
    joints.each([](const JointReading& joint, JointId id) {});
    for (const EndedJoint& gone : joints.ended()) {}                 // id, point, broke

    Contacts contacts{{.gravity = {0, 900}, .sub_steps = 4}};
    contacts.step(t, crate, ground, joints).struck(crate, ground, [](RigidBody&, RigidBody&, auto how) {});  // how.speed
    const Colliders things{crate, ground};
    things.in_box(area, 30_deg); things.in_shape(crate.shape, pos, 30_deg); things.cast(crate, to - from);
    things.nearest(3, pos, 100);                                     // A vector of BodyHit, nearest first
}

void maps(Tick& t, Canvas& c, Vec2 pos, Vec2i cell, Color color) {
    const TileMap& map = t.data<TileMap>("cave");                  // Ask in each hook; it is not state
    draw_map(c, "cave");                                           // Its visible layers
    draw_map(c, map, {.only = "", .around = "things", .y_sort = false, .objects = MapDrawObjects::scenery,
                      .backdrop = true, .parallax = true, .tint = color, .sampling = Sampling::nearest, .time = 1_s});
    map.grid; map.solids; map.walls;               // For physics; walls are solids as boxes. Also bounds, layers, tiles
    map.make_grid("Terrain", {{"water", TileShape::solid}});       // A TileGrid by your own rules
    for (const MapObject& each : map.objects("Coin")) {}           // Of a type; or all, with no argument
    const MapObject& object = map.object("start");                 // By name, type or id
    map.find_object("start"); map.find_layer("Ground");            // Pointers, which may be null
    object.pos; object.bounds();                   // Also id, name, type, tags, shape, size, angle, pivot, points, text
    object.body(BodyKind::kinematic);                              // A Body in its place
    object.rigid_body(BodyKind::dynamic);                          // A RigidBody with its true shape
    draw_object(c, map, object, pos);                              // Its tile, wherever it has gone
    object.properties.get("speed", 40.0f);                  // One, or the default. Maps, layers and tiles have them too
    object.properties.has("speed");
    object.properties.as<Wave>(); object.properties.read<Wave>();  // All, as your struct; as an Expected
    map.object(object.properties.get<MapLink>("door").id);         // Follows a reference
    const MapLayer& layer = map.layer("Ground");                   // name, type, kind, visible, tint, parallax, objects
    map.tile_at("Ground", pos);                           // A MapTile, or null: id, tileset, type, tags, sprite, source
    map.tile(layer, cell); map.tile(object);                       // Likewise
    layer.layout.cell_at(pos); layer.layout.bounds(cell);          // In any orientation. Also outline and shifted
    MapEdits edits;                                                // A field: the tiles that the game has changed
    edits.set(map, layer, cell, map.tile_at("Spares", pos));       // Null empties the cell. Also revert and tile
    draw_map(c, map, {.edits = &edits});
    const MapWorld& castle = t.data<MapWorld>("castle");           // An LDtk project's levels
    castle.level_at(pos); castle.find("castle/Level_0");           // A level's map, area and depth; or null
}

void screens(Tick& t, Canvas& c, int& number) {
    UiScreen ui;                                      // A field
    UiBuilder screen = ui.update(t, {.theme = "theme", .anchor = {0.5f, 0.5f}, .players = UiPlayers::anyone});
    const auto content = [&] { screen.picture("sword").heading("Sword").text("Sharp").bar(0.5f).space(); };
    screen.column(content); screen.row(content); screen.stack(content); screen.panel(content);
    screen.grid(4, content);                          // 0 columns is as many as fit
    screen.scroll({.style = "card", .width = 200, .height = UiBox::fill, .share = 1, .gap = 4}, content);
    screen.list(10'000, [&](int row) {}); screen.log(number, [&](int row) {});  // Only rows in sight are called
    screen.show_row(500); screen.thumbnail("slot 1");
    screen.button("Play"); screen.button({.across = true, .key = 7, .focus = true, .drag = 7, .drop = true}, content);
    screen.tooltip("Why"); screen.dropped(); screen.focused(); screen.take_focus();  // Of the widget before
    screen.tabs(number, {"Arms", "Food"});            // And each row of a menu, below
    screen.control("dial", {.height = 40}); screen.drawing("map", {.height = 40});  // The game draws these
    screen.player(); screen.carried(); screen.has_pointer(); screen.pressed("back");
    ui.draw(c); ui.draw(c, [&](const UiDrawing& own) { own.is("dial"); });
    ui.editing(); ui.focused_key();
}

void menus(Tick& t, Canvas& c, bool& on, float& level, int& number, std::string& name) {
    MenuPanel menu;                                   // A field
    MenuBuilder rows = menu.update(t, {.title = "Options", .anchor = {0.5f, 0.5f}, .text_size = 0, .width = 0,
                                       .colors = {},  // MenuColors: panel, text, dim, accent, warning
                                       .font = "title",
                                       .move_sound = "tick", .press_sound = "click", .player = 0, .prompt = "Press"});
    rows.label("Sound");                              // The focus passes over it
    rows.button("Play");
    rows.toggle("Shake", on);                         // Edits a bool
    rows.slider("Music", level, {.min = 0, .max = 1, .step = 0.05f});  // A float
    rows.slider("Lives", number, 1, 9);               // An int
    rows.choice("Speed", number, {"Slow", "Fast"});   // An index or an enum
    rows.text_field("Name", name, 24);                // A std::string
    rows.secret_field("Password", "password");        // Shows dots; only a handler can read it
    rows.binding("Fire", "fire");                     // Rebinds an action
    rows.enable(false);                               // Greys out the rows that follow
    rows.pressed("back");                             // As t.input's, unless the menu used the press
    menu.draw(c);
    menu.focus(); menu.set_focus(0); menu.editing();  // The row in focus; whether it takes text or a control
    menu.rows();                                      // Each MenuRow, for a look of your own
    menu.area(c.view); menu.row_area(0, c.view); menu.control_area(0, c.view);  // Rects
    menu.list_area(c.view); menu.options(); menu.draw_rows(c);  // What scrolls; the options; no panel
    MenuQuestion sure;                                // A field, that no double tap can pass
    sure.ask(t, {.question = "Erase it?", .yes = "Yes", .no = "No"});
    sure.is_open(); sure.confirmed(t); sure.draw(c); sure.panel();  // In the place of the menu
}

void sequences(Tick& t, Canvas& c, Level& level) {
    using namespace steps;
    SequenceOf<Walk> cutscene{                                   // A field. List the kinds of your own steps
        Wait{1_s},                                               // Lets time pass
        WaitForPress{"confirm"},                                 // By any player
        Play{"horn"},                                            // Starts a sound
        Fade{colors::clear, colors::black, 400_ms},              // Covers the view
        Say{.speaker = "Guard", .text = "Halt!",                 // A dialogue box
            .letters_per_second = 40, .colors = {}, .font = "title", .text_size = 0},
        together(Walk{}, in_order(Wait{1_s}, Walk{})),           // At once; one after another
        branch(Ask{"Pay?", {"Yes", "No"}}, Walk{}, in_order()),  // A question, and a way for each answer
    };
    cutscene.update(t, level); cutscene.draw(c, level);          // The second is what its steps act on, and is optional
    cutscene.skip(t, level);                                     // To its end, or to the next question
    cutscene.append(Wait{1_s});                                  // More steps
    cutscene.done(); cutscene.playing<Say>();                    // Whether it is over; that step, or null
}

void dialogue(Tick& t, Canvas& c, Level& level) {
    DialogueRunner talk;                                         // A field, or a shared value
    talk.start("Inn"); talk.stop(); talk.running();              // A node of the .yarn files
    DialogueHooks hooks = {{"pay", [&](int price) { level.number -= price; }},  // <<pay 3>>
                           {"coins", [&] { return level.number; }}};            // {coins()}
    DialogueBox box;                                             // A field
    box.update(t, talk, hooks, {.letters_per_second = 40, .portraits = "portraits/", .history = 100});
    box.draw(c, talk); box.history(); box.shows_history();       // Speakers, portraits, choices and a history
    talk.update(t, hooks);                                       // In place of the box
    talk.line(); talk.advance(); talk.options(); talk.choose(0);  // What it waits at, and how to go on
    talk.line()->localized(c).speech(); talk.line()->tag("mood");  // Also .text, .speaker and markup's .ranges
    talk.command(); talk.turn(); talk.header(t.assets, "tags");  // What is under way; a count; of the node
    talk.get(t.assets, "$gold").number(); talk.set(t.assets, "$name", "Ada");  // Also .truth() and .text()
    talk.visits("Inn"); talk.has_content(t.assets, "Guard");     // As visited_count and has_any_content
    talk.saliency = Saliency::first; talk.memory = {};           // How groups choose; what outlasts a conversation
    talk.error();                                                // Why it ended early, or nothing
}

void assets(Tick& t, Canvas& c) {
    AssetId look{"enemies/wasp"};                       // A name that can be a field. It goes wherever a name does
    look.hash(); hash_name("enemies/wasp");             // The same number
    t.data<Wave>("first"); c.assets.data<Wave>("first");  // A JSON file as your struct; a CSV file as a vector of them
    t.assets.find_data<Wave>("first");                  // The same as an Expected, so a bad file does not end the game
    t.assets.file("story/intro.txt");                   // The bytes of any other file, if it is there
    t.assets.has_sprite("ship"); t.assets.sprite_size("ship");
    t.assets.sounds().contains("zap");                  // Also length
    t.load_group("forest"); t.release_group("forest");  // A scene holds its groups until it ends
    t.assets.loaded("forest");                          // Whether it has arrived
    c.load_progress("forest");                          // From 0 to 1, for a bar: on a site, how much has been downloaded
    t.assets.reloads();                                 // Counts the hot reloads
    localized(c, "coins", {{"count", 3}});              // A string table's message, from t or c
    Phrase words = phrase("coins", {{"count", 3}});     // The same as a field, for menus, Say and Ask
    words.localized(c);                                 // In the language in use when it is drawn
    t.assets.language(); t.assets.languages();          // Tags, such as "pt-BR"
    t.set_language("de");                               // Kept in the settings
}

void saves(Tick& t, Canvas& c) {
    t.save_game("quick"); t.load_game("quick");                 // The whole game, in a slot
    t.save_value("best", Wave{3}); t.load_value<Wave>("best");  // One value
    t.delete_slot("quick"); t.list_slots();
    t.replies<replies::SlotSaved>();                            // slot, error
    t.replies<replies::SlotLoaded>();                           // slot, found, error, losses
    t.replies<replies::SlotValue<Wave>>();                      // slot, value
    t.replies<replies::SlotList>();                             // slots; details: name, caption, date, play_time
    t.save_game("1", {.caption = "Caves", .thumbnail = true});  // What a list of slots shows
    c.thumbnail("1", {0, 0, 160, 90});

    t.rewind(1); t.rewindable();                                // Turns this scene back by ticks; how far it can

    Playback film = Playback::last(t, 2_s, {.speed = 1, .from = 0_s, .loop = false, .clock = Clock::scene});
    film = Playback::since(t, 100);                             // This run, from a tick
    film = Playback::asset(t, "demo.replay");                   // A recording among the assets
    film = film.saved(t, "best run");                           // Stores it in a slot
    film.play(t); film.draw(c);                                 // Starts it again; shows it
    film.length(); film.position(t); film.done(t);
}

class Wallet {
public:
    static constexpr Renamed renamed[] = {{"cash", "coins"}};  // Names that older saves use
    static constexpr int saved_version = 1;
    void migrate(const SavedFields& old) { coins_ = old.get<int>("purses") * 10; }  // If old.version is lower
    bool well_formed() const { return coins_ >= 0; }           // False refuses the file
    void reflect(auto& field) { field("coins", coins_); }      // Only a class with private fields needs this

private:
    int coins_ = 0;
};

void tests(Vec2 pos, Rect area, const std::string& pak) {
    Sim<Title, Level> sim({.size = {640, 360}, .tick_rate = 60, .actions = {}, .assets = *open_assets(pak), .seed = 0});
    Sim<Title, Level> later{Level{}};                       // Starts in that scene. Options may follow
    auto snapshot = sim;                                    // A copy goes on as the original would
    sim.tick(); sim.tick(60);                               // Runs ticks
    sim.tick_until([&] { return sim.depth() == 2; }, 600);  // Whether it came about within that many
    sim.scene<Level>();                                     // The topmost of a type, to read or change
    sim.find<Level>(); sim.top<Level>();                    // Null if it is not on the stack; not on top
    sim.shared<Record>(); sim.edit_shared<Record>();
    sim.secrets()["pin"];                                   // What a handler would have been given
    sim.ticks(); sim.time(); sim.finished(); sim.hash();
    sim.requests<requests::Quit>();                         // The last tick's, of a type in `requests` or of your own
    sim.load(sim.save());                                   // The whole game, as bytes
    sim.replay(bytes_of("..."));                            // A recording's bytes; fails if it diverges
    sim.resize(area); sim.stall_loading(true);              // As a window can; as a slow disk does
    sim.cover_edges(40, 0, 40, 20);                         // As a phone's notch does
    sim.set_roster({{PlayerPresence::here, PlayerPresence::away}});  // As an online match does
    sim.press("Play");                                      // Clicks the widget or row that has this label
    sim.draw().widget("Play"); sim.draw().widgets();        // labels, area, enabled, focused
    sim.assets();                                           // Its Catalog
    sim.roster(); sim.match();                              // Who is in its match; what this seat knows of that

    VirtualInput hands = sim.input();                       // The next tick sees what they do
    hands.tap("fire");                                      // Down and up within a tick
    hands.press("fire"); hands.release("fire"); hands.hold("fire", true);
    hands.axis("move", {1, 0});                             // Until it is set again
    hands.pointer(pos); hands.click(pos); hands.hold_pointer(true); hands.wheel({0, 1});
    hands.type("Zoe"); hands.compose("Zo");                 // Text; what an input method shows
    hands.control(Keyboard::x);                             // For t.input.control alone
    hands.fingertip(44);                                    // For t.input.fingertip
    hands.reply(Ranking{});                                 // For t.replies
    hands.device(InputDevice::gamepad);                     // For t.input.device
    hands.player(1);                                        // Another player's
    hands.index(); hands.players();                         // Whose these are; all whom this machine may drive

    const DrawList list = sim.draw();                       // What it draws now
    list.says("Score 1");                                   // Whether some text has these words
    list.sprites(); list.sprites("ship");                   // name, id, pos, in_view, angle, scale, tint, layer, source
    list.texts();                                           // text, pos, in_view, size, color, layer
    list.shapes();                                          // center, size, color, layer

    const SoundList& heard = sim.sounds();                  // Of the last tick
    heard.played("zap"); heard.count("zap");
    heard.shot("zap"); heard.voice("motor");                // With gain, pitch and pan; or null
    heard.music(); heard.bus("music");
}

void errors(int lives, std::string_view text) {
    log_line("{} lives", lives);                                     // A line on standard error
    format_text("{} lives", lives);                                  // A std::string
    RONDO_ASSERT(lives >= 0, "{} lives; end the game at 0", lives);  // In every build
    Expected<int> number = fail("{}: is not a number", text);        // A std::expected whose Error has a message
    exit_with(number.error());                                       // Prints it, and ends with status 1
    lower_case(text); take_code_point(text);                         // Of A to Z; removes the first character of UTF-8
    text_of(bytes_of(text));                                         // Between a text and a ByteView
}

void online(Tick& t, Canvas& c, OnlineLobby& lobby, const std::string& text) {
    t.roster().online(); t.roster().count();            // Whether there is a match; how many are in it
    t.roster().has(2); c.roster().host;                 // Whether a player is; who hosts. Also players and locked
    t.replies<replies::PlayerJoined>();                 // On one tick everywhere. Also PlayerLeft and HostChanged
    t.host_match(); t.host_match({"0.0.0.0:7777"});     // Opens this game: through one of the relays, or at a port
    t.join_match(text); t.watch_match(text);            // By an invitation or a link. This game is put aside meanwhile
    t.leave_match(); t.replies<replies::MatchEnded>();  // For t.player(). The reply has the trouble, if any
    t.remove_player(2); t.lock_match(true);             // For the host
    t.copy_invitation();                                // To the clipboard of t.player()
    c.match().invitation; t.match().pings[1];           // This seat's, so in a tick only for a local scene
    if (lobby.update(t) == OnlineLobby::Choice::start) {}  // In a local scene: all of the above
    lobby.draw(c);                                      // With the invitation, or what has gone wrong
}

}  // namespace cheatsheet
// NOLINTEND(bugprone-unused-*,bugprone-standalone-empty)
// clang-format on
