// The C++ that gridways is measured against under formulas: one loop for each rule, on one thread,
// with whatever does not depend on the cell to the left moved into a loop that vectorises.
//
//   formulas guarded|best-score|sum-mod|turns|slides|walk FILE
//   formulas band ROWSxCOLS
#include <fcntl.h>

#include <cstdint>
#include <cstdio>
#include <cstring>
#include <map>
#include <vector>

#include "reader.h"

using Counts = std::vector<uint32_t>;
constexpr uint32_t kPrime = 1000000007;

static inline uint32_t plus(uint32_t a, uint32_t b) { return std::min(a + b, a + b - kPrime); }
static inline uint32_t when(bool holds, uint32_t count) { return count & (0u - holds); }

// No move lands on the digit that it leaves.
uint32_t guarded(Reader& in) {
  std::string text, upper;
  in.line(text);
  const int width = text.size();
  Counts storage(width);
  storage[0] = 1;
  upper.assign(width, ' ');
  do {
    uint32_t* __restrict ways = storage.data();
    const char *__restrict now = text.data(), *__restrict before = upper.data();
    for (int x = 0; x < width; ++x) ways[x] = when(now[x] != before[x], ways[x]);
    uint32_t left = ways[0];
    for (int x = 1; x < width; ++x) ways[x] = left = plus(ways[x], when(now[x] != now[x - 1], left));
    upper.swap(text);
  } while (in.line(text));
  return storage.back();
}

// Right, down and diagonal, tying for the greatest sum of digits.
uint32_t best_score(Reader& in) {
  std::string text;
  in.line(text);
  const int width = text.size();
  std::vector<int> all_sums(2 * width + 2, -1);
  Counts all_ways(2 * width + 2);
  all_sums[0] = 0, all_ways[0] = 1;
  do {
    int *__restrict sum = &all_sums[1], *__restrict offer = &all_sums[width + 2];
    uint32_t *__restrict ways = &all_ways[1], *__restrict offered = &all_ways[width + 2];
    for (int x = 0; x < width; ++x) {
      offer[x] = std::max(sum[x - 1], sum[x]);
      offered[x] = plus(when(sum[x - 1] >= sum[x], ways[x - 1]), when(sum[x] >= sum[x - 1], ways[x]));
    }
    sum[-1] = -1, ways[-1] = 0;
    const char* __restrict digits = text.data();
    int left_sum = -1;
    uint32_t left = 0;
    for (int x = 0; x < width; ++x) {
      ways[x] = left = plus(when(left_sum >= offer[x], left), when(offer[x] >= left_sum, offered[x]));
      sum[x] = left_sum = std::max(left_sum, offer[x]) + digits[x] - '0';
    }
  } while (in.line(text));
  return all_ways[width];
}

// The sum of the digits divides by 50. Each cell repeats its last remainders before its first.
uint32_t sum_mod(Reader& in) {
  constexpr int kRemainders = 50, kLanes = 56, kLead = 16;
  struct alignas(32) Cell {
    uint32_t ways[kLead + kLanes];
  };
  std::string text;
  in.line(text);
  std::vector<Cell> cells(text.size() + 1);
  cells[1].ways[kLead] = cells[1].ways[kLead + kRemainders] = 1;
  do {
    for (size_t x = 0; x < text.size(); ++x) {
      const int first = kLead - (text[x] - '0');
      uint32_t fresh[kLanes];
      for (int k = 0; k < kLanes; ++k) fresh[k] = plus(cells[x].ways[first + k], cells[x + 1].ways[first + k]);
      memcpy(cells[x + 1].ways + kLead - (kRemainders - 40), fresh + 40, 16 * sizeof(uint32_t));
      memcpy(cells[x + 1].ways + kLead, fresh, sizeof fresh);
    }
  } while (in.line(text));
  return cells.back().ways[kLead];
}

// At most 300 turns, among walls. A cell's counts are by the way out of it, and start one place in.
uint32_t turns(Reader& in) {
  constexpr int kMost = 300, kLanes = 304, kLead = 8;
  struct alignas(32) ByTurns {
    uint32_t ways[kLead + kLanes];
  };
  std::string text;
  in.line(text);
  std::vector<ByTurns> downward(text.size());
  uint32_t answer = 0;
  bool is_first = true;
  do {
    ByTurns rightward[2] = {};
    for (size_t x = 0; x < text.size(); ++x) {
      uint32_t* __restrict down = downward[x].ways + kLead;
      uint32_t *__restrict came = rightward[x % 2].ways + kLead, *__restrict goes = rightward[1 - x % 2].ways + kLead;
      if (x + 1 == text.size()) {
        answer = 0;
        for (int k = 0; k <= kMost; ++k) answer = plus(answer, plus(down[k], came[k]));
      }
      if (text[x] != '.') {
        memset(down, 0, kLanes * sizeof *down), memset(goes, 0, kLanes * sizeof *goes);
      } else if (is_first) {
        down[0] = goes[0] = 1, is_first = false;
      } else {
        for (int k = 0; k < kLanes; ++k) goes[k] = plus(came[k], down[k - 1]);
        for (int k = 0; k < kLanes; ++k) down[k] = plus(down[k], came[k - 1]);
      }
    }
  } while (in.line(text));
  return answer;
}

