#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <vector>

#include "base/types.hpp"
#include "text/letter_case.hpp"

namespace beamkit {

// `plain` still decodes <0xNN>; `literal` does not.
enum class Pieces : std::uint8_t { plain, literal, sentencePiece, wordPiece, byteLevel, wordEnd, subwordNmt };

struct AlphabetOptions {
  std::vector<std::string> labels;
  Token blank = 0;
  // The label between words, or noToken.
  Token delimiter = noToken;
  // Whether a space in a label is an ordinary character.
  bool literalSpaces = false;
  Pieces pieces = Pieces::plain;
  std::span<const Token> silent;
};

struct Label {
  // As the user gave it.
  std::string name;
  // The bytes that it prints: none for the blank and the delimiter.
  std::string text;
  // Whether a word boundary comes before the text.
  bool opensWord = false;
  // Whether one comes after it.
  bool closesWord = false;
  // Whether it is a byte, or holds part of a character.
  bool isByte = false;
  // No word or hotword can end in it or just before it.
  bool staysInWord = false;
};

// What a model's columns mean. Columns that mean the same are one label, known by one of their numbers; silent
// labels are the blank.
class Alphabet {
 public:
  explicit Alphabet(AlphabetOptions options);

  std::size_t size() const { return labels_.size(); }
  const Label& operator[](Token label) const { return labels_[label]; }
  Token blank() const { return blank_; }
  // The label that is only a word boundary, or noToken.
  Token delimiter() const { return delimiter_; }
  // The labels that print something.
  std::span<const Token> printing() const { return printing_; }
  bool hasWordBoundaries() const { return hasWordBoundaries_; }
  bool oneCase() const { return folder_.folds; }
  // Ignores letter case if the labels have only one.
  const CaseFolder& folder() const { return folder_; }

  // For each label of several columns, those columns, with the label's own first.
  const std::vector<std::vector<Token>>& merged() const { return merged_; }
  // The index in merged() of the label that a column is part of, or -1.
  std::int32_t mergedIndex(Token column) const { return mergedIndex_[column]; }

 private:
  void merge(Token label, Token column);

  std::vector<Label> labels_;
  Token blank_;
  Token delimiter_;
  std::vector<Token> printing_;
  std::vector<std::vector<Token>> merged_;
  std::vector<std::int32_t> mergedIndex_;
  bool hasWordBoundaries_ = false;
  CaseFolder folder_;
};

}  // namespace beamkit
