// The C++ that gridways is measured against on the founding problems: one program for each, on one
// thread, with its own buffered reader, rolling rows, no division in inner loops and GMP.
//
//   baseline lattice|pipes|downhill mod|exact FILE
//   baseline arcades mod FILE
#include <fcntl.h>
#include <gmpxx.h>

#include <algorithm>
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <vector>

#include "reader.h"

// Each arithmetic can store a sum, or 0 in its place, without a temporary.
struct Modular {
  using Value = uint32_t;
  static void store(Value& out, bool keep, Value a, Value b) {
    out = std::min(a + b, a + b - 1000000007u) & (0u - keep);
  }
  static Value gate(bool keep, Value value) { return value & (0u - keep); }
};

struct Exact {
  using Value = mpz_class;
  static inline const Value nothing;
  static void store(Value& out, bool keep, const Value& a, const Value& b) {
    keep ? mpz_add(out.get_mpz_t(), a.get_mpz_t(), b.get_mpz_t()) : mpz_set_ui(out.get_mpz_t(), 0);
  }
  static const Value& gate(bool keep, const Value& value) { return keep ? value : nothing; }
};

template <class Math>
typename Math::Value lattice(Reader& in) {
  std::string text;
  in.line(text);
  const size_t width = text.size();
  std::vector<typename Math::Value> storage(width + 1);
  storage[1] = 1;
  do {
    auto* __restrict ways = storage.data();
    const char* __restrict marks = text.data();
    for (size_t x = 0; x < width; ++x) Math::store(ways[x + 1], marks[x] == '.', ways[x], ways[x + 1]);
  } while (in.line(text));
  return storage[width];
}

// Three additions a cell: it keeps the routes free to go right, those free to go down, and all.
template <class Math>
typename Math::Value pipes(Reader& in) {
  const int size = in.short_line()[0];
  std::vector<typename Math::Value> down(size), all[2] = {down, down};
  std::vector<int> clear[2] = {std::vector<int>(size), std::vector<int>(size)};
  for (int y = 0; y < size; ++y) {
    int *__restrict now = clear[y & 1].data(), *__restrict before = clear[~y & 1].data();
    auto *__restrict all_now = all[y & 1].data(), *__restrict all_before = all[~y & 1].data();
    in.numbers([now](int x, int wall) { now[x] = !wall; });
    typename Math::Value right = y == 0 ? 1 : 0;
    for (int x = 1; x < size; ++x) {
      const auto& slanted = Math::gate(before[x] & now[x - 1], all_before[x - 1]);
      Math::store(right, now[x], right, slanted);
      Math::store(all_now[x], now[x], right, down[x]);
      Math::store(down[x], now[x], down[x], slanted);
    }
  }
  return all[~size & 1].back();
}

// A memoised search that keeps its own stack, inside a border too high to enter.
template <class Math>
typename Math::Value downhill(Reader& in) {
  const auto size = in.short_line();
  const int rows = size[0], cols = size[1], pitch = cols + 2;
  std::vector<int> heights(size_t(rows + 2) * pitch, 1 << 30);
  for (int y = 1; y <= rows; ++y) in.numbers([row = &heights[y * pitch + 1]](int x, int height) { row[x] = height; });
  std::vector<typename Math::Value> onward(heights.size());
  std::vector<uint8_t> visits(heights.size());
  const int first = pitch + 1, last = rows * pitch + cols;
  onward[last] = 1;
  visits[last] = 2;
  for (std::vector<int> pending = {first}; !pending.empty();) {
    const int at = pending.back(), neighbours[] = {at + 1, at + pitch, at - 1, at - pitch};
    const int visit = visits[at];
    visits[at] = std::min(visit + 1, 2);
    if (visit > 0) pending.pop_back();
    if (visit > 1) continue;
    for (int next : neighbours) {
      if (heights[next] >= heights[at]) continue;
      if (visit == 1) Math::store(onward[at], true, onward[at], onward[next]);
      else if (!visits[next]) pending.push_back(next);
    }
  }
  return onward[first];
}

// The editorial's table: for each column, routes by last arcade and by arcades visited.
void arcades(Reader& in) {
  constexpr uint32_t modulus = 1000007;
  const auto size = in.short_line();
  const int rows = size[0], cols = size[1], kinds = size[2] + 1, block = kinds * kinds;
  std::vector<int> numbers(rows * cols);
  for (int number = 1; number < kinds; ++number) {
    const auto cell = in.short_line();
    numbers[(cell[0] - 1) * cols + cell[1] - 1] = number;
  }
  std::vector<uint32_t> table(size_t(cols + 1) * block);
  const auto by_visits = [&](const uint32_t* ways, int below) {
    std::vector<uint32_t> sums(kinds);
    for (int i = 0; i < below * kinds; ++i) sums[i % kinds] = (sums[i % kinds] + ways[i]) % modulus;
    return sums;
  };
  table[block] = 1;
  for (int cell = 0; cell < rows * cols; ++cell) {
    const uint32_t* __restrict left = &table[size_t(cell % cols) * block];
    uint32_t* __restrict ways = &table[size_t(cell % cols + 1) * block];
    for (int i = 0; i < block; ++i) ways[i] = std::min(ways[i] + left[i], ways[i] + left[i] - modulus);
    if (const int number = numbers[cell]) {
      const auto sums = by_visits(ways, number);
      std::fill_n(ways, block, 0);
      std::copy(sums.begin(), sums.end() - 1, ways + number * kinds + 1);
    }
  }
  for (uint32_t sum : by_visits(&table[size_t(cols) * block], kinds)) std::cout << sum << ' ';
}

template <class Math>
void solve(const std::string& problem, Reader& in) {
  if (problem == "lattice") std::cout << lattice<Math>(in);
  if (problem == "pipes") std::cout << pipes<Math>(in);
  if (problem == "downhill") std::cout << downhill<Math>(in);
  if (problem == "arcades") arcades(in);
}

int main(int count, char** words) {
  const int file = count == 4 ? open(words[3], O_RDONLY) : -1;
  if (file < 0) return 2;
  Reader in(file);
  std::string(words[2]) == "exact" ? solve<Exact>(words[1], in) : solve<Modular>(words[1], in);
  std::cout << '\n';
}
