// The summary as a chart: a bar for each mean speed-up, and a dot for each of its rows.
#include <cmath>
#include <sstream>

#include "sections.hpp"

namespace gridroute::bench {
namespace {

constexpr int kChartWidth = 880;
constexpr int kAxisLeft = 400;
constexpr int kDecadeWidth = 118;
constexpr int kFirstBarTop = 76;
constexpr int kBarPitch = 40;

long position_of(double ratio) { return std::lround(kAxisLeft + kDecadeWidth * std::log10(ratio)); }

void write_text(std::ostream& out, long x, long y, const char* style, const std::string& words) {
  out << "<text x='" << x << "' y='" << y << "' " << style << ">" << words << "</text>\n";
}

}  // namespace

std::string draw_chart(const std::vector<Ratios>& summary) {
  const int bottom = kFirstBarTop + kBarPitch * static_cast<int>(summary.size());
  std::ostringstream out;
  out << "<svg xmlns='http://www.w3.org/2000/svg' width='" << kChartWidth << "' viewBox='0 0 "
      << kChartWidth << ' ' << bottom + 36
      << "' font-family='system-ui, sans-serif' font-size='13' fill='#1b2430'>\n"
      << "<rect width='100%' height='100%' rx='8' fill='#fff'/>\n";
  write_text(out, 20, 32, "font-size='18' font-weight='600'", "How many times faster gridroute is");
  write_text(out, 20, 54, "fill='#5b6675'",
             "One core, with the route. Bars are geometric means, dots are single maps.");
  for (const int tick : {1, 3, 10, 30, 100, 300, 1000, 3000}) {
    out << "<path d='M" << position_of(tick) << ' ' << kFirstBarTop - 6 << 'V' << bottom
        << "' stroke='" << (tick == 1 ? "#1b2430" : "#e1e5ea") << "'/>\n";
    write_text(out, position_of(tick), bottom + 18, "text-anchor='middle' fill='#5b6675'",
               std::to_string(tick) + "&#215;");
  }
  int top = kFirstBarTop;
  for (const Ratios& ratios : summary) {
    write_text(out, 20, top + 13, "font-weight='600'", ratios.work);
    write_text(out, 20, top + 28, "font-size='11' fill='#5b6675'", "against " + ratios.rival);
    write_text(out, kAxisLeft - 48, top + 21, "text-anchor='end' font-weight='600' fill='#0072b2'",
               figure(ratios.mean()) + "&#215;");
    out << "<path d='M" << kAxisLeft << ' ' << top + 16 << 'H' << position_of(ratios.mean())
        << "' stroke='#8cc6ea' stroke-width='22'/>\n";
    for (const double value : ratios.values) {
      out << "<circle cx='" << position_of(value) << "' cy='" << top + 16
          << "' r='3' fill='#0b3c5d' fill-opacity='.6'/>\n";
    }
    top += kBarPitch;
  }
  out << "</svg>\n";
  return out.str();
}

}  // namespace gridroute::bench
