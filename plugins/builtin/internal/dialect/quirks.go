package dialect

// A Quirk is a way in which a source departs from its protocol. Quirks are learnt
// from its objections, since no list of names keeps up.
type Quirk struct {
	Name string
	// Sign is a regular expression for the objection.
	Sign string
	// Passing says that the cause is in this conversation, and not in the source.
	Passing bool

	// lack says that the user loses what Name names, and so is told, once.
	lack bool
}

const (
	noTools    = "tools"
	noPictures = "pictures"
	noEffort   = "reasoning effort " // and then the level, since another may do

	noSystem        = "no system message"
	noBreakpoints   = "no breakpoints"
	noUserAfterTool = "no user after a tool"
	textResults     = "text results"
	shortIDs        = "short ids"
	staleThoughts   = "stale thoughts"

	// startsThinking is seen in replies: the source's template writes the opening think tag.
	startsThinking = "starts thinking"
)

// The signs of a lack are narrow, so that one bad schema or picture is reported, and
// not taken for a model that can use none.
const (
	toolWords   = `(tools|tool[ -](use|calls?|calling)|function[ -](calls?|calling))`
	noToolsSign = `(n't|not|found that) support ` + toolWords + `\b|\b` + toolWords + `\W+(is |are )?(not supported|not enabled|unsupported)|` +
		`enable-auto-tool-choice|requires --jinja|(unsupported parameter|argument supplied)\W+tools[^\w.\[]`
	noPicturesSign = `(n't|not|found that) support (images|image[ _](input|content|url)|vision|multi-?modal)|` +
		`(images|image[ _](inputs?|url))\W+(is|are) (not|only) supported|unknown variant\W+(input_)?image|` +
		`not a (multi-?modal|vision|vlm)|text-only|required for image input|content\W+must be a string`
)

func commonQuirks(effort string) []Quirk {
	return []Quirk{
		// Breakpoints turn text into a list of parts, as pictures do, so they are tried first.
		{Name: noBreakpoints, Sign: `cache_control|prompt_cache|content\W+must be a string`},
		{Name: textResults, Sign: `output of tool call should be|output\W+(must be|expected) a string`},
		{Name: noTools, Sign: noToolsSign, lack: true},
		{Name: noPictures, Sign: noPicturesSign, lack: true},
		{Name: staleThoughts, Sign: `signature|thinking\W+blocks?|encrypted.content|of type\W+reasoning|item with id`, Passing: true},
		{Name: noEffort + effort, Sign: `reasoning[_. ]?effort|not support (thinking|reasoning)|thinking\.type|(thinking|reasoning)\W+is not supported`, lack: true},
		{Name: noSystem, Sign: `system (role|messages?) (is |are )?not supported|developer instruction is not enabled|not support\W+system`},
		{Name: shortIDs, Sign: `length of 9|length 9`},
		{Name: noUserAfterTool, Sign: `role\W+user\W+after role\W+tool|roles must alternate`},
	}
}
