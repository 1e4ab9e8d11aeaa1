package memory

import (
	"fmt"
	"os"
	"strings"
	"testing"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

func TestFactToldTwiceLeavesOneMemory(t *testing.T) {
	w := newWorld(t)
	w.remember("cat's name", "The user's cat is called Mochi.")
	before := w.read(liveFile)
	for _, topic := range []string{"cat's name", "Cat_Name", "name of the cat", "The user’s cat’s name", "my cat-name"} {
		expect.Contains(w.TB, w.remember(topic, "The user's cat is called Mochi."), "Already remembered")
	}
	expect.Contains(w.TB, w.remember("pet", "My cat is called Mochi"), "Already remembered", "NOT saved")
	w.equal(w.read(liveFile), before)
	w.holds(archiveFile)
}

func TestContradictionReplacesAndArchives(t *testing.T) {
	w := newWorld(t)
	w.remember("home", "The user lives in Paris.")
	w.remember("job", "The user is a nurse.")
	expect.Contains(w.TB, w.remember("Home", "The user lives in Berlin."), "archive", "Paris", "narrower topic")
	w.holds(liveFile, "Home: The user lives in Berlin.", "job: The user is a nurse.")
	w.holds(archiveFile, "home: The user lives in Paris.")
}

func TestContradictionUnderAnotherTopicIsShownAndCanBeMerged(t *testing.T) {
	w := newWorld(t)
	w.remember("home", "The user lives in Paris.")
	w.remember("job", "The user is a nurse.")
	result := w.remember("city", "The user is living in Berlin.")
	expect.Contains(w.TB, result, "Close memories", "home: The user lives in Paris.", `"replaces"`)
	expect.Lacks(w.TB, result, "nurse")
	call(w, "remember", rememberArgs{Topic: "city", Text: "The user is living in Berlin.", Replaces: "home"})
	w.holds(liveFile, "job: The user is a nurse.", "city: The user is living in Berlin.")
	w.holds(archiveFile, "home: The user lives in Paris.")
}

func TestFactsThatLookAlikeStayApart(t *testing.T) {
	for _, pair := range [][4]string{
		{"sister's birthday", "3 May", "brother's birthday", "3 May"},
		{"Anna's birthday", "Anna was born on 3 May 1990.", "Hanna's birthday", "Hanna was born on 3 May 1990."},
		{"Al's debt to Bo", "Al owes Bo ten pounds.", "Bo's debt to Al", "Bo owes Al ten pounds."},
		{"C++", "The user is good at C++.", "C#", "The user is good at C#."},
		{"floor -1", "The store room is on floor -1.", "floor 1", "The store room is on floor 1."},
		{"vitamin A", "The user takes vitamin A.", "vitamin", "The user takes a vitamin."},
		{"tea", "The user does like tea.", "tea at night", "The user does not like tea."},
		{"姐姐的生日", "姐姐的生日是五月三日。", "妹妹的生日", "妹妹的生日是五月三日。"},
		{"má", "Má sống ở Huế từ lâu.", "ma", "Ma sống ở Huế từ lâu."},
	} {
		w := newWorld(t)
		w.remember(pair[0], pair[1])
		w.remember(pair[2], pair[3])
		w.holds(liveFile, pair[0]+": "+pair[1], pair[2]+": "+pair[3])
	}
}

func TestUpdateAndForgetLoseNothing(t *testing.T) {
	w := newWorld(t)
	w.remember("drink", "Tea.")
	w.remember("food", "Rice.")
	expect.Contains(w.TB, call(w, "update", updateArgs{Memory: "drink", Topic: "food"}), "error: another memory has that topic")
	call(w, "update", updateArgs{Memory: "drink", Text: "Coffee.", Profile: new(true)})
	call(w, "forget", forgetArgs{Memory: "food"})
	w.holds(liveFile, "drink: Coffee.")
	w.holds(archiveFile, "drink: Tea.", "food: Rice.")
	expect.Contains(w.TB, textOf(w.profile.Render(pluginapi.Task{})), "- drink: Coffee.")

	expect.Contains(w.TB, w.run("restore drink"), "Tea.")
	w.holds(liveFile, "drink: Tea.")
	w.holds(archiveFile, "drink: Coffee.", "food: Rice.")
}

func TestSharedTopicIsNeverGuessedAt(t *testing.T) {
	w := newWorld(t)
	w.write("- Note: one\n- Note: two\n")
	id := fact{topic: "Note", text: "two"}.id()
	expect.Contains(w.TB, w.remember("note", "three"), "error: 2 memories", id)
	expect.Contains(w.TB, call(w, "forget", forgetArgs{Memory: "note"}), "error: 2 memories", id)
	call(w, "update", updateArgs{Memory: id, Text: "three"})
	w.holds(liveFile, "Note: one", "Note: three")
}

func TestBadArgumentsNameTheCauseAndMakeNoFile(t *testing.T) {
	w := newWorld(t)
	expect.Contains(w.TB, w.remember("", "Tea."), "error: the topic is empty")
	expect.Contains(w.TB, w.remember("?!", "Tea."), "error: the topic is empty")
	expect.Contains(w.TB, w.remember("drink", " \n"), "error: the text is empty")
	expect.Contains(w.TB, w.remember(strings.Repeat("x", 61), "Tea."), "error: the topic is longer")
	expect.Contains(w.TB, w.remember("drink", strings.Repeat("茶", 1001)), "error: the text is longer")
	expect.Contains(w.TB, call(w, "remember", rememberArgs{Topic: "drink", Text: "Tea.", Replaces: "nothing"}), "error: no memory")
	expect.Contains(w.TB, call(w, "update", updateArgs{Memory: "drink"}), "error: give a new")
	expect.Contains(w.TB, call(w, "forget", forgetArgs{Memory: "drink"}), "error: no memory")
	w.equal(call(w, "search", searchArgs{Query: "tea"}), "No memory matches.")
	w.equal(w.recall(1, "tea"), "")
	entries, _ := os.ReadDir(w.dir)
	w.equal(len(entries), 0)
}

func TestEachCharacterHasItsOwnMemory(t *testing.T) {
	w := newWorld(t)
	w.remember("drink", "Tea.")
	w.character = "blob"
	w.equal(w.recall(1, "tea"), "")
	w.remember("drink", "Milk.")
	w.character = "tomo"
	w.holds(liveFile, "drink: Tea.")
}

func TestProfileIsBoundedAndOtherFactsLeaveItStill(t *testing.T) {
	w := newWorld(t)
	var result string
	for i := range 30 {
		result = call(w, "remember", rememberArgs{Topic: fmt.Sprint("habit ", i), Text: fmt.Sprintf("The user does thing%d every single morning.", i), Profile: true})
	}
	expect.Contains(w.TB, result, "profile is full")
	profile := textOf(w.profile.Render(pluginapi.Task{}))
	w.equal(len(profile) <= maxProfile+len(profileIntro), true)
	w.remember("drink", "Tea.")
	w.equal(textOf(w.profile.Render(pluginapi.Task{})), profile)
	w.equal(w.recall(1, "thing0"), "")
	expect.Contains(w.TB, w.recall(1, "thing29"), "thing29")
}
