// The C++ that gridways is measured against on maps: searches by buckets with whole weights, and
// tables written as .npy a row at a time. One thread.
//
//   maps detours|cheapest FILE
//   maps heat-map|corridor|flow FILE OUT.npy
//   maps same A.npy B.npy          fails unless two tables agree
#include <fcntl.h>

#include <cmath>
#include <cstdint>
#include <cstdio>
#include <map>
#include <vector>

#include "reader.h"

constexpr uint32_t kPrime = 1000000007;

// A table inside a border of one cell.
template <class T>
struct Table {
  int height, width, pitch;
  std::vector<T> cells;

  Table(int height, int width, T border)
      : height(height), width(width), pitch(width + 2), cells(size_t(height + 2) * pitch, border) {}
  int at(int y, int x) const { return (y + 1) * pitch + x + 1; }
  int last() const { return at(height - 1, width - 1); }
  // Four straight steps, and then four slanted ones.
  std::array<int, 8> steps() const { return {-1, 1, -pitch, pitch, -pitch - 1, -pitch + 1, pitch - 1, pitch + 1}; }
};

template <class T>
Table<T> read_npy(Reader& in, T border) {
  char opening[10];
  std::string header;
  in.bytes(opening, sizeof opening), in.line(header);
  int height, width;
  sscanf(&header[header.find('(')], "(%d, %d)", &height, &width);
  Table<T> table(height, width, border);
  for (int y = 0; y < height; ++y) in.bytes(&table.cells[table.at(y, 0)], width * sizeof(T));
  return table;
}

Table<uint8_t> read_open_cells(Reader& in) {
  std::vector<std::string> lines;
  for (std::string text; in.line(text);) lines.push_back(text);
  Table<uint8_t> open(lines.size(), lines[0].size(), 0);
  for (int y = 0; y < open.height; ++y)
    std::transform(lines[y].begin(), lines[y].end(), &open.cells[open.at(y, 0)], [](char mark) { return mark == '.'; });
  return open;
}

// `fill` gets each row's number and room, from the top.
template <class Fill>
void write_npy(const char* path, int height, int width, Fill fill) {
  FILE* out = fopen(path, "wb");
  const std::string shape = "(" + std::to_string(height) + ", " + std::to_string(width) + ")}";
  fprintf(out, "\x93NUMPY\1%cv%c{'descr': '<f8', 'fortran_order': False, 'shape': %-67s\n", 0, 0, shape.c_str());
  std::vector<double> row(width);
  for (int y = 0; y < height; ++y) fill(y, row.data()), fwrite(row.data(), sizeof(double), width, out);
  fclose(out);
}

// Dijkstra's search, in buckets no wider than the cheapest move, so that their order does not matter.
// `moves` calls its second argument with each neighbour and the price of going there.
template <bool kCounts, class Price, class Moves>
uint32_t search(std::vector<Price>& prices, int source, int target, Price cheapest, Price dearest, Moves moves) {
  const int bits = 63 - __builtin_clzll(cheapest);
  size_t slots = 4;
  while (slots < (dearest >> bits) + 2) slots *= 2;
  std::vector<std::vector<int>> buckets(slots);
  std::vector<uint32_t> ways(kCounts ? prices.size() : 0);
  if (kCounts) ways[source] = 1;
  prices[source] = 0, buckets[0] = {source};
  for (size_t turn = 0, queued = 1; queued > 0 && !(kCounts && prices[target] >> bits <= turn); ++turn) {
    auto& bucket = buckets[turn & (slots - 1)];
    for (const int from : bucket) {
      const Price paid = prices[from];
      if (paid >> bits < turn) continue;
      const uint32_t here = kCounts ? ways[from] : 0;
      moves(from, [&](int to, Price more) {
        const Price offer = paid + more, known = prices[to];
        if (offer > known) return;
        if (offer >> bits < known >> bits) buckets[(offer >> bits) & (slots - 1)].push_back(to), ++queued;
        prices[to] = offer;
        if (!kCounts) return;
        const uint32_t all = here + (offer == known ? ways[to] : 0);
        ways[to] = std::min(all, all - kPrime);
      });
    }
    queued -= bucket.size(), bucket.clear();
  }
  return kCounts ? ways[target] : 0;
}

// The lengths 1 and root 2 are the two parts of a fraction so near to root 2 that they rank alike.
void detours(Reader& in, const char*) {
  constexpr uint32_t kStraight = 80782, kSlanted = 114243;
  const auto open = read_open_cells(in);
  const uint8_t* is_open = open.cells.data();
  const int pitch = open.pitch;
  std::vector<uint32_t> prices(open.cells.size(), UINT32_MAX);
  printf("%u\n", search<true>(prices, open.at(0, 0), open.last(), kStraight, kSlanted, [=](int from, auto offer) {
    for (const int step : {-1, 1, -pitch, pitch})
      if (is_open[from + step]) offer(from + step, kStraight);
    for (const int down : {-pitch, pitch})
      for (const int right : {-1, 1})
        if (is_open[from + down] & is_open[from + right] & is_open[from + down + right]) offer(from + down + right, kSlanted);
  }));
}

// Costs in hundredths. The border costs nothing, but its price of 0 keeps routes off it.
struct Costs {
  static constexpr uint64_t kStraight = 225058681, kSlanted = 318281039;
  Table<float> table;
  uint64_t least = UINT32_MAX, most = 0;

  explicit Costs(Reader& in) : table(read_npy<float>(in, 0)) {
    for (float& cost : table.cells) cost = std::nearbyint(cost * 100);
    for (const float cost : table.cells)
      if (cost > 0) least = std::min<uint64_t>(least, cost), most = std::max<uint64_t>(most, cost);
  }

