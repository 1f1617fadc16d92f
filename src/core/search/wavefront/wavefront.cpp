#include "search/wavefront/wavefront.hpp"

#include "search/wavefront/spread.hpp"

namespace gridroute::detail {

struct WaveScratch {
  explicit WaveScratch(MemoryBudget& budget)
      : bitboards(budget),
        causes(budget),
        marks(budget),
        touched(budget),
        spills(budget),
        lists{Buffer<BitboardIndex>(budget), Buffer<BitboardIndex>(budget)} {}

  /// Undoes the last wave, at the cost of the bitboards that it touched.
  void prepare(const BitboardLayout& layout, bool keeps_causes) {
    for (std::size_t i = 0; i < touched_count; ++i) {
      bitboards[touched[i] + margin] = {};
      marks[touched[i] + margin] = 0;
      if (has_causes) causes[touched[i]] = {};
    }
    touched_count = 0;
    has_causes = keeps_causes;
    margin = layout.stride();
    bitboards.ensure(layout.size() + 2 * margin, Fill::zeros);
    marks.ensure(layout.size() + 2 * margin, Fill::zeros);
    if (keeps_causes) causes.ensure(layout.size(), Fill::zeros);
    touched.ensure(layout.size() + 1, Fill::none);
    spills.ensure(layout.size(), Fill::none);
    for (auto& list : lists) list.ensure(layout.size() + 1, Fill::none);
  }

  /// A step in the frame touches its neighbours too, so `bitboards` and `marks` have a margin.
  Buffer<WaveBitboard> bitboards;
  Buffer<WaveCauses> causes;
  /// Whether each bitboard is on the current list, and whether it is among `touched`.
  Buffer<std::uint8_t> marks;
  Buffer<BitboardIndex> touched;
  /// What each bitboard of the current list did in this step.
  Buffer<std::uint8_t> spills;
  std::array<Buffer<BitboardIndex>, 2> lists;
  std::size_t touched_count = 0;
  std::size_t margin = 0;
  bool has_causes = false;
};

namespace {

constexpr std::uint8_t kListedMark = 1;
constexpr std::uint8_t kTouchedMark = 2;
/// Finding a bitboard's place takes a division, so stragglers are dropped only now and then.
constexpr Time kPruningInterval = 8;

Time steps_across(int rows, int cols) {
  // Every second step at most goes along the longer axis.
  return std::max(2 * std::max(rows, cols) - 1, rows + cols);
}

template <bool KeepsCauses>
class Wave {
 public:
  Wave(const Query& query, Workspace& workspace, WaveScratch& scratch, const WavePlan& task,
       std::vector<Stop>& stops)
      : layout_(query.planes.layout()),
        open_(query.planes.open()),
        workspace_(workspace),
        scratch_(scratch),
        task_(task),
        stops_(stops),
        bitboards_(scratch.bitboards.data() + scratch.margin),
        marks_(scratch.marks.data() + scratch.margin) {}

  /// Returns false if the deadline cut the wave short.
  template <Isa isa>
  [[gnu::always_inline]] bool run() {
    Bitboard colour = (cell_bit(task_.source) & kEvenCells) != 0 ? kEvenCells : ~kEvenCells;
    bool complete = true;
    std::size_t size = 0;
    unsigned side = 0;
    for (Time now = task_.seeds.earliest();; ++now, colour = ~colour, side ^= 1) {
      BitboardIndex* const list = scratch_.lists[side].data();
      const bool more_seeds = plant_seeds(now, list, size);
      const bool late = now > task_.deadline;
      const bool satisfied = !late && record_arrivals(now);
      if (late || satisfied || (size == 0 && !more_seeds)) {
        return satisfied || (complete && !late);
      }
      if (now % kPruningInterval == 0 && stops_.size() == 1 && task_.deadline != kNever) {
        const std::size_t kept = drop_stragglers(now, list, size);
        complete = complete && kept == size;
        size = kept;
      }
      workspace_.count(size);
      size = advance<isa>(list, size, side, colour);
    }
  }

