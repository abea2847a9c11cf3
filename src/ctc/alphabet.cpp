#include "ctc/alphabet.hpp"

#include <algorithm>
#include <utility>

#include "base/token_trie.hpp"
#include "text/letter_case.hpp"
#include "text/token_bytes.hpp"
#include "text/utf8.hpp"
#include "text/word_boundary.hpp"

namespace beamkit {
namespace {

Label readLabel(std::string name, const AlphabetOptions& options) {
  const Pieces pieces = options.pieces;
  const PieceMarks marks{.byteLevel = pieces == Pieces::byteLevel,
                         .byteFallback = pieces != Pieces::literal,
                         .space = pieces == Pieces::sentencePiece ? "▁" : "",
                         .continuation = pieces == Pieces::wordPiece ? "##" : "",
                         .wordEnd = pieces == Pieces::wordEnd ? "</w>" : ""};
  Label label{.name = std::move(name), .text = {}};
  std::string& text = label.text;
  appendPieceBytes(label.name, marks, text);
  label.isByte = (marks.byteFallback && fallbackByte(label.name)) || !isUtf8(text);
  const bool marksWords = pieces != Pieces::plain && pieces != Pieces::literal;
  if (text.starts_with(' ') && (!options.literalSpaces || marksWords)) {
    label.opensWord = true;
    text.erase(0, text.find_first_not_of(' '));
  }
  if (pieces == Pieces::wordEnd && text.ends_with(' ')) {
    label.closesWord = true;
    text.pop_back();
  } else if (pieces == Pieces::subwordNmt && !label.isByte && !text.empty()) {
    label.closesWord = text.size() <= 2 || !text.ends_with("@@");
    if (!label.closesWord) text.resize(text.size() - 2);
  }
  const std::u32string characters = decodeUtf8(text);
  label.staysInWord = !label.opensWord && !label.closesWord && !label.isByte &&
                      std::none_of(characters.begin(), characters.end(), standsAlone);
  return label;
}

// For each column, the first column with the same name.
std::vector<Token> firstOfName(const std::vector<std::string>& names) {
  Phrases backwards;
  for (auto name = names.rbegin(); name != names.rend(); ++name) backwards.add(charactersOf(*name, false));
  // Of equal phrases the trie keeps the last.
  const TokenTrie trie(backwards);
  std::vector<Token> first;
  first.reserve(names.size());
  for (std::size_t i = names.size(); i-- > 0;) {
    first.push_back(static_cast<Token>(names.size() - 1) - trie.phraseAt(trie.find(backwards[i])));
  }
  return first;
}

}  // namespace

Alphabet::Alphabet(AlphabetOptions options)
    : blank_(options.blank), delimiter_(options.delimiter), mergedIndex_(options.labels.size(), -1) {
  // The blank's name is a placeholder, which a real label may share.
  options.labels[blank_].clear();
  for (const Token column : options.silent) options.labels[column].clear();
  const std::vector<Token> first = firstOfName(options.labels);
  for (std::string& name : options.labels) labels_.push_back(readLabel(std::move(name), options));

  CaseCensus cases;
  for (Token column = 0; column < static_cast<Token>(size()); ++column) {
    Label& label = labels_[column];
    if (options.delimiter != noToken && first[column] == first[options.delimiter]) {
      label = {.name = label.name, .text = {}, .opensWord = true};
    }
    hasWordBoundaries_ = hasWordBoundaries_ || label.opensWord || label.closesWord;
    if (!label.text.empty()) {
      merge(first[column], column);
      if (first[column] == column) printing_.push_back(column);
      cases.add(label.text);
    } else if (label.opensWord) {
      if (delimiter_ == noToken) delimiter_ = column;
      merge(delimiter_, column);
    } else {
      merge(blank_, column);
    }
  }
  folder_ = cases.folder();
}

void Alphabet::merge(Token label, Token column) {
  if (label == column) return;
  if (mergedIndex_[label] < 0) {
    mergedIndex_[label] = static_cast<std::int32_t>(merged_.size());
    merged_.push_back({label});
  }
  mergedIndex_[column] = mergedIndex_[label];
  merged_[mergedIndex_[label]].push_back(column);
}

}  // namespace beamkit
