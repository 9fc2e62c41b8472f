#include <array>

#include <boost/beast/zlib/inflate_stream.hpp>

#include <rondo/app/open_assets.hpp>

#ifdef BOOST_NO_EXCEPTIONS
void boost::throw_exception(const std::exception& error) { rondo::exit_with({error.what()}); }
void boost::throw_exception(const std::exception& error, const source_location& /*where*/) { throw_exception(error); }
#endif

// The browser's own decompressor only answers later, and a replay or a loaded game needs a group within its tick.
bool rondo::detail::inflate_exactly(ByteView stream, std::span<std::byte> out) {
    namespace zlib = boost::beast::zlib;
    zlib::inflate_stream inflater;
    zlib::z_params ends{.next_out = out.data(), .avail_out = out.size()};
    // It reads ahead of the code that it is decoding, so the last ones need something after them.
    constexpr std::array<std::byte, 4> slack{};
    for (const ByteView part : {stream, ByteView(slack)}) {
        boost::beast::error_code error;
        ends.next_in = part.data();
        ends.avail_in = part.size();
        inflater.write(ends, zlib::Flush::none, error);
        if (error) return error == zlib::error::end_of_stream && ends.avail_out == 0;
    }
    return false;
}
