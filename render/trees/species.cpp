#include "scarp/render/trees/species.hpp"

namespace scarp {
namespace {

constexpr unsigned variants = 6;
constexpr unsigned levels_of_detail = 3;

// The models' ragged outlines hide as much as plain crowns of this share of their radius.
constexpr float solid_cone = 0.8f;
constexpr float solid_ball = 0.88f;
constexpr float bush_bottom = 0.1f;  // A crown that comes lower is the cap of a buried ball.

}  // namespace

TreeModel tree_model(Species species, LevelOfDetail detail, unsigned variant) {
  struct Kept {
    LazyMesh mesh;
    std::optional<CrownLight> light;
  };
  static auto& models = *new std::vector<Kept>(registry<TreeEntry>().size() * levels_of_detail * variants);
  variant %= variants;
  Kept& model =
      models[(static_cast<int>(species) * levels_of_detail + static_cast<int>(detail)) * variants + variant];
  const Mesh& made = model.mesh.get(Mesh::Seams::loose, [&](Mesh& mesh) {
    TreeBuilder builder(variant, detail);
    tree_entry(species).grow(builder);
    model.light = builder.finish(mesh);
  });
  return {made, *model.light};
}

Capsule plain_crown(Species species, const Vec3& foot, float width, float height) {
  constexpr float tip = 0.08f;  // Of a cone's radius.
  const Crown crown = tree_entry(species).crown;
  const bool is_cone = crown.shape == CrownShape::cone;
  if (!is_cone && crown.bottom < bush_bottom) {
    const float radius = crown.radius * width * solid_ball;
    const Vec3 middle = foot + zenith * (0.9f * height - radius);
    return {middle - zenith * (radius / 4), radius, middle, radius};
  }
  // A flat crown would make too deep a ball.
  const float radius = is_cone
                           ? crown.radius * width * solid_cone
                           : std::min(crown.radius * width * solid_ball, 0.62f * (1 - crown.bottom) * height);
  const float top_radius = radius * (is_cone ? tip : 1);
  // A ball with no trunk would hang in the air on a skyline, so it tapers to the ground.
  const float bottom_radius = radius * (is_cone ? 1 : 0.45f);
  const float bottom = is_cone ? crown.bottom * height + radius * 0.8f : bottom_radius * 0.8f;
  return {foot + zenith * bottom, bottom_radius,
          foot + zenith * std::max(0.96f * height - top_radius, bottom + radius / 4), top_radius};
}

}  // namespace scarp
