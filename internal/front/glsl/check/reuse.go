package check

import (
	"slices"

	"github.com/goshade/goshade/internal/base/arena"
	"github.com/goshade/goshade/internal/front/glsl/builtin"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/program"
	"github.com/goshade/goshade/internal/front/glsl/syntax"
	"github.com/goshade/goshade/internal/front/glsl/token"
	"github.com/goshade/goshade/internal/spv/target"
)

// Most functions in an engine's headers are not called by the shader that includes them. Such a body is
// checked only for its errors and for the globals that it names. So a checker remembers the bodies
// that passed, and skips one that cannot run if it has the same tokens, its names mean the same,
// and the globals are already marked as it would mark them. Its signature is always checked.

const (
	// rememberedBytes bounds what is remembered. Past it nothing is added, and the next shader starts afresh.
	rememberedBytes = 8 << 20
	// maxVariants is how many bodies of one name and length are remembered.
	maxVariants = 8
	// nameShift leaves room for a token's kind below its name.
	nameShift = 8
)

// reuse is the state of skipping bodies.
type reuse struct {
	outline syntax.Outline
	ahead   []syntax.Definition // what the parser has yet to pass; empty if nothing is to be skipped
	warm    bool                // a shader has been checked before
	remembered
}

// remembered is what outlasts a shader.
type remembered struct {
	passed map[bodyKey][]*passedBody
	bytes  int
	epoch  uint32 // of the names in passed
	meanings

	bodies arena.Arena[passedBody]
	tokens arena.Arena[uint32]
	text   arena.Arena[byte]
	names  arena.Arena[token.Name]
	marks  arena.Arena[mark]
}

type bodyKey struct {
	name   token.Name
	tokens uint32
}

// passedBody is a definition that drew no message.
type passedBody struct {
	setting setting
	tokens  []uint32
	names   []token.Name // each identifier among them, once
	meaning []byte       // of those names, before the definition
	marks   []mark       // of the variables among them, after it
	values  int          // how many it added to Values
}

// setting is what a body's verdict depends on, beside its tokens and their meaning.
type setting struct {
	dialect.Dialect
	warned      dialect.ExtensionSet
	pragmas     program.Pragma
	target      target.Env
	allWarnings bool
}

// mark is what the uses of a global have done to it.
type mark struct {
	uses   program.Use
	extent uint32
}

func (c *Checker) beginReuse() {
	r, names, o := &c.reuse, c.source.Names, &c.options
	if r.epoch != names.Epoch || r.bytes >= rememberedBytes {
		r.remembered = remembered{epoch: names.Epoch}
	}
	// Most processes compile one shader, which this would only slow. Other rules and options read every body.
	worthwhile := r.warm && c.source.HasIncludes && names.Len() < 1<<(32-nameShift)
	r.ahead, r.warm = nil, true
	if worthwhile && (c.Rules == dialect.Vulkan || c.Rules == dialect.OpenGLSPIRV) && !o.Library && !o.KeepUncalled && o.Record == nil {
		r.outline.Scan(&c.parser)
		r.ahead = r.outline.Definitions
		r.forgetStructs()
	}
}

// nextDefinition returns the function that the parser is about to read, if its body may be remembered or skipped.
func (c *Checker) nextDefinition() *syntax.Definition {
	r := &c.reuse
	at, directives := c.parser.Ahead()
	for len(r.ahead) > 0 && r.ahead[0].Start < at {
		r.ahead = r.ahead[1:]
	}
	// A prototype inside a function lets it call a later one, so a skipped body could hide a recursion.
	if len(r.ahead) == 0 || r.ahead[0].Start > at || c.list.Errors > 0 || c.localPrototypes {
		return nil
	}
	c.applyDirectives(directives)
	if later := c.source.Directives[directives:]; len(later) > 0 && later[0].Before < r.ahead[0].End || c.Meets(intrinsics) {
		return nil
	}
	return &r.ahead[0]
}

