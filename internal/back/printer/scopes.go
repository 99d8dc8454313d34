package printer

import (
	"bytes"
	"cmp"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/spv/grammar"
	"github.com/goshade/goshade/internal/spv/ir"
)

// scopes finds where to declare each local, from the uses that are actually written. A local is
// declared at its first assignment until a use turns up out of that scope. The declaration then moves
// outwards, to just before the statement that holds them all. The text gets its declarations last.
type scopes struct {
	all     []scope
	current int32
	locals  []local
	marks   []mark
	scratch []byte
}

// everywhere is the scope of parameters, around the function's body.
const everywhere = 0

type scope struct {
	parent int32
	// outerLoop is the head of the outermost loop around it, or zero.
	outerLoop int32
	// holder is the parent's statement that it is part of; statement is its own current one.
	holder, statement place
	closed            bool
	isHead            bool // of a loop: only a for's first clause can declare anything there
}

// place is where a statement's line starts.
type place struct{ offset, depth int32 }

type local struct {
	name  string
	id    ir.ID
	scope int32
	// at is the statement to declare it before or, if it is initialized, its name in its first assignment.
	at                           place
	placed, initialized, mutable bool
}

// mark is a place in the text that gets a declaration or a line mark.
type mark struct {
	offset int32
	local  int32 // its index, or -1 for a line mark
	inst   ir.ID
	depth  int32
}

func (s *scopes) reset() {
	s.all, s.current = append(s.all[:0], scope{}), everywhere
	s.locals, s.marks = s.locals[:0], s.marks[:0]
}

func (s *scopes) open(isHead bool) {
	parent, index := &s.all[s.current], int32(len(s.all))
	inner := scope{parent: s.current, outerLoop: parent.outerLoop, holder: parent.statement, statement: parent.statement, isHead: isHead}
	if isHead && inner.outerLoop == 0 {
		inner.outerLoop = index
	}
	s.all, s.current = append(s.all, inner), index
}

func (s *scopes) close() {
	s.all[s.current].closed = true
	s.current = s.all[s.current].parent
}

// moveOut declares a local just before the statement that holds a scope.
func (s *scopes) moveOut(l *local, of int32) {
	l.scope, l.at, l.initialized, l.mutable = s.all[of].parent, s.all[of].holder, false, true
}

// settle moves a declaration out until the current statement can see it. What must keep its value
// from one turn of a loop to the next goes outside every loop.
func (s *scopes) settle(l *local, persists bool) {
	if outer := s.all[l.scope].outerLoop; persists && outer != 0 {
		s.moveOut(l, outer)
	}
	for s.all[l.scope].closed || s.all[l.scope].isHead {
		s.moveOut(l, l.scope)
	}
}

// declareHere declares a local, with no value, before the current statement.
func (s *scopes) declareHere(l *local, persists bool) {
	l.placed, l.mutable, l.scope, l.at = true, true, s.current, s.all[s.current].statement
	s.settle(l, persists)
}

// local returns the record of a local, which it names the first time.
func (p *Printer) local(id ir.ID) *local {
	id = p.values.owner(id)
	v := p.values.at(id)
	if v.text == 0 {
		hint := ""
		if v.flags&hasName != 0 {
			hint = p.index.Name(id)
		}
		isParam := p.m.Op(id) == grammar.OpFunctionParameter
		p.scopes.locals = append(p.scopes.locals, local{name: p.names.local(hint), id: id, placed: isParam})
		v.text = int32(len(p.scopes.locals))
	}
	return &p.scopes.locals[v.text-1]
}

// refer returns a local's name, for a use in the current statement.
func (p *Printer) refer(id ir.ID) string {
	l := p.local(id)
	if !l.placed {
		p.scopes.declareHere(l, true)
	} else if p.scopes.all[l.scope].closed {
		p.scopes.settle(l, p.m.Op(l.id) == grammar.OpVariable)
	}
	return l.name
}