  template <bool kCounts>
  uint32_t price_from(int source, std::vector<uint64_t>& prices) const {
    const float* cost = table.cells.data();
    prices.resize(table.cells.size());
    for (size_t at = 0; at < prices.size(); ++at) prices[at] = cost[at] > 0 ? UINT64_MAX : 0;
    const auto moves = [cost, steps = table.steps()](int from, auto offer) {
#pragma GCC unroll 8
      for (int k = 0; k < 8; ++k) offer(from + steps[k], int(cost[from] + cost[from + steps[k]]) * (k < 4 ? kStraight : kSlanted));
    };
    return search<kCounts>(prices, source, table.last(), 2 * least * kStraight, 2 * most * kSlanted, moves);
  }
};

void cheapest(Reader& in, const char*) {
  const Costs costs(in);
  std::vector<uint64_t> prices;
  printf("%u\n", costs.price_from<true>(costs.table.at(0, 0), prices));
}

void corridor(Reader& in, const char* out) {
  const Costs costs(in);
  const auto& table = costs.table;
  std::vector<uint64_t> there, back;
  costs.price_from<false>(table.at(0, 0), there), costs.price_from<false>(table.last(), back);
  write_npy(out, table.height, table.width, [&](int y, double* row) {
    for (int x = 0, at = table.at(y, 0); x < table.width; ++x, ++at)
      row[x] = int64_t(there[at] + back[at] - there[table.last()]) / (2.0 * Costs::kStraight);
  });
}

// Counts pass the range of a double, so they are long doubles. The counts to the goal are kept for
// one row in kStretch, and the others are made again when their turn comes.
void heat_map(Reader& in, const char* out) {
  constexpr int kStretch = 50;
  using Row = std::vector<long double>;
  const auto open = read_open_cells(in);
  const int height = open.height, width = open.width;
  const auto climb = [&](int y, const Row& lower, Row& row) {
    const uint8_t* is_open = &open.cells[open.at(y, 0)];
    long double right = 0;
    for (int x = width; x-- > 0;) row[x] = right = is_open[x] ? right + lower[x] : 0;
  };
  std::map<int, Row> kept;
  Row onward(width), so_far(width);
  onward.back() = 1;
  for (int y = height; y > 0; --y) {
    if (y == height || y % kStretch == 0) kept[y] = onward;
    climb(y - 1, onward, onward);
  }
  so_far[0] = 1 / onward[0];
  std::vector<Row> stretch(kStretch + 1, Row(width));
  write_npy(out, height, width, [&](int y, double* shares) {
    if (y % kStretch == 0) {
      const auto& [end, row] = *kept.upper_bound(y);
      stretch[end - y] = row;
      for (int k = end - y; k-- > 0;) climb(y + k, stretch[k + 1], stretch[k]);
    }
    const uint8_t* is_open = &open.cells[open.at(y, 0)];
    const Row& rest = stretch[y % kStretch];
    long double left = 0;
    for (int x = 0; x < width; ++x) so_far[x] = left = is_open[x] ? left + so_far[x] : 0, shares[x] = left * rest[x];
  });
}

// Each cell shares its water among its lower neighbours by slope, once the higher ones have shared theirs.
void flow(Reader& in, const char* out) {
  const auto land = read_npy<float>(in, NAN);
  const auto steps = land.steps();
  const float* height = land.cells.data();
  const int first = land.at(0, 0), last = land.last();
  std::vector<uint8_t> all_owed(land.cells.size()), all_outlets(land.cells.size());
  uint8_t *__restrict owed = all_owed.data(), *__restrict outlets = all_outlets.data();
  for (int k = 0; k < 8; ++k)
    for (int at = first, step = steps[k]; at <= last; ++at)
      owed[at] += height[at + step] > height[at], outlets[at] |= (height[at + step] < height[at]) << k;
  std::vector<double> water(land.cells.size(), 1);
  std::vector<int> ready;
  for (int scanned = first; scanned <= last; ++scanned) {
    for (ready.assign(owed[scanned] == 0, scanned); !ready.empty();) {
      const int from = ready.back();
      ready.pop_back();
      int targets[8], count = 0;
      double slopes[8], all = 0;
      for (unsigned left = outlets[from]; left != 0; left &= left - 1, ++count) {
        const int k = __builtin_ctz(left), to = targets[count] = from + steps[k];
        all += slopes[count] = (double(height[from]) - height[to]) * (k < 4 ? 1 : M_SQRT1_2);
      }
      for (const double share = water[from] / all; count-- > 0;) {
        water[targets[count]] += share * slopes[count];
        if (--owed[targets[count]] == 0 && targets[count] < scanned) ready.push_back(targets[count]);
      }
    }
  }
  write_npy(out, land.height, land.width, [&](int y, double* row) { std::copy_n(&water[land.at(y, 0)], land.width, row); });
}

// A cell with no data counts as 0.
void same(Reader& in, const char* other) {
  Reader other_in(open(other, O_RDONLY));
  const auto a = read_npy<double>(in, 0).cells, b = read_npy<double>(other_in, 0).cells;
  const double floor = 1e-9 * *std::max_element(a.begin(), a.end());
  const auto is_near = [=](double x, double y) { return std::abs(x - (std::isnan(y) ? 0 : y)) <= floor + 1e-6 * x; };
  if (!std::equal(a.begin(), a.end(), b.begin(), b.end(), is_near)) exit(1);
}

int main(int count, char** words) {
  const std::map<std::string, void (*)(Reader&, const char*)> jobs = {
      {"detours", detours}, {"cheapest", cheapest}, {"corridor", corridor},
      {"heat-map", heat_map}, {"flow", flow},       {"same", same}};
  if (count < 3) return 2;
  Reader in(open(words[2], O_RDONLY));
  jobs.at(words[1])(in, words[3]);
}
