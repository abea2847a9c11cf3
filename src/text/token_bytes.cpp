#include "text/token_bytes.hpp"

#include <charconv>

#include "text/utf8.hpp"

namespace beamkit {
namespace {

// Printable Latin-1 characters stand for themselves. The other 68 bytes take U+0100 onwards, in order.
std::optional<char> byteLevelByte(char32_t character) {
  const bool printable = (character > 0x20 && character < 0x7f) || (character > 0xa0 && character < 0x100);
  if (printable && character != 0xad) return static_cast<char>(character);
  const char32_t place = character - 0x100;
  if (place >= 68) return std::nullopt;
  return static_cast<char>(place <= 0x20 ? place : place < 67 ? place - 0x21 + 0x7f : 0xad);
}

// A piece with any other character, such as an added token, prints as it is written.
void appendByteLevel(std::string_view piece, std::string& bytes) {
  const std::size_t start = bytes.size();
  for (std::string_view rest = piece; !rest.empty();) {
    const auto [character, size] = firstCharacter(rest);
    const std::optional<char> byte = byteLevelByte(character);
    if (!byte) {
      bytes.resize(start);
      bytes += piece;
      return;
    }
    bytes += *byte;
    rest.remove_prefix(size);
  }
}

void appendWithSpaces(std::string_view piece, std::string_view mark, std::string& bytes) {
  for (std::size_t at = 0; !mark.empty() && (at = piece.find(mark)) != std::string_view::npos;) {
    (bytes += piece.substr(0, at)) += ' ';
    piece.remove_prefix(at + mark.size());
  }
  bytes += piece;
}

}  // namespace

void appendPieceBytes(std::string_view piece, const PieceMarks& marks, std::string& bytes) {
  if (const std::optional<char> byte = marks.byteFallback ? fallbackByte(piece) : std::nullopt) {
    bytes += *byte;
    return;
  }
  if (!marks.continuation.empty() && !piece.empty()) {
    const bool continues = piece.size() > marks.continuation.size() && piece.starts_with(marks.continuation);
    continues ? piece.remove_prefix(marks.continuation.size()) : bytes.push_back(' ');
  }
  const bool endsWord = !marks.wordEnd.empty() && piece.ends_with(marks.wordEnd);
  if (endsWord) piece.remove_suffix(marks.wordEnd.size());
  marks.byteLevel ? appendByteLevel(piece, bytes) : appendWithSpaces(piece, marks.space, bytes);
  if (endsWord) bytes += ' ';
}

std::optional<char> fallbackByte(std::string_view piece) {
  if (piece.size() != 6 || !piece.starts_with("<0x") || !piece.ends_with('>')) return std::nullopt;
  unsigned byte = 0;
  if (std::from_chars(&piece[3], &piece[5], byte, 16).ptr != &piece[5]) return std::nullopt;
  return static_cast<char>(byte);
}

bool isMarker(std::string_view entry) {
  return entry.size() > 2 &&
         ((entry.front() == '<' && entry.back() == '>') || (entry.front() == '[' && entry.back() == ']'));
}

}  // namespace beamkit
