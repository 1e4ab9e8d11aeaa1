package screen

import (
	"hash/crc32"
	"image"
	"slices"

	"tomo/pluginapi"
)

const (
	tilesAcross = 96
	// leastChange is the share of tiles past which a screen is another. A clock, a caret
	// and a few icons stay well under it, and a paragraph goes over.
	leastChange = 0.01
	// ownTile stands for one that Tomo's windows touch.
	ownTile = 0
)

// An outline is a checksum for each tile of a screen. It tells two screens apart, and
// shows neither.
type outline struct {
	size  image.Point
	tiles []uint32
}

func outlineOf(c pluginapi.Capture) outline {
	whole := c.Image.Rect
	o, side := outline{size: whole.Size()}, max(whole.Dx()/tilesAcross, 1)
	for top := whole.Min.Y; top < whole.Max.Y; top += side {
		for left := whole.Min.X; left < whole.Max.X; left += side {
			tile, sum := image.Rect(left, top, left+side, top+side).Intersect(whole), uint32(ownTile)
			if !slices.ContainsFunc(c.Own, tile.Overlaps) {
				sum = checksum(c.Image, tile) | 1
			}
			o.tiles = append(o.tiles, sum)
		}
	}
	return o
}

func checksum(picture *image.RGBA, tile image.Rectangle) (sum uint32) {
	for y := tile.Min.Y; y < tile.Max.Y; y++ {
		sum = crc32.Update(sum, crc32.IEEETable, picture.Pix[picture.PixOffset(tile.Min.X, y):][:4*tile.Dx()])
	}
	return sum
}

// differs leaves out the tiles that Tomo covered at either time.
func (o outline) differs(before outline) bool {
	if o.size != before.size {
		return true
	}
	changed := 0
	for i, sum := range o.tiles {
		if was := before.tiles[i]; sum != was && sum != ownTile && was != ownTile {
			changed++
		}
	}
	return float64(changed) > leastChange*float64(len(o.tiles))
}
