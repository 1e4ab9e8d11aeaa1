package main

import (
	"fmt"
	"math"
)

type Expr interface{ isExpr() }

type Num float64

type Var string

type Bin struct {
	Op   byte
	L, R Expr
}

func (Num) isExpr() {}

func (Var) isExpr() {}

func (*Bin) isExpr() {}

func eval(e Expr) (r float64) {
	defer func() { fmt.Printf("%T %v\n", e, r) }()
	switch e := e.(type) {
	case Num:
		return float64(e)
	case Var:
		return float64(len(e))
	case *Bin:
		if e.Op == '+' {
			return eval(e.L) + eval(e.R)
		}
		return eval(e.L) * eval(e.R)
	}
	return math.NaN()
}

func main() { eval(&Bin{'*', &Bin{'+', Num(1.5), Var("ab")}, Num(4)}); eval(nil) }
