// --draw, wherever a command has it.
#pragma once

#include "pictures/scene/scene.hpp"

namespace gridroute::app {

/// Draws the scene on standard output, or on standard error if the output is JSON.
void draw_scene(const pictures::Scene& scene, bool beside_json);

}  // namespace gridroute::app
