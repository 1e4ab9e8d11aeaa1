package lower

import (
	"fmt"
	"go/ast"
	"go/constant"
	"go/token"
	"go/types"
	"slices"

	"tomo/app/interpreter/plan"
)

// Control flow. yaegi takes the wrong branch of several forms of switch, ends a
// function at an empty loop, and shares a select's cases between goroutines. So all
// of it becomes "if" and "goto".

type label struct {
	name string
	in   *function // nil until it is known
	used bool
}

// A branch is a statement that break, and perhaps continue, can leave.
type branch struct {
	name       types.Object // its label, if it has one
	done, next *label
}

func (f *function) newLabel() *label { return &label{name: f.fresh("L"), in: f} }

// place puts down a label that is jumped to only from above.
func (f *function) place(l *label) {
	if l.used {
		f.placeLoop(l)
	}
}

func (f *function) placeLoop(l *label) {
	f.emit("%s:\n{}", l.name)
	f.marked = 0
}

func (f *function) jumpText(l *label) string {
	if l.in == f {
		l.used = true
		return "goto " + l.name
	}
	if !slices.Contains(f.escapes, l) {
		f.escapes = append(f.escapes, l)
	}
	return fmt.Sprintf("%s = %d\nmore = false\n%sreturn", f.escape, slices.Index(f.escapes, l)+1, clearLine)
}

func (f *function) jump(l *label)                { f.emit("%s", f.jumpText(l)) }
func (f *function) jumpIf(test string, l *label) { f.emit("if %s {\n%s\n}", test, f.jumpText(l)) }

// branchOn jumps to l if a condition has the wanted value.
func (f *function) branchOn(e ast.Expr, want bool, l *label) {
	e = ast.Unparen(e)
	if known := f.info.Types[e].Value; known != nil {
		if constant.BoolVal(known) == want {
			f.jump(l)
		}
		return
	}
	switch e := e.(type) {
	case *ast.UnaryExpr:
		if e.Op == token.NOT {
			f.branchOn(e.X, !want, l)
			return
		}
	case *ast.BinaryExpr:
		if (e.Op == token.LOR) == want && isLogical(e.Op) {
			f.branchOn(e.X, want, l)
			f.branchOn(e.Y, want, l)
			return
		} else if isLogical(e.Op) {
			past := f.newLabel()
			f.branchOn(e.X, !want, past)
			f.branchOn(e.Y, want, l)
			f.place(past)
			return
		} else if !want && !isBasic(f.typeOf(e.X), types.IsFloat) { // a "!" is one more step, and only NaN needs it
			f.jumpIf(f.compare(opposite(e.Op), f.expr(e.X), f.expr(e.Y), e.OpPos).text, l)
			return
		}
	}
	if test := f.expr(e).text; want {
		f.jumpIf(test, l)
	} else {
		f.jumpUnless(test, l)
	}
}

func (f *function) jumpUnless(test string, l *label) { f.jumpIf("!("+test+")", l) }

// opposite is the comparison that holds when op does not.
func opposite(op token.Token) token.Token {
	pairs := []token.Token{token.EQL, token.NEQ, token.LSS, token.GEQ, token.GTR, token.LEQ}
	return pairs[slices.Index(pairs, op)^1]
}

func isLogical(op token.Token) bool { return op == token.LAND || op == token.LOR }

func (f *function) block(list []ast.Stmt) {
	for _, s := range list {
		for labelled, ok := s.(*ast.LabeledStmt); ok; labelled, ok = labelled.Stmt.(*ast.LabeledStmt) {
			f.labels[f.info.Defs[labelled.Label]] = f.newLabel()
		}
	}
	for _, s := range list {
		f.stmt(s, nil)
	}
}

// begin starts a statement or a condition.
func (f *function) begin(n ast.Node) { f.lastCall = max(lastCall(f.info, n), n.Pos()) }

