#include "scarp/render/media/cloud_column.hpp"

namespace scarp {
namespace {

constexpr float edge_depth = 3.39f;   // The optical depth that reflects a quarter.
constexpr float sheet_fringe = 1.3f;  // Deviations over which ice is feathered.

/// It rises from nothing, `fringe` outside its edge, and levels off at its body's.
float feathered(const CloudGenus& genus, float dryness, float fringe) {
  const float depth = edge_depth * squared(squared(std::max(1 + (genus.moisture - dryness) / fringe, 0.f)));
  return depth * genus.body / (depth + genus.body);
}

}  // namespace

CloudColumn::CloudColumn(const AirMass& air, const ShellShape& shape, const Vec3& direction,
                         float footprint) {
  constexpr Span fringes{0.25f, 1.3f};
  constexpr float hazy_footprint = 2.4e-3f;
  // A storm stands among the tall cumulus that feeds it, under a veil of its own ice.
  constexpr float feeder_moisture = 1;
  constexpr float feeder_growth = 2;
  constexpr float outflow_moisture = 0.9f;
  const Eddies eddies(air, direction, footprint);
  deck_ = deck_in(eddies);
  cumulus_ = cumulus_in(eddies, deck_);
  ice_ = ice_in(eddies);
  humilis_ = humilis_in(eddies);
  const Storms storms = storms_in(eddies);
  tower_ = storms.depth;
  cumulus_.moisture += feeder_moisture * storms.nearness;
  cumulus_.body *= 1 + feeder_growth * eddies.storminess;
  ice_.moisture += outflow_moisture * storms.nearness;
  deck_.moisture += shape.deck;
  ice_.moisture += shape.ice;
  ice_.body *= shape.ice_body;
  fringe_ = blend(fringes, saturated(std::sqrt(footprint / hazy_footprint)));
}

CloudDepths CloudColumn::depths(float dryness) const {
  constexpr float deck_growth = 0.3f;  // For each one more.
  constexpr Span humilis_edge{-1.5f, 1};
  constexpr Span storm_drynesses{2.5f, 1.2f};  // Only the driest planet has none.
  const float deck_edge = 0.7f * fringe_;
  const float deck = std::max(deck_.moisture - dryness, 0.f);
  return {deck_.body * (1 + deck_growth * deck) * squared(deck) / (squared(deck_edge) + squared(deck)) +
              feathered(cumulus_, dryness, fringe_) +
              humilis_.body * squared(smoothstep(humilis_edge, humilis_.moisture - dryness)),
          feathered(ice_, dryness, sheet_fringe), tower_ * smoothstep(storm_drynesses, dryness)};
}

}  // namespace scarp
