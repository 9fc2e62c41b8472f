rondo_add_font(fonts/arabic.ttf NotoSansArabic-Regular.ttf CUT_TO assets/strings.csv main.cpp OPTIONAL)
rondo_add_font(fonts/japanese.otf NotoSansCJK-Regular.ttc CUT_TO assets/strings.csv main.cpp OPTIONAL)
rondo_add_game(shop SOURCES main.cpp ASSETS assets ${CMAKE_CURRENT_BINARY_DIR}/fonts)
