rondo_add_font(fonts/arabic.ttf NotoSansArabic-Regular.ttf CUT_TO assets/strings/ar.po OPTIONAL)
rondo_add_font(fonts/japanese.otf NotoSansCJK-Regular.ttc CUT_TO assets/strings/ja.po OPTIONAL)
rondo_add_game(languages SOURCES main.cpp ASSETS assets ${CMAKE_CURRENT_BINARY_DIR}/fonts)