 private:
  /// Puts a bitboard that is not on the list at `end`, and notes it for cleaning, once.
  [[gnu::always_inline]] void wake(BitboardIndex bitboard, BitboardIndex*& end) {
    if (marks_[bitboard] == 0) scratch_.touched[scratch_.touched_count++] = bitboard;
    marks_[bitboard] = kTouchedMark | kListedMark;
    *end++ = bitboard;
  }

  template <Isa isa>
  [[gnu::always_inline]] std::size_t advance(const BitboardIndex* list, std::size_t size,
                                             unsigned side, Bitboard colour) {
    const std::ptrdiff_t stride = layout_.stride();
    WaveBitboard* const bitboards = bitboards_;
    WaveCauses* const causes = scratch_.causes.data();
    std::uint8_t* const spills = scratch_.spills.data();
    const Bitboard* const open = open_;
    // In passes, so that no bitboard waits for the bookkeeping of the one before.
    for (std::size_t i = 0; i < size; ++i) {
      const BitboardIndex bitboard = list[i];
      spills[i] = static_cast<std::uint8_t>(spread<isa>(bitboards + bitboard, stride,
                                                        open[bitboard] & colour,
                                                        KeepsCauses ? causes + bitboard : nullptr));
    }

    // A bitboard stays on the list for as long as anything in it moves.
    std::uint8_t* const marks = marks_;
    BitboardIndex* const next = scratch_.lists[side ^ 1].data();
    BitboardIndex* end = next;
    for (std::size_t i = 0; i < size; ++i) {
      const BitboardIndex bitboard = list[i];
      const unsigned moved = spills[i] / kMoved;
      marks[bitboard] = static_cast<std::uint8_t>(kTouchedMark | moved);
      *end = bitboard;
      end += moved;
    }

    // Most spills land in bitboards that are on it already.
    const std::array<std::ptrdiff_t, 4> offsets = {-stride, stride, -1, 1};
    for (std::size_t i = 0; i < size; ++i) {
      const std::ptrdiff_t bitboard = list[i];
      Spills listed = kMoved;
      for (Heading heading = 0; heading < 4; ++heading) {
        listed |= (marks[bitboard + offsets[heading]] & kListedMark) << heading;
      }
      for (Spills left = spills[i] & ~listed; left != 0; left &= left - 1) {
        wake(static_cast<BitboardIndex>(bitboard + offsets[std::countr_zero(left)]), end);
      }
    }
    return static_cast<std::size_t>(end - next);
  }

  /// Returns whether any seed is still to come.
  bool plant_seeds(Time now, BitboardIndex* list, std::size_t& size) {
    bool more = false;
    for (Heading heading = 0; heading < 4; ++heading) {
      const Time time = task_.seeds.at[heading];
      more = more || (time > now && time != kNever);
      if (time != now) continue;
      const BitboardIndex bitboard = layout_.index(task_.source);
      bitboards_[bitboard].arrived[heading] |= cell_bit(task_.source);
      if ((marks_[bitboard] & kListedMark) != 0) continue;
      BitboardIndex* end = list + size++;
      wake(bitboard, end);
    }
    return more;
  }

  /// Returns whether every stop is satisfied.
  bool record_arrivals(Time now) {
    bool satisfied = true;
    for (Stop& stop : stops_) {
      const ByHeading& arrived = bitboards_[layout_.index(stop.cell)].arrived;
      const Bitboard bit = cell_bit(stop.cell);
      if (((arrived[0] | arrived[1] | arrived[2] | arrived[3]) & bit) == 0) {
        satisfied = false;
        continue;
      }
      for (Heading heading = 0; heading < 4 && !stop.is_satisfied(); ++heading) {
        Time& time = stop.arrivals.at[heading];
        if ((arrived[heading] & bit) != 0 && time == kNever) time = now;
      }
      satisfied = satisfied && stop.is_satisfied();
    }
    return satisfied;
  }

