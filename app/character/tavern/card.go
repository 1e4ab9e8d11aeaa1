// Package tavern reads and writes character cards: V1, V2, V3 and Pygmalion's, as JSON or
// inside a PNG.
package tavern

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"tomo/app/character"
	"tomo/app/character/loose"
	"tomo/app/character/lore"
)

// A Card is the whole of a card's JSON, with the fields that Tomo has no use for.
type Card struct{ loose.Object }

// New returns an empty V2 card.
func New() Card { return Card{loose.Object{}}.labelled(2) }

// Recognize reports whether a document is a card.
func Recognize(doc loose.Object) bool {
	data := Card{doc}.data()
	return strings.HasPrefix(strings.ToLower(doc.Text("spec")), "chara_card") ||
		data.Has("first_mes", "char_name", "char_persona", "personality", "mes_example", "scenario") ||
		data.Has("name") && data.Has("description") && !data.Has("entries", "version", "dependencies")
}

// data holds the fields, which V1 has at the top.
func (c Card) data() loose.Object {
	if data := c.Object.Object("data"); data != nil {
		return data
	}
	return c.Object
}

func (c Card) isV3() bool {
	spec := strings.ToLower(c.Text("spec"))
	return strings.HasPrefix(spec, "chara_card_v") && spec >= "chara_card_v3"
}

// A field is a text of a character, with its name in a card and any that Pygmalion has for it.
type field struct {
	text *string
	keys []string
}

// v1Fields is how many of the fields V1 has.
const v1Fields = 6

func fields(c *character.Character) []field {
	return []field{
		{&c.Name, []string{"name", "char_name"}},
		{&c.Persona, []string{"description", "char_persona"}},
		{&c.Personality, []string{"personality"}},
		{&c.Scenario, []string{"scenario", "world_scenario"}},
		{&c.Greeting, []string{"first_mes", "char_greeting"}},
		{&c.Examples, []string{"mes_example", "example_dialogue"}},
		{&c.SystemPrompt, []string{"system_prompt"}},
		{&c.PostHistory, []string{"post_history_instructions"}},
		{&c.Nickname, []string{"nickname"}},
	}
}

// Fill gives a character the card's words.
func (c Card) Fill(who *character.Character) {
	data := c.data()
	for _, f := range fields(who) {
		if *f.text = data.Text(f.keys...); !data.Has(f.keys...) {
			*f.text = c.Text(f.keys...)
		}
	}
	who.Name = strings.Join(strings.Fields(who.Name), " ")
	who.Alternates = data.Texts("alternate_greetings")
	who.Note = data.Object("extensions").Object("depth_prompt").Text("prompt")
}

// Update returns the card with the words in which a character differs from who they were.
// It makes a V1 card V2 only for a field that V1 lacks.
func (c Card) Update(was, who character.Character) Card {
	before := fields(&was)
	for i, f := range fields(&who) {
		if *f.text == *before[i].text {
			continue
		}
		if i >= v1Fields {
			c = c.AtLeast(2)
		}
		c.data().Set(f.keys[0], *f.text)
		for _, key := range f.keys {
			for _, holder := range []loose.Object{c.Object, c.data()} {
				if holder.Has(key) {
					holder.Set(key, *f.text)
				}
			}
		}
	}
	if !slices.Equal(who.Alternates, was.Alternates) {
		c = c.AtLeast(2)
		c.data().Set("alternate_greetings", append([]string{}, who.Alternates...))
	}
	if who.Note != was.Note {
		c = c.AtLeast(2)
		c.data().Make("extensions").Make("depth_prompt").Set("prompt", who.Note)
	}
	return c
}

// Complete gives the card the fields that only another form of it has.
func (c Card) Complete(other Card) {
	c.data().Complete(other.data())
	if c.Object.Object("data") != nil && other.Object.Object("data") != nil {
		c.Object.Complete(other.Object)
	}
}

// AtLeast returns the card as it is, or raised to a version. One raised to 1 is Pygmalion's no longer.
func (c Card) AtLeast(version int) Card {
	flat := c.Object.Object("data") == nil
	if c.isV3() || version == 2 && !flat || version == 1 && c.data().Has("name") {
		return c
	}
	return c.labelled(max(2, version))
}

// labelled returns the card under a version's name, with the fields that the version requires.
func (c Card) labelled(version int) Card {
	var who character.Character
	c.Fill(&who)
	data := maps.Clone(c.data())
	required := loose.Object{"creator_notes": "", "creator": "", "character_version": "", "alternate_greetings": []any{}, "tags": []any{}, "extensions": loose.Object{}}
	for _, f := range fields(&who) {
		if f.text != &who.Nickname {
			required[f.keys[0]] = *f.text
		}
	}
	if version == 3 {
		required["group_only_greetings"] = []any{}
	}
	for key, value := range required {
		if !data.Has(key) {
			data[key] = value
		}
	}
	doc := maps.Clone(c.Object)
	doc.Set("spec", fmt.Sprint("chara_card_v", version))
	doc.Set("spec_version", fmt.Sprint(version, ".0"))
	doc.Set("data", data)
	return Card{doc}
}

// Book returns the card's own lorebook, or nil.
func (c Card) Book() loose.Object {
	if book := c.data().Object("character_book"); book != nil {
		return book
	}
	return c.Object.Object("character_book")
}

// DropBook takes the lorebook out of the card.
func (c Card) DropBook() {
	clear(c.Book())
	delete(c.data(), "character_book")
	delete(c.Object, "character_book")
}

// WithBook returns the card with a lorebook's entries after those that it has.
func (c Card) WithBook(added loose.Object) Card {
	c = c.AtLeast(2)
	book := c.Book()
	if book == nil {
		book = maps.Clone(added)
		book.Set("entries", []any{})
		book.Make("extensions")
		c.data().Set("character_book", book)
	}
	entries, ids := book.Objects("entries"), map[string]bool{}
	for _, e := range entries {
		ids[e.Text("id")] = true
	}
	spare := len(entries)
	for _, e := range lore.Entries(added) {
		for e.Text("id") != "" && ids[e.Text("id")] { // SillyTavern keeps one entry to an id
			e.Set("id", loose.Number(spare))
			spare++
		}
		if depth := added.Get("scan_depth"); depth != nil && e.Object("extensions").Get("scan_depth") == nil && added.Text("scan_depth") != book.Text("scan_depth") {
			e.Make("extensions").Set("scan_depth", depth)
		}
		entries, ids[e.Text("id")] = append(entries, e), true
	}
	book.SetObjects("entries", entries)
	return c
}
