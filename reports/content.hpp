// What a report says, as plain data. All text is plain text: each output format escapes it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <utility>
#include <variant>
#include <vector>

#include "scarp/core/image.hpp"
#include "scarp/core/value.hpp"

namespace scarp {

struct Sketch;

/// A stretch of an author's text.
struct TextSpan {
  enum class Kind {
    words,
    code,
    formula,  ///< Its text is a MathML element, which scarp wrote.
    listing,  ///< Lines of code. It is alone in its paragraph.
  };
  std::string text;
  Kind kind = Kind::words;
  std::string language;  ///< Of a listing; may be empty.

  bool operator==(const TextSpan&) const = default;
};

using RichText = std::vector<TextSpan>;

struct Heading {
  std::string text;
};

struct Paragraph {
  std::string text;
};

/// A whole SVG document. It is shown on white in both themes, as wide as its cell of the grid.
struct Drawing {
  std::string svg;
  Size size;  ///< Its width and height in pixels.
  std::shared_ptr<const Sketch>
      sketch;  ///< What scarp drew it from, so that a plate can print it. May be null.
};

/// An SVG, PDF or PNG that a study names.
struct ImportedPicture {
  std::filesystem::path file;
};

enum class PictureFormat { png, svg };
enum class RecipeKind { scene, study };

/// A file that a figure's scene reads.
struct PictureInput {
  std::string name;  ///< Where `download_command` looks for it.
  std::string copy;  ///< Its copy in the gallery's folder; empty unless the study shares its data.
};

/// A figure that is on disk. The gallery puts one in place of each source as it makes the figure.
struct Picture {
  std::string file;  ///< Relative to the gallery's folder, like `recipe`. Empty if it failed.
  Size size;
  std::string recipe;   ///< The scene or study that `command` reads; may be empty.
  std::string command;  ///< Remakes it, from the gallery's folder.
  PictureFormat format = PictureFormat::png;
  RecipeKind recipe_kind = RecipeKind::scene;
  std::string download_command;  ///< Remakes it beside a copy of `recipe`; empty where that is.
  std::vector<PictureInput> inputs;
  std::vector<std::string> frames;  ///< What each frame of an animation shows. `file` is the last.
  std::string failure;              ///< Why there is no file, in words that hold no local path.
};

enum class FigureRole {
  panel,
  key,  ///< Explains the panels, as a colour scale does. It follows them, has no letter, and is not compared.
};

/// The frames of a computed animation.
struct Motion {
  std::vector<std::string> labels;  ///< What each frame shows.
  std::function<Image(int frame)> paint;
};

struct Figure {
  std::string name;     ///< The stem of its files: a slug that is unique within the content.
  std::string title;    ///< A few words that say how it differs from its neighbours.
  std::string caption;  ///< A sentence more; may be empty.
  std::string alt;      ///< For a reader who cannot see it.
  /// A `Value` is a scene's settings, rendered at the report's quality. An `Image` is saved as PNG.
  std::variant<Value, Drawing, Image, Picture, ImportedPicture> source;
  FigureRole role = FigureRole::panel;
  Motion motion;          ///< For an `Image` that is the last frame of an animation. A scene has `animate`.
  RichText rich_caption;  ///< If it is not empty, the pages show it in place of `caption`.
  int span = 1;           ///< How many columns it takes.
};

/// How much of the quality's picture size, terrain size and samples a scene gets, unless it sets its own.
enum class Detail { full, medium, small };

enum class Layout {
  grid,
  showcase,  ///< The first figure across the page, and the rest in rows of two and three.
};

/// Figures that a reader compares. The viewer flips between those of one grid.
struct FigureGrid {
  std::vector<Figure> figures;  ///< Row by row.
  int columns = 1;
  std::vector<std::string> column_labels;  ///< None, or one for each column.
  std::vector<std::string> row_labels;     ///< None, or one for each row.
  std::string caption;                     ///< Follows "Figure N."
  Detail detail = Detail::medium;
  Layout layout = Layout::grid;
  RichText rich_caption;  ///< As in `Figure`.
};

/// Where a figure starts in its grid, from 0.
struct GridPosition {
  int row = 0;
  int column = 0;
};

/// One for each figure. One that is wider than the rest of its row starts the next.
inline std::vector<GridPosition> positions_in(const FigureGrid& grid) {
  std::vector<GridPosition> positions;
  GridPosition next;
  for (const Figure& figure : grid.figures) {
    if (next.column > 0 && next.column + figure.span > grid.columns) next = {next.row + 1, 0};
    positions.push_back(next);
    next.column += figure.span;
  }
  return positions;
}

enum class Align { left, right };

struct Column {
  std::string heading;
  Align align = Align::left;
};

enum class Emphasis { none, warning };

/// A cell that leads to a drawing of the same content.
struct CellLink {
  int row = 0;
  int column = 0;
  std::string figure;  ///< Its name.
  Emphasis emphasis = Emphasis::none;
};

/// Shown in the pages, and written as NAME.csv, NAME.tex and (Markdown) NAME.txt.
struct Table {
  std::string name;
  std::string caption;  ///< Follows "Table N."; states the number of seeds behind any measurement.
  std::vector<Column> columns;
  std::vector<std::vector<std::string>> rows;  ///< The first cell heads its row.
  std::vector<CellLink> links;

  /// Null if that cell has none.
  const CellLink* link_at(std::size_t row, std::size_t column) const {
    for (const CellLink& link : links) {
      if (std::cmp_equal(link.row, row) && std::cmp_equal(link.column, column)) return &link;
    }
    return nullptr;
  }
};

/// A download.
struct DataFile {
  std::string name;  ///< A slug and an extension: "creases.json".
  std::string title;
  std::string bytes;
};

/// A figure's scene may set this key to the name of a `DataFile` of the same content. It becomes `drape.file`
/// once that file has a place.
inline constexpr const char* own_drape_key = "drape.own-file";

using Block = std::variant<Heading, Paragraph, FigureGrid, Table, DataFile>;
using Content = std::vector<Block>;

inline std::vector<FigureGrid*> grids_of(Content& content) {
  std::vector<FigureGrid*> grids;
  for (Block& block : content) {
    if (auto* grid = std::get_if<FigureGrid>(&block)) grids.push_back(grid);
  }
  return grids;
}

}  // namespace scarp
