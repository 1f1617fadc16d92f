#include "table.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdio>

#include "race.hpp"

namespace gridroute::bench {

std::string figure(double value) {
  const int decimals =
      value <= 0 ? 0 : std::max(0, 2 - static_cast<int>(std::floor(std::log10(value))));
  std::array<char, 64> text{};
  std::snprintf(text.data(), text.size(), "%.*f", decimals, value);
  return text.data();
}

void print_row(const std::vector<std::string>& cells) {
  for (std::size_t i = 0; i < cells.size(); ++i) {
    std::printf(i == 0 ? "| %-24s " : "| %10s ", cells[i].c_str());
  }
  std::puts("|");
  std::fflush(stdout);
}

void print_heading(const std::string& title, const std::vector<std::string>& columns) {
  std::printf("\n### %s\n\n", title.c_str());
  print_row(columns);
  std::vector<std::string> rule(columns.size(), "---:");
  rule[0] = "---";
  print_row(rule);
}

void print_note(const std::string& text) { std::printf("\n%s\n", text.c_str()); }

void Ratios::add(const std::string& row, double value) {
  rows.push_back(row);
  values.push_back(value);
}

double Ratios::mean() const {
  std::vector<double> usual = values;
  std::sort(usual.begin(), usual.end());
  const double outlier = 50 * usual[usual.size() / 2];
  std::erase_if(usual, [&](double value) { return value > outlier; });
  return geometric_mean(usual);
}

std::size_t Ratios::worst() const {
  return static_cast<std::size_t>(std::min_element(values.begin(), values.end()) - values.begin());
}

void report_row(Ratios& ratios, const std::string& row, const std::vector<double>& times,
                const std::vector<std::string>& more_cells) {
  const auto own = times.end() - 3;
  ratios.add(row, *std::min_element(times.begin(), own) / own[1]);
  ratios.cost_alone.push_back(own[0] / own[1]);
  ratios.portable.push_back(own[2] / own[0]);
  std::vector<std::string> cells{row};
  for (const double time : times) cells.push_back(figure(time));
  cells.push_back(figure(ratios.values.back()));
  cells.insert(cells.end(), more_cells.begin(), more_cells.end());
  print_row(cells);
}

std::vector<std::string> with_own_columns(std::vector<std::string> columns) {
  columns.insert(columns.end(), {"cost ms", "route ms", "portable ms", "speed-up"});
  return columns;
}

void print_summary(const std::vector<Ratios>& all) {
  print_heading("Summary", {"work", "against", "speed-up", "worst row", "time for the cost alone",
                            "time if portable"});
  const auto factor = [](const std::vector<double>& values) {
    return values.empty() ? std::string() : "x " + figure(geometric_mean(values));
  };
  for (const Ratios& ratios : all) {
    print_row({ratios.work, ratios.rival, figure(ratios.mean()),
               figure(ratios.values[ratios.worst()]) + " (" + ratios.rows[ratios.worst()] + ")",
               factor(ratios.cost_alone), factor(ratios.portable)});
  }
}

}  // namespace gridroute::bench
