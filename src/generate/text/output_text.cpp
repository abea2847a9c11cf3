#include "generate/text/output_text.hpp"

#include <algorithm>
#include <utility>

#include "base/hash.hpp"

namespace beamkit {

OutputText::OutputText(std::shared_ptr<const TokenTexts> tokens, std::span<const std::string> stops)
    : tokens_(std::move(tokens)) {
  Phrases phrases;
  for (const std::string_view stop : stops) {
    std::vector<Token> bytes;
    for (const char byte : stop) bytes.push_back(static_cast<std::uint8_t>(byte));
    phrases.add(bytes);
    stopLengths_.push_back(stop.size());
  }
  if (!stops.empty()) stops_.emplace(phrases);
}

void OutputText::TextHash::add(std::string_view bytes) {
  utf8.push(bytes, [&](char32_t character) {
    const std::uint64_t before = std::exchange(all, hashWith(all, character));
    trimmed = character == U' ' ? before : all;
  });
}

std::size_t OutputText::findStop(TokenTrie::Node& node, std::string_view bytes) const {
  std::size_t cut = 0;
  for (std::size_t read = 0; stops_ && read < bytes.size();) {
    node = stops_->next(node, static_cast<std::uint8_t>(bytes[read++]));
    stops_->forEachMatch(node,
                         [&](std::int32_t stop) { cut = std::max(cut, stopLengths_[stop] + bytes.size() - read); });
  }
  return cut;
}

Printed OutputText::print(std::size_t row, Token token) const {
  const Row& state = rows_[row];
  const std::string_view bytes = tokens_->bytes(token, state.atStart);
  if (!stops_) return {bytes, {}, bytes.size(), false};
  TokenTrie::Node node = state.inStop;
  const std::size_t cut = findStop(node, bytes);
  return {bytes, state.held, state.held.size() + bytes.size() - (cut > 0 ? cut : stops_->depth(node)), cut > 0};
}

FinishReason OutputText::reasonToEnd(std::size_t row, Token token) const {
  return print(row, token).stops ? FinishReason::stop : FinishReason::none;
}

void OutputText::advance(std::span<const Extension> rows) {
  rows_.advance(rows, [&](Row& row, const Extension& extension) {
    const std::string_view bytes = tokens_->bytes(extension.token, row.atStart);
    row.atStart = row.atStart && tokens_->bytes(extension.token).empty();
    findStop(row.inStop, bytes);
    row.held += bytes;
    const std::size_t released = row.held.size() - (stops_ ? stops_->depth(row.inStop) : 0);
    row.hash.add(std::string_view(row.held).substr(0, released));
    row.held.erase(0, released);
  });
}

std::uint64_t OutputText::keyAfter(std::size_t row, Token token) const {
  const Printed printed = print(row, token);
  TextHash hash = rows_[row].hash;
  hash.add(printed.stops ? printed.releasedOfHeld() : printed.held);
  hash.add(printed.stops ? printed.releasedOfBytes() : printed.bytes);
  if (hash.utf8.inCharacter()) return hashWith(hash.all, replacementCharacter);
  return tokens_->marksWordEnds() && !printed.stops ? hash.trimmed : hash.all;
}

std::string OutputText::textOf(std::span<const Token> tokens) const {
  std::string text = tokens_->decode(tokens);
  TokenTrie::Node node = TokenTrie::root;
  const std::size_t cut = findStop(node, text);
  text.resize(text.size() - cut);
  return text;
}

}  // namespace beamkit