// reuseDefinition checks the function that comes next, and skips or remembers its body if it can.
func (c *Checker) reuseDefinition(d *syntax.Definition) (more bool) {
	key, tokens := bodyKey{d.Name, uint32(d.End - d.Start)}, c.source.Tokens[d.Start:d.End]
	now := setting{c.Dialect, c.warned, c.Pragmas, c.options.Target, c.options.AllWarnings}
	if d.Live {
		return c.topLevel(c.parser.Next())
	}
	for _, body := range c.reuse.passed[key] {
		if body.setting != now || !sameTokens(body.tokens, tokens) || !c.describeNames(body.names) || !slices.Equal(body.meaning, c.reuse.description) {
			continue
		}
		if !c.isMarked(body.marks) || len(c.Values)+body.values > MaxConstantComponents {
			return c.topLevel(c.parser.Next())
		}
		c.Values = append(c.Values, make([]uint64, body.values)...) // they count against the limit
		return c.topLevel(c.parser.NextWithoutBody(d))
	}
	if c.reuse.bytes >= rememberedBytes {
		return c.topLevel(c.parser.Next())
	}
	if c.reuse.findNames(tokens, c.emptyNameSet()); !c.describeNames(c.reuse.described) {
		return c.topLevel(c.parser.Next())
	}
	messages, functions, overloads, values := len(c.list.Messages), len(c.Functions), len(c.Overloads), len(c.Values)
	c.requalified = false
	more = c.topLevel(c.parser.Next())
	at, _ := c.parser.Ahead()
	passed := more && at == d.End && c.list.IsQuietSince(messages) && c.ctx.Err() == nil // a cancelled check stops without a message
	if passed && len(c.Functions) == functions+1 && c.isSelfContained(c.Functions[functions], c.Overloads[overloads:]) {
		c.reuse.remember(key, c.reuse.bodies.Keep(passedBody{setting: now, values: len(c.Values) - values}), tokens)
	}
	return more
}

// isSelfContained reports whether the body just checked depended on, and changed, nothing that passedBody leaves out.
func (c *Checker) isSelfContained(f *program.Function, called []*builtin.Overload) bool {
	findsPayload := func(o *builtin.Overload) bool {
		return slices.ContainsFunc(o.Params, func(p builtin.Param) bool { return p.Mode == builtin.Payload })
	}
	return !c.requalified && !c.localPrototypes && !c.Types.HasBeyondBufferBlocks() && !slices.ContainsFunc(called, findsPayload) &&
		!slices.ContainsFunc(f.Calls, func(site program.CallSite) bool { return site.Callee == f })
}

// remember completes a body with its tokens and the last description, and keeps it.
func (r *remembered) remember(key bodyKey, body *passedBody, tokens []token.Token) {
	body.names, body.meaning = r.names.List(r.described...), r.text.Make(len(r.description))
	copy(body.meaning, r.description)
	body.tokens, body.marks = r.tokens.Make(len(tokens)), r.marks.Make(len(r.variables))
	for i := range tokens {
		body.tokens[i] = packed(&tokens[i])
	}
	for i, v := range r.variables {
		if body.marks[i] = (mark{}); v.Uses&program.Named != 0 { // naming it again would add UsedMoreThanOnce, on which Compared depends
			body.marks[i] = mark{v.Uses | program.UsedMoreThanOnce, v.Extent}
		}
	}
	if r.passed == nil {
		r.passed = map[bodyKey][]*passedBody{}
	}
	older := r.passed[key]
	r.passed[key] = append([]*passedBody{body}, older[:min(len(older), maxVariants-1)]...)
	const overhead = 256
	r.bytes += 4*(len(tokens)+len(body.names)) + len(body.meaning) + 8*len(body.marks) + overhead
}

// isMarked reports whether the variables just described have all those marks.
func (c *Checker) isMarked(marks []mark) bool {
	return slices.EqualFunc(marks, c.reuse.variables, func(m mark, v *program.Variable) bool {
		return m.uses&^v.Uses == 0 && m.extent <= v.Extent
	})
}

func packed(t *token.Token) uint32 { return uint32(t.Name)<<nameShift | uint32(t.Kind) }

func sameTokens(then []uint32, now []token.Token) bool {
	for i := range now[:len(then)] {
		if then[i] != packed(&now[i]) {
			return false
		}
	}
	return true
}
