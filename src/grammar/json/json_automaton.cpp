// JSON's syntax. What the schema says about each value is in readings.cpp.
#include "grammar/json/json_automaton.hpp"

#include <algorithm>
#include <optional>
#include <utility>

#include "base/hash.hpp"
#include "grammar/json/readings.hpp"

namespace beamkit::grammar {
namespace {

using Phase = Level::Phase;
// A level that is still being changed.
using Draft = std::unique_ptr<Level>;

constexpr std::string_view layoutBytes = " \t\n";
constexpr int mostIndent = 40;

// `progress` is 0 before any white space, 1 after a line break, and rises with the indent.
bool readLayout(Level& level, std::uint8_t byte) {
  if (level.progress > 0) return byte != '\n' && level.progress++ <= mostIndent;
  level.progress = byte == '\n' ? 1 : 1 + mostIndent;
  return byte != '\t';
}

std::string_view firstBytesOf(JsonType type) {
  constexpr std::string_view bytes[] = {"n", "t", "f", "-0123456789", "\"", "[", "{"};
  return bytes[static_cast<int>(type)];
}

std::optional<JsonType> typeStartedBy(std::uint8_t byte) {
  for (int type = 0; type < static_cast<int>(JsonType::document); ++type) {
    if (firstBytesOf(static_cast<JsonType>(type)).find(static_cast<char>(byte)) != std::string_view::npos) {
      return static_cast<JsonType>(type);
    }
  }
  return std::nullopt;
}

bool expectsValue(const Level& level) {
  return level.type == JsonType::array ? level.phase != Phase::afterValue : level.phase == Phase::beforeValue;
}

bool expectsKey(const Level& level) { return level.type == JsonType::object && level.phase <= Phase::afterComma; }

// A key that is not named, or a unique string, that any text may follow.
bool isFreeAndHashed(const Level& level) {
  return level.type == JsonType::string && level.hashing && level.readings.size() == 1 &&
         level.readings[0].term->kind == Term::Kind::anything;
}

void addBytes(ByteSet& set, std::string_view bytes) {
  for (const char byte : bytes) set[byte] = true;
}

class JsonAutomaton : public Automaton {
 public:
  JsonAutomaton(PatternTable patterns, ShapeTable shapes) : readings_(std::move(patterns), std::move(shapes)) {}

  Ref<Position> start() override {
    auto document = std::make_unique<Level>();
    document->phase = Phase::beforeValue;
    document->readings.emplace_back();
    readings_.price(*document);
    document->updateKey();
    return document.release();
  }

  Ref<Position> next(const Position& from, std::string_view bytes) override {
    Draft level = std::make_unique<Level>(static_cast<const Level&>(from));
    for (const char& byte : bytes) {
      if (!read(level, static_cast<std::uint8_t>(byte))) return nullptr;
      if (isFreeAndHashed(*level) && &byte != &bytes.back()) continue;
      readings_.price(*level);
      if (!level->cost.possible()) return nullptr;
    }
    level->isFleeting = isFreeAndHashed(*level);
    level->updateKey();
    return level.release();
  }

  ByteSet candidates(const Position& from) override {
    const auto& level = static_cast<const Level&>(from);
    ByteSet bytes;
    if (level.type == JsonType::string)
      return level.reader.betweenChars() ? stringBytes(level) : level.reader.candidates();
    if (level.type < JsonType::number) return bytes.set(wordOf(level.type)[level.progress]);
    if (level.type != JsonType::document) addBytes(bytes, layoutBytes);
    if (level.type == JsonType::number) {
      addBytes(bytes, "0123456789.eE+-,]}");
    } else if (expectsValue(level)) {
      addBytes(bytes, "ntf-0123456789\"[{]");
    } else if (level.isContainer()) {
      addBytes(bytes, expectsKey(level) ? "\"}" : level.phase == Phase::afterKey ? ":" : ",]}");
    }
    return bytes;
  }

  ByteSet detours(const Position& from) const override {
    const auto& level = static_cast<const Level&>(from);
    ByteSet bytes;
    if (level.type != JsonType::string) addBytes(bytes, layoutBytes);
    if (level.type == JsonType::number) addBytes(bytes, "eE");
    return bytes;
  }

  std::string canonical(std::string_view text) const override {
    std::string kept;
    bool inString = false;
    bool escaped = false;
    for (const char byte : text) {
      if (inString || layoutBytes.find(byte) == std::string_view::npos) kept += byte;
      if (byte == '"' && !escaped) inString = !inString;
      escaped = byte == '\\' && !escaped;
    }
    return kept;
  }

