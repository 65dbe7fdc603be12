#!/bin/sh
# Remakes the pictures in docs/algorithms.md and docs/creases.md. Needs scarp and oiiotool on the PATH.
set -eu
cd "$(dirname "$0")/algorithms"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# picture NAME ALGORITHM [OPTION]...
picture() {
  name=$1 algorithm=$2
  shift 2
  scarp render "$algorithm" -o "$work/$name.png" --quiet --quality draft --set image.size=400 \
    --set surface.style=hypsometric --set terrain.seed=3 "$@" >/dev/null
  oiiotool "$work/$name.png" --resize 200x200 --ch R,G,B --eraseattrib '.*' --compression webp:72 -o "$name.webp"
}
map() { picture "$@" --view map --set terrain.size=257; }
dry_map() { map "$@" --set water.coverage=0; }

for each in spectral triangle square diamond-square hexagon square-square lewis eleven-point isotropic \
  simplex perlin value voronoi; do
  dry_map $each $each
done
map brownian-island brownian-island
map fbm fbm --set water.coverage=0.6
dry_map iterated-simplex iterated-simplex --set terrain.preset=cliffs
picture piped-simplex piped-simplex --set terrain.input=voronoi
picture faults faults --set water.coverage=0.35
picture plates plates
for each in blur power erosion; do dry_map $each spectral --set terrain.filters=$each; done
for each in glacier strata sediment; do dry_map $each spectral --set terrain.filters=erosion,$each; done
map island spectral --set terrain.filters=island
scarp generate midpoint-profile --size 257 --hurst 0.7 -o midpoint-profile.svg >/dev/null

bases="triangle square diamond-square hexagon eleven-point"
scarp creases $bases --exact --quiet -o "$work/report" >/dev/null
set --
for row in clay map; do
  for each in $bases; do
    set -- "$@" "$work/report/figures/$row-$each.png" --ch R,G,B --resize 260x260 --ch R,G,B,A=1.0
  done
done
for each in $bases; do set -- "$@" "$work/report/figures/draped-$each.png" --resize 260x195; done
oiiotool "$@" --mosaic:pad=4 5x3 --cut 1316x723+0+0 --pattern constant:color=1,1,1,1 1316x723 4 --over --ch R,G,B \
  --eraseattrib '.*' --compression webp:70 -o creases.webp
