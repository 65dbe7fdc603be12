# What scarp needs from the system, for ./run and .ci/run. Each entry is a Debian package and then the
# program, or the headers (any one will do), that show it to be there. Fonts and Python's packages have neither.
# shellcheck shell=bash disable=SC2034,SC2054

build_needs=(
  g++:c++ cmake:cmake ninja-build:ninja
  libembree-dev:embree4/rtcore.h,embree3/rtcore.h
  libopenimageio-dev:OpenImageIO/imageio.h openimageio-tools:oiiotool libimath-dev:Imath/ImathVec.h
  libtbb-dev:tbb/parallel_for.h libhwy-dev:hwy/highway.h
  libboost-program-options-dev:boost/program_options.hpp
  libfmt-dev:fmt/core.h libtomlplusplus-dev:toml++/toml.h nlohmann-json3-dev:nlohmann/json.hpp
  libgdal-dev:gdal/gdal.h,gdal.h libproj-dev:proj.h
  libwebp-dev:webp/encode.h liblcms2-dev:lcms2.h libexpat1-dev:expat.h libcpp-httplib-dev:httplib.h
  pkgconf:pkg-config libpango1.0-dev:pango-1.0/pango/pangocairo.h fonts-liberation2:
  librsvg2-dev:librsvg-2.0/librsvg/rsvg.h libpoppler-glib-dev:poppler/glib/poppler.h
)
python_needs=(pybind11-dev:pybind11/pybind11.h python3-dev: python3-numpy:)
test_needs=(libgtest-dev:gtest/gtest.h chromium:chromium firefox-esr:firefox-esr nodejs:node npm:npm
  poppler-utils:pdftoppm "${python_needs[@]}"
  python3-pytest: python3-pip: python3-mypy: python3-rioxarray: python3-netcdf4: python3-nbclient: python3-ipykernel:
  python3-geopandas: python3-matplotlib: python3-sphinx: mkdocs:mkdocs)

is_present() {
  if [[ -z $1 ]]; then
    true
  elif [[ $1 != */* && $1 != *.h ]]; then
    command -v "$1" >/dev/null
  else
    c++ -E -x c++ - >/dev/null 2>&1 <<<"#if !(__has_include(<${1//,/>) || __has_include(<}>))
#error
#endif"
  fi
}

# Boost's headers come in a package of their own, so they do not show that the library is there.
is_installed() {
  [[ $1 != libboost-*-dev && $1 != fonts-* && $1 != python3-* ]] || ! command -v dpkg-query >/dev/null ||
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$1" 2>/dev/null) == installed ]]
}

install_missing() {
  local need missing=() as_root=()
  for need in "$@"; do
    { is_present "${need#*:}" && is_installed "${need%%:*}"; } || missing+=("${need%%:*}")
  done
  ((${#missing[@]} > 0)) || return 0
  if ! command -v apt-get >/dev/null; then
    echo "These are missing (by their Debian names): ${missing[*]}"
    echo "Install them and try again. If they are somewhere that only CMake is told of, build with"
    echo "  cmake -S . -B build && cmake --build build"
    return 1
  fi
  if ((EUID != 0)); then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install --no-install-recommends ${missing[*]}"
      return 1
    fi
    as_root=(sudo)
  fi
  echo "Installing with apt: ${missing[*]}"
  # One unreachable source should not stop an install that the others can serve.
  "${as_root[@]}" apt-get update -qq || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" </dev/null
}
