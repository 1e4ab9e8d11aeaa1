package main

import (
	"fmt"
	"strings"
	"text/template"
)

type Item struct {
	Name string
	N    int
}

func (i Item) Double() int { return i.N * 2 }

type Rep struct {
	Items []Item
	By    map[string]*Item
}

func main() {
	t := template.Must(template.New("").Funcs(template.FuncMap{"up": func(i Item) string { return strings.ToUpper(i.Name) }}).Parse(`{{range .Items}}{{up .}}={{.Double}};{{end}}{{.By.k.Name}}`))
	var b strings.Builder
	fmt.Println(t.Execute(&b, Rep{[]Item{{"a", 1}, {"b", 4}}, map[string]*Item{"k": {Name: "z"}}}))
	fmt.Println(b.String())
}
