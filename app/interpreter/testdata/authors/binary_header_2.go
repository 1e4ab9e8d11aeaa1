package main

import (
	"bytes"
	"encoding/binary"
	"fmt"
)

type Kind uint8

type H struct {
	Magic [2]byte
	K     Kind
	_     byte
	Len   int32
}

func main() {
	var b bytes.Buffer
	h := H{Magic: [2]byte{'T', 'M'}, K: 3, Len: -2}
	fmt.Println(binary.Write(&b, binary.BigEndian, h), binary.Size(h))
	fmt.Printf("% x\n", b.Bytes())
	var g H
	fmt.Println(binary.Read(&b, binary.BigEndian, &g))
	fmt.Println(g, g == h, binary.AppendUvarint(nil, 300))
}