// Slides right, down and diagonally, by a running sum along each.
uint32_t slides(Reader& in) {
  std::string text;
  in.line(text);
  const int width = text.size();
  Counts all_ways(width), all_falling(width), all_slanting[2] = {Counts(width + 1), Counts(width + 1)};
  uint32_t start = 1;
  do {
    uint32_t *__restrict ways = all_ways.data(), *__restrict falling = all_falling.data();
    uint32_t *__restrict slanting = all_slanting[0].data(), *__restrict later = all_slanting[1].data() + 1;
    const char* __restrict marks = text.data();
    for (int x = 0; x < width; ++x) ways[x] = plus(falling[x], slanting[x]);
    ways[0] += start, start = 0;
    uint32_t running = 0;
    for (int x = 0; x < width; ++x) {
      ways[x] = plus(ways[x], running);
      running = when(marks[x] == '.', plus(running, ways[x]));
    }
    for (int x = 0; x < width; ++x) {
      falling[x] = when(marks[x] == '.', plus(falling[x], ways[x]));
      later[x] = when(marks[x] == '.', plus(slanting[x], ways[x]));
    }
    all_slanting[0].swap(all_slanting[1]);
  } while (in.line(text));
  return all_ways.back();
}

// 12000 moves in four ways. Each colour of the chessboard has its own table, and a move fills the other.
uint32_t walk(Reader& in) {
  constexpr int kMoves = 12000;
  std::vector<std::string> map;
  for (std::string text; in.line(text);) map.push_back(text);
  const int height = map.size(), width = map[0].size(), reach = width / 2 + 1, pitch = 2 * reach - 1 + 2 * (width % 2);
  const int lead = pitch + 1, last = (height - 1) * pitch + width - 1, length = last / 2 + 1;
  Counts tables[2] = {Counts(length + 2 * lead), Counts(length + 2 * lead)};
  std::vector<uint8_t> open[2] = {std::vector<uint8_t>(length), std::vector<uint8_t>(length)};
  for (int y = 0; y < height; ++y)
    for (int x = 0; x < width; ++x) open[(y + x) % 2][(y * pitch + x) / 2] = map[y][x] == '.';
  tables[0][lead] = 1;
  for (int made = 0; made < kMoves; ++made) {
    const int colour = 1 - made % 2, up = pitch / 2 + 1;
    const uint32_t* __restrict old = &tables[1 - colour][lead + colour];
    uint32_t* __restrict ways = &tables[colour][lead];
    const uint8_t* __restrict is_open = open[colour].data();
    for (int at = 0; at < length; ++at) {
      const uint32_t four = old[at - up] + old[at - 1] + old[at] + old[at + up - 1];
      const uint32_t two = std::min(four, four - 2 * kPrime);
      ways[at] = when(is_open[at], std::min(two, two - kPrime));
    }
  }
  return when(last % 2 == kMoves % 2, tables[last % 2][lead + last / 2]);
}

// Right and down over the cells with |11 y - 10 x| < 12000.
uint32_t band(const char* size) {
  long height, width;
  sscanf(size, "%ldx%ld", &height, &width);
  Counts storage(width);
  uint32_t* __restrict ways = storage.data();
  ways[0] = 1;
  long from = 0, to = 0;
  for (long y = 0; y < height; ++y) {
    while (11 * y - 10 * from >= 12000) ++from;
    while (to < width && 10 * to - 11 * y < 12000) ++to;
    uint32_t left = 0;
    for (long x = from; x < to; ++x) {
      left += ways[x];
      ways[x] = left -= left >= kPrime ? kPrime : 0;
    }
  }
  return storage.back();
}

int main(int count, char** words) {
  const std::map<std::string, uint32_t (*)(Reader&)> rules = {
      {"guarded", guarded}, {"best-score", best_score}, {"sum-mod", sum_mod},
      {"turns", turns},     {"slides", slides},         {"walk", walk}};
  if (count != 3) return 2;
  if (std::string(words[1]) == "band") return printf("%u\n", band(words[2])) < 0;
  Reader in(open(words[2], O_RDONLY));
  printf("%u\n", rules.at(words[1])(in));
}
