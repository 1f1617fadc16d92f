// What the rules remember, in words. Only what matters under the scene's rules is named.
#pragma once

#include <string>
#include <vector>

#include "core/survey.hpp"
#include "core/walk.hpp"
#include "pictures/scene/scene.hpp"

namespace gridroute::pictures {

struct ModeField {
  std::string name;
  std::string value;
  /// What a problem file says of it.
  std::string about{};
};

/// Such as "Heading: up" and "Breaks left: 1". The names depend on the scene alone.
[[nodiscard]] std::vector<ModeField> mode_fields(const Scene& scene, bool has_keys,
                                                 const Walker& walker);

/// A sentence on which arrival shut out which, with the parts of their modes that differ.
[[nodiscard]] std::string rival_text(const Scene& scene, const Rival& rival);

/// Such as "1 break · target 2 done".
[[nodiscard]] std::string layer_name(const Scene& scene, bool has_keys, bool by_breaks,
                                     const core::SurveyLayer& layer);

}  // namespace gridroute::pictures