func (f *function) stmt(s ast.Stmt, name types.Object) {
	switch s := s.(type) {
	case nil, *ast.EmptyStmt:
	case *ast.BlockStmt:
		f.block(s.List)
	case *ast.LabeledStmt:
		f.placeLoop(f.labels[f.info.Defs[s.Label]])
		f.loops++ // a goto may come back
		f.stmt(s.Stmt, f.info.Defs[s.Label])
	case *ast.IfStmt:
		f.ifStmt(s)
	case *ast.BranchStmt:
		f.branchStmt(s)
	case *ast.ForStmt, *ast.RangeStmt, *ast.SwitchStmt, *ast.TypeSwitchStmt, *ast.SelectStmt:
		f.breakable(s, name)
	default:
		f.begin(s)
		f.simple(s)
	}
}

func (f *function) simple(s ast.Stmt) {
	switch s := s.(type) {
	case *ast.AssignStmt:
		f.assign(s)
	case *ast.DeclStmt:
		f.declStmt(s)
	case *ast.IncDecStmt:
		to := f.target(s.X, false)
		f.update(to, map[token.Token]token.Token{token.INC: token.ADD, token.DEC: token.SUB}[s.Tok], f.constant(constant.MakeInt64(1), to.typ), s.TokPos)
	case *ast.ExprStmt:
		f.discard = ast.Unparen(s.X)
		f.several(f.discard)
	case *ast.SendStmt:
		ch := f.expr(s.Chan)
		v := f.convert(f.expr(s.Value), parts(ch.typ.Underlying())[0])
		f.risk(s.Arrow)
		f.emit("%s", apply(f.symbol(plan.Send, "", list(ch.typ, v.typ), nil), ch, v))
	case *ast.GoStmt:
		f.emit("%s", apply(f.helper("Go"), f.postpone(s.Call)))
	case *ast.DeferStmt:
		f.deferStmt(s)
	case *ast.ReturnStmt:
		if len(s.Results) > 0 {
			f.store(f.results, s.Results)
		}
		f.jump(f.exit)
	}
}

func (f *function) ifStmt(s *ast.IfStmt) {
	otherwise, done := f.newLabel(), f.newLabel()
	f.stmt(s.Init, nil)
	f.begin(s.Cond)
	f.branchOn(s.Cond, false, otherwise)
	if f.block(s.Body.List); s.Else != nil {
		f.jump(done)
	}
	f.place(otherwise)
	f.stmt(s.Else, nil)
	f.place(done)
}

func (f *function) branchStmt(s *ast.BranchStmt) {
	if s.Tok == token.GOTO {
		f.jump(f.labels[f.info.Uses[s.Label]])
		return
	}
	for _, b := range slices.Backward(f.branches) {
		to := map[token.Token]*label{token.BREAK: b.done, token.CONTINUE: b.next}[s.Tok]
		if to != nil && (s.Label == nil || b.name == f.info.Uses[s.Label]) {
			f.jump(to)
			return
		}
	}
}

func (f *function) breakable(s ast.Stmt, name types.Object) {
	b := branch{name: name, done: f.newLabel()}
	switch s.(type) {
	case *ast.ForStmt, *ast.RangeStmt:
		b.next = f.newLabel()
	}
	f.branches = append(f.branches, b)
	switch s := s.(type) {
	case *ast.ForStmt:
		f.forStmt(s, b)
	case *ast.RangeStmt:
		f.rangeStmt(s, b)
	case *ast.SwitchStmt:
		f.switchStmt(s, b.done)
	case *ast.TypeSwitchStmt:
		f.typeSwitch(s, b.done)
	case *ast.SelectStmt:
		f.selectStmt(s, b.done)
	}
	f.branches = f.branches[:len(f.branches)-1]
	f.place(b.done)
}

// cases writes the tests of a switch's clauses, and then their bodies.
func (f *function) cases(body *ast.BlockStmt, done *label, test func(e ast.Expr, then *label), enter func(*ast.CaseClause)) {
	otherwise, starts := done, make([]*label, len(body.List))
	for i, clause := range body.List {
		if starts[i] = f.newLabel(); clause.(*ast.CaseClause).List == nil {
			otherwise = starts[i]
		}
		for _, e := range clause.(*ast.CaseClause).List {
			f.begin(e)
			test(e, starts[i])
		}
	}
	f.jump(otherwise)
	for i, s := range body.List {
		clause := s.(*ast.CaseClause)
		f.place(starts[i])
		enter(clause)
		f.block(clause.Body)
		if n := len(clause.Body); n == 0 || !fallsThrough(clause.Body[n-1]) {
			f.jump(done)
		}
	}
}

