package syntax

import (
	"slices"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

// scopes binds identifiers to declarations. Local ones are bound as they are read. The rest wait
// for the end of the file, because a module-scope name can be used before its declaration.
type scopes struct {
	tree     *Tree
	messages *diag.List

	meanings []meaning // by Name
	hidden   []hidden  // what each open local declaration replaced
	start    int       // of the innermost scope in hidden

	free    []ID     // the identifiers that name nothing local
	globals []global // beside Tree.Decls
	path    []int32  // the globals that the ordering is in the middle of
}

type meaning struct {
	local  ID
	depth  int32 // the index in hidden of the local declaration
	global int32 // the index in Tree.Decls, plus one
}

type hidden struct {
	name  Name
	local ID
	depth int32
}

type global struct {
	next, end int32 // the part of free that it holds, and that the ordering has yet to follow
	state     uint8
	inCycle   bool // that has been reported
}

const (
	unvisited = iota
	visiting
	ordered
)

func (s *scopes) reset(tree *Tree, messages *diag.List) {
	s.tree, s.messages, s.start = tree, messages, 0
	s.meanings = append(s.meanings[:0], make([]meaning, tree.NumNames())...)
	s.hidden, s.free, s.globals = s.hidden[:0], s.free[:0], s.globals[:0]
}

// enter opens a scope, and returns what to pass to leave.
func (s *scopes) enter() (outer int) {
	outer, s.start = s.start, len(s.hidden)
	return outer
}

func (s *scopes) leave(outer int) {
	for _, h := range slices.Backward(s.hidden[s.start:]) {
		s.meanings[h.name].local, s.meanings[h.name].depth = h.local, h.depth
	}
	s.hidden, s.start = s.hidden[:s.start], outer
}

func (s *scopes) declare(id ID) {
	name := s.tree.Node(id).Name
	if name == 0 {
		return
	}
	m := &s.meanings[name]
	if m.local != 0 && int(m.depth) >= s.start {
		s.redeclared(id, m.local)
	}
	s.hidden = append(s.hidden, hidden{name, m.local, m.depth})
	m.local, m.depth = id, int32(len(s.hidden)-1)
}

func (s *scopes) redeclared(id, first ID) {
	if s.tree.Kind(id) == Function && s.tree.Kind(first) == Function {
		s.messages.ErrorAt(s.tree.NameRange(id), "'%s' is already declared; WGSL has no overloading", s.tree.NameOf(id))
	} else {
		s.messages.ErrorAt(s.tree.NameRange(id), "'%s' is already declared in this scope", s.tree.NameOf(id))
	}
	s.messages.NoteAt(s.tree.NameRange(first), "the first declaration is here")
}

// use returns the local declaration that an identifier names, or else leaves it for bindGlobals.
func (s *scopes) use(id ID, name Name) ID {
	local := s.meanings[name].local
	if local == 0 {
		s.free = append(s.free, id)
	}
	return local
}

func (s *scopes) declareGlobal(id ID) {
	if id == 0 {
		return
	}
	first := int32(0)
	if len(s.globals) > 0 {
		first = s.globals[len(s.globals)-1].end
	}
	s.globals, s.tree.Decls = append(s.globals, global{next: first, end: int32(len(s.free))}), append(s.tree.Decls, id)
	switch name := s.tree.Node(id).Name; {
	case name == 0:
	case s.meanings[name].global != 0:
		s.redeclared(id, s.tree.Decls[s.meanings[name].global-1])
	default:
		s.meanings[name].global = int32(len(s.globals))
	}
}

// bindGlobals binds the remaining identifiers, and orders the declarations by a depth-first
// search. It has its own stack, because a chain of declarations can be as long as the file.
func (s *scopes) bindGlobals() {
	for root := range s.globals {
		if s.globals[root].state != unvisited {
			continue
		}
		for s.visit(int32(root)); len(s.path) > 0; {
			top := s.path[len(s.path)-1]
			g := &s.globals[top]
			for g.next < g.end && s.meanings[s.tree.Node(s.free[g.next]).Name].global == 0 {
				g.next++
			}
			if g.next == g.end {
				g.state, s.path = ordered, s.path[:len(s.path)-1]
				s.tree.Ordered = append(s.tree.Ordered, s.tree.Decls[top])
				continue
			}
			g.next++
			s.follow(s.free[g.next-1])
		}
	}
}

func (s *scopes) visit(g int32) { s.globals[g].state, s.path = visiting, append(s.path, g) }

func (s *scopes) follow(use ID) {
	target := s.meanings[s.tree.Node(use).Name].global - 1
	s.tree.Node(use).B = s.tree.Decls[target]
	switch s.globals[target].state {
	case unvisited:
		s.visit(target)
	case visiting:
		s.tree.Node(use).Flags |= Broken
		if !s.messages.Full() && !s.globals[target].inCycle && !s.globals[s.path[len(s.path)-1]].inCycle {
			s.reportCycle(s.path[slices.Index(s.path, target):])
		}
	}
}

func (s *scopes) reportCycle(cycle []int32) {
	const mostNotes = 8
	first := s.tree.Decls[cycle[0]]
	var chain strings.Builder
	for _, g := range cycle {
		if s.globals[g].inCycle = true; s.tree.Kind(s.tree.Decls[g]) != Function {
			s.tree.Node(s.tree.Decls[g]).Flags |= Broken
		}
		chain.WriteString(s.tree.NameOf(s.tree.Decls[g]) + " -> ")
	}
	problem := "depends on itself"
	if s.tree.Kind(first) == Function {
		problem = "calls itself, and WGSL has no recursion"
	}
	s.messages.ErrorAt(s.tree.NameRange(first), "'%s' %s: %s%[1]s", s.tree.NameOf(first), problem, chain.String())
	for _, g := range cycle[:min(len(cycle), mostNotes)] {
		use := s.free[s.globals[g].next-1]
		s.messages.NoteAt(s.tree.NameRange(use), "'%s' uses '%s' here", s.tree.NameOf(s.tree.Decls[g]), s.tree.NameOf(use))
	}
}
