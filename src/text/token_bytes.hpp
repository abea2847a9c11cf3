#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace beamkit {

// How a tokenizer writes its pieces. An empty mark is one that it does not use.
struct PieceMarks {
  // Each character stands for a byte, as in GPT-2, where "Ġ" is a space.
  bool byteLevel = false;
  // A piece such as <0x0A> is that byte.
  bool byteFallback = false;
  // Stands for a space, as SentencePiece's "▁" does.
  std::string_view space;
  // Starts a piece that goes on with a word, as WordPiece's "##" does. Any other piece has a space before it.
  std::string_view continuation;
  // Stands for the space after a word, as "</w>" does.
  std::string_view wordEnd;
};

// Appends the bytes that a piece prints.
void appendPieceBytes(std::string_view piece, const PieceMarks& marks, std::string& bytes);

// The byte of a piece such as <0x0A>.
std::optional<char> fallbackByte(std::string_view piece);

// Such as <unk> and [PAD].
bool isMarker(std::string_view entry);

}  // namespace beamkit