  /// Drops the bitboards from which the stop cannot be reached in time. A neighbour may wake one
  /// again, and its cells then move late; but they too cannot arrive before the deadline.
  std::size_t drop_stragglers(Time now, BitboardIndex* list, std::size_t size) {
    const Cell stop = stops_[0].cell;
    const auto gap = [](int first, int wanted) {
      return std::max({first - wanted, wanted - (first + kBitboardSide - 1), 0});
    };
    std::size_t kept = 0;
    for (std::size_t i = 0; i < size; ++i) {
      const Cell origin = layout_.origin(list[i]);
      const Time left = steps_across(gap(origin.row, stop.row), gap(origin.col, stop.col));
      if (now + left <= task_.deadline) {
        list[kept++] = list[i];
      } else {
        marks_[list[i]] = kTouchedMark;
      }
    }
    return kept;
  }

  const BitboardLayout layout_;
  const Bitboard* open_;
  Workspace& workspace_;
  WaveScratch& scratch_;
  const WavePlan& task_;
  std::vector<Stop>& stops_;
  WaveBitboard* bitboards_;
  std::uint8_t* marks_;
};

template <bool KeepsCauses>
bool run_wave(const Query& query, Workspace& workspace, WaveScratch& scratch, const WavePlan& task,
              std::vector<Stop>& stops) {
  Wave<KeepsCauses> wave(query, workspace, scratch, task, stops);
  return on_active_isa(wave);
}

/// The open cells that the last wave left, by heading.
struct DepartureCount {
  const WaveScratch& scratch;

  template <Isa>
  [[gnu::always_inline]] std::uint64_t run() const {
    std::uint64_t count = 0;
    for (std::size_t i = 0; i < scratch.touched_count; ++i) {
      for (const Bitboard cells : scratch.bitboards[scratch.touched[i] + scratch.margin].departed) {
        count += static_cast<std::uint64_t>(std::popcount(cells));
      }
    }
    return count;
  }
};

}  // namespace

Wavefront::Wavefront(const Query& query, Workspace& workspace)
    : query_(query), workspace_(workspace), scratch_(workspace.scratch<WaveScratch>()) {}

int Wavefront::headings_worth_having(Cell cell) const {
  int ways_in = 0;
  for (Heading heading = 0; heading < 4; ++heading) {
    ways_in += query_.planes.is_open(ahead(cell, heading)) ? 1 : 0;
  }
  return ways_in > 1 ? 2 : 1;
}

Time Wavefront::fewest_steps(Cell a, Cell b) {
  return steps_across(std::abs(a.row - b.row), std::abs(a.col - b.col));
}

bool Wavefront::spread(const WavePlan& task, std::vector<Stop>& stops) {
  scratch_.prepare(query_.planes.layout(), task.keeps_causes);
  const auto run = task.keeps_causes ? run_wave<true> : run_wave<false>;
  const std::uint64_t before = workspace_.stats.explored;
  const bool complete = run(query_, workspace_, scratch_, task, stops);
  // As it ran, the wave counted only one state for each visit to a bitboard.
  const std::uint64_t counted = workspace_.stats.explored - before;
  const DepartureCount count{scratch_};
  workspace_.count(std::max(on_active_isa(count), counted) - counted);
  return complete;
}

Wavefront::Trace Wavefront::trace(const WavePlan& task, const Stop& stop, Heading heading) const {
  std::vector<Cell> cells{stop.cell};
  for (Time now = stop.arrivals.at[heading];
       cells.back() != task.source || task.seeds.at[heading] != now; --now) {
    const Cell from = cells.emplace_back(behind(cells.back(), heading));
    const WaveCauses& causes = scratch_.causes[query_.planes.layout().index(from)];
    if ((causes.after_2[heading] & cell_bit(from)) != 0) {
      heading ^= 2;
    } else if ((causes.after_3[heading] & cell_bit(from)) != 0) {
      heading ^= 3;
    } else {
      heading = opposite(heading);
    }
  }
  std::reverse(cells.begin(), cells.end());
  return {std::move(cells), heading};
}

}  // namespace gridroute::detail
