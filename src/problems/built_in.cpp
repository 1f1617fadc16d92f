#include "problems/built_in.hpp"

#include <map>
#include <mutex>

#include "problems/problem.hpp"
#include "text/wording.hpp"

namespace gridroute::problems {

std::vector<std::string_view> problem_ids() {
  std::vector<std::string_view> ids;
  for (const BuiltInFile& file : built_in_files()) ids.push_back(file.id);
  return ids;
}

std::vector<std::reference_wrapper<const Problem>> all_problems() {
  std::vector<std::reference_wrapper<const Problem>> all;
  for (const BuiltInFile& file : built_in_files()) all.emplace_back(find_problem(file.id));
  return all;
}

const Problem& find_problem(std::string_view id) {
  static std::mutex mutex;
  static std::map<std::string_view, Problem> read;
  for (const BuiltInFile& file : built_in_files()) {
    if (file.id != id) continue;
    const std::lock_guard lock(mutex);
    if (!read.contains(id))
      read.emplace(file.id, language::read_problem(file.text, std::string(id)));
    return read.at(id);
  }
  const std::string advice = text::did_you_mean(id, problem_ids());
  throw InputError("unknown problem " + text::excerpt(id) + advice +
                   (advice.empty() ? "; " + Message(Mention{"problems"}) + " lists them" : ""));
}

}  // namespace gridroute::problems
