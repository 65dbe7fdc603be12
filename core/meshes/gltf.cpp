// Binary glTF 2.0: one mesh, with the ground's colours as a texture.
#include <algorithm>
#include <nlohmann/json.hpp>
#include <ostream>
#include <unordered_map>

#include "scarp/core/files.hpp"
#include "scarp/core/geo/frame.hpp"
#include "scarp/core/meshes/mesh_files.hpp"
#include "scarp/core/meshes/mesh_space.hpp"
#include "scarp/core/meshes/simplify.hpp"

namespace scarp {
namespace {

namespace fs = std::filesystem;
using Json = nlohmann::json;

// glTF names these by OpenGL's numbers.
constexpr int gl_unsigned_int = 5125;
constexpr int gl_float = 5126;
constexpr int gl_vertex_buffer = 34962;
constexpr int gl_index_buffer = 34963;
constexpr int gl_repeat = 10497;
constexpr int gl_clamp_to_edge = 33071;
constexpr int gl_linear = 9729;
constexpr int gl_trilinear = 9987;

constexpr std::size_t json_start = 20;  ///< After the file's header and the first chunk's.

/// glTF has y up.
void append(std::vector<float>& numbers, const Imath::V3f& vector) {
  numbers.insert(numbers.end(), {vector.x, vector.z, -vector.y});
}

struct Primitive {
  std::vector<float> positions;
  std::vector<float> normals;
  std::vector<float> texture_places;
  std::vector<std::uint32_t> indices;
};

Primitive primitive_of(const Terrain& terrain, const HeightOutput& output) {
  const MeshSpace space(terrain, output.mesh);
  const std::vector<NodeTriangle> triangles =
      simplified(space, whole_cells(space), mesh_error(terrain, output.mesh));
  // By sample, so that the two sides of a globe's seam are lit alike.
  std::unordered_map<std::size_t, MeshPoint> normals;
  for (const NodeTriangle& t : triangles) {
    const MeshPoint normal = area_normal(space.point(t[0]), space.point(t[1]), space.point(t[2]));
    for (const MeshNode node : t) normals.try_emplace(space.sample_of(node), 0).first->second += normal;
  }
  const auto [width, height] = terrain.heights.size();
  Primitive primitive;
  Grid<std::uint32_t> numbers({width + 1, height});  // From 1.
  std::uint32_t count = 0;
  for (const NodeTriangle& triangle : triangles) {
    for (const MeshNode node : triangle) {
      if (numbers(node.x, node.y) == 0) {
        numbers(node.x, node.y) = ++count;
        append(primitive.positions, Imath::V3f(space.point(node) * terrain.metres_per_unit));
        const float* given =
            output.normals ? output.normals->values()[space.sample_of(node)].data() : nullptr;
        append(primitive.normals, given ? Imath::V3f(given[0], given[1], given[2])
                                        : Imath::V3f(unit_vector(normals.at(space.sample_of(node)))));
        primitive.texture_places.push_back(static_cast<float>((node.x + 0.5) / width));
        primitive.texture_places.push_back(static_cast<float>((node.y + 0.5) / height));
      }
      primitive.indices.push_back(numbers(node.x, node.y) - 1);
    }
  }
  return primitive;
}

class Document {
 public:
  Json json;

  /// Each returns the index of what it added.
  std::size_t add_view(const std::string& bytes) {
    json["bufferViews"].push_back(
        {{"buffer", 0}, {"byteOffset", buffer_.size()}, {"byteLength", bytes.size()}});
    buffer_ += padded(bytes, '\0');
    return json["bufferViews"].size() - 1;
  }

  template <class Number>
  std::size_t add_accessor(const std::vector<Number>& numbers, std::size_t components) {
    constexpr bool is_float = std::is_same_v<Number, float>;
    std::string bytes;
    for (const Number number : numbers) append_little_endian(bytes, number);
    const std::size_t view = add_view(bytes);
    json["bufferViews"][view]["target"] = is_float ? gl_vertex_buffer : gl_index_buffer;
    std::vector<Number> low(numbers.begin(), numbers.begin() + static_cast<std::ptrdiff_t>(components));
    std::vector<Number> high = low;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
      low[i % components] = std::min(low[i % components], numbers[i]);
      high[i % components] = std::max(high[i % components], numbers[i]);
    }
    json["accessors"].push_back({{"bufferView", view},
                                 {"componentType", is_float ? gl_float : gl_unsigned_int},
                                 {"count", numbers.size() / components},
                                 {"type", components == 1 ? "SCALAR" : "VEC" + std::to_string(components)},
                                 {"min", low},
                                 {"max", high}});
    return json["accessors"].size() - 1;
  }

