// A scene's terrain as heights, a layer, a mesh or a profile.
#pragma once

#include "scarp/render/render.hpp"

namespace scarp {

enum class ExportedLayer { slope, aspect, drainage, water, normal, albedo, cover, trees };

/// The `convert` table of a recipe.
struct ConversionOptions {
  std::optional<ExportedLayer> layer;
  std::optional<HeightRange> range;
  std::optional<double> max_error;
  std::optional<double> print_size;
  std::optional<double> base;
  std::optional<Size> tiles;
  std::optional<std::vector<int>> piece;  ///< Its column and row.
  std::optional<Value> along;             ///< It becomes the scene's `view.along`.

  void declare(Parameters& p);
  bool is_picture() const { return layer >= ExportedLayer::normal && layer != ExportedLayer::trees; }
};

struct Conversion {
  Scene scene;
  ConversionOptions options;
};

/// From a scene's settings, with or without a `convert` table.
Conversion read_conversion(Value settings);

struct ConversionReport {
  std::string summary;                ///< A line on each thing that was written.
  std::vector<std::string> notes;     ///< On what of the scene the file leaves out.
  std::vector<std::string> warnings;  ///< On values that were changed.
};

/// Writes the format of the file's extension, with the recipe inside where there is room.
ConversionReport write_conversion(const Conversion& conversion, const std::filesystem::path& output,
                                  const RenderOptions& options = {});

}  // namespace scarp
