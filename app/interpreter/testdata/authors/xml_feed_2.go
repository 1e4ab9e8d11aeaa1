package main

import (
	"encoding/xml"
	"fmt"
)

type Item struct {
	ID    int    `xml:"id,attr"`
	Title string `xml:"title"`
}

type Feed struct {
	XMLName xml.Name `xml:"rss"`
	Items   []Item   `xml:"channel>item"`
}

func main() {
	var f Feed
	fmt.Println(xml.Unmarshal([]byte(`<rss><channel><item id="2"><title>a &amp; b</title></item></channel></rss>`), &f))
	fmt.Printf("%+v\n", f)
	b, err := xml.Marshal(f)
	fmt.Println(string(b), err)
	b, err = xml.Marshal(f.Items[0])
	fmt.Println(string(b), err)
}