  void write(std::ostream& out) {
    json["buffers"].push_back({{"byteLength", buffer_.size()}});
    const std::string text = padded(json.dump(-1, ' ', true, Json::error_handler_t::replace), ' ');
    const std::size_t length = json_start + text.size() + 8 + buffer_.size();
    if (length > UINT32_MAX)
      refuse("a glTF file holds at most 4 GiB; give a larger max-error or a smaller size");
    out << "glTF" << word(2) << word(length) << word(text.size()) << "JSON" << text << word(buffer_.size())
        << "BIN" << '\0' << buffer_;
  }

 private:
  static std::string padded(const std::string& bytes, char filler) {
    return bytes + std::string(-bytes.size() % 4, filler);
  }

  static std::string word(std::size_t number) {
    std::string bytes;
    append_little_endian(bytes, static_cast<std::uint32_t>(number));
    return bytes;
  }

  std::string buffer_;
};

/// glTF has no place on a map, so this is for whoever needs one: where the whole's south-west sample lies.
Json extras_of(const Terrain& terrain, const HeightOutput& output) {
  Json extras = {{"recipe", output.description},
                 {"max_error", mesh_error(terrain, output.mesh) * terrain.metres_per_unit}};
  if (!terrain.georeference || terrain.domain == Domain::sphere) return extras;
  const MapFrame frame(terrain);
  const MapPoint origin =
      frame.coordinates_of({-output.mesh.corner.x, terrain.heights.height() - 1.0 + output.mesh.corner.y});
  extras["origin"] = {origin.x, origin.y};
  extras["crs"] = frame.crs_name();
  return extras;
}

}  // namespace

void write_glb(const fs::path& file, const Terrain& terrain, const HeightOutput& output) {
  write_atomically(file, [&](const fs::path& temporary) {
    const Primitive primitive = primitive_of(terrain, output);
    Document document;
    Json attributes = {{"POSITION", document.add_accessor(primitive.positions, 3)},
                       {"NORMAL", document.add_accessor(primitive.normals, 3)}};
    Json surface = {{"metallicFactor", 0}, {"roughnessFactor", 1}};
    Json& json = document.json;
    if (output.colours) {
      const fs::path picture = fs::path(temporary) += ".png";
      write_image(picture, *output.colours, {.dither = false});
      const std::size_t view = document.add_view(read_file(picture));
      fs::remove(picture);
      attributes["TEXCOORD_0"] = document.add_accessor(primitive.texture_places, 2);
      surface["baseColorTexture"]["index"] = 0;
      json["images"].push_back({{"bufferView", view}, {"mimeType", "image/png"}});
      json["samplers"].push_back({{"magFilter", gl_linear},
                                  {"minFilter", gl_trilinear},
                                  {"wrapS", terrain.domain == Domain::sphere ? gl_repeat : gl_clamp_to_edge},
                                  {"wrapT", gl_clamp_to_edge}});
      json["textures"].push_back({{"source", 0}, {"sampler", 0}});
    }
    const std::size_t indices = document.add_accessor(primitive.indices, 1);
    json["asset"] = {{"version", "2.0"}, {"generator", "scarp"}, {"extras", extras_of(terrain, output)}};
    json["materials"].push_back({{"name", "ground"}, {"pbrMetallicRoughness", surface}});
    json["meshes"][0]["primitives"].push_back(
        {{"attributes", attributes}, {"indices", indices}, {"material", 0}});
    json["nodes"].push_back({{"name", "terrain"}, {"mesh", 0}});
    json["scenes"][0]["nodes"].push_back(0);
    json["scene"] = 0;
    write_stream(temporary, [&](std::ostream& out) { document.write(out); });
  });
}

std::string glb_description(const fs::path& file) {
  const std::string bytes = read_file(file);
  if (bytes.size() < json_start) return "";
  std::size_t length = 0;
  for (int byte = 0; byte < 4; ++byte)
    length |= static_cast<std::size_t>(bytes[json_start - 8 + byte] & 0xff) << 8 * byte;
  const Json json = Json::parse(std::string_view(bytes).substr(json_start, length), nullptr, false);
  const Json::json_pointer recipe("/asset/extras/recipe");
  return json.contains(recipe) && json[recipe].is_string() ? json[recipe].get<std::string>() : "";
}

}  // namespace scarp
