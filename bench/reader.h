// Buffered input for the C++ programs.
#pragma once
#include <unistd.h>

#include <algorithm>
#include <array>
#include <string>

class Reader {
 public:
  explicit Reader(int file) : file_(file) {}

  bool refill() {
    at_ = block_;
    end_ = block_ + std::max<ssize_t>(read(file_, block_, sizeof block_), 0);
    return at_ != end_;
  }

  // Passes `take` the column and value of each number on the next line.
  template <class Take>
  void numbers(Take take) {
    line(text_);
    int column = 0;
    for (const char *at = text_.c_str(), *end = at + text_.size(); at < end; ++at) {
      int value = *at++ - '0';
      while (*at >= '0') value = 10 * value + (*at++ - '0');
      take(column++, value);
    }
  }

  std::array<int, 3> short_line() {
    std::array<int, 3> values = {};
    numbers([&](int column, int value) { values.at(column) = value; });
    return values;
  }

  bool line(std::string& text) {
    text.clear();
    while (at_ != end_ || refill()) {
      const char* found = std::char_traits<char>::find(at_, end_ - at_, '\n');
      text.append(at_, found ? found : end_);
      at_ = found ? found + 1 : end_;
      if (found) return true;
    }
    return false;
  }

  // Copies the next `size` bytes to `out`.
  void bytes(void* out, size_t size) {
    for (char* to = static_cast<char*>(out); size > 0 && (at_ != end_ || refill());) {
      const size_t some = std::min<size_t>(size, end_ - at_);
      to = std::copy_n(at_, some, to), at_ += some, size -= some;
    }
  }

 private:
  std::string text_;
  int file_;
  char block_[1 << 16];
  const char *at_ = block_, *end_ = block_;
};
