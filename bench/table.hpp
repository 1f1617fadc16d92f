// The benchmark's output: Markdown tables, printed a row at a time.
#pragma once

#include <string>
#include <vector>

namespace gridroute::bench {

/// Three significant digits, or a whole number from 100 on.
std::string figure(double value);

void print_heading(const std::string& title, const std::vector<std::string>& columns);
void print_row(const std::vector<std::string>& cells);
void print_note(const std::string& text);

/// Speed-ups over a rival, by row.
struct Ratios {
  std::string work;
  std::string rival;
  std::vector<std::string> rows{};
  std::vector<double> values{};
  /// For each row, where measured: the factors on the time that come of leaving out the route, and
  /// of the portable kernels.
  std::vector<double> cost_alone{};
  std::vector<double> portable{};

  void add(const std::string& row, double value);
  /// It leaves out a row that is over 50 times the median, which would inflate it.
  [[nodiscard]] double mean() const;
  [[nodiscard]] std::size_t worst() const;
};

/// Prints and records a row of times: the rivals', then gridroute's for the cost alone, with the
/// route, and on the portable kernels. The speed-up is with the route, over the fastest rival.
void report_row(Ratios& ratios, const std::string& row, const std::vector<double>& times,
                const std::vector<std::string>& more_cells = {});

/// The rivals' columns, followed by those that `report_row` adds.
std::vector<std::string> with_own_columns(std::vector<std::string> columns);

void print_summary(const std::vector<Ratios>& all);

}  // namespace gridroute::bench