func fallsThrough(s ast.Stmt) bool {
	b, ok := s.(*ast.BranchStmt)
	return ok && b.Tok == token.FALLTHROUGH
}

func (f *function) switchStmt(s *ast.SwitchStmt, done *label) {
	f.stmt(s.Init, nil)
	test := func(e ast.Expr, then *label) { f.branchOn(e, true, then) }
	if s.Tag != nil {
		f.begin(s.Tag)
		tag := f.temp(f.expr(s.Tag))
		test = func(e ast.Expr, then *label) { f.jumpIf(f.compare(token.EQL, tag, f.expr(e), e.Pos()).text, then) }
	}
	f.cases(s.Body, done, test, func(*ast.CaseClause) {})
}

func (f *function) typeSwitch(s *ast.TypeSwitchStmt, done *label) {
	f.stmt(s.Init, nil)
	f.begin(s.Assign)
	var subject value
	for n := range ast.Preorder(s.Assign) {
		if assertion, ok := n.(*ast.TypeAssertExpr); ok && assertion.Type == nil && subject.typ == nil {
			subject = f.temp(f.expr(assertion.X))
		}
	}
	asserted := map[ast.Expr]value{}
	f.cases(s.Body, done, func(e ast.Expr, then *label) {
		if f.info.Types[e].IsNil() {
			f.jumpIf(subject.text+" == nil", then)
			return
		}
		results := f.tryAssert(subject, f.typeOf(e))
		asserted[e] = results[0]
		f.jumpIf(results[1].text, then)
	}, func(clause *ast.CaseClause) {
		v, binds := f.info.Implicits[clause].(*types.Var)
		if binds && len(clause.List) == 1 && asserted[clause.List[0]].typ != nil {
			f.names[v] = asserted[clause.List[0]].text
		} else if binds {
			f.declare(v, subject)
		}
	})
}

func (f *function) receive(ch value) []value {
	results := list(parts(ch.typ.Underlying())[0], boolType())
	return f.capture(apply(f.symbol(plan.Receive, "", list(ch.typ), results), ch), results...)
}

func (f *function) selectStmt(s *ast.SelectStmt, done *label) {
	var operands []value
	var in []types.Type
	letters, out := "", list(intType(), boolType())
	received := map[ast.Stmt]int{}
	operand := func(v value) { operands, in = append(operands, f.temp(v)), append(in, v.typ) }
	for _, clause := range s.Body.List {
		var from ast.Expr
		switch comm := clause.(*ast.CommClause).Comm.(type) {
		case nil:
			letters += "d"
		case *ast.SendStmt:
			letters += "s"
			operand(f.expr(comm.Chan))
			operand(f.convert(f.expr(comm.Value), parts(f.typeOf(comm.Chan).Underlying())[0]))
		case *ast.AssignStmt:
			from = comm.Rhs[0]
		case *ast.ExprStmt:
			from = comm.X
		}
		if from != nil {
			ch := f.expr(ast.Unparen(from).(*ast.UnaryExpr).X)
			operand(ch)
			letters, received[clause], out = letters+"r", len(out), append(out, parts(ch.typ.Underlying())[0])
		}
	}
	f.risk(s.Select)
	results := f.capture(apply(f.symbol(plan.Select, letters, in, out), operands...), out...)
	for i, clause := range s.Body.List {
		past := f.newLabel()
		f.jumpIf(fmt.Sprint(results[0].text, " != ", i), past)
		if assignment, ok := clause.(*ast.CommClause).Comm.(*ast.AssignStmt); ok {
			f.bind(assignment.Lhs, results[received[clause]], results[1])
		}
		f.block(clause.(*ast.CommClause).Body)
		f.jump(done)
		f.place(past)
	}
}

// bind assigns or declares as many of the places as there are, as a tuple.
func (f *function) bind(places []ast.Expr, values ...value) {
	targets := make([]target, len(places))
	for i, e := range places {
		if v, isNew := f.info.Defs[identOf(e)].(*types.Var); isNew && v.Name() != "_" {
			f.declare(v, values[i])
		} else if e != nil {
			targets[i] = f.target(e, true)
		}
	}
	for i, to := range targets {
		if to.text != "" {
			f.set(to, values[i])
		}
	}
}
