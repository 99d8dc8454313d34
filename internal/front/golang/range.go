package golang

import (
	"go/ast"
	"go/token"
	"go/types"
	"slices"

	"github.com/goshade/goshade/internal/spv/ir"
)

// maxUnrolled is the most elements that a loop over references is unrolled for. In a longer one they must all have one shape.
const maxUnrolled = 64

// rangeLoop is a range statement being compiled.
type rangeLoop struct {
	*function
	*ast.RangeStmt
	label types.Object
}

func (f *function) rangeStatement(s *ast.RangeStmt, label types.Object) {
	l := rangeLoop{f, s, label}
	switch over := l.operand(); over.t.kind {
	case kindFunc:
		l.overFunction(over)
	case kindString:
		l.overString(f.settle(over, over.t, spanOf(s.X)))
	case kindInt:
		f.repeatAs(label, f.load(over), func(i ir.ID) { l.turn(value{t: over.t, id: i}) })
	default:
		l.overElements(over)
	}
}

func (l rangeLoop) wantsElements() bool {
	name, _ := l.Value.(*ast.Ident)
	return l.Value != nil && (name == nil || name.Name != "_")
}

// operand evaluates what the loop ranges over. Go leaves out an array of which only the length counts,
// unless that takes a call, so a nil pointer or an index out of range there does no harm.
func (l rangeLoop) operand() value {
	t := l.typeOf(l.X)
	if t.kind == kindPointer {
		t = t.elem
	}
	switch {
	case t.kind != kindArray && t.kind != kindMatrix || l.wantsElements():
		return l.operands([]ast.Expr{l.X})[0]
	case l.holdsCall(l.X):
		l.operands([]ast.Expr{l.X})
	}
	return value{t: t}
}

// holdsCall reports whether an expression has a call that is neither a conversion nor a constant.
func (c *compiler) holdsCall(e ast.Expr) (found bool) {
	ast.Inspect(e, func(node ast.Node) bool {
		call, isCall := node.(*ast.CallExpr)
		found = found || isCall && !c.info.Types[call.Fun].IsType() && c.info.Types[call].Value == nil
		return !found
	})
	return found
}

// turn assigns the iteration values, and compiles the body.
func (l rangeLoop) turn(values ...value) {
	l.lexically(l.Body, func() {
		l.locate(l.RangeStmt)
		l.prepare(l.Key, l.Value)
		l.assignAll(l.targets([]ast.Expr{l.Key, l.Value}), values)
		l.statements(l.Body.List)
	})
}

func (l rangeLoop) overElements(over value) {
	pos, wantsElements := spanOf(l.X), l.wantsElements()
	switch {
	case over.t.kind == kindPointer || over.t.kind == kindSlice || over.t.opaque:
		over = l.dereference(over, pos)
	case wantsElements: // the loop is over a copy
		if over = l.settle(over, over.t, pos); !over.t.refers {
			over = l.inMemory(over, pos)
		}
	}
	turn := func(i ir.ID) {
		if index := (value{t: l.basic(types.Int), id: i}); wantsElements {
			l.turn(index, l.elementInRange(over, i, pos))
		} else {
			l.turn(index)
		}
	}
	switch length, known := l.m.ConstBits(l.length(over)); {
	case known && length == 0 && over.t.elem.refers:
	case over.hasSplitElements() && length <= maxUnrolled:
		l.unroll(int32(length), turn)
	default:
		l.repeatAs(l.label, l.length(over), turn)
	}
}

// unroll compiles each turn apart, so that each may call another function or refer to another variable.
func (l rangeLoop) unroll(turns int32, turn func(i ir.ID)) {
	l.multiplying++
	defer func() { l.multiplying-- }()
	all := func(each func(i ir.ID)) {
		for i := int32(0); i < turns && l.b.Current() != 0; i++ {
			each(l.m.ConstInt(i))
		}
	}
	if !holdsStatement(l.Body, isBranch) {
		all(turn)
		return
	}
	l.once(func(leave func()) {
		all(func(i ir.ID) {
			l.once(func(next func()) { l.within(breakable{l.label, leave, next}, func() { turn(i) }) })
		})
	})
}

