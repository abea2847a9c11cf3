#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace beamkit {

// What greedy decoding gives, without spaces.
struct Reading {
  std::string text;
  // The frame of each byte.
  std::vector<std::uint32_t> frames;
};

// A position of the known text, and the frame in which it was read.
struct Anchor {
  std::uint32_t frame;
  std::uint32_t position;
};

// The places where the reading surely agrees with the text, in the order of both. None if the two have too little in
// common to tell that from chance.
std::vector<Anchor> findAnchors(const Reading& reading, std::string_view text);

}  // namespace beamkit
