#include "scarp/core/height_file.hpp"
#include "scarp/render/marks/mark.hpp"
#include "scarp/render/maths/vectors.hpp"
#include "scarp/tests/render/stage.hpp"

namespace scarp {
namespace {

using namespace test;

constexpr float hole = std::numeric_limits<float>::quiet_NaN();

/// A scene with its defaults, but small.
Scene small_scene(std::initializer_list<std::string> changes) {
  Value settings =
      parse_toml("terrain = { algorithm = 'simplex', size = 32 }\nimage = { size = 48, samples = 4 }");
  for (const std::string& change : changes) apply_assignment(settings, change);
  return read_scene(settings);
}

TEST(Views, ShowTheNorthEastAtUpperRight) {
  Terrain peak{Grid<float>({5, 3})};
  peak.heights(4, 0) = 1;
  const auto expect_upper_right = [](const Image& image, const char* view) {
    EXPECT_GT(centroid(image).x, 0.55 * image.width()) << view;
    EXPECT_LT(centroid(image).y, 0.48 * image.height()) << view;
  };
  for (const char* view : {"view.kind=mountain", "view.kind=map", "camera.elevation=90"}) {
    const Scene scene = small_scene({view, "surface.style=mask", "water.level=0.3", "camera.azimuth=180"});
    expect_upper_right(render(scene, peak).radiance, view);
  }
  const Terrain island =
      sphere(128, [](double lat, double lon) { return 0.3 - std::hypot(lat - 0.6, lon - 0.7); });
  for (const char* view : {"view.kind=globe", "view.kind=map"}) {
    expect_upper_right(
        render(small_scene({view, "surface.style=mask", "water.level=0", "view.latitude=0"}), island)
            .radiance,
        view);
  }
}

TEST(Views, DrawDegenerateGridsInEveryStyle) {
  Terrain holed = plane(9, [](double x, double y) { return x * y; });
  holed.heights(0, 0) = holed.heights(4, 4) = hole;
  const std::array terrains = {plane(9, [](double x, double /*y*/) { return x - 500; }), level_plane(),
                               plane(2, [](double x, double y) { return 1e38 * x * y; }), holed};
  for (const Terrain& terrain : terrains) {
    for (const char* view :
         {"view.kind=mountain", "view.base=landscape", "view.kind=globe", "view.kind=map"}) {
      for (const char* style : {"surface.style=natural", "surface.style=hypsometric"}) {
        const Scene scene =
            small_scene({view, style, "image.size=16", "surface.contours=5", "image.samples=2"});
        const Film film = render(scene, terrain);
        EXPECT_TRUE(std::isfinite(mean(film.radiance))) << view << style << &terrain - terrains.data();
        EXPECT_GT(mean(film.radiance, &Rgba::alpha), 0.1) << view << style << &terrain - terrains.data();
      }
    }
  }
}

TEST(Views, LoseOnlyTheFourCellsAroundAHole) {
  Terrain terrain = plane(9, [](double x, double y) { return x + y; });
  terrain.heights(3, 5) = hole;
  EXPECT_NEAR(mean(render(plan_view({}), terrain).radiance, &Rgba::alpha), 60.0 / 64, 1e-3);
}

TEST(Views, KeepTheTrueSlopeOfSurveyedGround) {
  // 35.5 m of rise over each 71 m cell east; the cells are longer north to south.
  Terrain terrain = plane(11, [](double x, double /*y*/) { return 2000 + 177.5 * x; });
  terrain.cell_size = {71, 93};
  for (const int exaggeration : {1, 3}) {
    Scene scene = plan_view({"image.layers=normal", "view.exaggeration=" + std::to_string(exaggeration)});
    scene.view.relief.reset();
    const Film film = render(scene, terrain);
    EXPECT_NEAR(-film.normal(32, 32).red / film.normal(32, 32).blue, 0.5 * exaggeration, 1e-3);
    EXPECT_NEAR(mean(film.radiance, &Rgba::alpha), 71.0 / 93, 0.003);
    EXPECT_NEAR(film.annotations->scale->per_millimetre * 25.4 / 300, 930.0 / 64, 0.01);
  }
}

TEST(Views, FrameTheWholeBlockFromAnySide) {
  for (const char* camera : {"camera.azimuth=33", "camera.elevation=90", "camera.elevation=0",
                             "camera.orthographic=true", "camera.fov=100", "image.size=30x90"}) {
    const Image cover =
        render(small_scene({"image.size=90x60", camera, "image.layers=depth", "surface.style=clay"})).depth;
    double nearest_edge = 1;
    for (int row = 0; row < cover.height(); ++row) {
      for (int column = 0; column < cover.width(); ++column) {
        if (cover(column, row).alpha < 0.3) continue;
        const double x = (column + 0.5) / cover.width();
        const double y = (row + 0.5) / cover.height();
        nearest_edge = std::min({nearest_edge, x, 1 - x, y, 1 - y});
      }
    }
    EXPECT_GT(nearest_edge, 0.015) << camera;
    EXPECT_LT(nearest_edge, 0.12) << camera;
  }
}

TEST(Views, LeaveNoGapBelowALandscapesHorizon) {
  for (const char* water : {"water.coverage=0", "water.coverage=0.5"}) {
    const Image cover =
        render(small_scene({"view.base=landscape", "camera.elevation=11", water, "image.layers=depth"}))
            .depth;
    for (int row = 14; row < 48; ++row) {  // The horizon is 11° above the middle of a 36° view: row 10.
      for (const Rgba& pixel : cover.row(row)) ASSERT_EQ(pixel.alpha, 1) << water << " row " << row;
    }
  }
}

TEST(Views, FillAnOrthographicLandscapeWithLitGroundOrRefuse) {
  const auto landscape = [](const std::string& elevation) {
    return read_scene(parse_toml(R"(
      terrain = { algorithm = "spectral", size = 33 }
      view.base = "landscape"
      surface.style = "clay"
      image = { size = "36x24", samples = 8, background = "transparent" }
      camera = { orthographic = true, elevation = )" +
                                 elevation + " }"));
  };
  for (const char* elevation : {"5", "20", "90"}) {
    const Film film = render(landscape(elevation));
    for (const Rgba& pixel : film.radiance.values()) {
      ASSERT_EQ(pixel.alpha, 1) << elevation;
      ASSERT_GT(pixel.green, 0.02) << elevation;
    }
  }
  EXPECT_TRUE(refused([&] { render(landscape("0")); }, {"orthographic", "5 degrees"}));
}

TEST(Views, KeepAHoleOutOfTheScenery) {
  const Terrain holed = plane(33, [](double x, double y) { return std::hypot(x, y) < 0.5 ? NAN : x; });
  const Film film =
      render(plan_view({"view.base=landscape", "camera.position=[2,0,4]", "camera.look_at=[2,0,0]"}), holed);
  EXPECT_GT(mean(film.radiance, &Rgba::alpha), 0.999);
}

TEST(Views, RefuseATerrainWithNoWholeCell) {
  const Terrain speck = plane(3, [](double x, double y) { return x == 0 && y == 0 ? 1 : NAN; });
  EXPECT_TRUE(refused([&] { render(plan_view({}), speck); }, {"touches a hole", "fill"}));
}

TEST(Views, MaskAFileAtZero) {
  const Scratch folder;
  for (const auto& [west, land] : {std::pair{-3.0, 0.25}, {50.0, 1.0}}) {
    write_height_file(folder / "a.exr",
                      plane(64, [west = west](double x, double) { return west + 2 * (x + 1); }));
    Value settings = source_settings(folder / "a.exr");
    settings.merge(parse_toml("view.kind = 'map'\nsurface.style = 'mask'\nimage.size = 64"));
    EXPECT_NEAR(mean(render(read_scene(settings)).radiance), land, 0.02);
  }
}

TEST(Views, MapAGreyRasterOneSampleAPixel) {
  const Terrain ramp = plane(48, [](double x, double /*y*/) { return x; });
  const Scene scene = small_scene({"view.kind=map", "surface.style=grey", "view.shading=0"});
  const Image image = develop(render(scene, ramp), scene);
  for (int column = 0; column < 48; ++column)
    EXPECT_NEAR(linear_to_srgb(image(column, 7).red), column / 47.0, 1e-3);
}

TEST(Globe, HasTheSilhouetteOfASphere) {
  // The camera frames a ball of radius 1.04 to 95% of the picture.
  const Terrain ball = sphere(64, [](double /*lat*/, double /*lon*/) { return 0; });
  const double half_view = std::tan(20 * degree);
  const double sine = std::sin(std::atan(0.95 * half_view)) / 1.04;
  const double radius = 64 * std::tan(std::asin(sine)) / half_view;
  const Image image = render(small_scene({"view.kind=globe", "surface.style=clay", "camera.fov=40",
                                          "image.size=128", "image.filter=box", "image.samples=16"}),
                             ball)
                          .radiance;
  EXPECT_NEAR(mean(image, &Rgba::alpha) * 128 * 128 / (std::numbers::pi * radius * radius), 1, 0.001);
  for (int row = 0; row < 128; ++row) {
    for (int column = 0; column < 128; ++column) {
      const double outside = std::hypot(column - 63.5, row - 63.5) - radius;
      if (std::abs(outside) < 0.75) continue;
      ASSERT_EQ(image(column, row).alpha, outside < 0 ? 1 : 0);
    }
  }
}

TEST(Globe, IsDisplacedByItsHeights) {
  const Terrain spindle = sphere(128, [](double lat, double /*lon*/) { return std::pow(std::sin(lat), 2); });
  const Image image =
      render(small_scene({"view.kind=globe", "surface.style=clay", "view.latitude=0", "view.relief=0.25",
                          "camera.orthographic=true", "image.size=128", "image.samples=16"}),
             spindle)
          .radiance;
  double across = 0;
  double down = 0;
  for (int i = 0; i < 128; ++i) {
    across += image(i, 64).alpha;
    down += image(64, i).alpha;
  }
  EXPECT_NEAR(down / across, 1.25, 0.005);
}

TEST(Globe, LooksTheSameAtThePolesAndTheDatelineAsAnywhere) {
  // One hill, put at three places and looked at from straight above each.
  const auto hill_at = [](int latitude, int longitude) {
    const Terrain terrain = sphere(256, [&](double lat, double lon) {
      const double cosine = std::sin(lat) * std::sin(latitude * degree) +
                            std::cos(lat) * std::cos(latitude * degree) * std::cos(lon - longitude * degree);
      return std::exp(12 * (cosine - 1));
    });
    return render(small_scene({"view.kind=globe", "surface.style=clay", "view.relief=0.1", "camera.zoom=3",
                               "image.samples=16", "view.latitude=" + std::to_string(latitude),
                               "view.longitude=" + std::to_string(longitude)}),
                  terrain)
        .radiance;
  };
  const Image ordinary = hill_at(0, 20);
  for (const Image& image : {hill_at(90, 0), hill_at(-90, 0), hill_at(0, 180)}) {
    for (std::size_t i = 0; i < image.size().area(); ++i)
      ASSERT_NEAR(image.values()[i].green, ordinary.values()[i].green, 0.012);
  }
}

TEST(Maps, PutAKnownPlaceWhereItsFormulaDoes) {
  constexpr double half_turn = std::numbers::pi;
  const double lat = 30 * degree;
  const double lon = 40 * degree;
  const double east = std::cos(lat) * std::sin(lon);
  const double up = std::cos(lat) * std::cos(lon);
  const double north = std::sin(lat);
  double theta = lat;  // Mollweide's: 2θ + sin 2θ = π sin(lat).
  for (int i = 0; i < 20; ++i)
    theta -= (2 * theta + std::sin(2 * theta) - half_turn * north) / (2 + 2 * std::cos(2 * theta));
  const auto earth = [](double t) {
    return t * (1.340264 - 0.081106 * t * t + std::pow(t, 6) * (0.000893 + 0.003796 * t * t));
  };
  const auto earth_slope = [&](double t) { return (earth(t + 1e-6) - earth(t - 1e-6)) / 2e-6; };
  const double psi = std::asin(std::sqrt(0.75) * north);
  const double earth_width = half_turn / earth_slope(0) / std::sqrt(0.75);

  // Each place is in half-widths of its map. Robinson's table gives 0.96 and 0.372 at 30°.
  const std::vector<std::pair<std::string, Point>> places = {
      {"equirectangular", {lon / half_turn / 0.97, lat / half_turn / 0.97}},
      {"mercator", {lon / half_turn, std::atanh(north) / half_turn}},
      {"transverse-mercator", {std::atanh(east) / half_turn, std::atan2(north, up) / half_turn}},
      {"orthographic", {east, north}},
      {"stereographic", {east / (1 + up), north / (1 + up)}},
      {"gnomonic", {east / up / std::sqrt(3), north / up / std::sqrt(3)}},
      {"lambert-azimuthal", {east / std::sqrt(2 + 2 * up), north / std::sqrt(2 + 2 * up)}},
      {"mollweide", {lon * std::cos(theta) / half_turn, std::sin(theta) / 2}},
      {"sinusoidal", {lon * std::cos(lat) / half_turn, lat / half_turn}},
      {"robinson", {0.96 * lon / half_turn, 0.372 * 1.3523 / (0.8487 * half_turn)}},
      {"equal-earth",
       {lon * std::cos(psi) / earth_slope(psi) / std::sqrt(0.75) / earth_width, earth(psi) / earth_width}},
      {"+proj=sinu +R=6371000 +type=crs", {lon * std::cos(lat) / half_turn, lat / half_turn}}};
  const Terrain dot =
      sphere(720, [&](double y, double x) { return 0.04 - std::hypot(y - lat, (x - lon) * std::cos(lat)); });
  for (const auto& [name, place] : places) {
    const Scene scene = small_scene({"view.kind=map", "view.projection=" + name, "surface.style=mask",
                                     "water.level=0", "image.size=200", "image.samples=64"});
    const Point found = centroid(render(scene, dot).radiance);
    EXPECT_NEAR(found.x, 100 + 97 * place.x, 0.25) << name;
    EXPECT_NEAR(found.y, 100 - 97 * place.y, 0.25) << name;
  }
}

TEST(Maps, KeepAreaAboutAnyCentre) {
  // Land north of 30° N is a quarter of the sphere, and the Mollweide ellipse is π/4 of its rectangle.
  const Terrain cap = sphere(256, [](double lat, double /*lon*/) { return lat - 30 * degree; });
  for (const char* centre :
       {"view.latitude=0", "view.latitude=90", "view.latitude=-90", "view.latitude=41"}) {
    const Image map =
        render(small_scene({"view.kind=map", "view.projection=mollweide", "surface.style=mask",
                            "water.level=0", "image.size=200x100", "view.longitude=77", centre}),
               cap)
            .radiance;
    EXPECT_NEAR(mean(map, &Rgba::alpha), 0.97 * 0.97 * std::numbers::pi / 4, 0.002) << centre;
    EXPECT_NEAR(mean(map) / mean(map, &Rgba::alpha), 0.25, 0.002) << centre;
  }
}

TEST(Wireframe, HasTheEdgeLengthOfEachBasesCells) {
  // Per unit area, cells with edge a have edges 2/a long if square, 2√3/a if triangles and 2/(√3 a) if
  // hexagons.
  const double root3 = std::numbers::sqrt3;
  for (const auto& [shape, length] : {std::pair{CellShape::square, 2.0},
                                      {CellShape::triangle, 2 * root3},
                                      {CellShape::hexagon, 2 / root3}}) {
    Terrain terrain = plane(129, [](double /*x*/, double /*y*/) { return 0; });
    terrain.tilings = {{shape, {3, 5}, {4 * std::cos(0.3), 4 * std::sin(0.3)}}};
    const Scene scene =
        plan_view({"view.kind=wireframe", "camera.zoom=5", "wireframe.width=1", "image.size=128"});
    const double edge = 4.0 / 64 / 1.6;  // In picture widths.
    EXPECT_NEAR(mean(render(scene, terrain).radiance, &Rgba::alpha) / (0.001 * length / edge), 0.98, 0.04);
  }
}

TEST(Wireframe, HidesTheLinesBehindARidge) {
  const auto picture = [](double hidden_bumps) {
    const Terrain terrain = plane(17, [&](double x, double y) {
      return y == 0 ? 1 : y > 0.2 ? hidden_bumps * std::abs(std::sin(9 * x + 7 * y)) : 0;
    });
    const Scene scene = plan_view(
        {"view.kind=wireframe", "camera.position=[0, -4, 0.5]", "camera.zoom=5", "wireframe.width=8"});
    return render(scene, terrain).radiance;
  };
  EXPECT_GT(mean(picture(0), &Rgba::alpha), 0.01);
  EXPECT_EQ(picture(0.3), picture(0));
  EXPECT_NE(picture(1), picture(0));
}

}  // namespace
}  // namespace scarp