func isBranch(s ast.Stmt) bool {
	_, is := s.(*ast.BranchStmt)
	return is
}

func (l rangeLoop) overString(text value) {
	index := value{t: l.basic(types.Int)}
	var decoded []value
	counter := l.b.Local(index.t.id)
	l.b.Store(counter, l.m.ConstInt(0))
	l.loop(l.label, func() ir.ID {
		index.id = l.b.Load(counter)
		return l.operate(token.LSS, index.id, l.length(text))
	}, func() {
		decoded = l.callSupport("decode", spanOf(l.X), text, index)
		l.turn(index, decoded[0])
	}, func() { l.b.Store(counter, l.operate(token.ADD, index.id, decoded[1].id)) })
}

// overFunction inlines an iterator, and the loop's body wherever that calls its yield function.
// As in Go, a jump out of the body makes yield return false, and takes effect when the iterator has returned.
func (l rangeLoop) overFunction(iterator value) {
	pos := spanOf(l.X)
	yield := value{t: l.usable(iterator.t.signature().Params().At(0).Type(), pos)}
	body := &yieldedBody{rangeLoop: l, outer: l.scope, around: l.region}
	if holdsStatement(l.Body, func(s ast.Stmt) bool { _, returns := s.(*ast.ReturnStmt); return returns || isBranch(s) }) {
		body.state = l.b.Local(l.m.Int(32, true))
		l.b.Store(body.state, l.m.ConstInt(0))
	}
	yield.code = l.newCallee(callee{name: "the loop's body", pkg: l.source.pkg, signature: yield.t.signature(), yield: body.compile})
	l.callValue(iterator, []value{yield}, false, pos)
	for i, jump := range body.jumps {
		if jump != nil {
			l.choose(l.operate(token.EQL, l.b.Load(body.state), l.m.ConstInt(int32(i+1))), jump, nil)
		}
	}
}

// yieldedBody is the body of a loop that ranges over a function.
type yieldedBody struct {
	rangeLoop
	outer  *scope
	around int      // the region of the range statement
	state  ir.ID    // the variable that says which jump is pending, from one; zero if the body has none
	jumps  []func() // each finishes one; nil for a break of this loop
}

// compile compiles one turn, and returns yield's result.
func (y *yieldedBody) compile(args []value) value {
	inner, goesOn := *y.outer, value{t: y.basic(types.Bool), id: y.truth(true)}
	running := func() ir.ID { return y.operate(token.EQL, y.b.Load(y.state), y.m.ConstInt(0)) }
	y.inScope(&inner, func() {
		if y.state == 0 {
			y.turn(args...)
			return
		}
		y.require(running(), "range function continued iteration after exit")
		y.once(func(next func()) {
			y.postponeJumps(next)
			y.turn(args...)
		})
	})
	if y.requireOpenBlock(); y.state != 0 {
		goesOn.id = running()
	}
	return goesOn
}

// postponeJumps makes each way out of the body note itself, and end the turn.
func (y *yieldedBody) postponeJumps(endTurn func()) {
	postponed := func(jump func()) func() {
		return func() {
			y.jumps = append(y.jumps, jump)
			y.b.Store(y.state, y.m.ConstInt(int32(len(y.jumps))))
			endTurn()
		}
	}
	y.breakables = slices.Clone(y.outer.breakables)
	for i, outer := range y.breakables {
		if y.breakables[i].onBreak = postponed(outer.onBreak); outer.onContinue != nil {
			y.breakables[i].onContinue = postponed(outer.onContinue)
		}
	}
	y.breakables = append(y.breakables, breakable{y.label, postponed(nil), endTurn})
	y.onReturn = func(values []value, pos span) {
		held := y.hold(nil, values, y.around, pos)
		postponed(func() {
			for i := range held {
				if result := y.source.signature.Results().At(i); y.isAddressed(result) { // the iterator may have changed it since
					held[i] = y.read(result, pos)
				}
			}
			y.outer.onReturn(y.settleAll(held, pos), pos)
		})()
	}
}
