package printer

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/spv/flow"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

type stmtKind uint8

const (
	instStmt   stmtKind = iota // the instruction id
	assignStmt                 // id = value, where id is a phi, a flag or a variable with an initializer
	exitStmt                   // the terminator id
	breakStmt
	continueStmt
	ifStmt
	switchStmt
	loopStmt
)

// stmt is a statement of the text.
type stmt struct {
	kind stmtKind
	// negated says that the condition, value, is tested for being false.
	negated   bool
	id, value ir.ID // for an if, a switch or a loop, id is the header's terminator, which has its position
	merge     ir.ID // their merge instruction, if any
	*nested
}

// nested holds the parts of an if, a switch or a loop.
type nested struct {
	body, other []stmt // other is the else, or what a loop runs before it repeats
	cases       []switchCase
	form        loopForm
	init        []stmt // of a for loop: one statement or none
}

type switchCase struct {
	*flow.Case
	body []stmt
}

// shaper turns the region tree into statements, once the planner has said which there are.
type shaper struct {
	plan  *planner
	stack []stmt // the lists being built, innermost last
	lists arena.Arena[stmt]
	parts arena.Arena[nested]

	guards    map[int32]ir.ID // the flag of each guarded block
	spans     map[ir.ID]*span // for isCounted
	prologue  []stmt
	continues int       // in the innermost loop
	breakOut  *breakOut // nil unless there is a switch in the innermost loop
}

// breakOut is the flag that carries a loop's break out of the switches around it.
type breakOut struct {
	flag ir.ID
	sets int
}

func (sh *shaper) function() []stmt {
	sh.lists.Reset()
	sh.parts.Reset()
	sh.guards, sh.prologue, sh.spans = nil, nil, nil
	body := sh.list(sh.plan.regions.Body)
	if len(sh.prologue) > 0 {
		return append(sh.prologue, body...)
	}
	return body
}

func (sh *shaper) add(s stmt) { sh.stack = append(sh.stack, s) }

func (sh *shaper) list(regions []flow.Stmt) []stmt {
	start := len(sh.stack)
	for i := range regions {
		switch s := &regions[i]; s.Kind {
		case flow.BlockStmt:
			sh.block(&sh.plan.f.Blocks[s.Block])
		case flow.EdgeStmt:
			sh.edge(s)
		case flow.IfStmt:
			if !sh.plan.blocks[s.Block].isFolded {
				sh.branch(s)
			}
		case flow.LoopStmt:
			sh.loop(s, start)
		case flow.SwitchStmt:
			sh.choice(s)
		case flow.GuardStmt:
			flag := sh.guard(s.Block)
			sh.add(sh.ifThen(flag, false, append([]stmt{sh.setFlag(flag, false)}, sh.list(s.Body)...)))
		case flow.ExitStmt:
			sh.add(stmt{kind: exitStmt, id: sh.plan.f.Blocks[s.Block].Terminator()})
		}
	}
	list := slices.Clip(sh.lists.List(sh.stack[start:]...))
	sh.stack = sh.stack[:start]
	return list
}

func (sh *shaper) block(block *ir.Block) {
	m, values := sh.plan.m, sh.plan.values
	for _, id := range block.Insts[:len(block.Insts)-1] {
		switch v := values.of(id); {
		case v.state == named || v.state == statement:
			sh.add(stmt{kind: instStmt, id: id})
		case v.state == variable && v.uses > 0 && m.Op(id) == grammar.OpVariable && m.Arg(id, 1) != 0:
			sh.add(stmt{kind: assignStmt, id: id, value: m.Arg(id, 1)})
		}
	}
}

func (sh *shaper) edge(s *flow.Stmt) {
	m := sh.plan.m
	for _, move := range sh.plan.movesOn(s.Block, s.To) {
		if values := sh.plan.values; values.owner(move.value) == values.owner(move.phi) {
			continue
		}
		// Compilers warn of an unset number, and some refuse it. An array is too large to set for nothing.
		if m.Op(move.value) != grammar.OpUndef || m.Op(m.Type(move.phi)) != grammar.OpTypeArray {
			sh.add(stmt{kind: assignStmt, id: move.phi, value: move.value})
		}
	}
	switch s.Jump {
	case flow.Break:
		sh.add(stmt{kind: breakStmt})
	case flow.Continue:
		sh.continues++
		sh.add(stmt{kind: continueStmt})
	case flow.BreakLoop:
		if sh.breakOut.sets++; sh.breakOut.flag == 0 {
			sh.breakOut.flag = sh.newFlag()
		}
		sh.add(sh.setFlag(sh.breakOut.flag, true))
		sh.add(stmt{kind: breakStmt})
	case flow.Goto:
		sh.add(sh.setFlag(sh.guard(s.To), true))
	}
}

