package pluginapi

import "image"

// A Panel is a piece of the window that a plugin fills. Build describes what it
// should show now, and the host changes the screen to match, keeping the focus
// and whatever the user is typing.
type Panel struct {
	ID    string // unique within the plugin and surface
	Title string
	// Order places the panel among others, lowest first. Zero means 100.
	Order int
	// Page shows a settings panel on a page of the settings, besides the plugin's own entry.
	Page Page
	// Build may return nil, for nothing. A view holds at most 2,000 elements, nested
	// at most 16 deep, with 1 MB of text.
	Build func() View
}

// A Page is one of the settings' pages that takes panels.
type Page string

const (
	PagePrivacy Page = "privacy"
	PageMemory  Page = "memory"
)

// A View is one of the element types in this package.
//
// From one Build to the next, the host knows a control by its ID, or if that is
// empty by its kind and its label. Callbacks may be nil.
type View interface{ view() }

// A Style is the tone of a [Label].
type Style string

const (
	StyleHeading Style = "heading"
	StyleMuted   Style = "muted"
	StyleError   Style = "error"
)

type (
	// A Row lays views out side by side, and wraps if they do not fit.
	Row []View
	// A Column stacks views.
	Column []View
	// A Form lines controls up beside their labels.
	Form []Field
)

// A Field is a line of a [Form].
type Field struct {
	Label string
	View  View
	Hint  string
	// Error says what is wrong with the value, and takes the place of Hint.
	Error string
}

// A Label is plain text.
type Label struct {
	Text    string
	Style   Style
	Tooltip string
}

// Markdown is formatted text. Its images are not fetched, and only http, https
// and mailto links can be followed.
type Markdown struct{ Text string }

// A Button does something when clicked.
type Button struct {
	ID, Text, Tooltip string
	Primary, Disabled bool
	OnClick           func()
}

// A Toggle is a check box.
type Toggle struct {
	ID, Text, Tooltip string
	On, Disabled      bool
	OnChange          func(on bool)
}

// An Entry is a text field. It starts with Value and keeps what the user types
// until they submit it, or until something other than OnChange changes Value.
type Entry struct {
	ID, Value, Placeholder, Tooltip string
	Multiline, Disabled             bool
	// Rows is how many lines a Multiline one shows. Zero means 3.
	Rows     int
	OnChange func(text string)
	// OnSubmit is called on Enter, or on Shift+Enter if Multiline is set.
	OnSubmit func(text string)
}

// A Secret is a field for a password or key. The host stores what is entered as
// it does the model's key, and never shows it again. The plugin reads it with
// [Storage.Secret].
type Secret struct {
	Name, Tooltip string
	Disabled      bool
	OnChange      func()
}

// A Select offers a choice among options.
type Select struct {
	ID, Value, Tooltip string
	Options            []string
	Disabled           bool
	OnChange           func(value string)
}

// A Slider picks a number. OnChange is called when the user lets go.
type Slider struct {
	ID, Tooltip     string
	Value, Min, Max float64
	// Step is the least change. Zero means a hundredth of the range.
	Step     float64
	Disabled bool
	OnChange func(value float64)
}

// Progress is a bar that fills as Value goes from 0 to 1.
type Progress struct {
	Value float64
	// Text is written on the bar in place of the percentage.
	Text    string
	Tooltip string
}

// An Image is a picture, fitted into Width by Height. If both are zero, it has its
// own size.
type Image struct {
	// Path is a PNG, JPEG, GIF or WebP file in the plugin's folder.
	Path string
	// Pixels is shown when Path is empty.
	Pixels        image.Image
	Width, Height int
	Tooltip       string
}

// A List scrolls through up to 100,000 lines of text, and counts as one element.
type List struct {
	ID    string
	Items []string
	// Selected is the item that is highlighted, if it is one of them.
	Selected string
	// Rows is how many items it shows at once. Zero means 6.
	Rows     int
	OnSelect func(index int)
}

func (Row) view()      {}
func (Column) view()   {}
func (Form) view()     {}
func (Label) view()    {}
func (Markdown) view() {}
func (Button) view()   {}
func (Toggle) view()   {}
func (Entry) view()    {}
func (Secret) view()   {}
func (Select) view()   {}
func (Slider) view()   {}
func (Progress) view() {}
func (Image) view()    {}
func (List) view()     {}
