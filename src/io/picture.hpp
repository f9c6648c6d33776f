// Reads PNG, JPEG and WebP pictures, and writes PNG.
#pragma once

#include <filesystem>
#include <span>

#include <pliant/image.hpp>

#include "character/limits.hpp"
#include "io/files.hpp"

namespace pliant {

// Whether the file begins like a PNG, JPEG or WebP.
bool is_picture(std::span<const std::byte> file);

// The content says what the file is. The result is upright by its EXIF orientation, and has the
// stored sample values: no gamma or colour profile is applied. An animation gives its first frame,
// and a layered file its composite. Throws Error for anything but a whole, sound picture.
Image decode_picture(std::span<const std::byte> file);

// The same, with errors that name the file. A folder of layers gives its composite.
Image read_picture(const std::filesystem::path& path);

// By the file's header alone, and empty if that tells none. Throws Error if it is past the limit.
Rect area_claimed_by(const std::filesystem::path& path);

// The bytes of a picture or a layered file, unless its header is past the limit.
Bytes read_picture_file(const std::filesystem::path& path);

// 8-bit RGBA. The same image always gives the same bytes.
Bytes encode_png(const Image& image);

}  // namespace pliant
