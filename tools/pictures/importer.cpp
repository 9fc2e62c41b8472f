#include "pictures/importer.hpp"

#include "pictures/png_reader.hpp"

namespace rondo::cook {
namespace {

Expected<> import_picture(Import& import) {
    return import.read()
        .and_then([&](ByteView file) { return decode_png(file, import.source().path); })
        .transform([&](Bitmap bitmap) { import.add_picture(import.source().name, std::move(bitmap)); });
}

}  // namespace

const Importer pictures{[](std::string_view extension) { return extension == ".png"; }, import_picture};

}  // namespace rondo::cook