 private:
  ByteSet stringBytes(const Level& level) const {
    ByteSet bytes;
    bool ends = false;
    for (const Reading& reading : level.readings) {
      if (reading.judge) continue;
      bytes |= readings_.matcher().firstBytes(*reading.term);
      ends = ends || reading.term->accepts();
    }
    // Any character may begin as an escape, but for the plain ASCII of a fixed text.
    const auto isFixed = [](const Reading& reading) {
      return reading.judge || reading.term->kind == Term::Kind::texts;
    };
    const bool needsEscape = (bytes << (256 - ' ')).any() || (bytes >> 0x80).any() || bytes['"'] || bytes['\\'];
    bytes['\\'] = needsEscape || !std::ranges::all_of(level.readings, isFixed);
    bytes['"'] = ends;
    return bytes >> ' ' << ' ';
  }

  // These replace `level` when a value begins or ends.

  bool read(Draft& level, std::uint8_t byte) {
    if (level->type == JsonType::string) return readString(level, byte);
    if (level->type == JsonType::number) {
      if (std::string_view(",]} \n").find(static_cast<char>(byte)) == std::string_view::npos)
        return level->number.read(byte);
      if (!level->number.complete()) return false;
      const Decimal value = level->number.value();
      if (level->hashing) level->hash = hashWith(hashWith(value.exponent, value.mantissa >> 64), value.mantissa);
      return end(level) && read(level, byte);
    }
    if (level->type < JsonType::number) {
      const std::string_view word = wordOf(level->type);
      if (word[level->progress] != static_cast<char>(byte)) return false;
      return ++level->progress < word.size() || end(level);
    }
    return readStructure(level, byte);
  }

  bool readString(Draft& level, std::uint8_t byte) {
    if (byte == '"' && level->reader.betweenChars()) return end(level);
    const CharReader::Result result = level->reader.read(byte, Encoding::json);
    if (result == CharReader::Result::complete) readings_.readChar(*level);
    return result != CharReader::Result::refused;
  }

  bool readStructure(Draft& level, std::uint8_t byte) {
    if (layoutBytes.find(static_cast<char>(byte)) != std::string_view::npos)
      return level->isContainer() && readLayout(*level, byte);
    level->progress = 0;
    if (byte == ',' || byte == ':') {
      const Phase before = std::exchange(level->phase, byte == ',' ? Phase::afterComma : Phase::beforeValue);
      return level->isContainer() && before == (byte == ',' ? Phase::afterValue : Phase::afterKey);
    }
    if (byte == ']' || byte == '}') {
      return level->type == (byte == ']' ? JsonType::array : JsonType::object) &&
             (level->phase == Phase::opened || level->phase == Phase::afterValue) && end(level);
    }
    const std::optional<JsonType> type = typeStartedBy(byte);
    if (!type || !(expectsValue(*level) || (expectsKey(*level) && type == JsonType::string))) return false;
    begin(level, *type);
    return type >= JsonType::string || read(level, byte);
  }

  void begin(Draft& level, JsonType type) {
    auto child = std::make_unique<Level>();
    child->type = type;
    if (expectsKey(*level)) {
      readings_.beginKey(*level, *child);
      level->phase = Phase::afterKey;
    } else {
      readings_.beginValue(*level, *child);
      level->phase = Phase::afterValue;
    }
    level->updateKey();
    child->parent = level.release();
    level = std::move(child);
  }

  bool end(Draft& level) {
    auto parent = std::make_unique<Level>(*level->parent);
    const std::uint64_t hash = level->finalHash();
    if (parent->phase == Phase::afterKey) {
      readings_.endKey(*level, *parent);
      if (parent->hashing) parent->keyHash = hash;
    } else {
      readings_.endValue(*level, *parent);
      // A sum, for an object, since the order of its members means nothing.
      if (parent->hashing && parent->type == JsonType::array) parent->hash = hashWith(parent->hash, hash);
      if (parent->hashing && parent->type == JsonType::object)
        parent->hash += hashWith(std::exchange(parent->keyHash, 0), hash);
    }
    level = std::move(parent);
    return !level->readings.empty();
  }

  Readings readings_;
};

}  // namespace

std::unique_ptr<Automaton> jsonAutomaton(PatternTable patterns, ShapeTable shapes) {
  return std::make_unique<JsonAutomaton>(std::move(patterns), std::move(shapes));
}

}  // namespace beamkit::grammar
