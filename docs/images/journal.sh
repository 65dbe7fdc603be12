#!/bin/sh
# Remakes the pictures in docs/journal-figures.md from that page's own scenes. Needs scarp and oiiotool on the PATH,
# and a python3 that can run invented_data.py.
set -eu
images=$(cd "$(dirname "$0")" && pwd)
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT
cd "$work"

python3 "$images/invented_data.py"
awk -F '`' '/Save this as/ { file = $(NF - 1) } /^```$/ { inside = 0 } inside { print > file } /^```toml/ { inside = 1 }' \
  "$images/../journal-figures.md"
scarp plate area.toml --width 120mm --dpi 170 -o area.png --quiet
for each in change quakes climate; do scarp render $each.toml --set image.dpi=170 -o $each.png --quiet; done
for each in area change quakes climate; do
  oiiotool $each.png --ch R,G,B --eraseattrib '.*' --compression webp:88 -o "$images/journal-$each.webp"
done
