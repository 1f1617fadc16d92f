// What solve found, for people and as JSON.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include <gridroute/solve.hpp>

#include "core/lattice.hpp"
#include "request/result.hpp"
#include "text/route_events.hpp"

namespace gridroute::app {

/// A few lines. Long lists are cut short.
void print_plain(const request::Result& solution, const text::RouteEvents& events,
                 const core::Lattice& lattice);
void print_json(const request::Result& solution, const text::RouteEvents& events, bool with_stats);

/// "Label:    text", as a whole line.
[[nodiscard]] std::string labelled(std::string_view label, std::string_view text);

/// Cut short if it is long.
[[nodiscard]] std::string cell_list(std::span<const Cell> cells, std::string_view separator);

/// The line of --stats, on standard error.
void print_stats(const Stats& stats);
[[nodiscard]] std::string stats_json(const Stats& stats);

}  // namespace gridroute::app
