#pragma once

#include "values.hpp"

namespace gridroute::python {

/// The searches, and what they find.
void bind_questions(nb::module_& module);
void bind_field(nb::module_& module);
void bind_planner(nb::module_& module);

}  // namespace gridroute::python
