package e2e

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"tomo/ui/rig"
)

const memoryFile = dataDir + "plugin-data/memory/tomo/memory.md"

func TestMemoryOutlivesAConversationAndIsRecalledOnce(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Call("memory_remember", `{"topic": "cat", "text": "The user's cat is called Mochi."}`), rig.Say("Noted."))
	u.tomo("chat", "-m", "My cat is Mochi").prints("Noted.")
	u.tomo("chat", "-m", "/memory show cat").prints("From conversation 1 (“My cat is Mochi”)")

	u.write(memoryFile, strings.Replace(u.read(memoryFile), "Mochi", "Daifuku", 1))
	u.tomo("chat", "--new", "-m", "hello").prints()
	lacks(t, model.Requests()[2].Body, "Daifuku")
	u.tomo("chat", "-m", "Where is my cat?").prints()
	u.tomo("chat", "-m", "Has the cat eaten?").prints()
	if body := model.Requests()[4].Body; strings.Count(body, "Daifuku") != 1 {
		t.Errorf("want one mention in %s", body)
	}
}

func TestMemoryAsksOnlyBeforeForgetting(t *testing.T) {
	u := newUser(t)
	u.tomo("tool", "call", "memory_remember", `{"topic": "饮料", "text": "用户喜欢绿茶。"}`).prints()
	u.tomo("tool", "call", "memory_update", `{"memory": "饮料", "profile": true}`).prints()
	u.tomo("tool", "call", "memory_search", `{"query": "绿茶"}`).prints("用户喜欢绿茶")
	u.tomo("prompt").prints("- 饮料: 用户喜欢绿茶。")
	u.tomo("tool", "call", "memory_forget", `{"memory": "饮料"}`).fails()
	u.tomo("tool", "call", "memory_forget", `{"memory": "饮料"}`, "--yes").prints("archive")
	lacks(t, u.read(memoryFile), "绿茶")
	u.tomo("chat", "-m", "/memory restore 饮料").prints("绿茶")
}

func TestMemoryIsRecalledByTheServersEmbeddings(t *testing.T) {
	u := newUser(t)
	model := u.model(rig.Say("Fine."))
	routes := http.NewServeMux()
	routes.Handle("/", model.Config.Handler)
	routes.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		_ = json.NewDecoder(r.Body).Decode(&request)
		var data []map[string]any
		for i, text := range request.Input {
			vector := []float32{1, 0}
			if strings.Contains(text, "Mochi") || strings.Contains(text, "kitten") {
				vector = []float32{0, 1}
			}
			data = append(data, map[string]any{"index": i, "embedding": vector})
		}
		w.Header().Set("Content-Type", "application/json")
		_ = json.NewEncoder(w).Encode(map[string]any{"data": data})
	})
	server := httptest.NewServer(routes)
	t.Cleanup(server.Close)
	u.env = rig.Env(u.home)
	u.write(settingsFile, "model: {provider: openai, base_url: "+server.URL+"/v1, name: scripted, embedding: small}\n")
	u.write(memoryFile, "- pet: Mochi\n- car: Volvo\n")
	u.tomo("chat", "-m", "How is the kitten?").prints("Fine.")
	contains(t, model.Requests()[0].Body, "pet: Mochi")
	lacks(t, model.Requests()[0].Body, "Volvo")
}

func TestMemoryPageEditsAMemory(t *testing.T) {
	d := newDesk(t, true)
	d.model(rig.Call("memory_remember", `{"topic": "cat", "text": "The user's cat is called Mochi."}`), rig.Say("Noted."))
	d.write(memoryFile, "# Profile\n\n- name: Ada\n\n# Facts\n\n- 饮料: 用户喜欢绿茶。\n- trip: "+strings.Repeat("A very long story. ", 20)+"\n")
	d.open()
	d.send("My cat is Mochi")
	d.awaitHistory("Noted.")
	d.settings("Memory")
	d.await("the page appears", func() bool { return d.sees(rig.Primary) })
	d.do("sleep", 0.5)
	d.click(d.in(300, 105))
	d.do("sleep", 0.5)
	d.snap("selected")
	d.click(d.in(600, 380))
	d.do("type", " She is grey.")
	d.press(settingsWindow, rig.Primary, 0)
	d.await("the edit is saved", func() bool { return strings.Contains(d.read(memoryFile), "Mochi. She is grey.") })
	d.snap("saved")
	d.click(d.in(546, 66))
	d.do("sleep", 0.5)
	d.click(d.in(300, 105))
	d.do("sleep", 0.5)
	d.snap("archive")
	d.press(settingsWindow, rig.Primary, 0)
	d.await("the old text is restored", func() bool { return strings.Contains(d.read(memoryFile), "Mochi. <!--") })
}
