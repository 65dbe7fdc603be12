# rattler-build build --recipe conda --channel conda-forge
context:
  version: 0.1.0

package:
  name: scarp
  version: ${{ version }}

source:
  path: ..

build:
  script:
    - export CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$CPU_COUNT} CMAKE_GENERATOR=Ninja
    - export CMAKE_ARGS="$CMAKE_ARGS -DSCARP_INSTALL=ON -DCMAKE_INSTALL_PREFIX=$PREFIX"
    # The module and the program share one build of the libraries.
    - $PYTHON -m pip install . --no-deps --no-build-isolation --config-settings build-dir=build-conda
    - cmake --build build-conda
    - cmake --install build-conda --strip

requirements:
  build:
    - ${{ compiler("cxx") }}
    - ${{ stdlib("c") }}
    - cmake >=3.25
    - ninja
    - pkg-config
  host:
    - cpp-httplib
    - embree
    - expat
    - fmt
    - glib
    - imath
    - lcms2
    - libboost-devel
    - libgdal-core
    - libgdal-jp2openjpeg  # These two are not linked. They hold GDAL to a version that has them.
    - libgdal-netcdf
    - libhwy
    - librsvg
    - libwebp
    - nlohmann_json
    - numpy
    - openimageio
    - pango
    - pip
    - poppler
    - proj
    - pybind11
    - python
    - sqlite >=3.40  # PROJ allows an older one, whose library would overwrite the one that GDAL needs.
    - tbb-devel
    - tomlplusplus
    - xorg-xorgproto  # The pkg-config file of Cairo asks for it.
    - zlib
  run:
    - ${{ pin_compatible("embree", upper_bound="x") }}
    - fonts-conda-ecosystem
    - libgdal-jp2openjpeg
    - libgdal-netcdf
    - numpy >=1.24
    - python
    - sqlite >=3.40

tests:
  - script:
      - scarp render lewis --quality draft --set legend.north=true -o figure.pdf
      - python -c "import scarp; scarp.render('lewis', quality='draft').save('block.png')"

about:
  summary: Fractal terrain, path-traced and compared
  license: MIT
  license_file: LICENSE
