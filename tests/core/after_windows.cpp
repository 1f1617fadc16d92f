// Compiles only if the public headers keep clear of the macros that <windows.h> defines.
#include <algorithm>
#include <array>
#include <compare>
#include <functional>
#include <limits>
#include <map>
#include <memory>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <variant>
#include <vector>

// After the standard headers, since some of those undefine `min` and `max`.
#define max(a, b) ((a) > (b) ? (a) : (b))
#define min(a, b) ((a) < (b) ? (a) : (b))
#define near @
#define far @
#define small @
#define interface @
#define pascal @

#include <gridroute/gridroute.hpp>
#include <gridroute/rule_file.hpp>
