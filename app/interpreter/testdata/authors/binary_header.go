package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/binary"
	"encoding/hex"
	"fmt"
)

type H struct {
	Magic [2]byte
	Len   uint16
	Off   int32
}

func main() {
	var b bytes.Buffer
	fmt.Println(binary.Write(&b, binary.BigEndian, H{[2]byte{'T', 'M'}, 513, -2}))
	s := sha256.Sum256(b.Bytes())
	fmt.Println(hex.EncodeToString(s[:4]), base64.StdEncoding.EncodeToString(b.Bytes()))
	var h H
	err := binary.Read(&b, binary.LittleEndian, &h)
	fmt.Printf("%+v %v\n", h, err)
}
