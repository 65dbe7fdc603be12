// Every line and letter of a figure is a mark. Marks first ask for room, which they take from the picture so
// that the figure keeps its size, and are drawn once the view is known.
#pragma once

#include "scarp/render/marks/callouts.hpp"
#include "scarp/render/marks/page.hpp"
#include "scarp/render/marks/page_projector.hpp"

namespace scarp {

/// What goes over a film, and what a plate needs to add a legend of its own.
struct Annotations {
  Sketch sketch;  ///< At the printed size.
  Sketch wires;   ///< A wireframe's lines, which go under `sketch`. Of no size if there are none.
  /// A film's radiance holds the wires too, so a vector file needs what is under them. Empty for nothing.
  Image under_wires;
  std::vector<ColourBar> colour_bars;
  std::optional<GroundScale> scale;   ///< Where the whole picture has one.
  std::string exaggeration;           ///< In words; empty if there is none, or if the sketch states it.
  std::vector<std::string> warnings;  ///< For the user: what was asked for, and could not be shown.
};

/// Every decision that marks are planned from.
struct FigurePlan {
  PageSetup page;
  ViewTraits view;
  std::optional<MapSheet> sheet;
  Base base = Base::block;
  bool is_in_perspective = false;
  bool shows_surface = true;
  double zoom = 1;
  bool is_monochrome = false;
  LegendSettings legend;
  std::vector<ContourSettings> contours;
  double graticule = 0;  ///< Degrees.
  WireframeSettings wireframe;
  std::vector<OverlaySettings> overlays;
  std::vector<LabelSettings> labels;
  AddedTables added;

  /// Whether its axes would be a frame. Those of a planet that has none are a labelled graticule.
  bool takes_frame(const World& world) const {
    return sheet && (!world.is_planet() || (sheet->is_reprojected && !sheet->is_whole_planet));
  }
};

/// What a mark draws with.
struct MarkContext {
  MarkCanvas& canvas;
  const PageProjector& projector;
  Annotations& annotations;
  double line_weight;  ///< A fine line's width, in millimetres.
  /// Placed when all lines are down. Those of later marks choose their room first.
  std::vector<Callout> callouts;
  /// Run after that, in the room that is left, and in the same order.
  std::vector<std::function<void()>> lettering;
};

/// Empty for a mark that the figure does not have.
using MarkPainter = std::function<void(MarkContext&)>;

/// From the bottom up.
enum class MarkLayer { wires, contours, graticule, overlays, labels, caption, axes, legend };

struct MarkEntry {
  MarkLayer layer = MarkLayer::overlays;
  PluginKeys keys;
  /// It reads its files and checks its places here, so that a fault costs no render.
  MarkPainter (*plan)(const FigurePlan&, const World&, PageRequest&) = nullptr;

  static std::deque<MarkEntry> built_in();
};

struct PlannedMarks {
  FigurePage page;
  bool is_monochrome = false;
  std::vector<std::pair<MarkLayer, MarkPainter>> painters;
};

PlannedMarks plan_marks(const FigurePlan& figure, const World& world);
Annotations draw_marks(const PlannedMarks& marks, const World& world, const View& view);

}  // namespace scarp
