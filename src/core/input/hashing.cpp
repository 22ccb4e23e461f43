#include "input/hashing.h"

#include <algorithm>
#include <utility>

namespace exactroc {
namespace {

constexpr std::size_t kRowsPerTask = std::size_t{1} << 13;
constexpr std::uint32_t kUnknown = 0xffffffff;

// A row's word in one column, and its number by the columns before that.
struct Value {
  std::uint64_t word;
  std::uint32_t earlier;
};

// A hash table from values to their numbers.
class Numbering {
 public:
  explicit Numbering(Executor& executor) { resize(kFirstBits, executor); }

  [[nodiscard]] std::uint32_t find(Value value) const { return entry_for(value).number; }
  // Needs room for one more.
  std::uint32_t add(Value value, std::size_t row) {
    Entry& entry = entry_for(value);
    if (entry.number == kUnknown) {
      entry = {value.word, value.earlier, static_cast<std::uint32_t>(first_rows_.size())};
      first_rows_.push_back(static_cast<std::int32_t>(row));
    }
    return entry.number;
  }
  void make_room(std::size_t more, Executor& executor) {
    while (2 * (first_rows_.size() + more) > entries_.size()) {
      resize(bits_ + (bits_ < kLargeBits ? 2 : 1), executor);
    }
  }

  [[nodiscard]] bool outgrew_cache() const { return bits_ > kCachedBits; }
  // Starts loading the entry that this value will need.
  void expect(Value value) const { prefetch(&entries_[home(value)], 1); }
  std::vector<std::int32_t> take_first_rows() { return std::move(first_rows_); }

 private:
  static constexpr unsigned kFirstBits = 10;
  static constexpr unsigned kCachedBits = 14;
  static constexpr unsigned kLargeBits = 20;
  struct Entry {
    std::uint64_t word;
    std::uint32_t earlier;
    std::uint32_t number;
  };

  [[nodiscard]] std::size_t home(Value value) const {
    const std::uint64_t mixed =
        (value.word ^ (value.word >> 32)) + value.earlier * 0xbf58476d1ce4e5b9;
    return static_cast<std::size_t>((mixed * 0x9e3779b97f4a7c15) >> (64 - bits_));
  }

  [[nodiscard]] Entry& entry_for(Value value) const {
    std::size_t at = home(value);
    while ((entries_[at].word != value.word || entries_[at].earlier != value.earlier) &&
           entries_[at].number != kUnknown) {
      at = (at + 1) & (entries_.size() - 1);
    }
    return entries_[at];
  }

  // Entries are in the order of their hashes, so moving them is nearly sequential.
  void resize(unsigned bits, Executor& executor) {
    bits_ = bits;
    const Buffer<Entry> old = std::exchange(entries_, Buffer<Entry>(std::size_t{1} << bits));
    executor.for_items(entries_.size(), kHugePage / sizeof(Entry),
                       [entries = entries_.data()](std::size_t i) {
                         entries[i] = {0, 0, kUnknown};
                       });
    executor.in_turn(old.size(), [&](std::size_t i) {
      if (old[i].number != kUnknown) {
        entry_for({old[i].word, old[i].earlier}) = old[i];
      }
    });
  }

  unsigned bits_ = 0;
  Buffer<Entry> entries_;
  std::vector<std::int32_t> first_rows_;
};

// Rows with the same value, one after another, that the table did not have.
struct NewRun {
  std::uint32_t row;
  std::uint32_t end;
};

template <typename Word>
class ColumnNumbering {
 public:
  ColumnNumbering(Words column, bool first, std::uint32_t* numbers, Executor& executor)
      : column_(column), first_(first), numbers_(numbers), table_(executor) {}

  // Workers look a batch of rows up in a table that nobody changes meanwhile, and then the caller
  // adds the values that were new. So the serial work grows with the values, not with the rows.
  std::vector<std::int32_t> run(std::size_t n, Executor& executor) {
    constexpr std::size_t kMostTasks = 256;
    std::vector<std::vector<NewRun>> new_runs(
        std::min(kMostTasks, Executor::range_count(n, kRowsPerTask)));
    for (std::size_t done = 0; done < n;) {
      // A value that is new is looked for in vain all through its batch, so batches start small.
      const std::size_t batch =
          std::min(std::clamp(done / 4, kBlock, kMostTasks * kRowsPerTask), n - done);
      executor.for_ranges(batch, kRowsPerTask, [&](std::size_t begin, std::size_t end, Executor&) {
        new_runs[begin / kRowsPerTask] = look_up(done + begin, done + end);
      });
      for (std::size_t task = 0; task < Executor::range_count(batch, kRowsPerTask); ++task) {
        add(new_runs[task], executor);
      }
      done += batch;
    }
    return table_.take_first_rows();
  }

 private:
  static constexpr std::size_t kAhead = 16;

  [[nodiscard]] Value value(std::size_t row) const {
    return {column_.load<Word>(row), first_ ? 0 : numbers_[row]};
  }

  [[nodiscard]] std::vector<NewRun> look_up(std::size_t row, std::size_t end) const {
    std::vector<NewRun> new_runs;
    const std::size_t last_ahead = table_.outgrew_cache() ? end : 0;
    while (row < end) {
      if (row + kAhead < last_ahead) {
        table_.expect(value(row + kAhead));
      }
      const Value wanted = value(row);
      if (const std::uint32_t number = table_.find(wanted); number != kUnknown) {
        numbers_[row++] = number;
        continue;
      }
      const std::size_t first = row;
      while (++row < end && value(row).word == wanted.word &&
             value(row).earlier == wanted.earlier) {
      }
      new_runs.push_back({static_cast<std::uint32_t>(first), static_cast<std::uint32_t>(row)});
    }
    return new_runs;
  }

  void add(const std::vector<NewRun>& new_runs, Executor& executor) {
    for (std::size_t i = 0; i < new_runs.size(); ++i) {
      if (i + kAhead < new_runs.size()) {
        table_.expect(value(new_runs[i + kAhead].row));
      }
      table_.make_room(1, executor);
      const auto [row, end] = new_runs[i];
      std::fill(numbers_ + row, numbers_ + end, table_.add(value(row), row));
    }
  }

  Words column_;
  bool first_;
  std::uint32_t* numbers_;
  Numbering table_;
};

}  // namespace

std::vector<std::int32_t> number_by_hash(Words column, std::size_t n, bool first,
                                         std::uint32_t* numbers, Executor& executor) {
  return column.width == sizeof(std::uint32_t)
             ? ColumnNumbering<std::uint32_t>(column, first, numbers, executor).run(n, executor)
             : ColumnNumbering<std::uint64_t>(column, first, numbers, executor).run(n, executor);
}

}  // namespace exactroc
