// The files of problems/, which the build embeds.
#include <map>
#include <mutex>

#include "embedded/problems.hpp"
#include "problems/problem.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {

std::vector<std::string_view> problem_ids() {
  std::vector<std::string_view> ids;
  for (const auto& [name, text] : kProblemFiles) ids.push_back(name.substr(0, name.find('.')));
  return ids;
}

std::vector<std::reference_wrapper<const Problem>> all_problems() {
  std::vector<std::reference_wrapper<const Problem>> all;
  for (const std::string_view id : problem_ids()) all.emplace_back(find_problem(id));
  return all;
}

const Problem& find_problem(std::string_view id) {
  static std::mutex mutex;
  static std::map<std::string_view, Problem> read;
  for (const auto& [name, text] : kProblemFiles) {
    if (name.substr(0, name.find('.')) != id) continue;
    const std::lock_guard lock(mutex);
    if (!read.contains(name)) read.emplace(name, language::read_problem(text, std::string(id)));
    return read.at(name);
  }
  const std::string advice = text::did_you_mean(id, problem_ids());
  throw InputError("unknown problem " + text::excerpt(id) + advice +
                   (advice.empty() ? "; " + Message(Mention{"problems"}) + " lists them" : ""));
}

}  // namespace gridroute::problems
