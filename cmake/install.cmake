include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

install(TARGETS scarp)
install(TARGETS scarp_core scarp_gen scarp_render scarp_reports EXPORT scarp INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})

# The headers in docs/library.md, and those that they include. Every other one is free to change.
set(SCARP_PUBLIC_HEADERS
  core/codecs core/colour core/error core/geo/frame core/geo/place core/grid core/height_file core/image core/names core/parallel
  core/parameters core/progress core/provenance core/raster_array core/terrain core/toml core/value
  gen/catalogue gen/recipe gen/measure/coverage gen/measure/creases gen/measure/statistics
  gen/audit/audit gen/audit/check gen/audit/evidence gen/audit/realism gen/audit/surface
  render/render render/scene render/settings
  reports/content reports/gallery reports/study)
foreach(header ${SCARP_PUBLIC_HEADERS})
  get_filename_component(folder ${header} DIRECTORY)
  install(FILES ${header}.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/scarp/${folder})
endforeach()

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/scarp)
write_basic_package_version_file(scarp-config-version.cmake COMPATIBILITY SameMajorVersion)
install(EXPORT scarp NAMESPACE scarp:: FILE scarp-targets.cmake DESTINATION ${package_folder})
install(FILES cmake/scarp-config.cmake cmake/dependencies.cmake ${PROJECT_BINARY_DIR}/scarp-config-version.cmake
  DESTINATION ${package_folder})

set(manual ${PROJECT_BINARY_DIR}/manual)
install(FILES ${manual}/man DESTINATION ${CMAKE_INSTALL_MANDIR}/man1 RENAME scarp.1)
install(FILES ${manual}/bash DESTINATION ${CMAKE_INSTALL_DATADIR}/bash-completion/completions RENAME scarp)
install(FILES ${manual}/zsh DESTINATION ${CMAKE_INSTALL_DATADIR}/zsh/vendor-completions RENAME _scarp)

install(FILES README.md LICENSE DESTINATION ${CMAKE_INSTALL_DOCDIR} OPTIONAL)
install(DIRECTORY docs scenes DESTINATION ${CMAKE_INSTALL_DOCDIR})

if(PROJECT_IS_TOP_LEVEL)
  set(CPACK_GENERATOR DEB)
  set(CPACK_STRIP_FILES ON)
  set(CPACK_PACKAGE_CONTACT "The scarp project")
  set(CPACK_PACKAGE_DESCRIPTION "Generates fractal terrain, path-traces it, and compares the methods in a gallery.")
  set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
  set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
  set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
  # For building against the libraries; the program needs none of them.
  string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS libembree-dev libopenimageio-dev openimageio-tools libtbb-dev
    libhwy-dev libfmt-dev libtomlplusplus-dev nlohmann-json3-dev libgdal-dev libproj-dev
    libboost-dev libwebp-dev liblcms2-dev libexpat1-dev libpango1.0-dev librsvg2-dev libpoppler-glib-dev pkgconf)
  set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-liberation2)
  include(CPack)
endif()
