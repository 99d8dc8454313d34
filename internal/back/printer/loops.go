package printer

import (
	"slices"

	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type loopForm uint8

const (
	whileLoop      loopForm = iota // while (value) { body }; with no value, for ever
	forLoop                        // for (init; value; other) { body }
	doLoop                         // do { body } while (value)
	continuingLoop                 // loop { body continuing { other break if !value } }
	endlessFor                     // for ever, with a counter that stands still
)

// loop adds a loop in the plainest form that means the same. The list that it joins starts at listStart in the stack.
func (sh *shaper) loop(region *flow.Stmt, listStart int) {
	outerContinues, outerBreakOut := sh.continues, sh.breakOut
	sh.continues, sh.breakOut = 0, nil
	s := sh.header(loopStmt, region.Block)
	s.body = sh.dropLastContinue(sh.list(region.Body))
	s.other = sh.list(region.Continuing)
	plain, mark := *s.nested, len(sh.stack)
	if sh.continues == 0 || len(s.other) == 0 {
		sh.straightLoop(&s)
	} else {
		sh.continuedLoop(&s)
	}
	start := sh.findInit(&s, listStart)
	if sh.plan.p.syntax.CountedLoops && (start < 0 || !sh.isCounted(region.Block, &s, &sh.stack[start])) {
		*s.nested, s.value, sh.stack, start = plain, 0, sh.stack[:mark], -1
		sh.endlessLoop(&s)
	}
	if start >= 0 {
		s.init = []stmt{sh.stack[start]}
		sh.stack = slices.Delete(sh.stack, start, start+1)
	}
	sh.add(s)
	sh.continues, sh.breakOut = outerContinues, outerBreakOut
}

// dropLastContinue removes the continue statements that end a loop's body.
func (sh *shaper) dropLastContinue(list []stmt) []stmt {
	if endsWith(list, continueStmt) {
		list = list[:len(list)-1]
		sh.continues--
	}
	if endsWith(list, ifStmt) {
		last := &list[len(list)-1]
		last.body, last.other = sh.dropLastContinue(last.body), sh.dropLastContinue(last.other)
		if len(last.body) == 0 {
			last.body, last.other, last.negated = last.other, nil, !last.negated
		}
	}
	return list
}

// isExitTest reports whether a statement is "if (...) break;".
func isExitTest(s *stmt) bool {
	return s.kind == ifStmt && len(s.other) == 0 && len(s.body) == 1 && s.body[0].kind == breakStmt
}

func (s *stmt) repeatUnless(test *stmt) { s.value, s.negated = test.value, !test.negated }

// takeCondition makes a test at the top of the body the loop's condition. Constants that the
// exit assigns are assigned before the loop instead: every other exit assigns its own.
func (sh *shaper) takeCondition(s *stmt) {
	if len(s.body) == 0 {
		return
	}
	test := &s.body[0]
	if test.kind != ifStmt || len(test.other) > 0 || !endsWith(test.body, breakStmt) {
		return
	}
	m, values, moves := sh.plan.m, sh.plan.values, test.body[:len(test.body)-1]
	if slices.ContainsFunc(moves, func(s stmt) bool {
		return s.kind != assignStmt || !isPhi(m, s.id) || values.at(s.id).reads != 0 || values.at(s.value).state != global
	}) {
		return
	}
	sh.stack = append(sh.stack, moves...)
	s.repeatUnless(test)
	s.body = s.body[1:]
}

// straightLoop shapes a loop whose continue construct can simply follow its body.
func (sh *shaper) straightLoop(s *stmt) {
	canSplit := sh.continues == 0 // else a continue would run what is moved out of the body
	if len(s.other) > 0 {
		s.body, s.other = slices.Concat(s.body, s.other), nil
	}
	sh.takeCondition(s)
	if len(s.body) == 0 || !canSplit {
		return
	}
	rest, last := s.body[:len(s.body)-1], &s.body[len(s.body)-1]
	switch {
	case s.value != 0:
		if counter := sh.assigned(last); counter != 0 && len(rest) > 0 && sh.mentions(s.value, counter) && !sh.needsBody(last, rest) {
			s.form, s.body, s.other = forLoop, rest, s.body[len(rest):]
		}
	case isExitTest(last) && !sh.plan.p.syntax.WGSL && !sh.needsBody(last, rest):
		s.form, s.body = doLoop, rest
		s.repeatUnless(last)
	}
}

// continuedLoop shapes a loop whose continue statements must run the continue construct.
func (sh *shaper) continuedLoop(s *stmt) {
	wgsl, last := sh.plan.p.syntax.WGSL, &s.other[len(s.other)-1]
	breaks := func(s stmt) bool { return s.kind == ifStmt && endsWith(s.body, breakStmt) }
	switch {
	case wgsl && len(s.other) == 1 && sh.assigned(last) != 0,
		!wgsl && len(s.other) == 1 && sh.isExpression(last),
		!wgsl && !slices.ContainsFunc(s.other, func(s stmt) bool { return !sh.isListable(&s) }):
		s.form = forLoop
		sh.takeCondition(s)
	case wgsl && !slices.ContainsFunc(s.other, breaks):
		s.form = continuingLoop
	case isExitTest(last) && (wgsl || len(s.other) == 1):
		if s.form = doLoop; wgsl {
			s.form = continuingLoop
		}
		s.repeatUnless(last)
		s.other = s.other[:len(s.other)-1]
	default:
		sh.rotate(s)
	}
}

// rotate runs the continue construct at the top of each turn but the first.
func (sh *shaper) rotate(s *stmt) {
	again := sh.newFlag()
	sh.add(sh.setFlag(again, false))
	s.body, s.other = slices.Concat([]stmt{sh.ifThen(again, false, s.other), sh.setFlag(again, true)}, s.body), nil
}

func (sh *shaper) isExpression(s *stmt) bool {
	return s.kind == assignStmt || s.kind == instStmt && sh.plan.p.op(s.id).Flags&Statement == 0
}

// isListable reports whether a statement can be an operand of the comma operator, which in WebGL takes no void or array.
func (sh *shaper) isListable(s *stmt) bool {
	m, value := sh.plan.m, s.id
	if s.kind == instStmt && m.Op(s.id) == grammar.OpStore {
		value = m.Arg(s.id, 1)
	}
	return sh.isExpression(s) && hasValue(m, value) && !isAggregate(m, m.Type(value))
}

// assigned returns the local variable that a statement plainly assigns to, or zero.
func (sh *shaper) assigned(s *stmt) ir.ID {
	p := sh.plan.p
	switch {
	case s.kind == assignStmt:
		return p.values.owner(s.id)
	case s.kind == instStmt && p.m.Op(s.id) == grammar.OpStore && p.values.at(p.m.Arg(s.id, 0)).state == variable:
		if row := p.op(s.id); row.Form == Core && row.Flags&Statement == 0 {
			return p.m.Arg(s.id, 0)
		}
	}
	return 0
}

// leaf reports whether any name in the text of a value passes the test.
func (sh *shaper) leaf(id ir.ID, test func(ir.ID) bool) bool {
	switch v := sh.plan.values.at(id); v.state {
	case global:
		return false
	case held:
		return test(v.link)
	case inline:
		return sh.operandLeaf(id, test)
	}
	return test(id)
}

func (sh *shaper) operandLeaf(id ir.ID, test func(ir.ID) bool) bool {
	for _, operand := range sh.plan.m.Refs(id) {
		if sh.leaf(operand, test) {
			return true
		}
	}
	return false
}

func (sh *shaper) mentions(value, variable ir.ID) bool {
	return sh.leaf(value, func(id ir.ID) bool { return id == variable })
}

// needsBody reports whether a loop's last statement seems to use what the rest of the body declares.
// Moving it out would be right all the same, but would drag those declarations out of the loop.
func (sh *shaper) needsBody(last *stmt, body []stmt) bool {
	m, values := sh.plan.m, sh.plan.values
	isLocal := func(id ir.ID) bool {
		if m.Op(id) == grammar.OpPhi {
			return values.at(id).reads == 0 // not a loop's
		}
		if values.at(id).flags&shared != 0 {
			return true
		}
		return values.at(id).state == named && slices.ContainsFunc(body, func(s stmt) bool { return s.id == id })
	}
	if last.kind != instStmt {
		return sh.leaf(last.value, isLocal)
	}
	if stored := values.at(last.id).link; stored != 0 && values.at(stored).state == held {
		return sh.operandLeaf(stored, isLocal)
	}
	return sh.operandLeaf(last.id, isLocal)
}

// findInit returns where in the stack the assignment that starts a for loop's counter is, or -1.
func (sh *shaper) findInit(s *stmt, listStart int) int {
	if s.form != forLoop {
		return -1
	}
	counter := sh.assigned(&s.other[len(s.other)-1])
	for i := len(sh.stack) - 1; i >= listStart && counter != 0; i-- {
		before := &sh.stack[i]
		if sh.assigned(before) == counter {
			return i
		}
		// The moves of one edge are independent of each other. Nothing else can be passed over.
		if before.kind != assignStmt || !isPhi(sh.plan.m, before.id) || !isPhi(sh.plan.m, counter) {
			break
		}
	}
	return -1
}

// isPhi reports whether id is a phi of the module, and not a flag.
func isPhi(m *ir.Module, id ir.ID) bool { return m.Op(id) == grammar.OpPhi && len(m.Args(id)) > 0 }
