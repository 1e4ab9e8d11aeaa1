// Package lore reads lorebooks, and finds the entries that a conversation calls up.
// Where the card specifications and SillyTavern differ, it follows SillyTavern, since
// that is what the books were written for.
package lore

import (
	"maps"

	"tomo/app/character/loose"
)

// Find returns the book in a card, a standalone lorebook or a world file, or nil.
func Find(doc loose.Object) loose.Object {
	data := doc.Object("data")
	for _, book := range []loose.Object{data.Object("character_book"), doc.Object("character_book"), data, doc} {
		if book.Has("entries") {
			return book
		}
	}
	return nil
}

// Entries returns a book's entries, each in the form that a card has.
func Entries(book loose.Object) []loose.Object {
	entries := book.Objects("entries")
	for i, e := range entries {
		if !e.Has("keys") && e.Has("key", "uid", "keysecondary", "disable") {
			entries[i] = fromWorld(e)
		}
	}
	return entries
}

// fromWorld converts an entry of SillyTavern's world file. What a card has no field for
// goes in its extensions.
func fromWorld(world loose.Object) loose.Object {
	fields := map[string]string{
		"uid": "id", "key": "keys", "keysecondary": "secondary_keys", "order": "insertion_order",
		"content": "content", "comment": "comment", "constant": "constant", "selective": "selective",
	}
	renamed := map[string]string{
		"excludeRecursion": "exclude_recursion", "preventRecursion": "prevent_recursion", "delayUntilRecursion": "delay_until_recursion",
		"scanDepth": "scan_depth", "caseSensitive": "case_sensitive", "matchWholeWords": "match_whole_words", "displayIndex": "display_index",
		"groupOverride": "group_override", "groupWeight": "group_weight",
	}
	extensions := loose.Object{}
	maps.Copy(extensions, world.Object("extensions"))
	entry := loose.Object{"enabled": !world.Bool(false, "disable"), "position": "after_char", "extensions": extensions}
	if world.Int(0, "position") == 0 {
		entry["position"] = "before_char"
	}
	for key, value := range world {
		switch {
		case fields[key] != "":
			entry[fields[key]] = value
		case renamed[key] != "":
			extensions[renamed[key]] = value
		case key != "disable" && key != "extensions":
			extensions[key] = value
		}
	}
	return entry
}