// assign writes "id = " and a value. With canDeclare, that may become the local's declaration.
func (p *Printer) assign(id ir.ID, canDeclare bool, value func()) {
	at := place{offset: int32(len(p.out))}
	p.text(p.local(id).name)
	p.text(" = ")
	value()
	switch l := p.local(id); {
	case l.placed:
		p.refer(id)
		l.mutable = true
	case canDeclare:
		l.placed, l.initialized, l.scope, l.at = true, true, p.scopes.current, at
		l.mutable = p.values.at(id).state == variable
	default:
		p.scopes.declareHere(l, p.m.Op(id) == grammar.OpVariable)
	}
}

// beginStatement notes where a statement starts, and which instruction has its source line.
func (p *Printer) beginStatement(inst ir.ID) {
	s, at := &p.scopes, place{int32(len(p.out)), int32(p.depth)}
	s.all[s.current].statement = at
	if p.syntax.Lines != NoLines && p.m.Pos(inst) != 0 {
		s.marks = append(s.marks, mark{at.offset, -1, inst, at.depth})
	}
}

// addDeclarations rewrites the text from start on, with its declarations and line marks.
func (p *Printer) addDeclarations(start int) {
	s := &p.scopes
	for i := range s.locals {
		if l := &s.locals[i]; l.scope != everywhere {
			s.marks = append(s.marks, mark{offset: l.at.offset, local: int32(i)})
		}
	}
	slices.SortFunc(s.marks, func(a, b mark) int {
		return cmp.Or(cmp.Compare(a.offset, b.offset), cmp.Compare(uint32(a.local), uint32(b.local)))
	})
	s.scratch = append(s.scratch[:0], p.out[start:]...)
	p.out = p.out[:start]
	depth, copied := p.depth, 0
	lines := lineWriter{p: p}
	for _, mark := range s.marks {
		end := int(mark.offset) - start
		p.out, copied = append(p.out, s.scratch[copied:end]...), end
		if mark.local < 0 {
			p.depth = int(mark.depth)
			lines.mark(p.m.Location(mark.inst))
		} else if l := &s.locals[mark.local]; l.initialized {
			p.declare(l)
			copied += len(l.name)
		} else {
			p.depth = int(l.at.depth)
			p.Indent()
			p.declare(l)
			p.End()
		}
	}
	p.out, p.depth = append(p.out, s.scratch[copied:]...), depth
}

func (p *Printer) declare(l *local) {
	typ := p.m.Type(l.id)
	if p.m.Op(l.id) == grammar.OpVariable {
		typ = p.m.Pointee(typ)
	}
	isPrecise := p.syntax.Precise && p.values.at(l.id).flags&precise != 0
	p.lang.Declare(Local{l.id, typ, l.name, l.initialized, l.mutable, isPrecise})
}

// lineWriter writes a line mark wherever a compiler's own count would be wrong.
type lineWriter struct {
	p      *Printer
	last   diag.Location
	offset int // of the line that last describes
}

func (w *lineWriter) mark(at diag.Location) {
	p := w.p
	expected := w.last.Line
	if p.syntax.Lines != LineComments && w.last.Line != 0 {
		expected += bytes.Count(p.out[w.offset:], []byte{'\n'})
	}
	switch {
	case at.Line <= 0 || at.Line >= 1<<31-1:
		return
	case at.Line == expected && at.File == w.last.File:
	case p.syntax.Lines == LineComments:
		p.Indent()
		p.Write("// ", printable(at.File), ":")
		p.Int(int64(at.Line))
		p.char('\n')
	default:
		number := at.Line
		if p.syntax.Lines == LinesBefore {
			number--
		}
		p.text("#line ")
		p.Int(int64(number))
		if p.syntax.Lines == LinesAndFile && at.File != w.last.File {
			p.Write(` "`, printable(at.File), `"`)
		}
		p.char('\n')
	}
	w.last, w.offset = at, len(p.out)
}

// printable makes a file's name safe in a comment or between quotes: printable ASCII, with forward slashes.
func printable(name string) string {
	safe := []byte(name[:min(len(name), maxName)])
	for i, c := range safe {
		if c == '\\' {
			safe[i] = '/'
		} else if c < ' ' || c > '~' || c == '"' || c == '?' || c == '*' {
			safe[i] = '_'
		}
	}
	return string(safe)
}
