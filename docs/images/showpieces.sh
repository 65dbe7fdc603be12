#!/bin/sh
# Remakes the pictures in the README, docs/landscapes.md and docs/weather.md. Needs scarp and oiiotool on the PATH.
set -eu
cd "$(dirname "$0")"
work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

picture() {
  scarp render "../../scenes/$1.toml" -o "$work/$1.png" --quiet --set "image.size=$2" >/dev/null
}
picture cloud-sea 1800x1000
picture cover 600x900
for each in valley canyon coast forest; do picture $each 900x600; done
for each in block wireframe planet; do picture $each 720x480; done
oiiotool "$work/cloud-sea.png" --ch R,G,B --eraseattrib '.*' --compression webp:88 -o opening.webp

set -- --pattern constant:color=1,1,1 1216x812 3
place() { echo "$work/$1.png --ch R,G,B --resize $2 --swap --paste $3"; }
# shellcheck disable=SC2046
oiiotool "$@" $(place valley 808x538 +0+0) $(place canyon 400x266 +816+0) $(place coast 400x264 +816+274) \
  $(place block 400x266 +0+546) $(place wireframe 400x266 +408+546) $(place planet 400x266 +816+546) \
  --eraseattrib '.*' -d uint8 --compression webp:85 -o showpieces.webp
# shellcheck disable=SC2046
oiiotool "$@" $(place valley 604x402 +0+0) $(place canyon 604x402 +612+0) $(place coast 604x402 +0+410) \
  $(place forest 604x402 +612+410) --eraseattrib '.*' -d uint8 --compression webp:82 -o landscapes.webp
# shellcheck disable=SC2046
oiiotool "$@" $(place cover 541x812 +0+0) $(place cloud-sea 667x370 +549+0) $(place planet 667x445 +549+378) \
  --eraseattrib '.*' -d uint8 --compression webp:85 -o weather.webp
