#!/bin/sh
# Renders the portraits and the icon from tomo.svg.
# Needs rsvg-convert and ImageMagick.
set -eu
cd "$(dirname "$0")"

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# render GROUP SIZE FILE draws one group of the SVG, cropped from the top.
render() {
	echo "#neutral { display: none !important } #$1 { display: inline !important }" >"$work/show.css"
	rsvg-convert --stylesheet "$work/show.css" --width "${2%x*}" --output "$work/full.png" tomo.svg
	# A palette makes the file a third of the size. It also rounds the clear
	# background up to a faint alpha, which the threshold takes away again.
	convert "$work/full.png" -crop "$2+0+0" +repage +dither -colors 255 \
		-channel A -fx 'u < 0.03 ? 0 : u' +channel -strip -quality 90 "$3"
}

for expression in neutral happy laughing sad angry surprised thinking shy sleepy; do
	render "$expression" 440x480 "../character/$expression.png"
done
render icon 256x256 ../icon.png
