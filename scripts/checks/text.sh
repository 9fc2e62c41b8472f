# shellcheck shell=bash
# The body of `./dev check text`: directions, letters and line breaks against Unicode's own test files, and glyphs and
# their places against hb-shape. It is quick, so its short form is the whole.

(($# == 0)) || misuse "the text suite takes no arguments"
unicode=/usr/share/unicode fonts=/usr/share/fonts
for file in "$unicode/BidiTest.txt" "$fonts"/truetype/noto/Noto{Sans-Regular,ColorEmoji}.ttf "$fonts/opentype/noto/NotoSansCJK-Regular.ttc"; do
    [[ -f $file ]] || die "there is no $file; on Debian: apt-get install unicode-data fonts-noto-core fonts-noto-cjk fonts-noto-color-emoji"
done
need play test
activate
make_targets release text_conformance
LC_ALL=C.UTF-8 "${build:?}/tests/text/text_conformance" "$unicode" "$fonts" || die "text differs from its references"
