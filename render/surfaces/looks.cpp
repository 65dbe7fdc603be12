#include "scarp/render/surfaces/looks.hpp"

#include <array>

#include "scarp/render/surfaces/style.hpp"

namespace scarp {
namespace {

// clang-format off
/// Smooth and plain, as on a model. Its forest is a colour, and no trees stand in it.
LookEntry classic() {
  return {.layers = {
      {.name = "meadow", .colour = rgb(0x63773c), .mottle = rgb(0x888450), .roughness = 0.07},
      {.name = "tundra", .colour = rgb(0x827a57), .from = AltitudeOrigin::treeline, .altitude = {0.07, 9}, .softness = 3},
      {.name = "forest", .colour = rgb(0x304830), .mottle = rgb(0x405830), .from = AltitudeOrigin::treeline,
       .altitude = {-9, -0.05}, .cover = 0.6, .hollows = 0.4, .shade = 1, .roughness = 0.35},
      {.name = "scree", .colour = rgb(0x95948d), .from = AltitudeOrigin::treeline, .altitude = {0.15, 9}, .hollows = 1, .softness = 1.5},
      {.name = "sand", .colour = rgb(0xbfb193), .slope = {0, 30}, .waterside = 10, .roughness = 0.03},
      {.name = "rock", .colour = rgb(0x555756), .mottle = rgb(0x938e80), .slope = {54, 90}, .roughness = 0.3, .bands = 0.5},
      {.name = "high rock", .colour = rgb(0x555756), .mottle = rgb(0x938e80), .from = AltitudeOrigin::treeline,
       .altitude = {0.1, 9}, .slope = {38, 90}, .hollows = -0.6, .roughness = 0.3, .bands = 0.5},
      {.name = "snow", .colour = rgb(0xeff1f5), .from = AltitudeOrigin::snowline, .altitude = {0, 9}, .slope = {0, 54},
       .hollows = 1, .shade = 1, .softness = 0.25, .roughness = 0.035}},
      .treeline = 0.42, .snowline = 0.62, .water = rgb(0x14466b), .clarity = 90, .waves = 0.06,
      .planet = {.shelf_steepness = 1, .sea_gain = 1, .least_rain = 0.36f}};
}

LookEntry alpine() {
  return {.layers = {
      {.name = "meadow", .colour = rgb(0x59663c), .mottle = rgb(0x716e49), .roughness = 0.14, .stones = 0.8, .trees = 1},
      {.name = "bilberry", .colour = rgb(0x465432), .mottle = rgb(0x5f5a3a), .cover = 0.26, .hollows = 0.6,
       .softness = 1.3, .roughness = 0.25, .stones = 0.8, .trees = 1},
      {.name = "heath", .colour = rgb(0x6e6b49), .mottle = rgb(0x55583a), .from = AltitudeOrigin::treeline,
       .altitude = {0.03, 9}, .hollows = -0.5, .softness = 2, .roughness = 0.16, .stones = 0.8, .trees = 1},
      {.name = "scree", .colour = rgb(0x908e82), .mottle = rgb(0x78776e), .from = AltitudeOrigin::treeline,
       .altitude = {0.02, 9}, .slope = {25, 90}, .hollows = 1, .softness = 0.4, .roughness = 0.13, .stones = 2.5},
      {.name = "fellfield", .colour = rgb(0x7b786a), .mottle = rgb(0x64614e), .from = AltitudeOrigin::snowline,
       .altitude = {-0.09, 9}, .hollows = 1.5, .shade = 1, .softness = 0.5, .roughness = 0.18, .stones = 2.5},
      {.name = "shingle", .colour = rgb(0x8b887b), .mottle = rgb(0x6a695f), .slope = {0, 16}, .waterside = 1.6, .stones = 0.8},
      {.name = "rock", .colour = rgb(0x4a4c48), .mottle = rgb(0x7c7869), .slope = {47, 90}, .hollows = -0.3,
       .softness = 0.25, .roughness = 0.3, .bands = 0.2, .stones = 20, .trees = 0.08},
      {.name = "high rock", .colour = rgb(0x464847), .mottle = rgb(0x777264), .from = AltitudeOrigin::treeline,
       .altitude = {0.1, 9}, .slope = {38, 90}, .hollows = -0.8, .softness = 0.25, .roughness = 0.3, .bands = 0.2, .stones = 20},
      {.name = "shore rock", .colour = rgb(0x4c4944), .mottle = rgb(0x7b766c), .slope = {18, 90}, .waterside = 3,
       .softness = 0.25, .roughness = 0.3, .stones = 20},
      {.name = "snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0, 9}, .slope = {0, 38},
       .hollows = 1.5, .shade = 1, .softness = 0.15, .roughness = 0.11, .crevasses = 1},
      {.name = "high snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0.12, 9}, .slope = {0, 50},
       .hollows = 1.2, .shade = 0.6, .softness = 0.15, .roughness = 0.09, .crevasses = 1}},
      .treeline = 0.38, .snowline = 0.56, .forest = {.density = 0.64, .height = 20},
      .water = rgb(0x16393f), .clarity = 4, .waves = 0.03};
}

LookEntry desert() {
  return {.layers = {
      {.name = "sand", .colour = rgb(0x997d5e), .mottle = rgb(0x876b51), .roughness = 0.13, .stones = 0.8, .trees = 0.25},
      {.name = "scrub", .colour = rgb(0x7d6f4b), .mottle = rgb(0x8d724f), .slope = {0, 20}, .cover = 0.35,
       .hollows = 0.8, .softness = 1.5, .roughness = 0.15, .stones = 0.8, .trees = 1},
      {.name = "talus", .colour = rgb(0x7b5b45), .mottle = rgb(0x8e8068), .slope = {20, 90}, .softness = 1.2,
       .roughness = 0.11, .bands = 0.7, .stones = 2.5, .trees = 0.3},
      {.name = "willows", .colour = rgb(0x686b47), .mottle = rgb(0x8a7f5a), .slope = {0, 20}, .waterside = 7,
       .softness = 0.7, .roughness = 0.3, .trees = 1},
      {.name = "wash", .colour = rgb(0xa2957e), .mottle = rgb(0x8f8068), .slope = {0, 30}, .waterside = 2.4, .roughness = 0.14,
       .stones = 0.8},
      {.name = "sandstone", .colour = rgb(0x744a39), .mottle = rgb(0x9f8161), .slope = {43, 90},
       .softness = 0.25, .roughness = 0.15, .bands = 0.85, .stones = 20},
      {.name = "bleached rock", .colour = rgb(0xa5947b), .mottle = rgb(0x957d60), .slope = {24, 90}, .waterside = 5.5,
       .softness = 0.3, .roughness = 0.2, .bands = 0.5, .stones = 20},
      {.name = "snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0, 9}, .slope = {0, 36},
       .hollows = 1.5, .shade = 1.5, .roughness = 0.03}},
      .treeline = 1.5, .snowline = 2,
      .forest = {.density = 0.3, .height = 7, .conifers = 0, .needles = rgb(0x4a5040), .leaves = rgb(0x64664f)},
      .water = rgb(0x3b4f38), .clarity = 1.5, .waves = 0.03, .rock = Rock::sandstone, .stray_trees = 0.11f, .closure = 0.17f, .tidemark = 0.9f, .river_flow = 0.45f};
}

LookEntry tropical() {
  return {.layers = {
      {.name = "fern", .colour = rgb(0x40562e), .mottle = rgb(0x5f663b), .roughness = 0.2, .trees = 1},
      {.name = "grass", .colour = rgb(0x566636), .mottle = rgb(0x76723f), .from = AltitudeOrigin::treeline,
       .altitude = {0, 9}, .hollows = -1, .softness = 1.5, .roughness = 0.35, .stones = 2, .trees = 0.6},
      {.name = "basalt", .colour = rgb(0x333532), .mottle = rgb(0x55534b), .slope = {58, 90}, .hollows = -0.4,
       .softness = 0.2, .roughness = 0.3, .bands = 0.5, .stones = 20},
      {.name = "creepers", .colour = rgb(0x344628), .mottle = rgb(0x505a34), .slope = {52, 77}, .cover = 0.7, .hollows = 1,
       .softness = 0.2, .roughness = 0.4, .stones = 2, .trees = 1},
      {.name = "sand", .colour = rgb(0xd9cba6), .mottle = rgb(0xa89a7c), .slope = {0, 20}, .waterside = 2.8f,
       .softness = 0.4, .roughness = 0.06, .stones = 0.25},
      {.name = "shore rock", .colour = rgb(0x3a3934), .mottle = rgb(0x68645a), .slope = {17, 90}, .waterside = 13,
       .softness = 0.25, .roughness = 0.3, .stones = 20},
      {.name = "snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0, 9}, .slope = {0, 40},
       .hollows = 1.5, .roughness = 0.03}},
      .treeline = 0.95, .snowline = 2,
      .forest = {.density = 1, .height = 20, .conifers = 0, .leaves = rgb(0x4e5f38)},
      .water = rgb(0x083449), .clarity = 12, .waves = 0.085, .rock = Rock::basalt, .steepest_wooded = 3, .talus_reach = 40};
}

LookEntry arctic() {
  return {.layers = {
      {.name = "tundra", .colour = rgb(0x67644a), .mottle = rgb(0x565040), .roughness = 0.16, .stones = 1.2, .trees = 1},
      {.name = "moss", .colour = rgb(0x616440), .mottle = rgb(0x77704c), .slope = {0, 16}, .cover = 0.3, .hollows = 1,
       .softness = 1, .roughness = 0.2, .stones = 2, .trees = 1},
      {.name = "scree", .colour = rgb(0x817e79), .mottle = rgb(0x62605c), .slope = {30, 90}, .hollows = 1.3,
       .softness = 1, .roughness = 0.13, .stones = 2.5},
      {.name = "shingle", .colour = rgb(0x6c6965), .mottle = rgb(0x8a8680), .slope = {0, 30}, .waterside = 2.5, .stones = 0.8},
      {.name = "rock", .colour = rgb(0x403f42), .mottle = rgb(0x6b655f), .slope = {40, 90}, .softness = 0.25,
       .roughness = 0.3, .bands = 0.6, .stones = 20},
      {.name = "snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0, 9}, .slope = {0, 37},
       .hollows = 1.8, .shade = 1, .softness = 0.15, .roughness = 0.11, .crevasses = 1},
      {.name = "high snow", .colour = rgb(0xf6f7f9), .mottle = rgb(0xcfcecb), .from = AltitudeOrigin::snowline, .altitude = {0.22, 9}, .slope = {0, 48},
       .hollows = 1.2, .softness = 0.15, .roughness = 0.09, .crevasses = 1}},
      .treeline = 0.05, .snowline = 0.16, .forest = {.height = 11, .conifers = 1},
      .water = rgb(0x102d3c), .clarity = 5, .waves = 0.03, .rock = Rock::gneiss};
}

LookEntry airless() {
  return {.layers = {
      {.name = "mare", .colour = rgb(0x545455), .mottle = rgb(0x62605e), .roughness = 0.14, .stones = 0.8},
      {.name = "highland", .colour = rgb(0x82807b), .mottle = rgb(0x93908a), .altitude = {0.38, 9}, .softness = 1.6,
       .roughness = 0.16, .stones = 2.5},
      {.name = "fresh rock", .colour = rgb(0x8a8782), .mottle = rgb(0xa3a09a), .slope = {40, 90}, .softness = 1.2,
       .roughness = 0.3, .stones = 20}},
      .water = rgb(0x102d3c), .clarity = 5, .is_dry = true};
}

LookEntry martian() {
  return {.layers = {
      {.name = "dust", .colour = rgb(0xa06e48), .mottle = rgb(0xb28256), .roughness = 0.1},
      {.name = "basalt sand", .colour = rgb(0x5e4a3c), .mottle = rgb(0x7a5a43), .altitude = {0.22, 0.6}, .cover = 0.48,
       .softness = 1.6, .roughness = 0.14, .stones = 0.8},
      {.name = "rock", .colour = rgb(0x6b4c38), .mottle = rgb(0x9c7554), .slope = {40, 90}, .softness = 0.8,
       .roughness = 0.25, .bands = 0.7, .stones = 20}},
      .water = rgb(0x102d3c), .clarity = 5, .rock = Rock::sandstone, .is_dry = true, .ice = 0.015};
}
// clang-format on

}  // namespace

const LookEntry& look_entry(Look look) {
  static const std::array entries = {classic(), alpine(),  desert(), tropical(),
                                     arctic(),  airless(), martian()};
  return entries.at(static_cast<int>(look));
}

const std::vector<CoverLayer>& layers_of(const SurfaceSettings& surface) {
  return surface.layers ? *surface.layers : look_entry(surface.look).layers;
}

bool bears_trees(const SurfaceSettings& surface) {
  return std::ranges::any_of(layers_of(surface), [](const CoverLayer& layer) { return layer.trees > 0; });
}

bool is_airless(const SurfaceSettings& surface) {
  return style_entry(surface.style).invents && look_entry(surface.look).is_dry;
}

}  // namespace scarp
