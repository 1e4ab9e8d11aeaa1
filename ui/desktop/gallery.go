//go:build cgo

package desktop

import (
	"image"
	"io/fs"
	"maps"
	"slices"
	"sync"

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
	inUse       bool
	files       fs.FS
	folder      string // tells one character's files from another's
	file        string // empty for no picture
}

func (t tile) path() string { return t.folder + "/" + t.file }

// A gallery is a grid of tiles, of which one is chosen. It reads only the pictures that
// come into view, and one at a time, since a whole one may take 64 MiB.
type gallery struct {
	grid     *widget.GridWrap
	d        *desktop
	tiles    []tile
	chosen   string // a tile's id
	pictures map[string]image.Image
	reading  sync.Mutex
}

func (d *desktop) newGallery(onChosen func()) *gallery {
	g := &gallery{d: d, pictures: map[string]image.Image{}}
	g.grid = widget.NewGridWrap(func() int { return len(g.tiles) }, newTileView, func(i widget.GridWrapItemID, o fyne.CanvasObject) {
		o.(*tileView).show(g.tiles[i], g.picture(g.tiles[i]))
	})
	g.grid.OnSelected = func(i widget.GridWrapItemID) {
		g.chosen = g.tiles[i].id
		onChosen()
	}
	return g
}

// picture returns nil until the picture has been read, and for one that cannot be.
func (g *gallery) picture(t tile) image.Image {
	key := t.path()
	if _, asked := g.pictures[key]; !asked && t.file != "" {
		g.pictures[key] = nil
		inBackground(g.d, func() (image.Image, error) {
			g.reading.Lock()
			defer g.reading.Unlock()
			whole, err := picture.Decode(t.files, t.file)
			if err != nil {
				return nil, err
			}
			return picture.Thumbnail(whole, 2*tileSide), nil
		}, func(small image.Image, _ error) {
			g.pictures[key] = small
			g.grid.Refresh()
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
		// Another character may come to have a removed one's folder.
		maps.DeleteFunc(g.pictures, func(path string, _ image.Image) bool {
			return !slices.ContainsFunc(tiles, func(t tile) bool { return t.path() == path })
		})
		g.grid.Refresh()
	}
	if find(g.chosen) < 0 {
		g.chosen = otherwise
	}
	if i := find(g.chosen); i >= 0 {
		g.grid.Select(i)
	}
}

type tileView struct {
	widget.BaseWidget
	face          *canvas.Image
	broken, inUse *widget.Icon
	caption       *widget.Label
}

func newTileView() fyne.CanvasObject {
	v := &tileView{
		face:    &canvas.Image{FillMode: canvas.ImageFillContain, CornerRadius: 8},
		broken:  widget.NewIcon(theme.NewErrorThemedResource(theme.WarningIcon())),
		inUse:   widget.NewIcon(theme.ConfirmIcon()),
		caption: &widget.Label{Alignment: fyne.TextAlignCenter, Truncation: fyne.TextTruncateEllipsis},
	}
	v.ExtendBaseWidget(v)
	return v
}

func (v *tileView) CreateRenderer() fyne.WidgetRenderer {
	sign := container.NewCenter(container.NewGridWrap(fyne.NewSquareSize(48), v.broken))
	picture := container.NewGridWrap(fyne.NewSquareSize(tileSide), container.NewStack(v.face, sign))
	corner := container.NewVBox(container.NewHBox(v.inUse))
	return widget.NewSimpleRenderer(container.NewVBox(container.NewPadded(container.NewStack(picture, corner)), v.caption))
}

func (v *tileView) show(t tile, picture image.Image) {
	setText(v.caption, t.caption)
	setVisible(v.inUse, t.inUse)
	setVisible(v.broken, t.file == "")
	if setVisible(v.face, picture != nil); v.face.Image != picture {
		v.face.Image = picture
		v.face.Refresh()
	}
}
