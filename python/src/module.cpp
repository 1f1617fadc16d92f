// gridroute._core. The package's Python files give it its names, types and documentation.
#include <exception>

#include <nanobind/stl/string_view.h>

#include <gridroute/solve.hpp>

#include "board.hpp"
#include "errors.hpp"
#include "found.hpp"
#include "keywords.hpp"
#include "questions.hpp"

namespace gridroute::python {
namespace {

void translate(const std::exception_ptr& thrown, void* /*payload*/) {
  try {
    std::rethrow_exception(thrown);
  } catch (const Error& error) {
    raise(error);
  }
}

}  // namespace
}  // namespace gridroute::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  using namespace gridroute;
  nanobind::register_exception_translator(python::translate);
  // A daemon thread or a notebook's history may hold results to the end.
  nanobind::set_leak_warnings(false);
  module.attr("version") = version();
  python::bind_keywords(module);
  python::bind_board(module);
  python::bind_route(module);
  python::bind_field(module);
  python::bind_questions(module);
  python::bind_planner(module);
}
