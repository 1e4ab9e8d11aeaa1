package memory

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"tomo/pluginapi"
	"tomo/plugins/builtin/internal/expect"
)

const life = `- cat: The user has a cat called Mochi.
- allergy: The user is allergic to peanuts.
- home: The user lives in Zürich.
- car: The user drives an old Volvo to work.
- sport: The user runs on Sundays.
- 宠物: 用户养了一只猫，叫年糕。
- 工作: 用户每天在北京的医院上班。
- 饮料: 用户喜欢喝绿茶。
- 好物: ユーザーはラーメンとすしが好きです。
- 出身: ユーザーは京都で生まれました。
- 음식: 사용자는 김치를 좋아합니다.
`

func TestRecallFindsWhatBearsOnAMessageAndNothingElse(t *testing.T) {
	w := newWorld(t)
	w.write(life)
	var task int64
	for message, topic := range map[string]string{
		"What's my cat's name?":      "cat",
		"Taking MOCHI to the vet":    "cat",
		"Do I have any allergies?":   "allergy",
		"Is it raining in Zurich?":   "home",
		"Where am I living?":         "home",
		"I went running":             "sport",
		"Ｖｏｌｖｏ":                      "car",
		"我的猫叫什么？":                    "宠物",
		"猫":                          "宠物",
		"北京今天冷吗":                     "工作",
		"绿茶":                         "饮料",
		"京都に行きたいです":                  "出身",
		"ﾗｰﾒﾝを食べよう":                  "好物",
		"すしはどうですか":                   "好物",
		"김치가 먹고 싶어요":                 "음식",
		"hello":                      "",
		"Thanks, that is very good!": "",
		"I don't care":               "",
		"今天天气怎么样？":                   "",
		"你好":                         "",
		"ありがとうございました":                "",
		"そうですね、わかりました":               "",
		"Explain why an old compiler rejects generic methods with several type parameters": "",
	} {
		task++
		got := w.recall(task, message)
		if topic == "" && got != "" || topic != "" && (!strings.Contains(got, "\n- "+topic+":") || strings.Count(got, "\n") != 1) {
			t.Errorf("%q recalls %q, want only %q", message, got, topic)
		}
	}
}

func TestRarerWordsAndTopicsRankFirst(t *testing.T) {
	w := newWorld(t)
	w.write("- tea: Green.\n- breakfast: Toast and tea.\n- lunch: Toast and soup.\n- supper: Toast and eggs.\n")
	got := call(w, "search", searchArgs{Query: "toast tea"})
	w.equal(strings.Index(got, "Green") < strings.Index(got, "soup") && strings.Index(got, "breakfast") < strings.Index(got, "soup"), true)
	expect.Contains(w.TB, call(w, "search", searchArgs{Query: "brea"}), "breakfast")
}

func TestRecallIsShortAndSaysAFactOncePerTask(t *testing.T) {
	w := newWorld(t)
	var text string
	for i := range 8 {
		text += fmt.Sprintf("- tea %d: %s\n", i, strings.Repeat("long ", 500))
	}
	w.write(text)
	got := w.recall(1, "tea")
	w.equal(strings.Count(got, "\n"), mostRecalled)
	w.equal(len(got) < 1000, true)
	w.equal(w.recall(1, "more tea"), "")
	w.equal(w.another().recall(1, "tea"), "")
	w.equal(w.recall(2, "tea"), got)
	w.now = w.now.Add(repeatAfter + time.Minute)
	w.equal(w.recall(1, "tea"), got)
}

// counting makes a world's model count the texts that it is given.
func (w *world) counting() *atomic.Int64 {
	count, embed := new(atomic.Int64), w.embed
	w.embed = func(ctx context.Context, texts []string) ([][]float32, error) {
		count.Add(int64(len(texts)))
		return embed(ctx, texts)
	}
	return count
}

func TestEmbeddingsFindWhatWordsDoNotAndAreCached(t *testing.T) {
	w := newWorld(t)
	text := life
	for i := range 300 {
		text += fmt.Sprintf("- filler %d: Nothing much.\n", i)
	}
	w.write(text)
	w.embed = embedder("a", 256, "Mochi kitten")
	w.recall(1, "hello")

	w = w.another()
	count := w.counting()
	w.equal(w.recall(1, "How is the kitten?"), recallIntro+"\n- cat: The user has a cat called Mochi.")
	w.equal(count.Load(), int64(2))
	w.equal(w.recall(2, "Explain monads"), "")
}

func TestVectorsAreRebuiltForAnotherModelOrAfterDamage(t *testing.T) {
	w := newWorld(t)
	w.write(life)
	for i, spoil := range []func(){
		func() { w.embed = embedder("a", 256, "Mochi kitten") },
		func() { w.embed = embedder("b", 256, "Mochi kitten") },
		func() { w.embed = embedder("b", 300, "Mochi kitten") },
		func() { w.must(os.Truncate(w.path(vectorFile), 2000)) },
		func() { w.must(os.WriteFile(w.path(vectorFile), []byte("junk"), 0o600)) },
	} {
		spoil()
		w.equal(w.recall(int64(i), "hello"), "")
		expect.Contains(w.TB, w.recall(int64(i), "the kitten"), "Mochi")
	}
}

func TestFaultyEmbeddingKeepsTheWordsResultAndIsRested(t *testing.T) {
	for name, fault := range map[string]func(context.Context, []string) ([][]float32, error){
		"fails": func(context.Context, []string) ([][]float32, error) { return nil, errors.New("500") },
		"short": func(context.Context, []string) ([][]float32, error) { return [][]float32{{1}}, nil },
		"zeros": embedder("a", 0),
		"stalls": func(ctx context.Context, texts []string) ([][]float32, error) {
			<-ctx.Done()
			return make([][]float32, len(texts)), ctx.Err()
		},
	} {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t)
			w.write(life)
			w.embed = fault
			count, began := w.counting(), time.Now()
			expect.Contains(w.TB, textOf(w.intake.Provide(t.Context(), pluginapi.Task{ID: 1}, "peanuts")), "allergic")
			asked := count.Load()
			expect.Contains(w.TB, textOf(w.intake.Provide(t.Context(), pluginapi.Task{ID: 1}, "Volvo")), "drives")
			w.equal(count.Load(), asked)
			w.equal(time.Since(began) < 2*time.Second, true)
		})
	}
}
