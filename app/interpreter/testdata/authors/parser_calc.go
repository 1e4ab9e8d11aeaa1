package main

import (
	"encoding/json"
	"fmt"
	"strconv"
	"strings"
)

type Expr interface{ Eval() int }

type Num int

type Bin struct {
	Op   byte
	L, R Expr
}

func (n Num) Eval() int { return int(n) }

func (b Bin) Eval() int {
	if b.Op == '+' {
		return b.L.Eval() + b.R.Eval()
	}
	return b.L.Eval() * b.R.Eval()
}

func (b Bin) String() string { return fmt.Sprintf("(%v %c %v)", b.L, b.Op, b.R) }

func parse(s string) Expr {
	for _, op := range "+*" {
		if l, r, ok := strings.Cut(s, string(op)); ok {
			return Bin{byte(op), parse(l), parse(r)}
		}
	}
	n, _ := strconv.Atoi(s)
	return Num(n)
}

func main() {
	for _, s := range []string{"4", "1+2*3", "2*3+4*5+1"} {
		e := parse(s)
		b, _ := json.Marshal(e)
		fmt.Println(e, e.Eval(), string(b), e == parse(s))
	}
}
