#include "pictures/scene/palette.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

namespace gridroute::pictures {
namespace {

using Colours = std::vector<std::uint32_t>;

// The stops are evenly spaced.
std::uint32_t colour_along(const Colours& stops, int step) {
  const double at = static_cast<double>(step * (std::ssize(stops) - 1)) / (kShades - 1);
  const std::size_t before = std::min(static_cast<std::size_t>(at), stops.size() - 2);
  std::uint32_t colour = 0;
  for (const int shift : {0, 8, 16}) {
    const double channel = std::lerp(stops[before] >> shift & 255, stops[before + 1] >> shift & 255,
                                     at - static_cast<double>(before));
    colour |= static_cast<std::uint32_t>(std::lround(channel)) << shift;
  }
  return colour;
}

// In the order of Ink.
std::vector<Swatch> all_swatches() {
  std::vector<Swatch> swatches{{"floor", 0xf6f7f9, 0x1a212b},     {"sparse", 0xd3d7de, 0x2b3440},
                               {"half", 0xafb6c1, 0x3c4756},      {"dense", 0x8b95a4, 0x4d596b},
                               {"wall", 0x667285, 0x5d6b80},      {"dark-wall", 0x2b3340, 0x364150},
                               {"solid", 0x2b3340, 0x8794a8},     {"blocked", 0x8f4a42, 0x8f4a42},
                               {"door", 0x7a4e12, 0x96651f},      {"key", 0xf0e442, 0xf0e442},
                               {"fenced", 0xdcdad8, 0x34363a},    {"reached", 0xb5dcf5, 0x1b4a6b},
                               {"swept", 0xdde1fa, 0x2a3058},     {"best", 0xa9e3cb, 0x17513f},
                               {"best-wall", 0x4f9c80, 0x3f9a7a}, {"route", 0x0067b0, 0x56b4e9}};
  const auto add_ramp = [&](const std::string& name, const Colours& light, const Colours& dark) {
    for (int step = 0; step < kShades; ++step) {
      swatches.push_back(
          {name + std::to_string(step), colour_along(light, step), colour_along(dark, step)});
    }
  };
  add_ramp("cost", {0xf6f7f9, 0xf0e4c8, 0xe0cb9f, 0xcdb07b, 0xb8955c}, {0x1a212b, 0x7a653b});
  add_ramp("closing", {0xee8f7c, 0xfdf0ea}, {0x8a3a30, 0x2b2429});
  add_ramp("relief-a", {0x7f8f87, 0xd0d9cf, 0xfdfefb}, {0x0b100f, 0x26302c, 0x4a5850});
  add_ramp("relief-b", {0x8f9173, 0xdedbb8, 0xfdf8dc}, {0x17150c, 0x3b3724, 0x5f5a3f});
  add_ramp("relief-c", {0x8a7f56, 0xd7c392, 0xf5e4b6}, {0x291f0d, 0x54452a, 0x76653f});
  add_ramp("relief-d", {0x7d6538, 0xb8955c, 0xdcbc84}, {0x3f2e10, 0x6e5731, 0x8f7442});
  // As in the magma colour map.
  const Colours heat{0xfcf0a8, 0xfec287, 0xfb8761, 0xe55064, 0xb5367a, 0x812581};
  add_ramp("heat", heat, heat);
  swatches.insert(swatches.end(), {{"wrong", 0xb83a00, 0xff8552},
                                   {"start", 0x00825f, 0x009e73},
                                   {"goal", 0xa23f7d, 0xbb5695},
                                   {"target", 0xf5b019, 0xf5b019},
                                   {"waypoint", 0x7fd0ee, 0x7fd0ee},
                                   {"portal", 0x6644c4, 0xa48cf2},
                                   {"broken", 0xf07a2e, 0xe8701f},
                                   {"front", 0x62b3e8, 0x2b78ad},
                                   {"breached", 0xe6b391, 0x7d4a26},
                                   {"on-light", 0x1b222c, 0x1b222c},
                                   {"on-dark", 0xffffff, 0xffffff},
                                   {"grid", 0x8793a5, 0x8793a5},
                                   {"paper", 0xffffff, 0x10151c},
                                   {"edge", 0xd5dae1, 0x303a48},
                                   {"text", 0x1b222c, 0xe8ecf2},
                                   {"muted", 0x5b6676, 0x9aa6b6}});
  return swatches;
}

}  // namespace

const Swatch& swatch(Ink ink) {
  static const std::vector<Swatch> swatches = all_swatches();
  return swatches[static_cast<std::size_t>(ink)];
}

Ink legible_on(Ink tile) {
  if (tile >= Ink::heat) return tile < shade(Ink::heat, 10) ? Ink::on_light : Ink::on_dark;
  return tile >= Ink::wall && tile <= Ink::door ? Ink::on_dark : Ink::text;
}

}  // namespace gridroute::pictures
