// Exact shortest routes on a grid, with rules. This header includes the whole public API.
#pragma once

#include <gridroute/check.hpp>
#include <gridroute/custom_rule.hpp>
#include <gridroute/error.hpp>
#include <gridroute/explain.hpp>
#include <gridroute/grid.hpp>
#include <gridroute/message.hpp>
#include <gridroute/planner.hpp>
#include <gridroute/rules.hpp>
#include <gridroute/solve.hpp>
#include <gridroute/text_map.hpp>
