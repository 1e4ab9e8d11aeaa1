//go:build cgo

package desktop

import (
	"image"
	"io/fs"
	"slices"

	"fyne.io/fyne/v2"
	"fyne.io/fyne/v2/canvas"
	"fyne.io/fyne/v2/container"
	"fyne.io/fyne/v2/theme"
	"fyne.io/fyne/v2/widget"

	"tomo/app/character/picture"
)

const tileSide = 132

// A tile is a picture in a character's folder, with a caption.
type tile struct {
	id, caption string
	badge       fyne.ThemeIconName // may be empty
	files       fs.FS
	folder      string // tells one character's files from another's
	file        string // empty for no picture
}

// A gallery is a grid of tiles, of which one is chosen. It reads only the pictures that
// come into view, and one at a time, since a whole one may take 64 MiB.
type gallery struct {
	*widget.GridWrap
	d        *desktop
	tiles    []tile
	chosen   string // a tile's id
	pictures map[string]image.Image
	reading  chan struct{}
}

func (d *desktop) newGallery(onChosen func()) *gallery {
	g := &gallery{d: d, pictures: map[string]image.Image{}, reading: make(chan struct{}, 1)}
	g.GridWrap = widget.NewGridWrap(func() int { return len(g.tiles) }, func() fyne.CanvasObject {
		face := &canvas.Image{FillMode: canvas.ImageFillContain, CornerRadius: 8}
		face.SetMinSize(fyne.NewSquareSize(tileSide))
		caption := &widget.Label{Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis}
		badge := widget.NewIcon(nil)
		return container.NewStack(container.NewBorder(nil, caption, nil, nil, container.NewPadded(face)), container.NewPadded(container.NewVBox(container.NewHBox(badge))))
	}, g.draw)
	g.OnSelected = func(i widget.GridWrapItemID) {
		g.chosen = g.tiles[i].id
		onChosen()
	}
	return g
}

func (g *gallery) draw(i widget.GridWrapItemID, o fyne.CanvasObject) {
	inside := func(o fyne.CanvasObject, path ...int) fyne.CanvasObject {
		for _, i := range path {
			o = o.(*fyne.Container).Objects[i]
		}
		return o
	}
	t := g.tiles[i]
	inside(o, 0, 1).(*widget.Label).SetText(t.caption)
	badge := inside(o, 1, 0, 0, 0).(*widget.Icon)
	if setVisible(badge, t.badge != ""); t.badge != "" {
		badge.SetResource(theme.NewPrimaryThemedResource(theme.Icon(t.badge)))
	}
	face := inside(o, 0, 0, 0).(*canvas.Image)
	if face.Image, face.Resource = g.picture(t), nil; t.file == "" {
		face.Resource = theme.NewDisabledResource(theme.BrokenImageIcon())
	}
	face.Refresh()
}

// picture returns nil until the picture has been read, and for one that cannot be.
func (g *gallery) picture(t tile) image.Image {
	key := t.folder + "/" + t.file
	if _, asked := g.pictures[key]; !asked && t.file != "" {
		g.pictures[key] = nil
		inBackground(g.d, func() (image.Image, error) {
			g.reading <- struct{}{}
			defer func() { <-g.reading }()
			whole, err := picture.Decode(t.files, t.file)
			if err != nil {
				return nil, err
			}
			return picture.Thumbnail(whole, 2*tileSide), nil
		}, func(small image.Image, _ error) {
			g.pictures[key] = small
			g.Refresh()
		})
	}
	return g.pictures[key]
}

// show keeps the choice if it can, and else takes the tile otherwise.
func (g *gallery) show(tiles []tile, otherwise string) {
	find := func(id string) int { return slices.IndexFunc(tiles, func(t tile) bool { return t.id == id }) }
	same := slices.EqualFunc(g.tiles, tiles, func(a, b tile) bool {
		a.files, b.files = nil, nil
		return a == b
	})
	if g.tiles = tiles; !same {
		g.Refresh()
	}
	if find(g.chosen) < 0 {
		g.chosen = otherwise
	}
	if i := find(g.chosen); i >= 0 {
		g.Select(i)
	}
}
