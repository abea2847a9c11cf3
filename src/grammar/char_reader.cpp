#include "grammar/char_reader.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

namespace beamkit::grammar {
namespace {

constexpr std::string_view escapeLetters = "\"\\/bfnrt";
constexpr std::string_view escapedChars = "\"\\/\b\f\n\r\t";
constexpr std::string_view hexDigits = "0123456789abcdefABCDEF";
// The lengths of \u0000 and of \ud800\udc00.
constexpr int unitLength = 6;
constexpr int pairLength = 12;

constexpr char32_t fromPair(std::uint32_t high, std::uint32_t low) {
  return 0x10000 + ((high - 0xd800) << 10) + (low - 0xdc00);
}

}  // namespace

std::uint32_t widthOf(char32_t c, Encoding encoding) {
  if (c >= 0x80) return c < 0x800 ? 2 : c < 0x10000 ? 3 : 4;
  if (encoding == Encoding::utf8 || (c >= ' ' && c != '"' && c != '\\')) return 1;
  return escapedChars.find(static_cast<char>(c)) == std::string_view::npos ? unitLength : 2;
}

CharReader::Result CharReader::read(std::uint8_t byte, Encoding encoding) {
  ++read_;
  if (form_ == Form::escape) return readEscape(byte);
  if (form_ != Form::none) {
    if ((byte & 0xc0) != 0x80) return Result::refused;
    value_ = value_ << 6 | (byte & 0x3f);
    if (outcomes().count == 0) return Result::refused;
    return read_ == static_cast<int>(form_) ? Result::complete : Result::partial;
  }
  if (byte >= 0x80) {
    if (byte < 0xc2 || byte > 0xf4) return Result::refused;
    form_ = byte < 0xe0 ? Form::twoBytes : byte < 0xf0 ? Form::threeBytes : Form::fourBytes;
    value_ = byte & 0x7f >> static_cast<int>(form_);
    return Result::partial;
  }
  if (encoding == Encoding::json && byte == '\\') {
    form_ = Form::escape;
    return Result::partial;
  }
  value_ = byte;
  return widthOf(byte, encoding) == 1 ? Result::complete : Result::refused;
}

CharReader::Result CharReader::readEscape(std::uint8_t byte) {
  if (read_ == unitLength + 1) return byte == '\\' ? Result::partial : Result::refused;
  if (read_ % unitLength == 2) {
    if (byte == 'u') return Result::partial;
    const std::size_t letter = escapeLetters.find(static_cast<char>(byte));
    if (read_ > 2 || letter == std::string_view::npos) return Result::refused;
    value_ = static_cast<std::uint8_t>(escapedChars[letter]);
    return Result::complete;
  }
  const std::size_t digit = hexDigits.find(static_cast<char>(byte));
  if (digit == std::string_view::npos) return Result::refused;
  value_ = value_ << 4 | static_cast<std::uint32_t>(digit < 16 ? digit : digit - 6);
  if (outcomes().count == 0) return Result::refused;
  if (read_ == unitLength && !isSurrogate(value_)) return Result::complete;
  if (read_ < pairLength) return Result::partial;
  value_ = fromPair(value_ >> 16, value_ & 0xffff);
  return Result::complete;
}

char32_t CharReader::take() { return std::exchange(*this, {}).value_; }

CharReader::Outcomes CharReader::outcomes() const {
  Outcomes all;
  const auto add = [&](char32_t first, char32_t last, int length) {
    if (first <= last) all.items[all.count++] = {first, last, static_cast<std::uint32_t>(length - read_)};
  };
  const auto addScalars = [&](char32_t first, char32_t last, int length) {
    add(first, std::min<char32_t>(last, 0xd7ff), length);
    add(std::max<char32_t>(first, 0xe000), std::min(last, lastChar), length);
  };
  if (form_ != Form::escape) {
    const int length = static_cast<int>(form_);
    const int bitsLeft = 6 * (length - read_);
    const std::uint32_t firstOfLength = length == 2 ? 0x80 : length == 3 ? 0x800 : 0x10000;
    addScalars(std::max(value_ << bitsLeft, firstOfLength), ((value_ + 1) << bitsLeft) - 1, length);
    return all;
  }
  if (read_ == 1) {
    for (const char c : escapedChars) add(c, c, 2);
  }
  const int bitsLeft = 4 * std::min(4, (read_ <= unitLength ? unitLength : pairLength) - read_);
  const std::uint32_t first = value_ << bitsLeft;
  const std::uint32_t last = first + (1U << bitsLeft) - 1;
  if (read_ <= unitLength) {
    addScalars(first, last, unitLength);
    if (first <= 0xdbff && last >= 0xd800) {
      add(fromPair(std::max(first, 0xd800U), 0xdc00), fromPair(std::min(last, 0xdbffU), 0xdfff), pairLength);
    }
  } else {
    const std::uint32_t high = first >> 16;
    add(fromPair(high, std::max(first & 0xffff, 0xdc00U)), fromPair(high, std::min(last & 0xffff, 0xdfffU)),
        pairLength);
  }
  return all;
}

ByteSet CharReader::candidates() const {
  if (form_ != Form::escape) return ByteSet(~0ULL) << 0x80;
  ByteSet bytes;
  for (const char byte : read_ % unitLength > 1 ? hexDigits : escapeLetters) bytes[byte] = true;
  return bytes.set('u');
}

}  // namespace beamkit::grammar
