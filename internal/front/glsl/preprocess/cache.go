package preprocess

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// The shaders of an engine share long headers, so a preprocessor keeps what it made of them.
//
// It keeps segments: runs of text and definitions, which end after a conditional or at any other directive.
// What a segment does depends only on its text and on the macros that it reads, so it is replayed
// wherever those are the same. Every #include is obeyed anew.

const (
	// cacheBytes bounds the cache. A full one takes no more, and is emptied before the next run.
	cacheBytes = 16 << 20
	// maxVariants is how many readings of one segment are kept, under different macros, and how many headers of one length.
	maxVariants = 8
)

// cache has the headers that a preprocessor has read, by their contents.
type cache struct {
	headers map[int][]*header // by length, newest first
	bytes   int               // roughly
}

type header struct {
	given    string             // as the includer gave it
	text     []byte             // prepared for scanning
	segments map[int][]*segment // by the offset at which they start, newest first
}

// segment is what one reading depended on and did. Its positions are those of that reading.
type segment struct {
	mode   mode
	open   []conditional // of its own file, before it
	plain  []token.Name  // what it read that was no macro
	macros []macro       // the macros that it read
	// predefined has the other names that it read, with their values; see Preprocessor.predefined.
	predefined map[token.Name]string

	fileBase, expansionBase diag.Pos
	end                     int // the offset at which it stopped
	boundary                boundary
	tokens                  []token.Token
	expansions              []diag.Expansion
	expanded                []token.Name // for each of those, its macro, unless the segment itself defines that
	defined                 []macro
	changes                 []change
	warnings                []diag.Message
	leftOpen                []conditional

	// What it took of the limits.
	spent, depth int
	positions    diag.Pos
}

// mode is what, beside macros, changes how a segment is read.
type mode struct {
	rules      dialect.Rules
	profile    dialect.Profile
	intrinsics bool
}

// change is the last meaning that a segment gives a name. A macro's index is one in segment.defined.
type change struct {
	name    token.Name
	meaning meaning
}

// find returns the entry for a text, or nil if there is no room for it.
func (c *cache) find(text []byte) *header {
	for _, h := range c.headers[len(text)] {
		if h.given == string(text) {
			return h
		}
	}
	if len(text) >= cacheBytes/8 || c.bytes >= cacheBytes {
		return nil
	}
	if c.headers == nil {
		c.headers = map[int][]*header{}
	}
	const overhead = 256
	h := &header{given: string(text), text: prepare(nil, text), segments: map[int][]*segment{}}
	c.headers[len(text)], c.bytes = withNewest(c.headers[len(text)], h), c.bytes+len(text)+cap(h.text)+overhead
	return h
}

func withNewest[T any](variants []*T, newest *T) []*T {
	return append([]*T{newest}, variants[:min(len(variants), maxVariants-1)]...)
}

func (p *Preprocessor) mode() mode {
	return mode{p.options.Rules, p.result.Dialect.Profile, p.enabled.Has(dialect.EXT_spirv_intrinsics)}
}

// reuseSegment is readSegment for a file that is in the cache.
func (p *Preprocessor) reuseSegment() boundary {
	segments, start := p.in.header.segments, p.in.at
	for _, s := range segments[start] {
		if p.fitsLimits(s) && p.wouldRepeat(s) {
			p.replay(s)
			return s.boundary
		}
	}
	if p.cache.bytes >= cacheBytes {
		return p.readSegment()
	}
	s, end := p.captureSegment()
	if s != nil {
		segments[start] = withNewest(segments[start], s)
		p.cache.bytes += s.bytes()
	}
	return end
}

// fitsLimits leaves a segment that would pass a limit to be read, so that the error has its place.
func (p *Preprocessor) fitsLimits(s *segment) bool {
	return len(p.result.Tokens)+len(s.tokens)+s.end < MaxTokens && p.spent+s.spent <= MaxMacroTokens &&
		p.in.outerConditionals+s.depth < MaxNesting && p.files.CanExpand(s.positions)
}

// wouldRepeat reports whether reading the segment now would do what it did.
func (p *Preprocessor) wouldRepeat(s *segment) bool {
	shift := p.in.file.Base - s.fileBase
	sameState := func(then, now conditional) bool { then.pos += shift; return then == now }
	if s.mode != p.mode() || !slices.EqualFunc(s.open, p.conditionals[p.in.outerConditionals:], sameState) {
		return false
	}
	for i := range s.macros {
		then := &s.macros[i]
		if now := p.macroNamed(then.name); now == nil || !now.isSpeltAs(then) {
			return false
		}
	}
	for name, value := range s.predefined {
		if p.meaningOf(name) != reserved || p.predefined(p.names.Text(name), 0) != value {
			return false
		}
	}
	for _, name := range s.plain {
		if p.meanings[name].meaning != noMacro {
			return false
		}
	}
	return true
}

// isSpeltAs is equals, and also compares the distances between tokens, from which their positions come.
func (m *macro) isSpeltAs(other *macro) bool {
	if len(m.body) > 0 && len(other.body) > 0 && &m.body[0] == &other.body[0] {
		return true // both are copies of one definition in the cache
	}
	return m.function == other.function && m.last-m.pos == other.last-other.pos && slices.Equal(m.params, other.params) &&
		slices.EqualFunc(m.body, other.body, func(a, b token.Token) bool { a.Pos += other.origin - m.origin; return a == b })
}

// replay does what the segment did, at the current positions.
func (p *Preprocessor) replay(s *segment) {
	inFile, inExpansion, boundary := p.in.file.Base-s.fileBase, p.files.NextExpansion()-s.expansionBase, s.expansionBase
	moved := func(pos diag.Pos) diag.Pos {
		shift := inFile
		if pos >= boundary {
			shift = inExpansion
		}
		return pos + shift
	}
	copies := p.files.Repeat(s.expansions, s.positions)
	for i := range copies {
		e := &copies[i]
		e.Base, e.Definition, e.Site, e.Outermost = e.Base+inExpansion, e.Definition+inFile, moved(e.Site), e.Outermost+inFile
		if name := s.expanded[i]; name != 0 {
			e.Definition = p.macros[p.meanings[name].meaning-firstMacro].pos
		}
	}
	first := len(p.result.Tokens)
	p.result.Tokens = append(arena.Grow(p.result.Tokens, len(s.tokens)), s.tokens...)
	tokens := p.result.Tokens[first:]
	for i := range tokens {
		tokens[i].Pos = moved(tokens[i].Pos)
	}
	for _, c := range s.changes {
		if c.meaning >= firstMacro {
			c.meaning += meaning(len(p.macros))
		}
		p.setMeaning(c.name, c.meaning)
	}
	for _, m := range s.defined {
		m.pos, m.last = m.pos+inFile, m.last+inFile
		p.macros = append(p.macros, m)
	}
	for _, w := range s.warnings {
		p.list.Warnf(moved(w.Pos), "%s", w.Text)
	}
	p.conditionals = p.conditionals[:p.in.outerConditionals]
	for _, c := range s.leftOpen {
		c.pos += inFile
		p.conditionals = append(p.conditionals, c)
	}
	p.in.at, p.spent = s.end, p.spent+s.spent
}
