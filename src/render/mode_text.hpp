// What the rules remember, in words. Only what matters under the scene's rules is named.
#pragma once

#include <string>
#include <vector>

#include "render/scene.hpp"
#include "rules/walker.hpp"
#include "search/survey.hpp"

namespace gridroute::render {

struct ModeField {
  std::string name;
  std::string value;
};

/// Such as "Heading: up" and "Breaks left: 1". The names depend on the scene alone.
[[nodiscard]] std::vector<ModeField> mode_fields(const Scene& scene, bool has_keys,
                                                 const detail::Walker& walker);

/// Such as "1 break · target 2 done".
[[nodiscard]] std::string layer_name(const Scene& scene, bool has_keys, bool by_breaks,
                                     const detail::SurveyLayer& layer);

}  // namespace gridroute::render
