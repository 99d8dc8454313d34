package check

import (
	"iter"
	"strings"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/front/glsl/types"
	"github.com/goshade/goshade/internal/spv/ir"
)

type symbolKind uint8

const (
	noSymbol symbolKind = iota
	variableSymbol
	memberSymbol // of an anonymous block
	typeSymbol
	functionSymbol
	blockSymbol // a block's name, which nothing else at global scope may have
	badSymbol   // its declaration, or its first use, was reported
)

type symbol struct {
	kind   symbolKind
	name   token.Name
	pos    diag.Pos
	hidden int32  // the symbol of the same name that this one hides or overloads
	ref    uint32 // index of the variable or the function, or the types.Type
	member uint32
}

// scopes is a stack of symbols. Finding a name is one index, and leaving a scope pops it.
type scopes struct {
	symbols    []symbol // the first is none
	innermost  []int32  // by name
	scopeStart int32
	precisions []defaultPrecision
	names      nameSet
}

// nameSet is a set of names that is emptied in the time that it took to fill.
type nameSet struct {
	list []token.Name
	has  []bool // by name
}

// emptyNameSet returns the checker's one set.
func (c *Checker) emptyNameSet() *nameSet {
	s := &c.names
	for _, name := range s.list {
		s.has[name] = false
	}
	s.list, s.has = s.list[:0], append(s.has, make([]bool, max(c.source.Names.Len()-len(s.has), 0))...)
	return s
}

// add reports whether the name is new to the set.
func (s *nameSet) add(name token.Name) bool {
	if s.has[name] {
		return false
	}
	s.list, s.has[name] = append(s.list, name), true
	return true
}

type scopeMark struct{ start, precisions int32 }

const globalScope = 1

func (s *scopes) resetScopes(names int) {
	if len(s.innermost) < names {
		s.innermost = ir.Zeroed(s.innermost, names+names/2)
	} else {
		for _, sym := range s.symbols {
			s.innermost[sym.name] = 0
		}
	}
	s.symbols, s.scopeStart, s.precisions = append(arena.Reserve(s.symbols[:0], names/4), symbol{}, symbol{}), globalScope, s.precisions[:0]
}

func (s *scopes) atGlobalScope() bool { return s.scopeStart == globalScope }

func (s *scopes) scopeHasNames() bool { return len(s.symbols) > int(s.scopeStart) }

// lookup returns the symbol that a name has here. It is valid until the next is bound.
func (s *scopes) lookup(name token.Name) *symbol { return &s.symbols[s.innermost[name]] }

// local returns the symbol that the innermost scope has for the name, if any.
func (s *scopes) local(name token.Name) *symbol {
	if at := s.innermost[name]; at >= s.scopeStart {
		return &s.symbols[at]
	}
	return &s.symbols[0]
}

func (s *scopes) bind(sym symbol) {
	sym.hidden, s.innermost[sym.name] = s.innermost[sym.name], int32(len(s.symbols))
	s.symbols = append(s.symbols, sym)
}

func (s *scopes) openScope() scopeMark {
	outer := scopeMark{s.scopeStart, int32(len(s.precisions))}
	s.scopeStart = int32(len(s.symbols))
	return outer
}

func (c *Checker) closeScope(outer scopeMark) {
	if c.options.AllWarnings {
		for _, sym := range c.symbols[c.scopeStart:] {
			if sym.kind == variableSymbol {
				c.warnOfUse(c.Variables[sym.ref])
			}
		}
	}
	for i := len(c.symbols) - 1; i >= int(c.scopeStart); i-- {
		c.innermost[c.symbols[i].name] = c.symbols[i].hidden
	}
	c.symbols, c.scopeStart, c.precisions = c.symbols[:c.scopeStart], outer.start, c.precisions[:outer.precisions]
}

func (c *Checker) warnOfUse(v *program.Variable) {
	switch {
	case v.Storage != types.Temporary:
	case v.Uses&program.Named == 0:
		c.list.Warnf(v.Pos, "'%s' is never used", v.Name)
	case v.Uses&(program.Written|program.Addressed) == 0 && v.Init.Kind == program.NoExpr:
		c.list.Warnf(v.Pos, "'%s' is used but never given a value", v.Name)
	}
}

// declare binds a new name in the innermost scope, unless that has it already.
func (c *Checker) declare(sym symbol) {
	c.checkName(sym.name, sym.pos)
	if c.options.Record != nil {
		c.recordDeclaration(sym)
	}
	earlier := c.local(sym.name)
	if earlier.kind == noSymbol || earlier.kind == badSymbol || c.separateNamespaces(earlier.kind, sym.kind) {
		c.bind(sym)
		return
	}
	c.errorf(sym.pos, "'%s' is already declared in this scope", c.text(sym.name))
	c.list.Notef(earlier.pos, "the earlier declaration is here")
}

// separateNamespaces reports whether two kinds may share a name, as in 1.10 functions and variables may.
func (c *Checker) separateNamespaces(a, b symbolKind) bool {
	return c.Version == 110 && (a == functionSymbol && b == variableSymbol || a == variableSymbol && b == functionSymbol)
}

const maxNameLength = 1024

func (c *Checker) checkName(name token.Name, pos diag.Pos) {
	switch text := c.text(name); {
	case strings.HasPrefix(text, "gl_") && !c.Meets(intrinsics):
		c.errorf(pos, "'%s' cannot be declared: names that start with 'gl_' are reserved", text)
	case len(text) > maxNameLength && c.AtLeast(0, 300):
		c.errorf(pos, "this name has more than the %d characters that OpenGL ES allows", maxNameLength)
	}
}

// undeclared reports a name that means nothing here, once in each scope.
func (c *Checker) undeclared(name token.Name, pos diag.Pos, what string) expr {
	c.bind(symbol{kind: badSymbol, name: name})
	text, n := c.text(name), c.parser.KeywordNeed(name)
	switch {
	case c.parser.Excused(name) || c.mayBeInMissingInclude():
		return expr{}
	case !c.Meets(n):
		return c.unavailable(n, pos, "'%s'", text)
	case len(text) > maxNameLength:
		return c.errorf(pos, "undeclared %s '%.64s...'", what, text)
	}
	c.errorf(pos, "undeclared %s '%s'", what, text)
	c.didYouMean(pos, text, c.visibleNames)
	return expr{}
}

// mayBeInMissingInclude lets only the first few undeclared names be reported when a header is missing.
func (c *Checker) mayBeInMissingInclude() bool {
	const reported = 3
	c.unknownNames++
	return c.source.MissingInclude && c.unknownNames > reported
}

func (c *Checker) visibleNames(yield func(string) bool) {
	const most = 2000 // symbols, so that a huge shader full of errors is still quick
	for i := len(c.symbols) - 1; i > max(0, len(c.symbols)-most); i-- {
		if sym := c.symbols[i]; sym.kind != badSymbol && sym.kind != noSymbol && !yield(c.text(sym.name)) {
			return
		}
	}
	for _, names := range []iter.Seq[string]{builtin.Names(), syntax.Keywords()} {
		for name := range names {
			if !yield(name) {
				return
			}
		}
	}
}
