package preprocess

import (
	"slices"
	"unsafe"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// capture is the state of reading a segment for the cache.
type capture struct {
	capturing  bool
	firstMacro int // the index of the first that the segment defines
	reads      []change
	expanded   []token.Name
	deepest    int // the most conditionals that have been open
}

// noteRead keeps the meaning that a name had when the segment began. Changing a name reads it first.
func (p *Preprocessor) noteRead(name token.Name) {
	p.reads, p.meanings[name].noted = append(p.reads, change{name, p.meanings[name].meaning}), true
}

func (p *Preprocessor) noteExpansion(c *call) {
	name := c.name
	if c.index >= p.firstMacro {
		name = 0
	}
	p.expanded = append(p.expanded, name)
}

// captureSegment is readSegment, and also returns what it did, unless that cannot be repeated.
func (p *Preprocessor) captureSegment() (*segment, boundary) {
	in := p.in
	s := &segment{mode: p.mode(), open: slices.Clone(p.conditionals[in.outerConditionals:]), fileBase: in.file.Base, expansionBase: p.files.NextExpansion()}
	tokens, changed, spent, errors, messages := len(p.result.Tokens), len(p.changed), p.spent, p.list.Errors, len(p.list.Messages)

	p.capture = capture{capturing: true, firstMacro: len(p.macros), reads: p.reads[:0], expanded: p.expanded[:0]}
	s.boundary = p.readSegment()
	p.capturing = false
	for _, read := range p.reads {
		p.meanings[read.name].noted = false
	}

	const longest = cacheBytes / 64 // in tokens or expansions
	mayHaveDroppedWarnings := len(p.list.Messages) >= diag.MaxWarnings
	if p.stopped() || p.list.Errors > errors || mayHaveDroppedWarnings || !p.files.CanExpand(MaxSourceBytes) ||
		len(p.result.Tokens)-tokens+len(p.expanded) > longest || !p.keepReads(s) {
		return nil, s.boundary
	}
	s.end, s.spent, s.depth, s.positions = in.at, p.spent-spent, p.deepest-in.outerConditionals, p.files.NextExpansion()-s.expansionBase
	s.tokens, s.expanded, s.expansions = arena.Clone(p.result.Tokens[tokens:]), slices.Clone(p.expanded), slices.Clone(p.files.Latest(len(p.expanded)))
	s.warnings, s.leftOpen = slices.Clone(p.list.Messages[messages:]), slices.Clone(p.conditionals[in.outerConditionals:])
	s.defined = slices.Clone(detach(p.macros[p.firstMacro:]))
	s.changes = make([]change, len(p.changed)-changed)
	for i, name := range p.changed[changed:] {
		if s.changes[i] = (change{name, p.meaningOf(name)}); s.changes[i].meaning >= firstMacro {
			s.changes[i].meaning -= meaning(p.firstMacro)
		}
	}
	return s, s.boundary
}

// keepReads reports false if the segment read a macro whose value depends on where it stands.
func (p *Preprocessor) keepReads(s *segment) bool {
	s.plain = make([]token.Name, 0, len(p.reads))
	for _, read := range p.reads {
		switch read.meaning {
		case noMacro:
			s.plain = append(s.plain, read.name)
		case reserved:
			text := p.names.Text(read.name)
			if text == "__LINE__" || text == "__FILE__" {
				return false
			}
			if s.predefined == nil {
				s.predefined = map[token.Name]string{}
			}
			s.predefined[read.name] = p.predefined(text, 0)
		default:
			s.macros = append(s.macros, p.macros[read.meaning-firstMacro])
		}
	}
	detach(s.macros)
	return true
}

// detach gives macros bodies and parameters of their own, since the next run reuses the table's.
func detach(macros []macro) []macro {
	count := 0
	for i := range macros {
		if !macros[i].detached {
			count += len(macros[i].body)
		}
	}
	bodies := make([]token.Token, 0, count)
	for i := range macros {
		if m := &macros[i]; !m.detached {
			bodies = append(bodies, m.body...)
			m.body, m.params, m.detached = bodies[len(bodies)-len(m.body):], slices.Clone(m.params), true
		}
	}
	return macros
}

func bodyTokens(macros []macro) (count int) {
	for i := range macros {
		count += len(macros[i].body)
	}
	return count
}

func (s *segment) bytes() int {
	return int(unsafe.Sizeof(*s)) + sizeOf(s.plain) + sizeOf(s.macros) + sizeOf(s.defined) + sizeOf(s.expansions) + sizeOf(s.expanded) + sizeOf(s.changes) +
		sizeOf(s.open) + sizeOf(s.leftOpen) + sizeOf(s.tokens) + (bodyTokens(s.macros)+bodyTokens(s.defined))*int(unsafe.Sizeof(token.Token{}))
}

func sizeOf[T any](list []T) int {
	var item T
	return cap(list) * int(unsafe.Sizeof(item))
}