// newFlag makes a Boolean variable that the module does not have.
func (sh *shaper) newFlag() ir.ID {
	flag := sh.plan.m.NewInst(grammar.OpPhi, sh.plan.m.Bool())
	sh.plan.values.at(flag).state = variable
	return flag
}

func (sh *shaper) setFlag(flag ir.ID, to bool) stmt {
	return stmt{kind: assignStmt, id: flag, value: sh.plan.p.constants.boolean(to)}
}

func (sh *shaper) guard(block int32) ir.ID {
	if sh.guards == nil {
		sh.guards = map[int32]ir.ID{}
	}
	if sh.guards[block] == 0 {
		sh.guards[block] = sh.newFlag()
		sh.prologue = append(sh.prologue, sh.setFlag(sh.guards[block], false))
	}
	return sh.guards[block]
}

func (sh *shaper) ifThen(condition ir.ID, negated bool, body []stmt) stmt {
	s := stmt{kind: ifStmt, value: condition, negated: negated, nested: sh.parts.New()}
	s.body = body
	return s
}

// header returns a statement for the construct that a block starts.
func (sh *shaper) header(kind stmtKind, b int32) stmt {
	m, block := sh.plan.m, &sh.plan.f.Blocks[b]
	s := stmt{kind: kind, id: block.Terminator(), merge: m.Merge(block), nested: sh.parts.New()}
	if kind != loopStmt {
		if s.value = m.Arg(s.id, 0); m.Op(s.merge) == grammar.OpLoopMerge {
			s.merge = 0
		}
	}
	return s
}

func endsWith(list []stmt, kind stmtKind) bool {
	return len(list) > 0 && list[len(list)-1].kind == kind
}

func (sh *shaper) branch(region *flow.Stmt) {
	s := sh.header(ifStmt, region.Block)
	s.body, s.other = sh.list(region.Body), sh.list(region.Else)
	isSelection := s.merge != 0
	jumps := func(list []stmt) bool { return endsWith(list, breakStmt) || endsWith(list, continueStmt) }
	if len(s.body) == 0 || !isSelection && (endsWith(s.other, breakStmt) || jumps(s.other) && !jumps(s.body)) {
		s.body, s.other, s.negated = s.other, s.body, true
	}
	var rest []stmt
	if !isSelection && jumps(s.body) {
		rest, s.other = s.other, nil
	}
	if condition := sh.plan.values.at(s.value); len(s.body) > 0 || condition.state == inline && condition.flags&effect != 0 {
		sh.add(s)
	}
	sh.stack = append(sh.stack, rest...)
}

func (sh *shaper) choice(region *flow.Stmt) {
	outer := sh.breakOut
	if outer == nil {
		sh.breakOut = &breakOut{}
	}
	sets := sh.breakOut.sets
	s := sh.header(switchStmt, region.Block)
	s.cases = make([]switchCase, len(region.Cases))
	for i := range region.Cases {
		c := &region.Cases[i]
		if s.cases[i] = (switchCase{c, sh.list(c.Body)}); c.FallsThrough && sh.plan.p.syntax.WGSL {
			sh.plan.p.Refuse(s.id, "a case that falls through", "")
		}
	}
	flag, breaksOut := sh.breakOut.flag, sh.breakOut.sets > sets
	if sh.breakOut = outer; breaksOut && outer == nil {
		sh.add(sh.setFlag(flag, false))
	}
	if sh.add(s); breaksOut {
		sh.add(sh.ifThen(flag, false, []stmt{{kind: breakStmt}}))
	}
}

// leaves reports whether a compiler can see that control never passes the end of the list.
// With onlyExits, break and continue do not count.
func (p *Printer) leaves(list []stmt, onlyExits bool) bool {
	if len(list) == 0 {
		return false
	}
	switch last := &list[len(list)-1]; last.kind {
	case exitStmt:
		op := p.m.Op(last.id)
		return op == grammar.OpReturn || op == grammar.OpReturnValue || op == grammar.OpUnreachable
	case breakStmt, continueStmt:
		return !onlyExits
	case ifStmt:
		return p.leaves(last.other, onlyExits) && p.leaves(last.body, onlyExits)
	}
	return false
}
