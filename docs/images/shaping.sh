#!/bin/sh
# Remakes the pictures in docs/shaping.md. Needs scarp and oiiotool on the PATH.
set -eu
cd "$(dirname "$0")"
shaped=../../scenes/shaped
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

set -- $shaped/range.png --ch 0,0,0 --chnames R,G,B --resize 300x300 $shaped/outline.png --ch 0,0,0 --chnames R,G,B --resize 300x300
filters=
for step in "{kind='mix', with='$shaped/range.png', amount=1.5}" "{kind='warp', amount=0.02}" \
  "{kind='coast', shape='$shaped/outline.png'}" "{kind='erosion'}"; do
  filters="$filters$step,"
  scarp render spectral -o "$work/$#.png" --quiet --view map --set image.size=300 --set surface.style=hypsometric \
    --set terrain.seed=2 --set terrain.size=513 --set view.relief=0.25 --set "terrain.filters=[$filters]" >/dev/null
  set -- "$@" "$work/$#.png" --ch R,G,B
done
oiiotool "$@" --mosaic:pad=4 3x2 --eraseattrib '.*' --compression webp:75 -o shaping-steps.webp

scarp render $shaped/island.toml -o "$work/island.png" --quiet --set image.size=1000x620 >/dev/null
oiiotool "$work/island.png" --ch R,G,B --eraseattrib '.*' --compression webp:80 -o shaping.webp
