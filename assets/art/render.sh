#!/bin/sh
# Renders the parts and the icon from tomo.svg, and then the portraits from the parts.
# Needs rsvg-convert, ImageMagick and Go.
set -eu
cd "$(dirname "$0")"

work=$(mktemp -d)
trap 'rm -r "$work"' EXIT

# shrink FROM TO gives a picture a palette, which makes the file a third of the size. That
# also rounds alphas near the ends, which the thresholds put back.
shrink() {
	convert "$1" +repage +dither -colors 255 -channel A -fx 'u < 0.03 ? 0 : u > 0.97 ? 1 : u' +channel -strip -quality 90 "$2"
}

# draw GROUP FLIP WIDTH CROP FILE
draw() {
	sed "/id=\"shown\"/ { s/#figure/#$1/; s/(107 0)/& scale($2 1)/; }" tomo.svg | rsvg-convert --width "$3" --output "$work/whole.png"
	convert "$work/whole.png" -crop "$4" "$work/cut.png"
	shrink "$work/cut.png" "$5"
}

# box X Y WIDTH HEIGHT is a part of the canvas, at two pixels to a unit.
box() { echo "$(($3 * 2))x$(($4 * 2))+$(($1 * 2))+$(($2 * 2))"; }

# part X Y WIDTH HEIGHT GROUP... cuts out a part's pictures. X and Y are its "at".
part() {
	crop=$(box "$@")
	shift 4
	for group; do draw "$group" 1 440 "$crop" "../character/parts/$group.png"; done
}

# pair is part for those that have a twin on the left.
pair() {
	right=$(box "$@") left=$(box $((214 - $1 - $3)) "$2" "$3" "$4")
	shift 4
	for group; do
		draw "$group" 1 440 "$right" "../character/parts/$group-right.png"
		draw "$group" -1 440 "$left" "../character/parts/$group-left.png"
	done
}

rm -rf ../character/parts
mkdir ../character/parts
part 134 132 86 106 tail
part 57 149 100 90 torso
pair 124 203 36 37 foot
part 30 155 50 27 scarf-end
part 61 149 92 36 scarf
part 94 176 26 29 lantern
pair 124 16 66 86 ear
part 24 52 166 117 head
part 42 123 130 28 cheeks cheeks-hot
part 77 4 60 69 flame flame-blue flame-low flame-pink flame-wild
part 72 77 70 25 brows-level brows-worried brows-cross brows-uneven
part 59 100 96 38 eyes-open eyes-closed eyes-smiling eyes-squeezed eyes-wide eyes-up eyes-glaring eyes-tearful eyes-aside
part 100 123 14 10 nose
part 89 129 36 31 mouth-smile mouth-ajar mouth-open mouth-wide mouth-laugh mouth-frown mouth-growl mouth-round mouth-hmm mouth-wobbly mouth-small
pair 116 154 36 56 arm-rest arm-chin
part 182 40 36 54 sign-query sign-bang sign-snore sign-sparks
part 8 182 30 28 charm-spark charm-heart
part 136 73 34 32 mark-vein mark-sweat
part 59 132 16 20 tear
draw icon 1 256 256x256+0+0 ../icon.png
convert ../icon.png -define icon:auto-resize=256,48,32,24,16 ../icon.ico

go test ../../app/likeness -run Portraits -update
for portrait in ../character/*.png; do shrink "$portrait" "$portrait"; done
