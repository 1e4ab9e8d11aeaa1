package main

import (
	"bytes"
	"fmt"
	"io"
	"strings"
	"text/template"
)

type N struct {
	Name string
	Kids []N
}

func main() {
	t := template.Must(template.New("n").Funcs(template.FuncMap{"up": strings.ToUpper, "size": func(n N) int { return len(n.Kids) }}).Parse(`({{.Name | up}}:{{size .}}{{range .Kids}} {{template "n" .}}{{end}})`))
	var b bytes.Buffer
	fmt.Println(t.Execute(&b, N{"a", []N{{"b", []N{{Name: "c"}}}, {Name: "d"}}}))
	fmt.Println(&b)
	fmt.Println(t.Execute(io.Discard, 3) != nil)
}
